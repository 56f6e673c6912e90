import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, program, folder):
    """Exports the campaign and opens it. Any error, or request for anything else, fails."""
    pages, trouble = [], []

    def visit(address="", **options):
        program("export html -o recap.html")
        url = (folder / "recap.html").as_uri()
        page = browser.new_page(offline=True, **{"reduced_motion": "reduce"} | options)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(url) or trouble.append(sent.url))
        page.goto(url + address)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert trouble == []
