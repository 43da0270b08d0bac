"""The page, in Chromium."""

import os
import shutil
from contextlib import contextmanager

import pytest
from banks import BANK, OIL, PENS, VERDICTS, as_csv
from playwright.sync_api import expect, sync_playwright
from serving import running

from wordmath import Solver
from wordmath.tables.records import read_records

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium")
MARKUP = "😀<img src=x onerror=document.title=name><b>&amp;"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, toy_model):
    """Also asserts that the page had no error and asked no other server for anything."""

    @contextmanager
    def visit(min_confidence=0, api_key=None, **device):
        solver, errors, asked = Solver.load(toy_model, min_confidence=min_confidence), [], []
        with running(solver, api_key=api_key) as url, browser.new_context(**device) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: asked.append(request.url))
            page.goto(url)
            yield page
        assert not errors
        assert all(url in address for address in asked)

    return visit


def solve(page, text):
    page.fill("#problem", text)
    page.click("#solve")


def test_a_solution_is_drawn_and_markup_stays_text(visit):
    with visit(locale="en-GB") as page:
        solve(page, OIL)
        expect(page.locator("#answer")).to_have_text("37.5 千克")
        expect(page.locator("#status")).to_have_text("Solved")
        expect(page.locator("#steps span")).to_have_text(["1 − 25% = 0.75", "50 × 0.75 = 37.5"])
        expect(page.locator("#tree text")).to_have_text(["50", "1", "25%", "−", "×"])
        solve(page, MARKUP + PENS)
        expect(page.locator("#marked")).to_have_text(MARKUP + PENS)
        expect(page.locator("#marked *")).to_have_text(["8", "6"])
        assert page.title() == "wordmath"


def test_on_a_chinese_phone_unsure_looks_unsure(visit):
    with visit(1, locale="zh-CN", viewport={"width": 340, "height": 640}, is_mobile=True) as page:
        solve(page, "甲有1234567890123元，乙有45678901234567元，丙有9元，几桶油用去多少个香蕉？")
        expect(page.locator("#status")).to_have_text("不确定")
        expect(page.locator("#answer")).to_contain_text("?")
        expect(page.locator("#solution")).to_have_css("border-top-style", "dashed")
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 340
        solve(page, "你好")
        expect(page.locator("#reason")).to_have_text("题目中没有找到数量。")
        expect(page.locator("#working")).to_be_hidden()
        page.click("#language")
        expect(page.locator("#reason")).to_have_text("the text has no quantity")


def test_a_dropped_bank_comes_back_checked_once_the_key_is_given(visit):
    def drop(name, content):
        data = page.evaluate_handle(
            """([name, bytes]) => {
                const data = new DataTransfer();
                data.items.add(new File([new Uint8Array(bytes)], name));
                return data;
            }""",
            [name, list(content)],
        )
        page.dispatch_event("#drop", "drop", {"dataTransfer": data})

    with visit(api_key="secret", locale="en") as page:
        drop("bank.csv", as_csv(BANK))
        page.fill("#key", "secret")
        drop("<b>.csv", b"a,b\n1,2\n")
        expect(page.locator("#bank-error")).to_contain_text("<b>.csv: no column")
        drop("题库.csv", as_csv(BANK, "gb18030"))
        expect(page.locator("#summary .disagrees")).to_have_text("1 Disagrees")
        with page.expect_download() as download:
            page.click("#download")
        assert download.value.suggested_filename == "题库-checked.xlsx"
        checked = read_records(download.value.path())
        assert [record.cells["wordmath_verdict"] for record in checked] == VERDICTS
