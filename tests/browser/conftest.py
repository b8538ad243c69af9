import os

import pytest
from playwright.sync_api import expect

from benchmarks import harness

expect.set_options(timeout=30_000)


def require(program, name):
    if program is None:
        (pytest.fail if os.environ.get("BAYES_LAB_SKIP_NOTHING") else pytest.skip)(f"no {name} was found")
    return program


@pytest.fixture(scope="session")
def browser():
    require(harness.find_chromium(), "Chromium or Chrome")
    with harness.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with harness.serve() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens an address as a new visitor. The test fails on a script error or a request to another host."""
    contexts, faults = [], []

    def open_page(address, width=1366, height=768, *, base=server.url, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(("http://127.0.0.1:", "blob:", "data:")) or faults.append(r.url))
        page.goto(f"{base}/{address}")
        if not address.startswith("vote"):
            harness.settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
