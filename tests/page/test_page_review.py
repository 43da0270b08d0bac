"""A bank's review, from the drop to the download."""

import re

import pytest
from banks import BANK, OIL, PENS, as_csv, as_jsonl, as_xlsx
from playwright.sync_api import expect
from serving import HeldSolver, wait_until
from using import MARKUP, PHONE, drop, fits_its_width, review

from wordmath.banks import judging
from wordmath.banks.review import Review
from wordmath.server import jobs
from wordmath.server.errors import busy

CSV = as_csv(BANK)


def keys_in(bank):
    return [(record.answer, record.cells.get("wordmath_old_key") or None) for record in bank]


def test_a_workbook_is_reviewed_by_mouse_on_a_chinese_phone(visit, download):
    page = visit("zh-CN", viewport=PHONE)
    doubtful = [["题目", "答案", "key"], [MARKUP + PENS, "48", "B7"]]
    drop(page, {"题库.xlsx": as_xlsx(甲=BANK, 乙=doubtful, 丙=BANK)})
    first, second, third = (page.locator(".sheet").nth(number) for number in range(3))
    expect(first.locator("[name=text_column]")).to_have_value("题目")
    expect(first.locator("td.answer_column")).to_have_text(["48支", "36", "3", "略"])
    expect(second.locator(".question")).to_contain_text("都像答案列")
    expect(page.locator("#start")).to_be_disabled()
    second.locator("[name=answer_column]").select_option("答案")
    expect(second.locator("td.text_column")).to_have_text(MARKUP + PENS)
    third.locator("[type=checkbox]").uncheck()
    assert fits_its_width(page)
    page.click("#start")

    rows = page.locator(".row")
    expect(rows.locator(".badge")).to_have_text(["不一致", "不确定", "答案无法识别"])
    wrong, unsure, unreadable = (rows.nth(number) for number in range(3))
    for shown in (OIL, "甲 · 第 3 行 · 题号 b", "36", "37.5 千克", "50 × 0.75 = 37.5"):
        expect(wrong).to_contain_text(shown)
    expect(unsure.locator(".why")).to_have_text("题目中没有找到数量。")
    expect(unsure.locator(".take")).to_be_disabled()
    wrong.locator(".take").click()
    unsure.locator(".keep").click()
    unreadable.locator(".type").click()
    unreadable.locator("input").fill("四十八")
    unreadable.get_by_text("保存").click()
    expect(page.locator("#decided strong")).to_have_text("已处理 3 / 3")
    assert fits_its_width(page)

    page.reload()
    expect(page.locator(".decision strong")).to_have_text(
        [re.compile("已改为 37.5"), "已保留原答案", "已改为 四十八"]
    )
    page.click("#summary .agrees")
    expect(page.locator(".row .problem").filter(has_text="script")).to_have_text(MARKUP + PENS)
    name, bank = download(page)
    assert name == "题库-checked.xlsx"
    assert [sheet.name for sheet in bank.sheets] == ["甲", "乙", "丙"]
    _, taken, *others = keys_in(bank)[:4]
    assert (taken[0][:4], taken[1]) == ("37.5", "36")
    assert others == [("3", None), ("四十八", "略")]


def test_a_csv_is_reviewed_by_keyboard_in_english_a_page_at_a_time(visit, download):
    page = visit()
    review(page, "bank.csv", as_csv([["text", "key"], *([PENS, "none"] for _ in range(45))]))
    expect(page.locator(".row")).to_have_count(20)
    for key in "2", "1", "3":
        page.keyboard.press(key)
    page.keyboard.type("1203\n")
    expect(page.locator("#decided")).to_have_text("3 of 45 decided2 keys changed")
    for key in ["1", "ArrowUp", "0", *["ArrowDown"] * 17]:
        page.keyboard.press(key)
    expect(page.locator(".row:focus")).to_contain_text("row 22")
    expect(page.locator("#page-number")).to_have_value("2")
    page.keyboard.press("2")
    name, bank = download(page)
    assert (name, bank.own_format) == ("bank-checked.csv", "csv")
    changed = {index: key[:2] for index, (key, old) in enumerate(keys_in(bank)) if old == "none"}
    assert changed == {0: "48", 2: "12", 20: "48"}
    page.click("#next")
    expect(page.locator(".row")).to_have_count(5)
    page.reload()
    expect(page.locator(".row[aria-current=true]")).to_contain_text("row 5")


def test_decisions_outlast_a_failed_request_and_the_server(visit, download, monkeypatch):
    def refuse(*_):
        raise busy("queue_full", "")

    page = visit()
    review(page, "bank.jsonl", as_jsonl(BANK))
    with monkeypatch.context() as patch:
        patch.setattr(Review, "decide", refuse)
        page.keyboard.press("2")
        expect(page.locator("#bank-error")).to_contain_text("The server is busy")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".decision")).to_contain_text("Changed to 37.5")
    expect(page.locator("#bank-error")).to_be_hidden()
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "MAX_IDLE_SECONDS", 0)
        page.reload()
        expect(page.locator("#bank-error")).to_contain_text("Drop the same file again")
    review(page, "bank.jsonl", as_jsonl(BANK))
    expect(page.locator("#restored")).to_be_visible()
    name, bank = download(page)
    assert (name, keys_in(bank)[1][1]) == ("bank-checked.xlsx", "36")


def test_a_check_starts_only_when_asked_and_stops_when_cancelled_or_replaced(
    visit, solver, monkeypatch
):
    started, start = [], jobs.Jobs.start

    def note(self, job, solver):
        started.append(job)
        return start(self, job, solver)

    monkeypatch.setattr(jobs.Jobs, "start", note)
    monkeypatch.setattr(judging, "CHUNK", 1)
    held = HeldSolver(solver, passes=[[PENS]])
    page = visit(solver=held)
    drop(page, {"first.csv": CSV})
    for column in ("题号", "备注"):
        page.select_option("[name=answer_column]", column)
    page.click("#start")
    expect(page.locator("#progress")).to_have_text("Checked 1 of 4 rows")
    page.click("#cancel")
    expect(page.locator("#notice")).to_have_text("The check was cancelled.")
    page.click("#start")
    expect(page.locator("#progress")).to_contain_text("Waiting for another bank")
    drop(page, {"second.csv": CSV})
    expect(page.locator("[name=answer_column]")).to_have_value("答案")
    wait_until(lambda: [job.state for job in started] == ["cancelled", "cancelled"])
    held.release.set()


@pytest.mark.parametrize(
    ("language", "pdf", "empty", "no_keys"),
    [
        ("en", "This is a PDF", "The file is empty", "Choose the column that holds the keys"),
        ("zh", "这是 PDF 文件", "文件是空的", "请选择答案所在的列"),
    ],
    ids=["en", "zh"],
)
def test_a_bad_file_gets_its_cause_and_a_next_step_on_screen(visit, language, pdf, empty, no_keys):
    page = visit(language, viewport={"width": 340, "height": 300})
    error = page.locator("#bank-error")
    for name, content, cause in [("<b>.pdf", b"%PDF-1.7", pdf), ("a.xlsx", b"", empty)]:
        drop(page, {name: content})
        expect(error).to_contain_text(cause)
        expect(error).to_be_in_viewport()
        expect(page.locator("#file-name")).to_have_text(name)
    drop(page, {"a.csv": as_csv(row[:2] for row in BANK)})
    expect(page.locator(".question")).to_contain_text(no_keys)
    expect(error).to_be_hidden()
    assert "--" not in page.inner_text("#bank")


def test_of_several_files_none_is_ignored_and_garbled_text_can_be_mended(visit):
    page = visit()
    files = [{"name": name, "mimeType": "text/csv", "buffer": CSV} for name in ("a.csv", "b.csv")]
    page.set_input_files("#file", files)
    expect(page.locator("#file-name")).to_have_text("a.csv")
    page.locator("#other-files").get_by_text("b.csv").click()
    expect(page.locator("#file-name")).to_have_text("b.csv")
    expect(page.locator("#other-files")).to_be_hidden()
    drop(page, {"c.csv": as_csv([["text", "key"], ["é 1+1=?", "2"]])})
    expect(page.locator("td.text_column")).to_have_text("é 1+1=?")
    page.click("details.encoding summary")
    page.select_option("[name=encoding]", "Windows-1252")
    expect(page.locator("td.text_column")).to_have_text("Ã© 1+1=?")


def test_notes_and_findings_follow_the_language_of_the_page(visit):
    page = visit()
    review(page, "题库.csv", as_csv([["题目", "答案"], [PENS, "84支"], [PENS, "48支"]]))
    expect(page.locator("#findings")).to_contain_text("same problem")
    expect(page.locator(".why")).to_contain_text("digits of 48 swapped")
    page.click("#language")
    expect(page.locator("#findings")).to_contain_text("题目重复")
    expect(page.locator(".why")).to_contain_text("两个数字写反了")
    page.click(".take")
    expect(page.locator(".decision strong")).to_have_text("已改为 48支")


def test_keys_that_count_options_are_asked_about(visit):
    page = visit()
    rows = [["question", "options", "answer"], [PENS, ["14", "48", "40"], 1]]
    drop(page, {"quiz.jsonl": as_jsonl(rows)})
    expect(page.locator(".question")).to_contain_text("what those numbers mean")
    page.select_option("[name=option_keys]", "from-0")
    page.click("#start")
    page.click("#summary .all")
    expect(page.locator(".row .key")).to_have_text("B")
