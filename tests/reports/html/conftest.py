"""A real browser, which fails any test whose page runs into an error or asks for another file."""

import shutil

import pytest
from playwright.sync_api import sync_playwright


# Playwright keeps an event loop running, which must be gone before other tests start their own.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no chromium on PATH to open the reports in")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    problems = []
    with browser.new_context(offline=True, locale="en-US") as context:
        # On a busy machine, the default of 30 seconds is short for a page of 2,000 students.
        context.set_default_timeout(180_000)
        page = context.new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda sent: sent.is_navigation_request() or problems.append(sent.url))
        yield page
    assert problems == []


@pytest.fixture
def show(page, tmp_path):
    def show(html):
        path = tmp_path / "page.html"
        path.write_text(html, "utf-8")
        page.goto(path.as_uri())
        return page

    return show


@pytest.fixture
def markup():
    """Text that would add a <blink> element wherever it was not escaped."""
    return """</title></pre>"'><blink>{{ 7 * 7 }} &amp;"""
