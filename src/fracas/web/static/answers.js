// The question's form, for the GM and for a player. A choice or a roll is always sent with its options.

import { $, $$, on } from "./page.js";
import { outbox, send } from "./sending.js";

/** @typedef {Record<string, string>} Choices */
/** @typedef {HTMLInputElement | HTMLSelectElement} Input */

/** @param {Input} input */
function currentValue(input) {
  if (input instanceof HTMLInputElement && input.type === "checkbox") return input.checked ? "yes" : "no";
  return input.value;
}

/**
 * @param {Element} element
 * @param {string} attribute
 * @returns {string[] | null}
 */
const listIn = (element, attribute) =>
  JSON.parse(element.closest(`[${attribute}]`)?.getAttribute(attribute) ?? "null");

/**
 * The options that have been changed, among those that go with this action or with any.
 * @param {HTMLFormElement} form
 * @param {string} [action]
 * @returns {Choices}
 */
export function optionsOf(form, action) {
  /** @type {Input[]} */
  const inputs = $$("[data-option]", form);
  const changed = inputs.filter(
    (each) =>
      currentValue(each) !== each.dataset.option &&
      (listIn(each, "data-for")?.includes(action ?? "") ?? true),
  );
  return Object.fromEntries(changed.map((each) => [each.name, currentValue(each)]));
}

/** Options that wait for a later question of the same fighter. */
class Unsent {
  #fighter = "";
  /** @type {Choices} */
  #options = {};

  /**
   * Options that were ticked for an action stay so while its target is asked for.
   * @param {HTMLFormElement} form
   * @param {Choices} options
   */
  keep(form, options) {
    this.#fighter = form.dataset.fighter ?? "";
    this.#options = options;
  }

  /** @param {HTMLFormElement | null} form */
  restore(form) {
    const options = form?.dataset.fighter === this.#fighter ? this.#options : {};
    this.#options = {};
    /** @type {Input[]} */
    const inputs = form ? $$("[data-option]:not([data-comes-first])", form) : [];
    for (const input of inputs.filter((each) => each.name in options && !listIn(each, "data-for"))) {
      const value = options[input.name] ?? "";
      if (input instanceof HTMLSelectElement) {
        if ([...input.options].some((each) => each.value === value)) input.value = value;
      } else if (input.type === "checkbox") input.checked = value === "yes";
      else input.value = value;
    }
  }
}

const unsent = new Unsent();

/**
 * @param {HTMLElement} source
 * @param {{choices?: Choices, dice?: string}} given
 * @param {Event} [event]
 */
function answer(source, { choices = {}, dice }, event) {
  const form = /** @type {HTMLFormElement} */ (source.closest("form"));
  const options = optionsOf(form, choices.action);
  if (form.id && choices.action && !choices.target) unsent.keep(form, options);
  send(source, { choices: { ...choices, ...options }, ...(dice === undefined ? {} : { dice }) }, event);
}

on("click", "[data-choose]", (/** @type {HTMLElement} */ button, /** @type {Event} */ event) =>
  answer(button, { choices: JSON.parse(button.dataset.choose ?? "") }, event),
);
on("click", "[data-dice]", (/** @type {HTMLButtonElement} */ button, /** @type {Event} */ event) => {
  if (!event.defaultPrevented) answer(button, { dice: button.dataset.dice ?? "" }, event);
});
on("click", "[data-apply]", (/** @type {HTMLElement} */ button, /** @type {Event} */ event) =>
  answer(button, {}, event),
);
on("click", "[data-gives-damage]", (/** @type {HTMLButtonElement} */ button, /** @type {Event} */ event) =>
  answer(button, { dice: `damage ${$("[name=damage]", button.form).value}` }, event),
);
on("keydown", ".answer [name=damage]", (/** @type {Input} */ input, /** @type {KeyboardEvent} */ event) => {
  if (event.key === "Enter") $("[data-gives-damage]", input.form).click();
});
on("submit", "form.answer", (/** @type {HTMLFormElement} */ form, /** @type {Event} */ event) => {
  event.preventDefault();
  const [amount, dice] = [$("[data-main]", form), $("[name=dice]", form)];
  if (amount) answer(form, { choices: { [amount.name]: amount.value } });
  else if (dice) answer(form, { dice: dice.value });
});
on("change", "[data-comes-first]", (/** @type {Input} */ input) => {
  const apply = $("[data-apply]", input.form);
  /** @type {Input[]} */
  const earlier = $$("[data-comes-first]", input.form);
  if (apply) apply.hidden = earlier.every((each) => currentValue(each) === each.dataset.option);
});
on("change", "[name=with]", (/** @type {HTMLInputElement} */ radio) => {
  for (const part of $$("[data-with]", radio.form))
    part.hidden = !listIn(part, "data-with")?.includes(radio.value);
});

/**
 * Shows where a roll that is being typed would fall on the scale.
 * @param {string} typed
 */
export function markRoll(typed) {
  const mark = $("#answer .mark");
  const face = Number(typed.match(/(?:^| )(100|\d\d?) *$/)?.[1] ?? 0);
  if (!mark) return;
  mark.hidden = !face;
  mark.textContent = face;
  mark.style.left = `${face - 0.5}%`;
}

on("input", "#answer [name=dice]", (/** @type {Input} */ input) => markRoll(input.value));

/** @param {string[]} changed The regions that have been drawn. */
export function afterDrawing(changed) {
  if (changed.includes("question")) {
    outbox.noticeNewQuestion();
    unsent.restore($("#answer"));
  }
  if (changed.includes("order")) {
    requestAnimationFrame(() => {
      const [list, acting] = [$(".fighters"), $(".order .acting")];
      if (acting) list.scrollTop = acting.offsetTop - list.clientHeight / 2;
    });
  }
}
