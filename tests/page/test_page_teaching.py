"""The three panels beside a solution: hints, a box for working, and "more like this"."""

import re

from playwright.sync_api import expect
from proposing import Told
from using import MARKUP, PHONE, fits_its_width, solve

CAR = "一辆汽车3小时行210千米，照这样的速度，5小时行多少千米？"


def test_hints_come_one_at_a_time_and_a_working_is_marked(visit):
    page = visit("zh", Told("210/3*5"), PHONE)
    solve(page, CAR)
    hints, more = page.locator("#hints li"), page.locator("#hints button")
    more.click()
    expect(hints).to_have_text(["先求每小时行多少千米"])
    more.click()
    expect(hints).to_have_count(2)
    expect(more).to_be_disabled()

    page.fill("#marking textarea", f"{MARKUP}\n210÷3=80\n80×5=400")
    page.click("#marking .mark")
    expect(page.locator("#marking .line")).to_have_text([MARKUP, "210÷3=80", "80×5=400"])
    expect(page.locator("#marking li .badge")).to_have_text(["未批改", "出错", "沿用了前面的错"])
    expect(page.locator("#marking .message")).to_contain_text("算错了")
    page.fill("#marking textarea", "210÷3×5=350")
    page.press("#marking textarea", "Control+Enter")
    expect(page.locator("#marking .marks")).to_have_attribute("data-verdict", "right")
    assert fits_its_width(page)

    solve(page, CAR.replace("汽车", "货车"))
    expect(page.locator("#marked")).to_contain_text("货车")
    expect(hints).to_have_count(0)
    expect(page.locator("#marking .marks")).to_have_count(0)


def test_more_like_this_needs_the_answer_where_we_are_unsure(visit):
    page = visit("en", Told({"210/3*5": 0.3}))
    solve(page, CAR)
    page.click("#more")
    expect(page.locator("#practice .error")).to_contain_text("Type its answer")
    page.fill("#practice input", "350")
    page.click("#more")
    problems = page.locator(".exercises .problem")
    expect(problems).to_have_count(5)
    first, text = page.locator(".exercises > li").first, problems.first.inner_text()
    hours, distance, longer = map(int, re.findall(r"\d+", text))
    expect(first.locator(".key strong")).to_be_hidden()
    first.locator(".key summary").click()
    expect(first.locator(".key strong")).to_have_text(f"{distance // hours * longer} 千米")

    first.locator(".attempt summary").click()
    first.locator("textarea").fill(f"{distance}÷{hours}×{longer}={distance // hours * longer}")
    first.locator(".mark").click()
    expect(first.locator(".marks")).to_have_attribute("data-verdict", "right")
    page.click("#more")
    expect(problems.first).not_to_have_text(text)
