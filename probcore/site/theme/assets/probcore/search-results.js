// Between the theme's search box and the ranking: its index as plain text, and hits as it shows them.

import { searcher } from "./search-ranking.js";
import { tokens, words } from "./search-words.js";

const EXCERPT = 220; // characters
const LEAD_IN = 60;
const MOST_PARTS = 5;
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };

const listed = (names) => (Array.isArray(names) ? names.map(String) : String(names).split(","));

/** `docs` is the theme's index, `front` is search/pages.json and `tables` is t/index.json. */
export function answerer(docs, front, tables) {
  const pages = new Map();
  for (const doc of docs) {
    const [address, anchor] = doc.location.split("#");
    const part = { location: doc.location, title: plain(doc.title), text: plain(doc.text) };
    if (anchor) pages.get(address)?.parts.push(part);
    else pages.set(address, { ...part, parts: [] });
  }
  for (const [address, page] of pages) {
    const { title = "", description = "", keywords = "", games = "" } = front[address] ?? {};
    Object.assign(page, { description, keywords: [title, ...listed(keywords)], games: listed(games) });
  }
  for (const { id, title, page } of tables)
    pages.get(encodeURI(page))?.parts.push({ location: `${page}#${id}`, title, text: "", id });
  const search = searcher([...pages.values()]);

  return (query) => {
    const { terms, hits } = search(query);
    const sought = (word) => terms.some(({ weights }) => weights.has(word));
    return {
      items: hits.map((hit, place) => shown(hit, hits.length - place, sought)),
      suggest: words(hits[0]?.page.title ?? "").filter((word) => word.startsWith(terms.at(-1).asked)),
    };
  };
}

/** A formula stays only if it reads as it is written. */
function plain(html) {
  return html
    .replace(/<pre>.*?<\/pre>/gs, (code) => code.replaceAll("\\", " "))
    .replace(/\\\[.*?\\\]/gs, " ")
    .replace(/\\\((.*?)\\\)/gs, (_, formula) => (/[\\{^_]/.test(formula) ? "…" : formula))
    .replace(/<\/?(?:code|su[bp])>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity)
    .replace(/\s+/g, " ")
    .trim();
}

/** The theme folds away all that scores less than the first, and Enter opens the highest score. */
function shown({ page, parts, leadsToPart, missing }, score, sought) {
  const terms = Object.fromEntries(missing.map((word) => [word, false]));
  const item = ({ location, title, text, id }, leads) => ({
    location,
    title: marked(title, sought),
    // In a div, as a paragraph straight after a title is styled as a page's answer.
    text: `<div><p>${id ? `<code>${id}</code>` : marked(excerpt(text, sought), sought)}</p></div>`,
    score: leads ? score : 0,
    terms,
  });
  const top = item({ ...page, text: page.description || page.text }, !leadsToPart);
  const rest = parts.slice(0, MOST_PARTS).map((part, place) => item(part, leadsToPart && !place));
  return leadsToPart ? [...rest, top] : [top, ...rest];
}

/** Whole words, from a little before the first that was sought. */
function excerpt(text, sought) {
  if (text.length <= EXCERPT) return text;
  const first = tokens(text).find(({ word }) => sought(word))?.start ?? 0;
  const start = first > LEAD_IN ? text.indexOf(" ", first - LEAD_IN) + 1 : 0;
  const end = text.indexOf(" ", start + EXCERPT);
  return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
}

function marked(text, sought) {
  const escaped = (start, end) => text.slice(start, end).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  let [html, done] = ["", 0];
  for (const { start, end } of tokens(text).filter(({ word }) => sought(word))) {
    html += `${escaped(done, start)}<mark>${escaped(start, end)}</mark>`;
    done = end;
  }
  return html + escaped(done);
}
