// The GM's screen: the typed line, the tools and the keys.

import { afterDrawing, click, extrasAlong, inTurn, markRoll, ticketNow } from "./answers.js";
import { $, $$, here, notify, on } from "./page.js";
import { keepUp } from "./regions.js";

const line = $("#line");
const hasKeyboard = matchMedia("(pointer: fine)").matches;
// A line answers the question that was showing when it was begun, even if a player gets there first.
let begunAt;

const backToTheLine = () => hasKeyboard && !$("dialog[open]") && line.focus({ preventScroll: true });

document.addEventListener("taken", ({ detail }) => {
  if (detail.line === `${line.value} !`) line.value = "";
  $("dialog[open]")?.close();
  // The news is at the top, except after a change to an old roll.
  if (!detail.roll) $(".story").scrollTop = 0;
  backToTheLine();
});

on("click", "[data-say]", (button, event) => {
  const said = { line: button.dataset.say };
  if (["undo", "redo"].includes(said.line)) inTurn("say", said);
  else click("say", said, event);
});

/** What Enter alone sends. */
function suggestion() {
  const [button, extras] = [$("[data-suggested]"), extrasAlong()];
  if (!button || !Object.keys(extras).length) return ["say", { line: "" }];
  return ["answer", { choices: { ...JSON.parse(button.dataset.suggested), ...extras } }];
}

on("click", ".suggested", (button, event) => click(...suggestion(), event));

// The typed line.

/** For the words that only look at the fight. Otherwise it returns nothing. */
function look(words) {
  const [, verb, rest] = words.trim().match(/^(\S*)\s*(.*)$/);
  if (verb === "odds") return load(rest ? `odds?${new URLSearchParams({ words: rest })}` : "tools?tool=odds");
  if (verb === "history" || (verb === "late" && !rest)) return load(verb);
  if (verb === "help" || verb === "?") return open($("#help"));
}

on("submit", "#say", async (form, event) => {
  event.preventDefault();
  const [words, ticket] = [line.value, begunAt];
  line.value = "";
  showHints();
  const wasTaken = await (look(words) ?? (words ? inTurn("say", { line: words, ticket }) : inTurn(...suggestion())));
  if (wasTaken || line.value) return;
  line.value = words;
  line.select();
});

function completions() {
  const word = line.value.split(" ").at(-1).toLowerCase();
  const known = /[a-z]/.test(word) ? JSON.parse($("#answer").dataset.words) : [];
  return known.filter((each) => each !== word && each.split("-").concat(each).some((part) => part.startsWith(word)));
}

function showHints() {
  if (!line.value) begunAt = undefined;
  $("#hints").textContent = completions().slice(0, 6).join("   ");
  markRoll(line.value);
}

on("input", "#line", () => {
  if (begunAt === undefined) begunAt = ticketNow();
  showHints();
});
on("keydown", "#line", (input, event) => {
  const [first] = completions();
  if (event.key !== "Tab" || event.shiftKey || !first) return;
  event.preventDefault();
  line.value = line.value.replace(/\S*$/, `${first} `);
  showHints();
});

// The tools. Each form spells the line that a GM could have typed.

function open(dialog) {
  notify();
  if (!dialog.open) dialog.showModal();
  return true;
}

async function load(path) {
  const response = await fetch(here(path), { headers: { Accept: "application/json" } }).catch(() => null);
  if (!response?.ok) return notify(response ? (await response.json()).error : "Fracas did not answer.");
  const dialog = $("#tools");
  $(":scope > div:last-child", dialog).innerHTML = await response.text();
  dialog.classList.toggle("small", $$(".tools form", dialog).length < 2);
  open(dialog);
  if (hasKeyboard) ($("#whom:not([hidden]) input", dialog) ?? $("form :is(input, select)", dialog) ?? $(".close", dialog)).focus({ preventScroll: true });
  return true;
}

on("click", "[data-open]", (button) => open($(`#${button.dataset.open}`)));
on("click", "[data-load]", (button) => load(button.dataset.load));
on("click", "button[data-fighter]", (button) => load(`tools?${new URLSearchParams({ fighter: button.dataset.fighter })}`));
on("keydown", "#whom input", (box, event) => {
  const next = { ArrowRight: box.parentElement.nextElementSibling, ArrowLeft: box.parentElement.previousElementSibling }[event.key];
  next?.firstElementChild.focus();
  if (event.key !== "Enter") return;
  event.preventDefault();
  box.checked = true;
  $(".tools input").focus();
});
for (const dialog of $$("dialog")) {
  dialog.addEventListener("close", () => {
    notify();
    backToTheLine();
  });
}

const asWord = (text) => (text ? `"${text.replace(/["\u201c\u201d]/g, " ").trim()}"` : "");

on("submit", "#tools form[data-line]", (form, event) => {
  event.preventDefault();
  const pattern = event.submitter?.dataset.line ?? form.dataset.line;
  const who = $$("#whom :checked").map((box) => asWord(box.value)).join(", ");
  if (pattern.includes("{who}") && !who) return notify("Tick at least one fighter.");
  const spelled = (_, name) => {
    if (name === "who") return who;
    const { value, type, checked, dataset } = form.elements[name];
    if (!value || (type === "checkbox" && !checked) || (dataset.needs && !form.elements[dataset.needs].value)) return "";
    return `${dataset.after ?? ""} ${"raw" in dataset ? value : asWord(value)}`.trim();
  };
  const words = pattern.replace(/\{(\w+)\}/g, spelled);
  if (!look(words)) click("say", { line: words });
});

on("click", "[data-override]", (button) => {
  const dialog = $("#override");
  const [, fighter, purpose, , dice] = JSON.parse(button.dataset.override);
  $("p.soft", dialog).textContent = `${fighter}'s ${dice} for ${purpose}. The players are not told.`;
  $("form.inline", dialog).reset();
  dialog.dataset.roll = button.dataset.override;
  open(dialog);
});
on("submit", "#override form.inline", (form, event) => {
  event.preventDefault();
  click("override", { roll: JSON.parse($("#override").dataset.roll), dice: form.elements.dice.value });
});

// Keys.

const numbered = () => $$("#answer [data-numbered]").filter((button) => !button.closest("[hidden]"));

function labelKeys() {
  numbered().slice(0, 9).forEach((button, place) => (button.dataset.digit = place + 1));
  for (const each of $$("[data-key]:not([data-letter])")) {
    each.dataset.letter = each.dataset.key === "Slash" ? "/" : each.dataset.key.slice(3);
    each.setAttribute("aria-keyshortcuts", `Alt+${each.dataset.letter}`);
    each.title = `${each.title} (Alt+${each.dataset.letter})`.trim();
  }
}

on("change", "[name=with]", labelKeys);
document.addEventListener("keydown", (event) => {
  if ($("dialog[open]")) return;
  const hasControl = event.ctrlKey || event.metaKey;
  const isUndo = hasControl && !event.altKey && event.code === "KeyZ" && !line.value;
  const digit = event.code.match(/^Digit([1-9])$/)?.[1];
  const button =
    isUndo ? $(`[data-say=${event.shiftKey ? "redo" : "undo"}]`)
    : event.altKey && !hasControl && (digit ? numbered()[digit - 1] : $(`[data-key="${event.code}"]`));
  if (button) {
    event.preventDefault();
    button.click();
  } else if (event.key === "Escape") {
    notify();
    line.focus();
  } else if (/^\S$/.test(event.key) && !hasControl && !event.target.matches("input:not([type=radio], [type=checkbox]), select")) {
    line.focus();
  }
});

// What the server sends.

function showOdds() {
  const found = new Map($$("[data-region=odds] span").map((each) => [each.dataset.for, each]));
  for (const slot of $$("[data-odds]:not([title])")) {
    const odds = found.get(slot.dataset.odds);
    if (odds) Object.assign(slot, { textContent: odds.textContent, title: odds.title });
  }
}

keepUp((changed, lostFocus) => {
  afterDrawing(changed);
  line.placeholder = $("#answer").dataset.example;
  labelKeys();
  showOdds();
  if (lostFocus) backToTheLine();
});
