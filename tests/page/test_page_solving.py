"""Solving on the page, and what its parts share: the language, the errors and the API key."""

import asyncio
import re
import threading
from dataclasses import replace
from pathlib import Path

from banks import OIL, PENS
from playwright.sync_api import expect
from using import MARKUP, PHONE, fits_its_width, solve

import wordmath
from wordmath import Solver
from wordmath.server.batching import Batcher
from wordmath.solving.solution import Node

SOURCE = Path(wordmath.__file__).parent


class Scripted:
    """A solver whose solutions the test gives."""

    def __init__(self, **solutions):
        self.solutions = solutions

    def models(self):
        return []

    def solve_many(self, texts):
        return [self.solutions[text] for text in texts]


def test_a_solution_is_drawn_and_markup_stays_text(visit):
    page = visit()
    solve(page, OIL)
    expect(page.locator("#answer")).to_have_text("37.5 千克")
    expect(page.locator("#status")).to_have_text("Solved")
    expect(page.locator("#sentence")).to_have_text(re.compile("答：.*37.5千克"))
    expect(page.locator(".steps span")).to_contain_text(["25% = 0.75", "50 × 0.75 = 37.5（千克）"])
    expect(page.locator(".tree text")).to_have_text(["50", "1", "25%", "−", "×"])
    solve(page, MARKUP + PENS)
    expect(page.locator("#marked")).to_have_text(MARKUP + PENS)
    expect(page.locator("#marked *")).to_have_text(["8", "6"])


def test_parts_choices_truth_and_a_long_tree_on_a_phone(visit, solver):
    pens, oil = solver.solve_many([PENS, OIL])
    tree = Node("1")
    for number in range(2, 21):
        tree = Node(str(number * 1000), "+", (tree, Node(str(number))))
    scripted = Scripted(
        parts=replace(pens, parts=pens.parts + oil.parts, answer_text="48支；37.5千克"),
        choice=replace(pens, choice="B", answer_text="B"),
        truth=replace(pens, truth=False, answer_text="不够"),
        long=replace(pens, parts=(replace(pens.parts[0], tree=tree),)),
    )
    page = visit("zh", scripted, PHONE)
    solve(page, "parts")
    expect(page.locator("#answer")).to_have_text("48支；37.5千克")
    expect(page.locator(".part h3")).to_contain_text(["第 1 问", "还剩多少千克"])
    expect(page.locator(".part .outcome strong")).to_have_text(["48 支", "37.5 千克"])
    for text, answer in (("choice", "B"), ("truth", "不够")):
        solve(page, text)
        expect(page.locator("#answer")).to_have_text(answer)
        expect(page.locator(".part")).to_contain_text("算得：48 支")
    solve(page, "long")
    expect(page.locator(".tree .leaf")).to_have_count(20)
    for box in page.eval_on_selector_all(".leaf", "all => all.map(n => n.getBoundingClientRect())"):
        assert 0 < box["left"] < box["right"] < PHONE["width"]
    assert fits_its_width(page)


def test_the_language_holds_for_reasons_and_examples_and_over_a_reload(visit, toy_model):
    page = visit("zh-CN", Solver.load(toy_model, min_confidence=1))
    expect(page.locator("#problem")).to_have_attribute("placeholder", re.compile("每盒有8支笔"))
    page.click("#example")
    expect(page.locator("#status")).to_have_text("不确定")
    expect(page.locator("#marked")).to_contain_text("一桶油")
    expect(page.locator("#answer")).to_contain_text("?")
    expect(page.locator("#reason")).to_contain_text("把握不大")
    page.click("#language")
    expect(page.locator("#reason")).to_contain_text("not confident")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#problem")).to_have_attribute("placeholder", re.compile("pencils"))
    page.click("#example")
    expect(page.locator("#marked")).to_contain_text("A baker")


def test_a_reply_that_is_late_hangs_or_is_cut_off(visit, monkeypatch):
    arrived, release, real = threading.Event(), threading.Event(), Batcher.solve

    async def unreliable(self, problems, min_confidence):
        if problems[0][1] == OIL:
            arrived.set()
            await asyncio.to_thread(release.wait, 60)
        solutions = await real(self, problems, min_confidence)
        return [solutions[0][:50]] if problems[0][1] == "cut" else solutions

    monkeypatch.setattr(Batcher, "solve", unreliable)
    page = visit()
    page.clock.install()
    error = page.locator("#solve-error")
    solve(page, OIL)
    page.clock.fast_forward(31_000)
    expect(error).to_contain_text("did not answer in time")
    solve(page, "cut")
    expect(error).to_contain_text("cut off")
    arrived.clear()
    solve(page, OIL)
    assert arrived.wait(30)
    solve(page, PENS)
    expect(page.locator("#answer")).to_have_text("48 支")
    release.set()
    page.wait_for_timeout(300)
    assert page.inner_text("#answer") == "48 支"
    expect(error).to_be_hidden()


def test_the_api_key_is_asked_for_once(visit):
    page = visit(api_key="sécret-1")
    solve(page, PENS)
    page.press("#key", "Escape")
    expect(page.locator("#solve-error")).to_contain_text("needs an API key")
    solve(page, PENS)
    page.fill("#key", "密钥")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("That key is wrong")
    page.fill("#key", "\u3000ｓéｃｒｅｔ－１\u200b")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_have_text("48 支")
    page.reload()
    solve(page, OIL)
    expect(page.locator("#answer")).to_have_text("37.5 千克")


def test_every_reason_and_every_error_in_a_file_has_its_phrases():
    def found(pattern, *globs):
        texts = (path.read_text("utf-8") for glob in globs for path in SOURCE.glob(glob))
        return {code for text in texts for code in re.findall(pattern, text)}

    phrase = r"\n  (\w+): \["
    reasons = found(r'Reason\(\s*"(\w+)"', "reasons.py")
    assert "needs_picture" in reasons
    assert reasons - found(phrase, "server/page/shared/reasons.js") == set()
    errors = found(r'code="(\w+)"', "tables/**/*.py", "banks/writing.py", "banks/workbooks.py")
    assert "damaged" in errors
    assert errors - found(phrase, "server/page/shared/errors.js") == set()
