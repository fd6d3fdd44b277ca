// Where the builder's fighters come from besides its forms: the paste box, a file, and the roster.

import { $, $$, notify, post } from "./page.js";
import { announce, brief, counted, given, folded, make } from "./builder-fields.js";
import { joining, likelySide } from "./builder-sides.js";

const system = given.opened.data.system;
const onSide = (sheet, side) => joining(sheet, sheet.side === given.noSide ? side : sheet.side);

export const onBackup = ({ backup }) => (backup ? ` The roster as it was is kept as ${backup}` : "");

/** The server's answer, if they were kept. */
export async function keep(sheets) {
  let answer = await post("roster/keep", { system, sheets });
  if (answer.taken) {
    if (!confirm(`The roster already has ${answer.taken.slice(0, 10).join(", ")}${answer.taken.length > 10 ? " and more" : ""}. Replace?`)) return false;
    answer = await post("roster/keep", { system, sheets, replace: true });
  }
  notify(answer.error);
  return !answer.error && answer;
}

// The paste box

let characters = [];
let readings = 0;
let pause;

const remarks = (title, lines) => lines.length > 0 && make("div", { class: "remarks" }, make("b", {}, title), make("ul", {}, lines.map((each) => make("li", {}, each))));

function found({ sheet, keys, assumed, ignored }) {
  const row = (cells) => make("tr", {}, cells.map((each) => make("td", {}, each)));
  const sources = () => make("table", {}, keys.map(([key, ...others]) => row([key.replaceAll("_", " "), ...others])));
  const who = [make("b", {}, sheet.name, sheet.count > 1 && ` ×${sheet.count}`), sheet.side !== given.noSide && make("span", { class: "side" }, sheet.side)];
  return make(
    "li",
    {},
    make("label", { class: "inline" }, make("input", { type: "checkbox", checked: true }), who),
    make("p", { class: "soft" }, brief(sheet, true)),
    remarks("Assumed", assumed),
    remarks("Not used", ignored),
    folded({ class: "more" }, "Where each came from", sources),
  );
}

async function show(asking) {
  const reading = ++readings;
  $("#take").hidden = true;
  $("#take [role=status]").textContent = "";
  $("#understood").replaceChildren(asking ? make("p", { class: "soft" }, "Reading…") : "");
  const answer = await asking;
  if (!answer || reading !== readings) return;
  if (answer.error) return $("#understood").replaceChildren(make("p", { class: "problem lines" }, answer.error));
  characters = answer.characters;
  const parts = [
    make("h3", {}, `Read ${counted(characters.length, "fighter")}${answer.name && ` from ${answer.name}`}`),
    answer.faults.length > 0 && make("div", { class: "warning" }, remarks("Could not be read", answer.faults)),
    make("ul", { class: "found" }, characters.map(found)),
    remarks("Not used, and part of no character", answer.rest),
  ];
  $("#understood").replaceChildren(...parts.filter(Boolean));
  $("#side-choice").hidden = !characters.some(({ sheet }) => sheet.side === given.noSide);
  $("#take").hidden = false;
}

function read(content, name = "") {
  // A browser that is cut off while it sends cannot read the server's reason.
  if (content.size > given.mostBytes) return { error: `That is over the limit of ${given.mostBytes.toLocaleString("en")} bytes.` };
  return post(`read?${new URLSearchParams({ system, name })}`, content);
}

const readPasted = () => show($("#pasted").value.trim() && read(new Blob([$("#pasted").value])));

function chosen() {
  const side = $("#import-side").value.trim() || likelySide();
  const ticks = $$(".found > li > label > input");
  const sheets = characters.filter((_, number) => ticks[number].checked).map(({ sheet }) => onSide(sheet, side));
  notify(sheets.length ? "" : "Tick at least one.");
  return sheets;
}

function openPasteBox() {
  // The cursor comes back here, even if a link opened the box.
  $("#open-paste").focus();
  $("#import-side").value = likelySide();
  $("#paste-box").showModal();
}

$("#open-paste").onclick = () => {
  openPasteBox();
  if ($("#pasted").value) readPasted();
};
$("#pasted").value = sessionStorage.pasted ?? "";
$("#pasted").oninput = ({ target }) => {
  clearTimeout(pause);
  pause = setTimeout(readPasted, 250);
  $("#take").hidden = true;
  sessionStorage.pasted = target.value.length < 1e6 ? target.value : "";
};
$("#upload").onchange = ({ target }) => {
  if (target.files[0]) show(read(target.files[0], target.files[0].name));
  target.value = "";
};
$("#take-in").onclick = () => {
  const sheets = chosen();
  if (!sheets.length) return;
  sessionStorage.pasted = $("#pasted").value = "";
  show();
  $("#paste-box").close();
  announce("brought", sheets);
};
$("#take-to-roster").onclick = async () => {
  const sheets = chosen();
  const answer = sheets.length && (await keep(sheets));
  if (answer) $("#take [role=status]").textContent = `Kept ${counted(sheets.length, "fighter")} in the roster.${onBackup(answer)}`;
};
for (const dialog of $$("dialog")) dialog.onclose = () => notify();

/** The first screen links straight to the paste box. */
export function followLink() {
  const { hash } = location;
  if (hash === "#paste") $("#open-paste").click();
  if (hash === "#opened") {
    openPasteBox();
    show(post("read-opened", { system }));
  }
  if (hash === "#rules") $("#find-rule").focus();
  if (hash) history.replaceState(null, "", location.pathname + location.search);
}

// The roster

const MOST_LISTED = 100;
const finder = $("#roster input");
let roster = [];

function keptItem(sheet) {
  const add = () => {
    announce("brought", [onSide(sheet, likelySide())]);
    $("#roster [role=status]").textContent = `Added ${sheet.name}.`;
  };
  const remove = async () => {
    if (confirm(`Remove “${sheet.name}” from the roster?`)) takeRoster(await post("roster/remove", { system, name: sheet.name }));
  };
  return make(
    "li",
    {},
    make("div", { class: "grow" }, make("b", {}, sheet.name), " ", make("span", { class: "side" }, sheet.side), make("span", { class: "soft brief" }, brief(sheet))),
    make("button", { "aria-label": `Add ${sheet.name}`, onclick: add }, "Add"),
    make("button", { class: "quiet", title: "Remove", "aria-label": `Remove ${sheet.name} from the roster`, onclick: remove }, "✕"),
  );
}

function listRoster() {
  const matching = roster.filter((each) => `${each.name} ${each.side}`.toLowerCase().includes(finder.value.trim().toLowerCase()));
  $("#roster ul").replaceChildren(...matching.slice(0, MOST_LISTED).map(keptItem));
  let note = matching.length > MOST_LISTED ? `These are the first ${MOST_LISTED} of ${matching.length}.` : "";
  if (!matching.length) note = roster.length ? "Nobody matches." : "Nobody is here yet. “Keep in the roster” is under each fighter, and in the paste box.";
  $("#roster [role=status]").textContent = note;
}

function takeRoster(answer) {
  notify(answer.error);
  if (answer.error) return;
  roster = answer.sheets;
  $("#roster-file").textContent = `It is the file ${answer.file}`;
  $("#roster-backup").textContent = onBackup(answer);
  listRoster();
  finder.focus();
}

finder.oninput = listRoster;
$("#open-roster").onclick = async () => {
  $("#roster").showModal();
  takeRoster(await post("roster", { system }));
};
