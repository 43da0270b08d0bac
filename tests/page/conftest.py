"""The page in a real browser: Chromium, or the Firefox that WORDMATH_FIREFOX names."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import running

from wordmath import Solver

FIREFOX = os.environ.get("WORDMATH_FIREFOX")
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
DESKTOP = {"width": 1100, "height": 800}


@pytest.fixture(scope="module")
def browser():
    if not (FIREFOX or CHROMIUM or os.environ.get("CI")):
        pytest.skip("no Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if FIREFOX:
            path = shutil.which(FIREFOX)
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model, min_confidence=0)


@pytest.fixture
def visit(browser, solver):
    """Opens the page of a new server. It may have no error, and may ask no other server."""
    errors, strays = [], []

    def visit(language="en", solver=solver, viewport=DESKTOP, **access):
        url = stack.enter_context(running(solver, **access))
        page = stack.enter_context(browser.new_context(viewport=viewport)).new_page()
        page.add_init_script(
            f"Object.defineProperty(navigator, 'language', {{value: '{language}'}})"
        )
        page.on("pageerror", lambda error: errors.append(error))
        ours = (url, f"blob:{url}", "data:")
        page.on("request", lambda sent: sent.url.startswith(ours) or strays.append(sent.url))
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield visit
    assert not errors
    assert not strays
