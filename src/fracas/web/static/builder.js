// The encounter builder: its fighters, the problems that the server finds, and saving.

import { $, $$, notify, on, post } from "./page.js";
import { areEqual, asItStarts, at, brief, counted, draft, field, focusIn, folded, get, given, make, rest, set, table, withBoxes } from "./builder-fields.js";
import { drawRules, takeChecked } from "./builder-rules.js";
import { followLink, keep, onBackup } from "./builder-bringing.js";
import { takeStarts, withPresentParty } from "./builder-party.js";
import { newSheet, sideFor } from "./builder-sides.js";
import { showWrittenRules } from "./builder-written-rules.js";

const { form } = given;
const { home } = $("#builder").dataset;
const HEAD = ["title", "about"];
const DRAWN_ELSEWHERE = ["system", ...HEAD, "fighters", "preset", "rules", "without", "rulings", ...given.ownRules];
const PAUSE_MS = 350;
const SAVED = "Saved as";
const UNSAVED = "You have unsaved changes.";
const fighters = () => get(["fighters"]) ?? [];

let { opened } = given;
let version = opened.version;
let problems = [];
let wantsEverything = false;
let undone;
let checks = 0;
let pause;

function tell(words) {
  $("#state").textContent = words;
  $("#hint").textContent = "";
}

// Work in progress

const storedAs = () => `draft ${opened.name ? `of ${opened.name}` : `for ${given.campaign ? `the party of ${given.campaign}` : opened.data.system}`}`;
const isNextFight = () => Boolean(given.campaign && !opened.name);

const hasChanges = () => !areEqual(draft.data, opened.data);

function store() {
  try {
    if (!hasChanges()) localStorage.removeItem(storedAs());
    else localStorage[storedAs()] = JSON.stringify({ data: draft.data, version, base: isNextFight() ? opened.data : undefined });
  } catch {
    notify("This browser has no room for your unsaved work, so save it before you leave the page.");
  }
}

function begin(data) {
  draft.data = structuredClone(data);
  store();
  draw();
  check();
}

/** The next change can be taken back, until there is another. */
function losing(words) {
  const before = structuredClone(draft.data);
  queueMicrotask(() => {
    undone = before;
    $("#undo").hidden = false;
    tell(words);
  });
}

$("#undo").onclick = () => {
  begin(undone);
  $("#undo").hidden = true;
  tell("It is back.");
  $("[data-add]").focus();
};
$("#discard").onclick = () => {
  losing("Discarded.");
  $(".actions .menu").open = wantsEverything = false;
  version = opened.version;
  begin(opened.data);
};

// Fighters

function freeName(name) {
  const taken = fighters().map((each) => String(each.name).toLowerCase());
  const stem = String(name).replace(/ \(\d+\)$/, "");
  let free = String(name);
  for (let number = 2; taken.includes(free.toLowerCase()); number++) free = `${stem} (${number})`;
  return free;
}

function summaryOf(sheet) {
  const start = draft.starts.get(sheet.name);
  return [
    make("b", {}, String(sheet.name ?? "New fighter"), sheet.count > 1 && ` ×${sheet.count}`),
    make("span", { class: "side" }, sheet.side),
    make("span", { class: "soft brief" }, brief(asItStarts(sheet))),
    ...(start ? [make("span", { class: "starts" }, `Starts the fight: ${start.condition}`)] : []),
  ];
}

function fighterCard(sheet, number) {
  const place = ["fighters", number];
  const copy = () => insert(number + 1, { ...structuredClone(sheet), ...(sheet.name && { name: freeName(sheet.name) }) });
  const remember = async () => {
    const answer = await keep([sheet]);
    if (answer) tell(`${sheet.name} is in the roster.${onBackup(answer)}`);
  };
  const remove = () => {
    losing(`Removed ${sheet.name ?? "the fighter"}.`);
    set(["fighters"], fighters().toSpliced(number, 1));
    drawFighters();
    ($("summary", at(place) ?? document.head) ?? $("[data-add]")).focus();
  };
  const tools = [["Duplicate", copy], ["Keep in the roster", remember], ["Remove", remove]];
  const body = () => {
    const sheetForm = table(place, form.properties.fighters.items);
    $("input", sheetForm).placeholder = "A name, or Thug x6";
    return make("div", {}, sheetForm, make("div", { class: "buttons tools" }, tools.map(([words, onclick]) => make("button", { onclick }, words))));
  };
  return folded({ class: "card fighter", name: "fighter", "data-place": JSON.stringify(place) }, summaryOf(sheet), body);
}

function drawFighters() {
  // The old problems are at places that have moved.
  problems = [];
  $("#fighters").replaceChildren(...fighters().map(fighterCard));
  sumUp();
}

function sumUp() {
  const sides = new Map();
  for (const { side, count } of fighters()) if (side) sides.set(side, (sides.get(side) ?? 0) + (Number(count) || 1));
  $("#tally").textContent = [...sides].map(([side, count]) => `${side}: ${count}`).join(" · ");
  $("#sides").replaceChildren(...[...new Set([...sides.keys(), sideFor("hero"), sideFor("foe")])].map((value) => make("option", { value })));
  const withCount = (key) => `${form.properties[key].title.toLowerCase()}${get([key])?.length ? ` (${[get([key])].flat().length})` : ""}`;
  for (const each of $$("[data-counts]")) each.textContent = each.dataset.counts.split(" ").map(withCount).join(", ");
  const card = $(".fighter[open]");
  if (card) redrawSummary(card);
}

const redrawSummary = (card) => $("summary", card).replaceChildren(...summaryOf(get(JSON.parse(card.dataset.place)) ?? {}));

function insert(number, sheet) {
  set(["fighters"], fighters().toSpliced(number, 0, sheet));
  drawFighters();
  const card = at(["fighters", number]);
  card.unfold();
  card.scrollIntoView({ block: "nearest" });
  $("input", card).select();
  focusIn(card);
}

on("click", "[data-add]", (button) => insert(fighters().length, newSheet(button.dataset.add)));

// Opening one fighter closes another, which may have been above it.
on("click", ".fighter > summary", (summary) => setTimeout(() => summary.scrollIntoView({ block: "nearest" })));

on("change", ".fighter input", (box) => {
  const [, number, key] = JSON.parse(box.closest("[data-place]").dataset.place);
  const several = key === "name" && given.countedNames.map((each) => box.value.trim().match(`^${each}$`)).find(Boolean);
  if (!several) return;
  for (const [part, value] of Object.entries(several.groups)) {
    set(["fighters", number, part], value);
    $("input", at(["fighters", number, part])).value = value;
  }
});

function draw() {
  $("#head").replaceChildren(make("div", { class: "row" }, HEAD.map((key) => field([key], form.properties[key]))));
  drawFighters();
  drawRules();
  const common = form.common.flat();
  const rare = withBoxes(Object.keys(form.properties)).filter((key) => ![...DRAWN_ELSEWHERE, ...common].includes(key));
  const section = (key) => make("section", { class: "card whole" }, make("h2", {}, form.properties[key].title), field([key], form.properties[key]));
  $("#others").replaceChildren(...common.map(section), foldedCard("More", rare, () => rest([], form, rare)));
  const ownRules = () => make("div", { class: "table" }, given.ownRules.map((key) => field([key], form.properties[key])));
  if (given.ownRules.length) $("#own-rules").replaceChildren(foldedCard("Rules of your own", given.ownRules, ownRules));
  sumUp();
}

function foldedCard(heading, keys, body) {
  return folded({ class: "card", "data-folds": "[]" }, [make("h2", {}, heading), " ", make("span", { class: "soft", "data-counts": keys.join(" ") })], body);
}

// Problems

/** The element for as much of the place as is on the page. */
function nearest(place) {
  for (let end = place.length; end > 0; end--) {
    const element = at(place.slice(0, end));
    if (element && !element.hidden) return [element, place.slice(end)];
  }
  return [$("#head"), place];
}

function showProblems() {
  for (const each of $$("main .problem")) each.remove();
  for (const each of $$("[aria-invalid]")) for (const name of ["aria-invalid", "aria-describedby"]) each.removeAttribute(name);
  const shown = problems.filter((each) => wantsEverything || !each.is_blank);
  for (const [number, { place, message, rules }] of shown.entries()) {
    for (const id of rules) $(`[data-rule="${CSS.escape(id)}"] > label`).after(make("p", { class: "problem" }, message));
    if (rules.length && ["rules", "without"].includes(place[0])) continue;
    const [element, beyond] = nearest(place);
    // A narrow box has no room under it, so its message goes under the row.
    const isInRow = element.matches(".row > .field");
    const words = isInRow ? [$("label", element).textContent] : beyond.filter((each) => typeof each === "string");
    const where = words.join(", ").replaceAll("_", " ");
    const note = make("p", { class: "problem", id: `problem-${number}` }, where && `${where}: `, message);
    const box = element.matches(".field") && $("input, select, textarea", element);
    // What is still being typed is not yet wrong.
    if (box && box === document.activeElement && box.dataset.typing) continue;
    if (box) for (const [name, value] of [["aria-invalid", "true"], ["aria-describedby", note.id]]) box.setAttribute(name, value);
    if (!element.matches(".fighter") || element.open) (isInRow ? element.parentElement : element).append(note);
  }
  for (const card of $$(".fighter")) {
    const count = shown.filter(({ place }) => JSON.stringify(place.slice(0, 2)) === card.dataset.place).length;
    if (count) $("summary .side", card).after(make("span", { class: "problem" }, `${count} to fix`));
  }
}

function goToProblem({ place, rules }) {
  for (let end = 0; end <= place.length; end++) {
    const part = place.slice(0, end);
    at(part)?.unfold?.();
    for (const fold of $$(`[data-folds="${CSS.escape(JSON.stringify(part))}"]`)) if (end < place.length && !at(place.slice(0, end + 1))) fold.unfold();
  }
  const element = (rules.length && $(`[data-rule="${CSS.escape(rules[0])}"]`)) || nearest(place)[0];
  for (let fold = element; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  element.hidden = false;
  showProblems();
  focusIn(element);
  document.activeElement.scrollIntoView({ block: "center" });
}

async function check() {
  const number = ++checks;
  const answer = await post("check", { data: draft.data, campaign: $("#campaign").value });
  if (number !== checks || answer.error) return;
  if (showWrittenRules($("#written-rules"), answer.written)) return check();
  problems = answer.problems;
  takeChecked(answer);
  if (takeStarts(answer.starts)) $$(".fighter").forEach(redrawSummary);
  showProblems();
}

function checkSoon() {
  clearTimeout(pause);
  pause = setTimeout(check, PAUSE_MS);
}

$("#campaign").oninput = checkSoon;

// Saving

async function save(how) {
  clearTimeout(pause);
  checks++;
  const sent = structuredClone(draft.data);
  const answer = await post("save", { data: sent, name: opened.name, version: how === "copy" ? "" : version });
  notify(answer.error);
  if (answer.error) return tell("Not saved.");
  problems = answer.problems ?? [];
  wantsEverything = problems.length > 0;
  if (problems.length) {
    goToProblem(problems[0]);
    return tell(`Not saved. ${problems.length > 1 ? `${problems.length} things need fixing.` : problems[0].message}`);
  }
  showProblems();
  checkSoon();
  const wasOvertaken = version && how !== "copy" && answer.opened.name !== opened.name;
  localStorage.removeItem(storedAs());
  opened = { ...answer.opened, data: sent };
  version = opened.version;
  // The GM may have typed on while the answer was on its way.
  store();
  const name = encodeURIComponent(opened.name);
  history.replaceState(null, "", `?encounter=${name}`);
  tell(hasChanges() ? UNSAVED : `${SAVED} “${opened.name}”.${opened.backup && ` The earlier version is kept as ${opened.backup}`}`);
  if (wasOvertaken) return notify(`The file was changed elsewhere after you opened it, so yours is saved beside it, as “${opened.name}”.`);
  if (hasChanges()) return;
  if (how === "download") location.assign(`${home}/encounter/${name}/file`);
  if (how === "handout") location.assign(`${home}/encounter/${name}/handout`);
  if (how === "lab") location.assign(`${home}/lab/${name}`);
  if (how === "start") {
    const started = await post("../start", { encounter: opened.name, campaign: $("#campaign").value });
    if (started.go) return location.assign(started.go) ?? true;
    notify(started.error);
  }
}

let isSaving = false;
on("click", "[data-save]", async (button) => {
  if (isSaving) return;
  isSaving = true;
  $(".actions .menu").open = false;
  isSaving = Boolean(await save(button.dataset.save));
});

document.addEventListener("keydown", (event) => {
  const button = { s: "[data-save=stay]", Enter: "[data-save=start]" }[event.key];
  if (!button || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if ($("dialog[open]")) return event.key === "Enter" && $("dialog[open] #take:not([hidden]) #take-in")?.click();
  // The box that is being typed in is finished first, and keeps the cursor.
  const box = document.activeElement;
  box.blur();
  box.focus({ preventScroll: true });
  $(button).click();
});

document.addEventListener("edited", () => {
  $("#undo").hidden = true;
  const said = $("#state").textContent;
  if (said.startsWith(SAVED) && hasChanges()) tell(UNSAVED);
  if (said === UNSAVED && !hasChanges()) tell("");
  store();
  sumUp();
  checks++;
  checkSoon();
});
document.addEventListener("brought", ({ detail: sheets }) => {
  const all = (draft.data.fighters ??= []);
  for (const sheet of sheets) all.push({ ...structuredClone(sheet), name: freeName(sheet.name) });
  set(["fighters"], all);
  drawFighters();
  tell(`Added ${counted(sheets.length, "fighter")}.`);
});
document.addEventListener("losing", ({ detail }) => losing(detail));
document.addEventListener("told", ({ detail }) => tell(detail));
document.addEventListener("redrawn", showProblems);
document.addEventListener("replaced", draw);

on("input", "main .field input:not([type=checkbox]), main .field textarea", (box) => (box.dataset.typing = "yes"));
on("focusout", "[data-typing]", (box) => {
  delete box.dataset.typing;
  // After the click that took the focus away, so that nothing moves under the pointer.
  checkSoon();
});
on("focusin", "main *", (control) => {
  // A browser does not scroll to what is only partly under the foot of the page.
  if (control.matches(":focus-visible")) control.scrollIntoView({ block: "nearest" });
  const about = control.getAttribute("aria-description");
  if (!about || control.closest(".rules > li > label")) return;
  $("#state").textContent = "";
  $("#hint").textContent = about;
});

const stored = JSON.parse(localStorage[storedAs()] ?? "null");
if (stored) {
  version = stored.version;
  if (isNextFight()) stored.data = withPresentParty(stored, opened.data);
  tell("Your unsaved work is back.");
}
begin(stored?.data ?? opened.data);
followLink();
