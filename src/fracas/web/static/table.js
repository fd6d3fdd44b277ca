// The GM's screen and a player's: answering, typing, tools and keys.

import { $, $$, notify, on, post } from "./page.js";
import { keepUp } from "./regions.js";

const line = $("#line");
const ticketShown = () => $("#answer")?.dataset.ticket;
let queue = Promise.resolve();
let waiting = 0;
// The moment that our own last entry led to, until the page has been drawn for it.
let ticketAhead = null;
let extrasChosen = { fighter: null };

async function send(path, body, undone) {
  const { error, can_force, ticket } = await post(path, { ticket: ticketAhead ?? ticketShown(), ...body });
  ticketAhead = error || !ticket || ticket === ticketShown() ? null : ticket;
  notify(error, can_force && body.line && (() => say(`${body.line} !`)));
  if (error) return undone?.();
  $("dialog[open]")?.close();
  if (matchMedia("(pointer: fine)").matches) line?.focus();
}

/** Lines that are typed ahead go in order. */
function inTurn(path, body, undone) {
  waiting += 1;
  queue = queue.then(() => send(path, body, undone)).finally(() => (waiting -= 1));
}

const say = (words, undone) => inTurn("say", { line: words }, undone);

/** A click is meant for what is on the screen, so a second one does not answer the next question. */
function click(path, body) {
  if (!waiting) inTurn(path, { ...body, ticket: ticketShown() });
}

const valueOf = (input) => (input.type === "checkbox" ? (input.checked ? "yes" : "no") : input.value);
const isChanged = (input) =>
  input.type === "checkbox" ? input.checked !== input.defaultChecked
  : input.options ? !input.selectedOptions[0].defaultSelected
  : input.value !== input.defaultValue;
const extrasAlong = () => Object.fromEntries($$("[data-along]").filter(isChanged).map((each) => [each.name, valueOf(each)]));

on("click", "[data-choose]", (button, event) => {
  if (event.detail < 2) click("answer", { choices: { ...JSON.parse(button.dataset.choose), ...extrasAlong() } });
});
on("click", "[data-dice]", (button, event) => {
  event.preventDefault();
  if (event.detail < 2) click("answer", { dice: button.dataset.dice });
});
on("click", "[data-say]", (button, event) => {
  const repeats = ["undo", "redo"].includes(button.dataset.say);
  if (repeats) say(button.dataset.say);
  else if (event.detail < 2) click("say", { line: button.dataset.say });
});
on("change", "[data-at-once]", (input) => click("answer", { choices: { [input.name]: valueOf(input) } }));
on("change", "[data-along]", () => (extrasChosen = { fighter: $("#answer").dataset.fighter, values: extrasAlong() }));
on("change", "[name=with]", (radio) => {
  for (const targets of $$("#answer [data-with]")) targets.hidden = targets.dataset.with !== radio.value;
  numberChoices();
});
on("submit", "#answer", (form, event) => {
  event.preventDefault();
  const amount = $("[data-main]", form);
  if (amount) click("answer", { choices: { [amount.name]: amount.value } });
  else if (form.elements.dice) click("answer", { dice: form.elements.dice.value });
});
on("click", "[data-override]", (button) => {
  const roll = JSON.parse(button.dataset.override);
  const dice = prompt(`What should ${roll[1]}'s ${roll[4]} for ${roll[2]} have been?`);
  if (dice) click("override", { roll, dice });
});

// The command line.

on("submit", "#say", (form, event) => {
  event.preventDefault();
  const words = line.value;
  line.value = "";
  showHints();
  say(words, () => (line.value ||= words));
});

function completions() {
  const word = line.value.split(" ").at(-1).toLowerCase();
  const known = word ? JSON.parse($("#answer").dataset.words) : [];
  return known.filter((each) => each !== word && each.split("-").concat(each).some((part) => part.startsWith(word)));
}

function showHints() {
  $("#hints").textContent = completions().slice(0, 6).join("   ");
  markRoll(line.value);
}

function markRoll(typed) {
  const mark = $("#answer .mark");
  const face = Number(typed.match(/(?:^| )(100|\d\d?) *$/)?.[1] ?? 0);
  if (!mark) return;
  mark.hidden = !face;
  mark.textContent = face;
  mark.style.left = `${face}%`;
}

on("input", "#line", showHints);
on("input", "#answer [name=dice]", (input) => markRoll(input.value));
on("keydown", "#line", (input, event) => {
  const [first] = completions();
  if (event.key !== "Tab" || event.shiftKey || !first) return;
  event.preventDefault();
  line.value = line.value.replace(/\S*$/, `${first} `);
  showHints();
});

// The tools. Each form spells the line that a GM could have typed.

const asWord = (text) => (text ? `"${text.replace(/["\u201c\u201d]/g, " ").trim()}"` : "");

on("click", "[data-open]", (button) => {
  const dialog = $(`#${button.dataset.open}`);
  const { fighter, tool } = button.dataset;
  notify();
  dialog.showModal();
  if (dialog.id !== "tools") return;
  for (const form of $$(".tools form")) form.reset();
  for (const box of $$("#whom input")) box.checked = box.value === fighter;
  dialog.dataset.tool = tool ?? "";
  for (const form of $$(".tools form")) form.hidden = Boolean(tool) && tool !== "more" && form.dataset.tool !== tool;
  $("#whom").hidden = tool === "add";
  (fighter || tool === "add" ? $(".tools form:not([hidden]) input") : $("#whom input")).focus();
});

on("submit", "dialog [data-region] form", (form, event) => {
  event.preventDefault();
  const pattern = event.submitter?.dataset.line ?? form.dataset.line;
  const who = $$("#whom :checked").map((box) => asWord(box.value)).join(", ");
  if (pattern.includes("{who}") && !who) return notify("Tick at least one fighter.");
  const spelled = (_, name) => {
    const input = form.elements[name];
    if (name === "who") return who;
    if (input.type === "checkbox" && !input.checked) return "";
    return "raw" in input.dataset ? input.value : asWord(input.value);
  };
  click("say", { line: pattern.replace(/\{(\w+)\}/g, spelled) });
});

// Keys.

const numbered = () => $$("#answer [data-numbered]").filter((button) => !button.closest("[hidden]"));

function numberChoices() {
  if (line) numbered().slice(0, 9).forEach((button, place) => (button.dataset.digit = place + 1));
}

function labelKeys() {
  for (const each of $$("[data-key]")) {
    each.dataset.letter = each.dataset.key === "Slash" ? "/" : each.dataset.key.slice(3);
    each.setAttribute("aria-keyshortcuts", `Alt+${each.dataset.letter}`);
    each.title = `Alt+${each.dataset.letter}`;
  }
}

document.addEventListener("keydown", (event) => {
  if (!line || $("dialog[open]")) return;
  const isUndo = (event.ctrlKey || event.metaKey) && !event.altKey && event.code === "KeyZ" && !line.value;
  const isShortcut = event.altKey && !event.ctrlKey && !event.metaKey;
  const digit = event.code.match(/^Digit([1-9])$/)?.[1];
  const button =
    isUndo ? $(`[data-say=${event.shiftKey ? "redo" : "undo"}]`)
    : isShortcut && (digit ? numbered()[digit - 1] : $(`[data-key="${event.code}"]`));
  if (button) {
    event.preventDefault();
    button.click();
  } else if (event.key === "Escape") {
    notify();
    line.focus();
  }
});

// What the server sends.

function showOdds() {
  const found = new Map($$("[data-region=odds] span").map((each) => [each.dataset.for, each]));
  for (const slot of $$("[data-odds]")) {
    slot.textContent = found.get(slot.dataset.odds)?.textContent ?? "";
    slot.title = found.get(slot.dataset.odds)?.title ?? "";
  }
}

function restoreExtras() {
  if (extrasChosen.fighter !== $("#answer")?.dataset.fighter || !$("[data-along]")) extrasChosen = { fighter: null };
  for (const input of $$("[data-along]")) {
    const value = extrasChosen.values?.[input.name];
    if (value === undefined) continue;
    if (input.type === "checkbox") input.checked = value === "yes";
    else if (!input.options || [...input.options].some((option) => option.value === value)) input.value = value;
  }
}

keepUp((changed, lostFocus) => {
  if (changed.includes("question")) {
    if (ticketAhead === ticketShown() || !waiting) ticketAhead = null;
    restoreExtras();
    numberChoices();
    const [list, acting] = [$(".fighters"), $(".order .acting")];
    if (acting) list.scrollTop = acting.offsetTop - list.clientHeight / 3;
    if (!line && ticketShown()) $("#answer input[name=dice], #answer button")?.focus({ preventScroll: true });
  }
  labelKeys();
  showOdds();
  if (lostFocus && !$("dialog[open]")) line?.focus({ preventScroll: true });
});
