import pytest
from playwright.sync_api import expect, sync_playwright

from web_staging import PATIENCE_MS, Server, launch

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    """With no Chromium the tests fail, and are never skipped."""
    with sync_playwright() as playwright:
        yield launch(playwright)


def served(folder):
    server = Server(folder)
    yield server
    server.kill()
    assert "Traceback" not in server.errors(), server.errors()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """It is shared by all the tests. `server.home` is the GM's link, and `server.folder` holds its data."""
    yield from served(tmp_path_factory.mktemp("data"))


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it, shares it or replaces the GM's link."""
    yield from served(tmp_path)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own. An error in its scripts fails the test."""
    contexts, errors = [], []

    def open_page(url=None, width=1920, **options):
        size = {"width": width, "height": 1080 if width > 900 else 844}
        contexts.append(context := browser.new_context(viewport=size, has_touch=width < 900, **options))
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda each: errors.append(each.error))
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
