// Keeps the parts of a page as the server has them, through sleep and restarts.

import { $, $$, here } from "./page.js";

const RETRY_MS = 1000;

const keyOf = (details) => details.dataset.kept ?? $("summary", details).textContent;
// Whatever the reader has opened or closed stays so when its part is drawn again.
const toggled = new Map();
document.addEventListener("click", (event) => {
  const details = event.target.closest("[data-region] summary")?.parentElement;
  if (details) toggled.set(keyOf(details), !details.open);
});

function draw(name, html) {
  const region = $(`[data-region="${name}"]`);
  const hadFocus = region.contains(document.activeElement);
  region.innerHTML = html;
  for (const details of $$("details", region)) details.open = toggled.get(keyOf(details)) ?? details.open;
  return hadFocus;
}

/** `after` is told which parts were drawn, and whether the focus was lost with one of them. */
export function keepUp(after) {
  const drawn = new Map();
  let socket, retry;

  function connect() {
    clearTimeout(retry);
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = new WebSocket(`ws://${location.host}${here("live")}`);
    socket.onmessage = ({ data }) => {
      const regions = JSON.parse(data);
      if ("reload" in regions) return location.reload();
      $("#offline").hidden = true;
      const changed = Object.keys(regions).filter((name) => drawn.get(name) !== regions[name]);
      const lostFocus = changed.map((name) => draw(name, regions[name])).includes(true);
      for (const name of changed) drawn.set(name, regions[name]);
      after(changed, lostFocus);
      document.body.dataset.connected = "";
    };
    socket.onclose = () => {
      $("#offline").hidden = false;
      retry = setTimeout(connect, RETRY_MS);
    };
  }

  // A phone that has slept may hold a dead socket that still looks open.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}
