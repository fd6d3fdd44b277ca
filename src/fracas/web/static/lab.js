// The lab: sends the order, follows its progress, and shows the answer.

import { $, $$, follow, notify, on, post } from "./page.js";

const form = $("#order");
const LISTS = ["rules", "levers"];
const NUMBERS = ["fights", "states", "seed"];
const running = () => location.hash && `${form.dataset.run}/${location.hash.slice(1)}`;

function showTool() {
  const tool = new FormData(form).get("tool");
  for (const each of $$("[data-tool]")) each.disabled = each.dataset.tool !== tool;
}

function order() {
  const data = new FormData(form);
  const asked = Object.fromEntries(data);
  for (const key of LISTS) asked[key] = data.getAll(key).filter((each) => each.trim());
  for (const key of NUMBERS) asked[key] = asked[key]?.replace(/\D/g, "") || null;
  return asked;
}

/** Puts an earlier order back in the form, after a reload. */
function fill(asked) {
  $(`[name=tool][value=${asked.tool}]`).checked = true;
  showTool();
  for (const field of $$("[name]:enabled:not([type=radio], [type=hidden])", form)) {
    const value = asked[field.name];
    if (field.type === "checkbox") {
      field.checked = value.includes(field.value);
      asked.rules = value.filter((each) => each !== field.value);
    } else field.value = (Array.isArray(value) ? value.shift() : value) ?? "";
  }
}

async function watch(isAReload) {
  const address = running();
  $("#working").hidden = false;
  while (address === running()) {
    const news = await fetch(address, { headers: { Accept: "application/json" } })
      .then((response) => response.json())
      .catch(() => ({ error: "Fracas did not answer." }));
    if (address !== running()) return;
    if (isAReload && news.order) fill(news.order);
    isAReload = false;
    $("progress").value = news.share ?? 0;
    if (news.share === undefined) {
      $("#working").hidden = true;
      notify(news.error);
      if (news.html) $("#findings").innerHTML = news.html;
      return;
    }
    await new Promise((wake) => setTimeout(wake, 150));
  }
}

on("change", "[name=tool]", showTool);
on("submit", "#order", async (_, event) => {
  event.preventDefault();
  const { run, name } = form.dataset;
  const answer = await post(name ? `${run}?name=${encodeURIComponent(name)}` : run, order());
  notify(answer.error);
  if (answer.error) return;
  history.replaceState(null, "", `#${answer.id}`);
  watch(false);
  $("#working").scrollIntoView({ block: "nearest" });
});
on("click", "#stop", () => post(`${running()}/stop`, {}));
on("click", "[data-do]", async (button) => {
  button.disabled = true;
  follow(await post(button.dataset.do, {}));
  button.disabled = false;
});

showTool();
if (/^#\w+$/.test(location.hash)) watch(true);
