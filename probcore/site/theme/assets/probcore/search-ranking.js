// Which pages answer a query, best first. A page or table that the query names leads, and the manual comes last.

import { isFiller, isSize, isSlip, meaning, stem, words } from "./search-words.js";

const MANUAL = "contributing/";
const PLAIN_MAFIA = "vanilla"; // what a bare size, such as 10v3, asks about
const MOST_TERMS = 12;

/** What a word is worth by where it stands, and by how nearly it is the word asked for. */
const PLACE = { name: 12, description: 5, opening: 4, heading: 4, text: 1 };
const FIT = { same: 1, synonym: 0.7, begun: 0.5, misspelt: 0.4 };
const NAMED = { title: 4, otherwise: 3, game: 2, table: 1, not: 0 };

const telling = (all) => (all.every(isFiller) ? all : all.filter((word) => !isFiller(word)));
const nameOf = (all) => stem(all.map(meaning).join(""));
const asName = (text) => nameOf(telling(words(text)));

/** `pages` are {location, title, description, keywords, games, text, parts}; a part is {location, title, text, id}. */
export function searcher(pages) {
  const entries = pages.map(entryFor);
  const everyWord = new Set(entries.flatMap(({ worth }) => [...worth.keys()]));
  const vocabulary = [...everyWord].map((word) => ({ word, root: stem(word), sense: nameOf([word]) }));

  /** The wiki's words that could be meant, each with its weight. Rare words weigh more. */
  function termFor(asked) {
    const [root, sense] = [stem(asked), nameOf([asked])];
    const fit = (known) => {
      if (known.root === root) return FIT.same;
      if (known.sense === sense) return FIT.synonym;
      return known.word.startsWith(asked) && !/\d$/.test(asked) ? FIT.begun : 0;
    };
    let fits = vocabulary.map((known) => [known.word, fit(known)]).filter(([, weight]) => weight);
    if (!fits.length)
      fits = vocabulary.filter(({ word }) => isSlip(asked, word)).map(({ word }) => [word, FIT.misspelt]);
    const found = entries.filter(({ worth }) => fits.some(([word]) => worth.has(word))).length;
    const rarity = Math.log(1 + entries.length / (found || 1));
    return { asked, weights: new Map(fits.map(([word, weight]) => [word, weight * rarity])) };
  }

  return (query) => {
    const asked = telling(words(query)).slice(0, MOST_TERMS);
    if (!asked.length) return { terms: [], hits: [] };
    const terms = [...new Set(asked)].map(termFor);
    const names = [nameOf(asked), nameOf(asked.filter((word) => !isSize(word))) || PLAIN_MAFIA];
    const hits = entries.map((entry) => hitFor(entry, terms, names)).filter((hit) => hit.named || hit.score);
    return { terms, hits: ranked(hits) };
  };
}

function entryFor(page) {
  const slug = page.location.split("/").at(-2) ?? "";
  const names = [page.title, slug, ...page.title.split(/[:()]/), ...page.keywords];
  const top = worthOf(
    [[...names, ...page.games].join(" ; "), PLACE.name],
    [`${page.description} ; ${page.location}`, PLACE.description],
    [page.text, PLACE.opening],
  );
  const parts = page.parts.map((part) => ({
    part,
    name: asName(part.id ?? part.title),
    worth: worthOf([`${part.title} ; ${part.id ?? ""}`, PLACE.heading], [part.text, PLACE.text]),
  }));
  // The best place counts in full, and every further one a little.
  const worth = new Map(top);
  for (const [word, value] of parts.flatMap((each) => [...each.worth]))
    worth.set(word, worth.has(word) ? Math.max(worth.get(word), value) + 0.1 : value);
  const [title, ...others] = names.map(asName);
  return { page, title, others, games: page.games.map(asName), top, parts, worth };
}

/** Each word of some texts, with its worth in the first of them that has it. */
function worthOf(...placed) {
  return new Map(placed.reverse().flatMap(([text, value]) => words(text).map((word) => [word, value])));
}

function match(worth, terms) {
  const scores = terms.map(({ weights }) =>
    Math.max(0, ...[...weights].map(([word, weight]) => weight * (worth.get(word) ?? 0))),
  );
  const missing = terms.filter((_, place) => !scores[place]).map(({ asked }) => asked);
  return { missing, score: scores.reduce((sum, score) => sum + score) * (1 - missing.length / terms.length) };
}

function hitFor(entry, terms, names) {
  const { page } = entry;
  const { missing, score } = match(entry.worth, terms);
  const namedPart = entry.parts.findLast(({ name }) => name === names[0]); // a table before a heading
  const isAsked = (name) => names.includes(name);
  const named = Math.max(
    isAsked(entry.title) && NAMED.title,
    entry.others.some(isAsked) && NAMED.otherwise,
    entry.games.some(isAsked) && NAMED.game,
    namedPart?.part.id ? NAMED.table : NAMED.not,
  );
  const parts = entry.parts
    .map((each) => ({ part: each.part, ...match(each.worth, terms), named: each === namedPart }))
    .filter((each) => each.score)
    .sort((one, other) => other.named - one.named || other.score - one.score);
  const top = match(entry.top, terms);
  return {
    page,
    named,
    missing: named ? [] : missing,
    // Words that stand together count for more, and so does a title with little else in it.
    score: score && score + Math.max(top.score, parts[0]?.score ?? 0) + 1 / (1 + entry.title.length),
    parts: parts.map(({ part }) => part),
    leadsToPart: named <= NAMED.table && (parts[0]?.named || parts[0]?.missing.length < top.missing.length),
    manual: page.location.startsWith(MANUAL),
  };
}

function ranked(hits) {
  // A page that lacks a word must beat every page that has them all.
  const bar = Math.max(0, ...hits.filter(({ missing }) => !missing.length).map(({ score }) => score));
  const wikiHasName = hits.some(({ named, manual }) => named && !manual);
  const tier = ({ named, manual }) => (manual && (wikiHasName || !named) ? -1 : named);
  return hits
    .filter(({ missing, score }) => !missing.length || score > bar)
    .sort((one, other) => tier(other) - tier(one) || other.score - one.score);
}
