// A campaign's heroes in the builder.

import { $ } from "./page.js";
import { areEqual, at, draft, field, get, given } from "./builder-fields.js";

const { properties } = given.form.properties.fighters.items;
const named = (sheets, { name }) => sheets.find((each) => each.name === name);

/** `now`, with the keys that the GM changed in making `edited` out of `was`. */
function withEdits(was, edited, now) {
  const merged = { ...now };
  for (const key of Object.keys({ ...was, ...edited }).filter((key) => !areEqual(was[key], edited[key]))) {
    if (key in edited) merged[key] = edited[key];
    else delete merged[key];
  }
  return merged;
}

/** Unsaved work on the next fight, for the party as it now is: the dead leave, and newcomers join. */
export function withPresentParty({ data, base = { fighters: data.fighters?.filter((each) => each.hero) } }, now) {
  const [before, edited, party] = [base, data, now].map((each) => each.fighters ?? []);
  const staying = edited.filter((sheet) => !named(before, sheet) || named(party, sheet));
  const newcomers = party.filter((sheet) => !named(before, sheet) && !named(edited, sheet));
  const updated = staying.map((sheet) => (named(before, sheet) ? withEdits(named(before, sheet), sheet, named(party, sheet)) : sheet));
  return { ...withEdits(base, data, now), fighters: [...newcomers, ...updated] };
}

/** Shows how each hero would start, in the boxes that are not being typed in. Returns whether any of it is news. */
export function takeStarts(starts) {
  const earlier = draft.starts;
  draft.starts = new Map(Object.entries(starts));
  for (const [number, { name }] of (get(["fighters"]) ?? []).entries()) {
    for (const key of Object.keys({ ...earlier.get(name)?.values, ...draft.starts.get(name)?.values })) {
      const place = ["fighters", number, key];
      const element = at(place);
      const isStale = element && $("input", element)?.value !== String(get(place) ?? "");
      if (isStale && !element.contains(document.activeElement)) element.replaceWith(field(place, properties[key]));
    }
  }
  return !areEqual(Object.fromEntries(earlier), starts);
}
