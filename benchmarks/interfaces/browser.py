"""Each feature from the click to what it shows, on a server that has just started."""

from __future__ import annotations

import sys
from pathlib import Path

from benchmarks.interfaces.jobs import ANSWERS, POINTS_WITHIN, Job
from playwright.sync_api import Page, sync_playwright

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from web_staging import Screen, Server, launch


def run(job: Job) -> None:
    with sync_playwright() as playwright:
        server, page = Server(job.folder), launch(playwright).new_page()
        page.set_default_timeout(300_000)
        try:
            for visit in (build, experiment, play):
                visit(job, page, server.home)
        finally:
            server.kill()


def shown(page: Page, selector: str) -> None:
    """Playwright's own wait looks only every half second, once it has waited that long."""
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling=10)


def build(job: Job, page: Page, home: str) -> None:
    with job.timing("open"), page.expect_response("**/check?*"):
        page.goto(f"{home}/build?encounter={job.name}")
    with job.timing("save"), page.expect_response("**/save?*"):
        page.click("[data-save=stay]")
    page.click("#open-paste")
    with job.timing("import"):
        page.fill("#pasted", job.rows)
        shown(page, "#take:not([hidden])")
        page.click("#take-in")
    with job.timing("handout"):
        assert page.request.get(f"{home}/encounter/{job.name}/handout").ok


def experiment(job: Job, page: Page, home: str) -> None:
    def find_out(tool: str, **boxes: object) -> None:
        page.check(f"[name=tool][value={tool}]")
        for name, value in boxes.items():
            page.locator(f"input[name={name}]:enabled:not([type=checkbox])").first.fill(str(value))
        page.evaluate("document.querySelector('#findings').replaceChildren()")
        with job.timing(tool):
            page.click("#order .main")
            shown(page, "#findings .buttons, #notice:not([hidden])")
        assert not (refusal := page.text_content("#notice p")), refusal

    page.goto(f"{home}/lab/{job.name}")
    find_out("sim", fights=job.fights, seed=1)
    story = page.context.browser.new_page()
    with job.timing("story"):
        story.goto(page.locator(".stories a").first.evaluate("link => link.href"))
    story.close()
    find_out("odds")
    page.check("[name=tool][value=compare]")
    page.select_option("[name=within]", str(POINTS_WITHIN))
    find_out("compare", rules=job.rule)
    find_out("balance", fights=job.fights_at_a_setting)
    find_out("sweep", fights=job.fights_at_a_setting)


def play(job: Job, page: Page, home: str) -> None:
    page.goto(home)
    with job.timing("start"):
        page.click(f"button[name=encounter][value={job.name}]")
        screen = Screen(page)
    with job.timing("forecast"):
        shown(page, ".forecast:not(.stale) .shares")
    with job.timing("answer", ANSWERS):
        screen.say(*[""] * ANSWERS)
    with job.timing("one attack"):
        screen.type(f'odds "{job.attacker}" "{job.target}"')
        shown(page, "dialog[open] table")
