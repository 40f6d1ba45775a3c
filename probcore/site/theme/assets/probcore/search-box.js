// A search box in a page hands over to the theme's, which has the results and the keys to move among them.

/** Material's box is in the header. Zensical has a button there, and keeps its box in a shadow root. */
function openSearch(query) {
  let box = document.querySelector(".md-search__input");
  if (box) {
    const toggle = document.getElementById("__search");
    if (!toggle.checked) toggle.click();
  } else {
    document.querySelector(".md-search__button")?.click();
    box = [...document.body.children].map((each) => each.shadowRoot?.querySelector("input")).find(Boolean);
  }
  if (!box) return false;
  box.value = query;
  box.focus(); // at once, or a phone would not show its keyboard
  for (const type of ["input", "keyup"]) box.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** Not on focus, which would catch whoever is tabbing past. */
export function handOverSearch() {
  const form = document.querySelector(".pc-home-search");
  const handOver = (event) => {
    if (event.isComposing || !openSearch(form.q.value)) return;
    event.preventDefault();
    form.reset();
  };
  for (const type of ["click", "input", "compositionend", "submit"]) form?.addEventListener(type, handOver);
}
