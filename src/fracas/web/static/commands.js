// The GM's commands. A button or a form posts a command's word and its values, as its class defines them.

import { $, $$, notify, on } from "./page.js";
import { outbox, send } from "./sending.js";

/** By `data-kind`, how a control's value is read. Undefined leaves it to the command's default. */
const READERS = {
  /** @param {HTMLInputElement} input */
  text: (input) => input.value.trim() || undefined,
  /** @param {HTMLInputElement} input */
  number: (input) => (input.value ? Number(input.value) : undefined),
  /** @param {HTMLInputElement} select */
  choice: (select) => JSON.parse(select.value),
  /** @param {HTMLInputElement} box */
  switch: (box) => box.checked,
  /** @param {HTMLInputElement} group */
  "text by fighter": (group) =>
    [...group.querySelectorAll("input")]
      .filter((input) => input.value.trim())
      .map((input) => [[input.dataset.for], input.value.trim()]),
};

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, unknown>}
 */
function valuesOf(form) {
  /** @type {HTMLInputElement[]} */
  const controls = $$("[data-kind]", form);
  return Object.fromEntries(
    controls.map((each) => [
      each.name,
      READERS[/** @type {keyof typeof READERS} */ (each.dataset.kind)](each),
    ]),
  );
}

on(
  "submit",
  "form[data-command]",
  (/** @type {HTMLFormElement} */ form, /** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const values = valuesOf(form);
    if ("takesFighters" in form.dataset) {
      /** @type {HTMLInputElement[]} */
      const ticked = $$("#whom :checked");
      if (!ticked.length) return notify("Tick at least one fighter.");
      values.fighters = ticked.map((box) => box.value);
    }
    send(form, { word: (event.submitter ?? $("button", form)).value, values });
  },
);

on("click", "[data-do]", (/** @type {HTMLElement} */ button, /** @type {Event} */ event) => {
  const command = { word: button.dataset.do ?? "", values: JSON.parse(button.dataset.values ?? "{}") };
  // Each of several quick presses of Undo counts.
  if (["undo", "redo"].includes(command.word)) outbox.inTurn("command", command);
  else send(button, command, event);
});
