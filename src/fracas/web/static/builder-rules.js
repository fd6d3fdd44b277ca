// The builder's house rules and rulings.

import { $, $$ } from "./page.js";
import { announce, field, get, given, make, set } from "./builder-fields.js";

const { rules, sets, presets, settings } = given.reference;
const rulings = given.form.properties.rulings.properties;
const nameOf = (id) => rules.find((each) => each.id === id)?.name ?? id;
const brings = (word) => sets.find((each) => each.id === word)?.rules ?? [word];
const words = (key) => [get([key]) ?? []].flat();
let included = [];

function inForce() {
  const off = words("without").flatMap(brings);
  return new Set([...words("rules").flatMap(brings), ...included].filter((id) => !off.includes(id)));
}

/** The words are the sets and the rules that were ticked one by one. What else they bring is left out. */
function choose(chosen, on) {
  const isOther = (word) => ![...rules, ...sets].some((each) => each.id === word);
  const brought = [...chosen.flatMap(brings), ...included];
  const ids = rules.map((each) => each.id);
  const off = ids.filter((id) => !on.has(id) && brought.includes(id));
  for (const rule of rules.filter((each) => !on.has(each.id))) for (const { id } of rule.settings) set(["rulings", id], undefined);
  set(["rules"], [...chosen, ...[...on].filter((id) => !brought.includes(id))]);
  set(["without"], [...new Set([...words("without").filter((word) => isOther(word) || off.includes(word)), ...off])]);
  showTicks();
}

const setsOn = () => words("rules").filter((word) => sets.some((each) => each.id === word));
const othersThan = (id) => words("rules").filter((word) => word !== id);

/** Turns on what the rule needs, and what that needs. */
function addNeeds(id, on) {
  for (const needed of rules.find((each) => each.id === id)?.needs ?? []) {
    if (on.has(needed)) continue;
    on.add(needed);
    announce("told", `${nameOf(id)} needs ${nameOf(needed)}, so that is on too.`);
    addNeeds(needed, on);
  }
}

function tickRule(id, isOn) {
  const on = inForce();
  if (isOn) addNeeds(id, on.add(id));
  else on.delete(id);
  choose(isOn ? [...othersThan(id), id] : othersThan(id), on);
}

function tickSet(id, isOn) {
  if (isOn) return choose([...othersThan(id), id], new Set([...inForce(), ...brings(id)]));
  const staying = [...othersThan(id).flatMap(brings), ...included];
  const on = new Set([...inForce()].filter((rule) => staying.includes(rule)));
  for (const rule of on) addNeeds(rule, on);
  choose(othersThan(id), on);
}

function ruling(setting) {
  const preset = presets.find((each) => each.id === get(["preset"]));
  // A rule in Python brings settings that the schema does not have.
  const schema = rulings[setting.id] ?? { type: typeof setting.default === "boolean" ? "boolean" : ["integer", "string"] };
  const usual = preset?.rulings[setting.id] ?? setting.default;
  return field(["rulings", setting.id], { ...schema, title: setting.summary, description: setting.otherwise && `Otherwise: ${setting.otherwise}`, default: usual });
}

function showTicks() {
  const on = inForce();
  for (const box of $$("[data-set]")) box.checked = setsOn().includes(box.dataset.set);
  for (const rule of rules) {
    const item = $(`[data-rule="${CSS.escape(rule.id)}"]`);
    $("input", item).checked = on.has(rule.id);
    if (!on.has(rule.id)) $("details", item)?.remove();
    else if (rule.settings.length && !$("details", item)) {
      const isChanged = rule.settings.some(({ id }) => get(["rulings", id]) !== undefined);
      const summary = make("summary", { "aria-label": `Adjust ${rule.name}` }, "Adjust");
      item.append(make("details", { class: "more", open: isChanged }, summary, make("div", { class: "rulings" }, rule.settings.map(ruling))));
    }
  }
  const names = rules.filter((each) => on.has(each.id)).map((each) => each.name);
  $("#rules h2 .soft").textContent = `${names.length} on`;
  $("#rules-on").textContent = $("#rules-on").title = names.join(", ") || "None is on.";
}

function ruleItem(rule) {
  const rivals = rules.filter((each) => each.conflicts.includes(rule.id)).map((each) => each.id);
  const ties = [["Needs", rule.needs], ["Cannot go with", [...new Set([...rule.conflicts, ...rivals])]]];
  const told = ties.filter(([, ids]) => ids.length).map(([how, ids]) => make("i", {}, ` ${how} ${ids.map(nameOf).join(", ")}.`));
  const box = make("input", { type: "checkbox", "aria-label": rule.name, "aria-description": rule.summary, oninput: () => tickRule(rule.id, box.checked) });
  return make("li", { "data-rule": rule.id }, make("label", {}, box, make("b", {}, rule.name), make("span", { class: "soft" }, rule.summary || " ", told)));
}

function setItem({ id, summary }) {
  const box = make("input", { type: "checkbox", "data-set": id, "aria-description": summary, oninput: () => tickSet(id, box.checked) });
  return make("label", { class: "button", title: summary }, box, ` ${id[0].toUpperCase()}${id.slice(1).replaceAll("-", " ")}`);
}

export function drawRules() {
  $("#rules").hidden = !rules.length;
  $("#sets").replaceChildren($("#sets legend"), ...sets.map(setItem));
  $("#rules ul").replaceChildren(...rules.map(ruleItem));
  showTicks();

  const list = make("div", { class: "rulings" });
  const about = make("p", { class: "soft" });
  const drawRulings = () => {
    about.textContent = presets.find((each) => each.id === get(["preset"]))?.summary ?? "";
    list.replaceChildren(...settings.map(ruling));
  };
  const editions = { ...given.form.properties.preset, enum: presets.map((each) => each.id), default: "default" };
  const preset = field(["preset"], editions);
  preset.oninput = drawRulings;
  drawRulings();
  $("#rulings > div").replaceChildren(...(presets.length ? [preset, about] : []), list);
  $("#rulings").open ||= !rules.length;
  sumUpRulings();
}

function sumUpRulings() {
  const changed = settings.filter(({ id }) => get(["rulings", id]) !== undefined).length;
  const parts = [presets.length && `${get(["preset"]) ?? "default"} preset`, changed && `${changed} changed`];
  $("#rulings summary .soft").textContent = parts.filter(Boolean).join(", ");
}

export function takeChecked(answer) {
  included = answer.included;
  for (const item of $$("[data-rule]")) $(".soft", item).firstChild.data = answer.summaries[item.dataset.rule];
  showTicks();
}

document.addEventListener("edited", sumUpRulings);
$("#find-rule").oninput = ({ target }) => {
  const wanted = target.value.toLowerCase().split(/[\s-]+/);
  for (const item of $$("[data-rule]")) item.hidden = !wanted.every((word) => $("label", item).textContent.toLowerCase().includes(word));
};
