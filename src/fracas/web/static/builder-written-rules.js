// The builder's switches for the rules that are written in the encounter, or in a file that it includes.

import { get, make, set } from "./builder-fields.js";

/**
 * @typedef {object} WrittenRule
 * @property {string} id
 * @property {string} name
 * @property {string} summary
 * @property {string[]} absences What it names that is not in this fight.
 * @property {boolean} is_off_in_its_file
 */

/** @type {(key: string) => string[]} */
const words = (key) => [get([key]) ?? []].flat();

/** @type {(key: string, id: string, isListed: boolean) => void} */
function list(key, id, isListed) {
  if (words(key).includes(id) === isListed) return;
  set([key], isListed ? [...words(key), id] : words(key).filter((word) => word !== id));
}

/** @param {WrittenRule} rule */
function switchFor(rule) {
  const checked =
    !words("without").includes(rule.id) && (!rule.is_off_in_its_file || words("rules").includes(rule.id));
  const box = make("input", { type: "checkbox", checked, "aria-label": rule.name });
  box.oninput = () => {
    list("without", rule.id, !box.checked);
    list("rules", rule.id, box.checked && rule.is_off_in_its_file);
  };
  const absent = rule.absences.length ? make("i", {}, ` Idle for ${rule.absences.join(", ")}.`) : "";
  const label = make(
    "label",
    {},
    box,
    make("b", {}, rule.name),
    make("span", { class: "soft" }, rule.summary, absent),
  );
  return make("li", { "data-written": rule.id }, label);
}

/**
 * A rule that is off stays off when it is renamed, and leaves no word behind when it is removed.
 * @param {string[]} before
 * @param {string[]} now
 */
function followChanges(before, now) {
  for (const [place, id] of before.entries()) {
    if (now.includes(id)) continue;
    const renamed = before.length === now.length && !before.includes(now[place]);
    if (renamed && words("without").includes(id)) list("without", now[place], true);
    list("without", id, false);
    list("rules", id, false);
  }
}

/**
 * @param {HTMLElement} section
 * @param {WrittenRule[]} rules
 * @returns {boolean} Whether that changed the draft, which must then be checked again.
 */
export function showWrittenRules(section, rules) {
  const items = [...section.querySelectorAll("li")];
  const focused = items.findIndex((item) => item.contains(document.activeElement));
  const chosen = () => JSON.stringify([words("rules"), words("without")]);
  const before = chosen();
  followChanges(
    items.map((item) => item.dataset.written ?? ""),
    rules.map((rule) => rule.id),
  );
  section.hidden = !rules.length;
  section.querySelector("ul")?.replaceChildren(...rules.map(switchFor));
  section.querySelectorAll("input")[focused]?.focus();
  return chosen() !== before;
}
