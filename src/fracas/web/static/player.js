// A player's phone, or a shared screen.

import { afterDrawing } from "./answers.js";
import { $ } from "./page.js";
import { keepUp } from "./regions.js";
import { ticketShown } from "./sending.js";

const title = document.title;

keepUp((changed) => {
  afterDrawing(changed);
  if (!changed.includes("question")) return;
  document.title = ticketShown() ? `Your move · ${title}` : title;
  if (!ticketShown()) return;
  scrollTo(0, 0);
  // On a phone the keyboard would cover the odds.
  if (matchMedia("(pointer: fine)").matches) $("#answer :is([name=dice], [data-main], :checked[name=with], button)")?.focus();
});
