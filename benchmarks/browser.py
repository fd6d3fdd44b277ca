"""How long an answer takes to show on the GM's screen, with 50 fighters and 8 browsers.

Six players answer for their heroes by clicking, a shared screen watches, and the GM types for the 44 foes.
The clock runs from the key or click to the end of the GM's next frame that shows the new question.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import fracas

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from web_staging import Screen, Server, faserip, fighter, launch

HEROES = ("Wren", "Moss", "Flint", "Sorrel", "Teasel", "Yarrow")
CROWD = faserip(
    *(fighter(name, "heroes", "health = 500", "Sling", "sensible") for name in HEROES),
    fighter("Thug", "crooks", "count = 44", "Pistol", "sensible"),
)
STOPWATCH = """
for (const kind of ["keydown", "click"]) addEventListener(kind, (event) => {
  if (event.key || event.detail) window.answeredAt = performance.timeOrigin + event.timeStamp;
}, true);
window.whenShown = () => new Promise((resolve) => {
  const ticket = () => document.querySelector("#answer").dataset.ticket;
  const before = ticket();
  new MutationObserver((_, observer) => {
    if (ticket() === before) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
  }).observe(document.body, { childList: true, subtree: true });
});
"""


def one_answer(gm: Page, players: dict[str, Page]) -> float:
    asked = players.get(gm.get_attribute("#answer", "data-fighter"), gm)
    box = None if asked is gm else asked.locator("#answer button[type=button]").first.bounding_box()
    gm.evaluate("() => { window.shown = whenShown(); }")
    if box:
        asked.mouse.click(box["x"] + 9, box["y"] + 9)
    else:
        gm.keyboard.press("Enter")
    return gm.evaluate("shown") - asked.evaluate("answeredAt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, default=200)
    parser.add_argument("--pause", type=int, default=600, help="milliseconds between answers")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, browser = Server(Path(folder)), launch(playwright)

        def open_page(url: str, width: int, height: int) -> Page:
            page = browser.new_page(viewport={"width": width, "height": height})
            page.add_init_script(STOPWATCH)
            return Screen(page, url).page

        try:
            fight = server.fight(CROWD)
            links = server.invite(fight)
            players = {hero: open_page(links[hero], 390, 844) for hero in HEROES}
            open_page(links["the shared screen"], 1920, 1080)
            gm, waits = open_page(fight, 1920, 1080), []
            while len(waits) < options.answers and gm.get_attribute("#answer", "data-fighter"):
                gm.wait_for_timeout(options.pause)
                waits.append(one_answer(gm, players))
        finally:
            server.kill()
    print(
        f"{len(waits)} answers, 50 fighters, 8 browsers, {'compiled' if fracas.COMPILED else 'NOT compiled'}"
    )
    median, high = statistics.median(waits), statistics.quantiles(waits, n=20, method="inclusive")[-1]
    print(f"median {median:.0f} ms, 95th percentile {high:.0f} ms, longest {max(waits):.0f} ms")


if __name__ == "__main__":
    main()
