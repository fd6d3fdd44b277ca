// Sends entries to the server in order, each with the ticket of the moment that it was meant for.

import { $, notify, post } from "./page.js";

/** @typedef {{ticket?: string | null, line?: string, values?: object} & Record<string, unknown>} Body */

/** @returns {string | undefined} */
export const ticketShown = () => $("#answer")?.dataset.ticket;

/**
 * The same again, against the rules. Only the GM's lines and commands can be forced.
 * @param {Body} body
 * @returns {Body | undefined}
 */
function forced({ ticket: _, ...body }) {
  if (body.line) return { ...body, line: `${body.line} !` };
  return body.values && { ...body, values: { ...body.values, is_forced: true } };
}

class Outbox {
  #queue = Promise.resolve(true);
  #waiting = 0;
  /** @type {string | null} The moment that our last entry led to, until the page is drawn for it. */
  #ticketAhead = null;

  /** The moment that the reader is at, or null while its own entries are on their way. */
  ticket() {
    return this.#waiting ? null : (this.#ticketAhead ?? ticketShown());
  }

  /**
   * Whether it was taken. Lines that are typed ahead go in order, and none follows one that was refused.
   * @param {string} path
   * @param {Body} body
   */
  inTurn(path, body) {
    const before = this.#waiting ? this.#queue : Promise.resolve(true);
    this.#waiting += 1;
    this.#queue = before
      .then((wasTaken) => wasTaken && this.#send(path, body))
      .finally(() => {
        this.#waiting -= 1;
      });
    return this.#queue;
  }

  /**
   * A click is meant for what is on the screen, so a second one does not answer the next question.
   * @param {string} path
   * @param {Body} body
   * @param {Event} [event]
   */
  click(path, body, event) {
    const isRepeated = event instanceof MouseEvent && event.detail > 1;
    if (!this.#waiting && !isRepeated) this.inTurn(path, { ...body, ticket: ticketShown() });
  }

  noticeNewQuestion() {
    if (this.#ticketAhead === ticketShown() || !this.#waiting) this.#ticketAhead = null;
  }

  /**
   * @param {string} path
   * @param {Body} body
   */
  async #send(path, body) {
    const answer = await post(path, { ...body, ticket: body.ticket ?? this.#ticketAhead ?? ticketShown() });
    const { error, ticket } = answer;
    this.#ticketAhead = error || !ticket || ticket === ticketShown() ? null : ticket;
    const again = answer.can_force && forced(body);
    notify(error ?? answer.notice, again && (() => this.inTurn(path, again)));
    if (!error)
      document.dispatchEvent(new CustomEvent("taken", { detail: { ...body, shown: answer.shown } }));
    return !error;
  }
}

export const outbox = new Outbox();

/**
 * Sends a command or an answer. Within the form of an earlier entry, it corrects that entry.
 * @param {HTMLElement} source
 * @param {{word: string, values: object} | {choices: object, dice?: string}} said
 * @param {Event} [event]
 */
export function send(source, said, event) {
  const entry = Number(source.closest("[data-corrects]")?.getAttribute("data-corrects"));
  if (entry) {
    const instead = "word" in said ? { command: { word: said.word, ...said.values } } : { reply: said };
    outbox.click("command", { word: "correct", values: { entry, ...instead } }, event);
  } else outbox.click("word" in said ? "command" : "answer", said, event);
}
