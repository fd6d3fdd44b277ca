// The GM's screen: the typed line, the tools and the keys.

import { afterDrawing, markRoll, optionsOf } from "./answers.js";
import "./commands.js";
import { $, $$, here, notify, on } from "./page.js";
import { keepUp } from "./regions.js";
import { outbox } from "./sending.js";

const line = $("#line");
const hasKeyboard = matchMedia("(pointer: fine)").matches;
// A line answers the question that was showing when it was begun, even if a player gets there first.
let begunAt;

const backToTheLine = () => hasKeyboard && !$("dialog[open]") && line.focus({ preventScroll: true });

document.addEventListener("taken", ({ detail }) => {
  if (detail.shown) return show(detail.shown);
  if (detail.line === `${line.value} !`) line.value = "";
  $("dialog[open]")?.close();
  // The news is at the top, except after a change to an old roll.
  if (!detail.roll) $(".story").scrollTop = 0;
  backToTheLine();
});

/** What Enter alone sends. */
function suggestion() {
  const suggested = JSON.parse($("[data-suggested]")?.dataset.suggested ?? "null");
  const choices = optionsOf($("#answer"), suggested?.action);
  if (!suggested || !Object.keys(choices).length) return ["say", { line: "", choices }];
  return ["answer", { choices: { ...suggested, ...choices } }];
}

on("click", ".suggested", (button, event) => outbox.click(...suggestion(), event));

// The typed line.

// With dice in the box, the highlighted button sends those, and rolls no others.
const rollButton = () => $('#answer [data-dice=""]');
document.addEventListener("click", (event) => {
  if (!line.value.trim() || !rollButton()?.contains(event.target)) return;
  event.preventDefault();
  $("#say").requestSubmit();
}, true);

on("submit", "#say", async (form, event) => {
  event.preventDefault();
  const [words, ticket] = [line.value, begunAt];
  line.value = "";
  showHints();
  // Only a line that is typed for the question on the screen takes the options ticked there.
  const choices = ticket === $("#answer").dataset.ticket ? optionsOf($("#answer"), $("#answer [name=with]:checked")?.value) : {};
  const wasTaken = await (words ? outbox.inTurn("say", { line: words, choices, ticket }) : outbox.inTurn(...suggestion()));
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
  const roll = rollButton();
  if (!roll) return;
  roll.dataset.label ??= roll.textContent;
  roll.textContent = line.value.trim() ? `Use ${line.value}` : roll.dataset.label;
}

on("input", "#line", () => {
  if (begunAt === undefined) begunAt = outbox.ticket();
  showHints();
});
on("keydown", "#line", (input, event) => {
  const [first] = completions();
  if (event.key !== "Tab" || event.shiftKey || !first) return;
  event.preventDefault();
  line.value = line.value.replace(/\S*$/, `${first} `);
  showHints();
});

// The dialogs.

function open(dialog) {
  notify();
  if (!dialog.open) dialog.showModal();
}

async function load(path) {
  const response = await fetch(here(path), { headers: { Accept: "application/json" } }).catch(() => null);
  if (!response?.ok) return notify(response ? (await response.json()).error : "Fracas did not answer.");
  show(await response.text());
}

function show(html) {
  const dialog = $("#tools");
  $(":scope > div:last-child", dialog).innerHTML = html;
  dialog.classList.toggle("small", $$(".tools form", dialog).length < 3 && !$(".help", dialog));
  open(dialog);
  if (hasKeyboard) ($("#whom:not([hidden]) input", dialog) ?? $("form :is(input:not([type=hidden]), select)", dialog) ?? $(".close", dialog)).focus({ preventScroll: true });
}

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
  outbox.click("override", { roll: JSON.parse($("#override").dataset.roll), dice: form.elements.dice.value });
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
    isUndo ? $(`[data-do=${event.shiftKey ? "redo" : "undo"}]`)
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
  if (line.value) showHints();
  if (lostFocus) backToTheLine();
});
