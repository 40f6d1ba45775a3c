// One option's boxes in a calculator's form. Its values are a list of text, which is empty if nothing is filled in.

import { Editor } from "./calculator-editor.js";
import { element } from "./dom.js";

const MOST_BOXES = 12;

const bare = (name) => name.toLowerCase().replace(/[\s_-]/g, "");
const presetOf = (choice) => JSON.parse(choice?.dataset.preset ?? "null");

export class Field {
  #editor;

  constructor(root) {
    this.root = root;
    this.option = root.dataset.option;
    this.aliases = JSON.parse(root.dataset.aliases ?? "[]");
    this.label = root.dataset.label;
    this.default = JSON.parse(root.dataset.default);
    this.isPositional = "positional" in root.dataset;
    this.undoes = "undoes" in root.dataset;
    this.isSwitch = root.querySelector(":scope > .pc-tick") !== null;
    this.hasPresets = root.querySelector("[data-preset]") !== null;
    this.isList = root.querySelector(".pc-list") !== null;
    this.file = root.dataset.file;
    this.#editor = root.querySelector("textarea") && new Editor(root.querySelector("textarea"));
    root.querySelector(".pc-more")?.addEventListener("click", () => this.#addBox()?.focus());
  }

  get controls() {
    return [...this.root.querySelectorAll("input, select, textarea")];
  }

  /** The boxes behind the values. A blank half of a pair keeps its place. */
  get #counted() {
    const filled = this.controls.filter((control) => (control.type === "checkbox" ? control.checked : control.value.trim()));
    return filled.length && this.root.querySelector(".pc-pair") ? this.controls : filled;
  }

  get values() {
    // A program keeps its blank lines, so that a message's line number holds.
    return this.#counted.map((control) => (control.matches("textarea") ? control.value : control.value.trim()));
  }

  set values(values) {
    if (this.isList) {
      for (const spare of this.controls.slice(Math.max(values.length, 1))) spare.remove();
      while (this.controls.length < values.length && this.#addBox());
    }
    for (const [index, control] of this.controls.entries()) {
      if (control.type === "checkbox") control.checked = values.map(bare).includes(bare(control.value));
      else if (control.matches("select")) choose(control, values[index] ?? "");
      else control.value = values[index] ?? "";
    }
    this.#editor?.blame();
  }

  /** A choice under its own name, whichever of its names was given. */
  spelling(value) {
    return (this.hasPresets && choiceNamed(this.controls[0], value)?.value) || value;
  }

  /** What the present choice means for later fields, as probcore.commands.command.Preset has it. */
  get preset() {
    if (!this.hasPresets) return null;
    const [select] = this.controls;
    return presetOf(select.selectedOptions[0]) ?? presetOf(select.options[0]);
  }

  /** Shows a message, or none, and returns the box at fault: that of the value at `place`, if it is known. */
  complain(message = "", place = undefined, line = undefined) {
    const blamed = this.#counted[place] ? [this.#counted[place]] : this.controls;
    this.root.querySelector(".pc-error").textContent = message;
    for (const control of this.controls) {
      if (message && blamed.includes(control)) control.setAttribute("aria-invalid", "true");
      else control.removeAttribute("aria-invalid");
    }
    this.#editor?.blame(line);
    return blamed[0];
  }

  unfold() {
    this.root.closest("details")?.setAttribute("open", "");
  }

  #addBox() {
    const list = this.root.querySelector(".pc-list");
    if (list.children.length >= MOST_BOXES) return null;
    const box = list.appendChild(list.firstElementChild.cloneNode());
    box.removeAttribute("aria-invalid");
    return Object.assign(box, { value: "" });
  }
}

function choiceNamed(select, value) {
  const names = (choice) => [choice.value, ...(presetOf(choice)?.aliases ?? [])].map(bare);
  return [...select.options].find((choice) => !choice.matches(".pc-strange") && names(choice).includes(bare(value)));
}

/** A value that the list lacks is shown as it is, and left for probcore to judge. */
function choose(select, value) {
  select.querySelector(".pc-strange")?.remove();
  select.selectedIndex = choiceNamed(select, value)?.index ?? -1;
  if (value && select.selectedIndex < 0) select.append(element("option", { value, class: "pc-strange", selected: "" }, value));
}
