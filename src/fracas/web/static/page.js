// What every page shares: posting, being told why not, menus, and the theme.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Calls the handler for this event on anything that matches, now or later. */
export function on(kind, selector, handler) {
  document.addEventListener(kind, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handler(target, event);
  });
}

export const here = (path) =>
  path.startsWith("/") ? path : `${location.pathname}/${path}${path.includes("?") ? "" : location.search}`;

export function notify(message, force) {
  const notice = $("#notice");
  ($("dialog[open]") ?? document.body).prepend(notice);
  notice.hidden = !message;
  $("p", notice).textContent = message ?? "";
  $("[data-force]", notice).hidden = !force;
  $("[data-force]", notice).onclick = force;
}

/** The server's answer, or its refusal as {error}. */
export async function post(path, body) {
  const isFile = body instanceof Blob;
  try {
    const response = await fetch(here(path), {
      method: "POST",
      headers: isFile ? {} : { "Content-Type": "application/json" },
      body: isFile ? body : JSON.stringify(body),
    });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    return isJson ? await response.json() : { error: await response.text() };
  } catch {
    return { error: "Fracas did not answer. Check whether that was done before you try it again." };
  }
}

export function follow(answer, then) {
  notify(answer.error);
  if (answer.error) return;
  if (then || answer.go) location.assign(then || answer.go);
  else if (answer.go === "") location.reload();
}

on("submit", "form[data-post]", async (form, event) => {
  event.preventDefault();
  if (form.inert || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const body = Object.fromEntries(new FormData(form, event.submitter));
  if (form.dataset.with) body[form.dataset.with] = $(`#${form.dataset.with}`).value;
  form.inert = true;
  const answer = await post(form.dataset.post, body);
  form.inert = Boolean(answer.go);
  follow(answer, form.dataset.then);
});

on("change", "[data-upload]", async (input) => {
  const [file] = input.files;
  if (file) follow(await post(`${input.dataset.upload}?name=${encodeURIComponent(file.name)}`, file));
  input.value = "";
});

on("click", "[data-dismiss]", () => notify());
on("click", "[data-copy]", (button) => {
  $("[data-link]", button.closest("li")).select();
  // The clipboard's newer interface is closed to pages that are not encrypted.
  document.execCommand("copy");
  button.textContent = "Copied";
});

document.addEventListener("click", (event) => {
  for (const menu of $$(".menu[open]")) if (!menu.contains(event.target)) menu.open = false;
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") for (const menu of $$(".menu[open]")) menu.open = false;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

const root = document.documentElement;
root.style.colorScheme = localStorage.theme ?? "";
on("click", "[data-theme]", () => {
  const isDark = root.style.colorScheme ? root.style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = root.style.colorScheme = isDark ? "light" : "dark";
});
