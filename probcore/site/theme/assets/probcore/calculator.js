// A calculator page. It has one state, and the address, the form, the answer and every message follow from it.

import "./site.js"; // first, as it would take the answer for a published table
import { ANSWER_ID, enlivenAnswer } from "./calculator-answer.js";
import { Engine, InputError } from "./calculator-engine.js";
import { Form, same } from "./calculator-form.js";
import { storedAnswer } from "./calculator-stored.js";
import { closePopup } from "./popup.js";
import { openableValues } from "./values.js";

// Added by cell links, the site's search, and forums. Any other stranger may be a misspelt option.
const HARMLESS = /^(row|col|[hq]|sid|ref|ref_\w+|source|si|share_id|utm_\w+|mc_\w+|_\w+|\w+clid|igshid)$/;
const LONGEST_ADDRESS = 8000;
const WAITING = "Waiting for Python to load…";

const root = document.querySelector(".pc-calculator");
const find = (selector) => root.querySelector(selector);
const { command: name, bundle } = root.dataset;
const example = [...new URLSearchParams(root.dataset.example)];
const section = find(".pc-answer");
const exampleAnswer = section.innerHTML;
const form = new Form(find("form"), renderStatus);
const engine = new Engine(name, bundle, { action: "answer", question: example }, renderStatus);

/**
 * The `question` in the address, the form as it `read` then, and the names in the address that were `ignored`.
 * With them goes one outcome: `work` under way, the answer's `html`, a `refusal`, `cancelled` or `failed`.
 * A stored `headline` stands in for an answer that has not come.
 */
let state = null;

/** The pairs in the address. Some forums escape a link twice, which leaves amp; before its names. */
function addressed() {
  return [...new URLSearchParams(location.search)].map(([option, value]) => [form.meant(option.replace(/^(amp;)+/, "")), value]);
}

function followAddress() {
  const pairs = addressed();
  const own = pairs.filter(([option]) => form.has(option));
  const ignored = pairs.map(([option]) => option).filter((option) => !form.has(option) && !HARMLESS.test(option));
  const question = own.length ? own : example;
  if (same([question, ignored], [state?.question, state?.ignored])) return; // only the # has changed
  form.fill(question);
  form.unfoldAsked();
  const row = new URLSearchParams(location.search).get("row");
  ask({ question, read: form.read(), ignored }, { row }, own.length + ignored.length > 0);
}

function submit(event) {
  event.preventDefault();
  form.fill(form.read()); // so that a box left blank shows what it stands for
  const question = form.read();
  const address = new URL(`?${new URLSearchParams(question)}`, location.href);
  if (address.href !== location.href) history.pushState(null, "", address);
  ask({ question, read: question, ignored: [] });
}

/** `part` chooses the rows of a long table. Only the latest question's outcome is ever kept. */
async function ask({ question, read, ignored }, part = {}, reveal = true) {
  state?.work?.abort();
  const work = new AbortController();
  enter({ question, read, ignored, work });
  const meanwhile = (headline) => {
    if (state.work !== work) return;
    enter({ ...state, headline });
    if (reveal) bringIntoView();
  };
  const outcome = await outcomeOf(form.canonical(question), part, work.signal, meanwhile);
  if (state.work !== work) return;
  work.abort(); // Python need not repeat a stored answer
  const box = enter({ question, read, ignored, ...outcome });
  if (reveal && !outcome.cancelled) bringIntoView(box);
}

/** Until Python is ready, it races whatever the build has stored. */
async function outcomeOf(question, part, signal, meanwhile) {
  if (same(question, form.canonical(example))) return { html: exampleAnswer };
  const looks = engine.state !== "ready" && part.first === undefined;
  const stored = looks ? storedAnswer(root.dataset, question, part.row) : Promise.resolve({});
  const computed = computedOutcome({ action: "answer", question, ...part }, signal);
  stored.then(({ html, headline }) => headline && !html && meanwhile(headline));
  return Promise.race([
    stored.then(({ html }) => (html ? { html } : computed)),
    computed.then(async (outcome) => (outcome.failed ? { ...outcome, ...(await stored) } : outcome)),
  ]);
}

async function computedOutcome(request, signal) {
  try {
    return { html: await engine.ask(request, signal) };
  } catch (error) {
    return error instanceof InputError ? { refusal: error } : signal.aborted ? { cancelled: true } : { failed: true };
  }
}

/** Shows a new state, and returns the box that it blames, if any. */
function enter(next) {
  state = next;
  const { html, headline = "", refusal, ignored } = state;
  closePopup();
  if (html) showAnswer();
  // While work is under way the style sheet hides the last answer but keeps its room, so that the page does not jump.
  section.hidden = !html && (!state.work || Boolean(headline) || section.hidden || "linked" in root.dataset);
  find(".pc-early").hidden = Boolean(html) || !headline;
  find(".pc-early-headline").textContent = html ? "" : headline;
  delete root.dataset.linked;
  say(".pc-spoken", html ? section.querySelector(".pc-headline").textContent : headline);
  const box = form.complain(refusal);
  const general = refusal && !box && !refusal.terminal;
  find(".pc-general").textContent = general ? [form.label(refusal.field), refusal.message].filter(Boolean).join(": ") : "";
  const remarks = [
    ignored.length && `Not an option here, so ignored: ${ignored.join(", ").slice(0, 200)}`,
    location.href.length > LONGEST_ADDRESS && "This address is too long for many web servers, so a link to it may not open.",
  ].filter(Boolean);
  find(".pc-ignored").hidden = !remarks.length;
  find(".pc-ignored").textContent = remarks.join(". ");
  renderStatus();
  return box;
}

function showAnswer() {
  const { question, html } = state;
  section.innerHTML = html; // written by probcore, which escapes whatever was typed
  section.hidden = false;
  openableValues(section);
  const showPart = async (first) => {
    await ask(state, { first }, false);
    section.querySelector(".pc-fold")?.setAttribute("open", ""); // these rows were asked for
    section.querySelector(".pc-parts select")?.focus();
  };
  enlivenAnswer(section, { name, question, showPart, ask: (request) => askAbout(question, request) });
}

/** A stored answer is on show before Python is there to serve its toolbar. */
async function askAbout(question, request) {
  const status = section.querySelector(".pc-status");
  if (engine.state !== "ready") status.textContent = WAITING;
  try {
    return await engine.ask({ ...request, question: form.canonical(question) });
  } finally {
    if (status.textContent === WAITING) status.textContent = "";
  }
}

/** All that also depends on the engine, or on what has been typed since the question was asked. */
function renderStatus() {
  const { question, read, work, html, refusal, cancelled } = state;
  const edited = !same(form.read(), read);
  const failed = engine.state === "failed";
  const waiting = !failed && (Boolean(work) || engine.state === "loading");
  root.dataset.state = work && engine.state === "ready" ? "working" : engine.state;
  section.dataset.standing = work ? "old" : edited ? "edited" : "current";
  section.inert = Boolean(work) || edited;
  find(".pc-early").dataset.standing = edited ? "edited" : "current";
  say(".pc-early .pc-assumes", work ? "The table and the rules that this assumes will follow in a moment." : "");

  const { text, share } = engine.progress ?? { text: "Working…" };
  const bar = find("progress");
  bar.hidden = !waiting;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  find(".pc-cancel").hidden = !work;
  say(".pc-progress span", cancelled ? "Cancelled." : html && edited ? "Changed. Press Calculate." : waiting ? text : "");

  const elsewhere = refusal?.terminal ? refusal.message : failed ? text : "";
  find(".pc-failed").hidden = !elsewhere;
  find(".pc-retry").hidden = Boolean(refusal?.terminal);
  say(".pc-failed strong", elsewhere);
  say(".pc-failed code", elsewhere && form.commandLine(name, question));
}

/** Writing the same words again would have a screen reader repeat them. */
function say(selector, words) {
  if (find(selector).textContent !== words) find(selector).textContent = words;
}

function bringIntoView(box) {
  const outcome = find(".pc-outcome");
  if (box) {
    box.focus({ preventScroll: true });
    box.closest(".pc-field").querySelector(".pc-error").scrollIntoView({ block: "center" });
  } else if (!state.html && !state.headline) {
    outcome.scrollIntoView({ block: "nearest" });
  } else if (location.hash === `#${ANSWER_ID}` || outcome.getBoundingClientRect().top > 0.7 * innerHeight) {
    outcome.scrollIntoView();
  }
}

find("form").addEventListener("submit", submit);
find("form button:disabled").disabled = false;
find(".pc-cancel").addEventListener("click", () => state.work?.abort());
find(".pc-retry").addEventListener("click", () => {
  engine.start();
  ask(state);
});
addEventListener("popstate", followAddress);
followAddress();
engine.start();
