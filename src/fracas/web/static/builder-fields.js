// Controls for any part of a schema. Each reads and writes one place in the draft.

import { $, $$ } from "./page.js";

export const given = JSON.parse($("#builder").dataset.given);
/** `starts` has, by name, how each of the campaign's heroes would start: its condition, and its values that differ. */
export const draft = { data: {}, starts: new Map() };

/** Text is only ever text. */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...children.flat().filter((each) => each || each === 0));
  return element;
}

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** The order of a table's keys does not count. */
export const areEqual = (one, other) =>
  [one, other].every((each) => each && typeof each === "object") ? Object.keys({ ...one, ...other }).every((key) => areEqual(one[key], other[key])) : one === other;
const isSingle = (value) => typeof value !== "object";
const isBlank = (value) => value === undefined || value === "" || (!isSingle(value) && !Object.keys(value).length);
const takes = (schema, kind) => [schema.type].flat().includes(kind);
export const announce = (kind, detail) => document.dispatchEvent(new CustomEvent(kind, { detail }));

export const asItStarts = (sheet) => ({ ...sheet, ...draft.starts.get(sheet?.name)?.values });
const isFightersKey = (place) => place[0] === "fighters" && place.length === 3;

/** A hero's key has the campaign's value until the GM types another. */
export const get = (place) =>
  isFightersKey(place) ? asItStarts(get(place.slice(0, 2)))[place[2]] : place.reduce((within, key) => within?.[key], draft.data);

/** A blank value takes its key away, so that only what was set is written. */
export function set(place, value) {
  const [parent, key] = [place.slice(0, -1), place.at(-1)];
  const within = get(parent) ?? {};
  const start = isFightersKey(place) && draft.starts.get(within.name);
  if (start && !["name", "side", "retyped"].includes(key)) {
    delete start.values[key];
    // Without this, a value that the last fight also began with would give way to the campaign's.
    within.retyped = { ...within.retyped, [key]: start.chapter };
  }
  if (isBlank(value) && !Array.isArray(within)) delete within[key];
  else within[key] = value;
  if (parent.length && typeof parent.at(-1) === "string") set(parent, within);
  else announce("edited");
}

export const at = (place) => $(`[data-place="${CSS.escape(JSON.stringify(place))}"]`);
export const focusIn = (element) => element && ($("input, select, textarea", element) ?? $("button", element))?.focus();

export function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join(", ");
  if (!isTable(value)) return String(value);
  return String(value.name ?? Object.entries(value).map(([key, each]) => `${key} ${inWords(each)}`).join(", "));
}

/** A line on a fighter: its common keys that are set or, for a whole one, the rare ones too. */
export function brief(sheet, isWhole = false) {
  const { common, properties } = given.form.properties.fighters.items;
  const rare = isWhole ? Object.keys(properties).filter((key) => !common.flat().includes(key)) : [];
  const keys = [...common.slice(1).flat(), ...rare].filter((key) => !isBlank(sheet[key]) && sheet[key] !== false);
  const told = (key) => (sheet[key] === true ? properties[key].title : isSingle(sheet[key]) ? `${properties[key].title}\u00a0${sheet[key]}` : inWords(sheet[key]));
  return keys.map(told).join(" · ");
}

const lists = new Map();

function suggesting(words) {
  if (!words?.length) return undefined;
  const key = JSON.stringify(words);
  if (!lists.has(key)) {
    lists.set(key, `words-${lists.size}`);
    $("#suggestions").append(make("datalist", { id: lists.get(key) }, words.map((value) => make("option", { value }))));
  }
  return lists.get(key);
}

/** A key such as "area" names one of the encounter's "areas". */
function namesFor(key) {
  const named = get([`${key}s`]);
  return Array.isArray(named) ? named.map((each) => each?.name).filter(Boolean) : [];
}

function textBox(value, schema, more) {
  const isLong = schema.type === "string" && !schema.maxLength && !schema.examples;
  const common = { autocomplete: "off", spellcheck: "false", placeholder: schema.default, ...more };
  const box = isLong ? make("textarea", { rows: 1, ...common }) : make("input", { list: suggesting(schema.examples), ...common });
  box.value = value ?? "";
  return box;
}

function choice(place, choices, usual, more) {
  const value = get(place);
  if (value !== undefined && !choices.some(([each]) => each === value)) choices.push([value, String(value)]);
  const options = choices.map(([each, words]) => make("option", { selected: each === value }, words));
  const select = make("select", more, make("option", {}, usual), options);
  select.oninput = () => set(place, choices[select.selectedIndex - 1]?.[0]);
  return select;
}

let controls = 0;

function single(place, schema, isNeeded) {
  const key = place.at(-1);
  const more = { id: `control-${++controls}`, "aria-description": schema.description, "aria-required": isNeeded && "true" };
  const label = make("label", { for: more.id }, schema.title);
  let control;
  if (schema.type === "boolean" && "default" in schema) {
    control = make("input", { type: "checkbox", checked: get(place) ?? schema.default, ...more });
    // An included file may have changed the default.
    control.oninput = () => set(place, control.checked === schema.default && !get(["include"]) ? undefined : control.checked);
    return make("div", { class: "field flag" }, control, label);
  }
  if (schema.type === "boolean") control = choice(place, [[true, "yes"], [false, "no"]], "as usual", more);
  else if (schema.enum) {
    const words = schema.enum.filter((each) => typeof each === typeof schema.enum[0]);
    control = choice(place, words.map((each) => [each, String(each)]), "default" in schema ? `(${schema.default})` : isNeeded ? "(choose)" : "", more);
  } else {
    control = textBox(get(place), schema, { ...more, ...(isNeeded && { placeholder: "needed" }) });
    control.oninput = () => set(place, control.value);
    if (key === "side") control.setAttribute("list", "sides");
    else if (`${key}s` in given.form.properties) control.onfocus = () => control.setAttribute("list", suggesting(namesFor(key)) ?? "");
  }
  const isWide = control.tagName === "TEXTAREA" || schema.maxLength > 100;
  return make("div", { class: `field${isWide ? " long" : schema.maxLength ? " named" : ""}` }, label, control);
}

const group = (schema, kind, ...children) => make("fieldset", { class: kind }, make("legend", {}, schema.title), ...children);

/** There is always one empty entry at the end, to type the next into. */
function growing(values, entry, write) {
  const list = make("div", { class: "entries" }, [...values, undefined].map(entry));
  list.oninput = () => {
    const typed = [...list.children].map((each) => $$("input", each).map((box) => box.value));
    if (typed.at(-1).some(Boolean)) list.append(entry(undefined, typed.length));
    write(typed.filter((each) => each.some(Boolean)));
  };
  return list;
}

function phrases(place, schema) {
  const box = (value, number) => {
    const more = { "aria-label": `${schema.title} ${number + 1}`, "aria-description": schema.description, placeholder: "Add…" };
    return make("span", {}, textBox(value, { examples: schema.items.examples }, more));
  };
  const values = get(place) ?? [];
  // What a file gave stays whole. What is typed may be several, with commas between them.
  const apart = ([text]) => (values.includes(text) ? [text] : (text.match(/(?:\([^()]*\)|[^,])+/g) ?? []));
  return group(schema, "phrases", growing(values, box, (typed) => set(place, typed.flatMap(apart))));
}

function pairs(place, schema) {
  const pair = ([name, value] = [], number) => {
    const about = (what) => ({ "aria-label": `${schema.title} ${number + 1}, ${what}`, "aria-description": schema.description, placeholder: what });
    const nameBox = textBox(name, {}, about("name"));
    nameBox.onfocus = () => nameBox.setAttribute("list", suggesting(namesFor(place[0].slice(0, -1)).filter((each) => place[0] !== "fighters" && each)) ?? "");
    return make("span", { class: "pair" }, nameBox, textBox(value, schema.additionalProperties, about("how much")));
  };
  return group(schema, "phrases", growing(Object.entries(get(place) ?? {}), pair, (typed) => set(place, Object.fromEntries(typed))));
}

function tables(place, schema) {
  const one = schema.title.toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
  const change = (list, focused) => {
    set(place, list);
    at(place).replaceWith(field(place, schema));
    (focused === undefined ? $(":scope > .add", at(place)) : $("input, select, textarea", at([...place, focused]))).focus();
    announce("redrawn");
  };
  const entries = (get(place) ?? []).map((_, number) => {
    const remove = () => {
      announce("losing", `Removed the ${one}.`);
      change(get(place).toSpliced(number, 1));
    };
    const remover = make("button", { class: "quiet remove", title: "Remove", "aria-label": `Remove ${one} ${number + 1}`, onclick: remove }, "✕");
    return make("div", { class: "entry", "data-place": JSON.stringify([...place, number]) }, table([...place, number], schema.items), remover);
  });
  const add = () => change([...(get(place) ?? []), {}], entries.length);
  return group(schema, "tables", place.length === 1 && make("p", { class: "soft" }, schema.description), entries, make("button", { class: "add", "aria-description": schema.description, onclick: add }, `+ ${one[0].toUpperCase()}${one.slice(1)}`));
}

function inner(place, schema) {
  const details = folded({ class: "inner more" }, schema.title, () => table(place, schema));
  if (get(place)) details.unfold();
  return details;
}

/** What no control can show is kept as it is. */
function asItStands(place, schema) {
  const remove = () => {
    announce("losing", `Removed ${schema.title}.`);
    set(place, undefined);
    announce("replaced");
  };
  return group(schema, "kept", make("code", {}, JSON.stringify(get(place))), make("button", { onclick: remove }, "Remove"));
}

function controlFor(place, schema, isNeeded) {
  const value = get(place);
  const holds = (test) => value === undefined || (Array.isArray(value) && value.every(test));
  if (schema.isUnknown) return asItStands;
  if (takes(schema, "array")) {
    if (schema.items.properties) return holds(isTable) ? tables : asItStands;
    return holds(isSingle) ? phrases : asItStands;
  }
  if (!takes(schema, "object")) return isSingle(value) ? () => single(place, schema, isNeeded) : asItStands;
  if (value !== undefined && !isTable(value)) return asItStands;
  return schema.properties ? inner : pairs;
}

export function field(place, schema, isNeeded) {
  const element = controlFor(place, schema, isNeeded)(place, schema);
  element.dataset.place = JSON.stringify(place);
  element.title = schema.description ?? "";
  return element;
}

/** Its body is made when it is first opened, since there may be hundreds. */
export function folded(properties, summary, body) {
  const details = make("details", properties, make("summary", {}, summary));
  details.unfold = () => {
    details.open = true;
    if (details.children.length === 1) details.append(body());
  };
  details.ontoggle = () => {
    if (!details.open) return;
    details.unfold();
    announce("redrawn");
  };
  return details;
}

/** A table's keys that have a box. Fracas fills in the others, and a draft passes them on as they are. */
export const withBoxes = (keys) => keys.filter((key) => !["retyped", "unread"].includes(key));

/** These keys of a table and any that the schema does not know, with the single values first. */
export function rest(place, schema, keys) {
  const unknown = Object.keys(get(place) ?? {}).filter((key) => !(key in schema.properties));
  const fields = [...keys, ...unknown].map((key) => field([...place, key], schema.properties[key] ?? { title: key, isUnknown: true }));
  const kinds = [".field:not(.flag, .long)", ".flag", ".long, fieldset", ".inner"];
  const rows = kinds.map((kind) => fields.filter((each) => each.matches(kind))).filter((row) => row.length);
  return make("div", { class: "rare" }, rows.map((row) => make("div", { class: "row" }, row)));
}

export function table(place, schema) {
  const row = (keys) => make("div", { class: "row" }, keys.map((key) => field([...place, key], schema.properties[key], schema.required?.includes(key))));
  const common = schema.common.flat();
  const rare = withBoxes(Object.keys(schema.properties)).filter((key) => !common.includes(key));
  const inUse = withBoxes(Object.keys(get(place) ?? {})).filter((key) => !common.includes(key));
  const titles = [...new Set([...inUse, ...rare])].map((key) => (schema.properties[key]?.title ?? key).toLowerCase());
  const named = titles.slice(0, Math.max(inUse.length, 4)).map((title, number) => [number ? ", " : ": ", number < inUse.length ? make("b", {}, title) : title]);
  const summary = ["More", ...named.flat(), named.length < titles.length && "…"];
  const more = rare.length + inUse.length > 0 && folded({ class: "more", "data-folds": JSON.stringify(place) }, summary, () => rest(place, schema, rare));
  return make("div", { class: "table" }, schema.common.map(row), more);
}
