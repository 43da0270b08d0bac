"""The page in a real browser: Chromium, or the Firefox that WORDMATH_FIREFOX names."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import running, wait_until

from wordmath import Solver
from wordmath.tables.records import Bank

FIREFOX = os.environ.get("WORDMATH_FIREFOX")
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
DESKTOP = {"width": 1100, "height": 800}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    if not (FIREFOX or CHROMIUM or os.environ.get("CI")):
        pytest.skip("no Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if FIREFOX:
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=shutil.which(FIREFOX),
                firefox_user_prefs={
                    "browser.download.folderList": 2,
                    "browser.download.dir": str(downloads),
                },
            )
        else:
            yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def solver(toy_model):
    return Solver.load(toy_model, min_confidence=0)


@pytest.fixture
def download(downloads):
    """Clicks Download, and gives the file's name and the bank that it holds."""

    def download(page):
        if FIREFOX:  # Playwright does not hear of its downloads
            page.click("#download")
            (path,) = wait_until(lambda: _finished_files(downloads))
        else:
            with page.expect_download() as started:
                page.click("#download")
            started.value.save_as(path := downloads / started.value.suggested_filename)
        bank = Bank(path.read_bytes(), "")
        path.unlink()
        return path.name, bank

    return download


def _finished_files(folder):
    return [path for path in folder.glob("*-checked.*") if path.stat().st_size]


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
