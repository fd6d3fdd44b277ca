// Answering the question on the screen, for the GM and for a player.

import { $, $$, notify, on, post } from "./page.js";

export const ticketShown = () => $("#answer")?.dataset.ticket;
let queue = Promise.resolve(true);
let waiting = 0;
// The moment that our own last entry led to, until the page has been drawn for it.
let ticketAhead = null;
let extrasChosen = { fighter: null };

/** The moment that the reader is at, or null while entries of its own are on their way. */
export const ticketNow = () => (waiting ? null : (ticketAhead ?? ticketShown()));

async function send(path, body) {
  const { error, can_force, ticket } = await post(path, { ...body, ticket: body.ticket ?? ticketAhead ?? ticketShown() });
  ticketAhead = error || !ticket || ticket === ticketShown() ? null : ticket;
  notify(error, can_force && body.line && (() => inTurn(path, { line: `${body.line} !` })));
  if (!error) document.dispatchEvent(new CustomEvent("taken", { detail: body }));
  return !error;
}

/** Whether it was taken. Lines that are typed ahead go in order, and none follows one that was refused. */
export function inTurn(path, body) {
  const before = waiting++ ? queue : Promise.resolve(true);
  return (queue = before.then((wasTaken) => wasTaken && send(path, body)).finally(() => (waiting -= 1)));
}

/** A click is meant for what is on the screen, so a second one does not answer the next question. */
export function click(path, body, event) {
  if (!waiting && !(event?.detail > 1)) inTurn(path, { ...body, ticket: ticketShown() });
}

const valueOf = (input) => (input.type === "checkbox" ? (input.checked ? "yes" : "no") : input.value);
const isChanged = (input) =>
  input.type === "checkbox" ? input.checked !== input.defaultChecked
  : input.options ? !input.selectedOptions[0].defaultSelected
  : input.value !== input.defaultValue;
export const extrasAlong = () => Object.fromEntries($$("[data-along]").filter(isChanged).map((each) => [each.name, valueOf(each)]));

on("click", "[data-choose]", (button, event) => click("answer", { choices: { ...JSON.parse(button.dataset.choose), ...extrasAlong() } }, event));
on("click", "[data-dice]", (button, event) => click("answer", { dice: button.dataset.dice }, event));
on("change", "[data-at-once]", (input) => click("answer", { choices: { [input.name]: valueOf(input) } }));
on("change", "[data-along]", () => (extrasChosen = { fighter: $("#answer").dataset.fighter, values: extrasAlong() }));
on("change", "[name=with]", (radio) => {
  for (const targets of $$("#answer [data-with]")) targets.hidden = targets.dataset.with !== radio.value;
});
on("submit", "#answer", (form, event) => {
  event.preventDefault();
  const amount = $("[data-main]", form);
  if (amount) click("answer", { choices: { [amount.name]: amount.value } });
  else if (form.elements.dice) click("answer", { dice: form.elements.dice.value });
});

/** Shows where a roll that is being typed would fall on the column. */
export function markRoll(typed) {
  const mark = $("#answer .mark");
  const face = Number(typed.match(/(?:^| )(100|\d\d?) *$/)?.[1] ?? 0);
  if (!mark) return;
  mark.hidden = !face;
  mark.textContent = face;
  mark.style.left = `${face - 0.5}%`;
}

on("input", "#answer [name=dice]", (input) => markRoll(input.value));

/** Extras that were ticked for an action stay so while its target is asked for. */
function restoreExtras() {
  if (extrasChosen.fighter !== $("#answer")?.dataset.fighter || !$("[data-along]")) extrasChosen = { fighter: null };
  for (const input of $$("[data-along]")) {
    const value = extrasChosen.values?.[input.name];
    if (value === undefined) continue;
    if (input.type === "checkbox") input.checked = value === "yes";
    else if (!input.options || [...input.options].some((option) => option.value === value)) input.value = value;
  }
}

export function afterDrawing(changed) {
  if (changed.includes("question")) {
    if (ticketAhead === ticketShown() || !waiting) ticketAhead = null;
    restoreExtras();
  }
  if (changed.includes("order")) {
    requestAnimationFrame(() => {
      const [list, acting] = [$(".fighters"), $(".order .acting")];
      if (acting) list.scrollTop = acting.offsetTop - list.clientHeight / 2;
    });
  }
}
