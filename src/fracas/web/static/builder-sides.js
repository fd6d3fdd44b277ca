// The side that a new fighter joins. A draft may be too unfinished for the server to say who its heroes are.

import { get } from "./builder-fields.js";

const FOES = "villains";
const fighters = () => (get(["fighters"]) ?? []).filter((each) => each.side);
const isHeroic = (side) => /^\s*hero(es)?\s*$/i.test(side);
const addedAsHeroes = new WeakSet();

/** With nobody marked, they are the first side. While that is the only one, it may as well be the foes. */
function heroes() {
  const all = fighters();
  const marked = all.filter((each) => each.hero ?? (isHeroic(each.side) || addedAsHeroes.has(each)));
  if (marked.length || all[0]?.side === FOES || all.every((each) => each.side === all[0].side)) return marked;
  return all.slice(0, 1);
}

export function sideFor(kind) {
  const ours = heroes().map((each) => each.side);
  return kind === "hero" ? (ours[0] ?? "heroes") : (fighters().findLast((each) => !ours.includes(each.side))?.side ?? FOES);
}

export const likelySide = () => sideFor(heroes().length ? "foe" : "hero");

/** On a side whose heroes are marked one by one, a newcomer needs the mark too. */
export function joining(sheet, side) {
  const needsMark = !isHeroic(side) && fighters().some((each) => each.side === side && each.hero);
  return { ...(needsMark && { hero: true }), ...sheet, side };
}

export function newSheet(kind) {
  const sheet = joining({}, sideFor(kind));
  if (kind === "hero") addedAsHeroes.add(sheet);
  return sheet;
}
