"""Whole runs: the files in tests/cases/files, several inputs, resuming, and the exit status."""

import csv
import json
import signal
import stat
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from banks import BANK, CASES, OIL, PENS, as_csv, as_jsonl, as_xlsx, read_jsonl

from wordmath import CheckedSolution, Solution, Solver
from wordmath.banks import judging
from wordmath.tables import ours


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def case(cli, tmp_path):
    """With the bundled models."""

    def case(name, *options, command="check"):
        source = [CASES / name] if command == "check" else ["--input", CASES / name]
        outcome = cli(command, *source, "--output", "-", *options)
        outcome.rows = [json.loads(line) for line in outcome.out.splitlines()]
        outcome.verdicts = [row.get("verdict") for row in outcome.rows]
        return outcome

    return case


@pytest.fixture
def toy(cli, toy_model):
    return lambda *arguments: cli(*arguments, "--model", toy_model, "--min-confidence", 0)


@pytest.mark.parametrize(
    ("name", "verdicts"),
    [
        ("nested.json", ["agrees"] * 3),
        ("no-header.tsv", ["agrees"] * 3),
        ("numerical.gift", ["agrees"] * 3),
        ("letter-keys.csv", ["agrees"] * 3),
        ("index-keys.json", ["agrees"] * 3),
        ("body-and-question.json", ["agrees"] * 3),
        ("header-stolen.xlsx", ["disagrees", "agrees", "agrees"]),
        ("superscript.xlsx", ["agrees"]),
        ("two-decimals.xlsx", ["disagrees"]),
        ("utf8-euro.csv", ["agrees"]),
        ("cp950.csv", ["agrees"]),
    ],
)
def test_verdicts_of_the_cases(name, verdicts, case):
    assert case(name).verdicts == verdicts


@pytest.mark.parametrize(("name", "size"), [("header-stolen.csv", 4), ("header-stolen-en.csv", 3)])
def test_no_row_is_taken_for_the_header(name, size, case):
    assert [bool(row["answer"]) for row in case(name, command="solve").rows] == [True] * size


def test_the_body_is_solved_with_its_question(case):
    rows = case("body-and-question.json").rows
    numbers = [[quantity["text"] for quantity in row["quantities"]] for row in rows]
    assert numbers == [["9", "7"], ["50", "14"], ["28", "4"]]


def test_a_fill_is_no_size(toy):
    assert (
        "399 rows: 399 agrees" in toy("check", CASES / "styled-xfd.xlsx", "--output", "o.xlsx").err
    )


def test_our_own_answers_are_never_keys(cli, tmp_path):
    cli("solve", "--input", CASES / "wrong-keys.jsonl", "--output", "a.jsonl")
    assert "3 disagrees" in cli("check", "a.jsonl", "--output", "b.jsonl").err
    cli("check", "b.jsonl", "--output", "c.jsonl")
    assert read_jsonl(tmp_path / "c.jsonl") == read_jsonl(tmp_path / "b.jsonl")
    cli("solve", "--input", "c.jsonl", "--output", "d.jsonl")
    assert read_jsonl(tmp_path / "d.jsonl") == read_jsonl(tmp_path / "a.jsonl")


def test_every_key_that_we_write_is_known_as_ours():
    keys = CheckedSolution(status="refused", key="", verdict="unsure").to_dict().keys()
    assert ours.earlier_keys(keys) == keys - {"id"}


def test_two_key_columns_are_asked_about(case):
    outcome = case("twokeys.csv")
    assert outcome.status == 2 and "key or answer; choose with --answer-column" in outcome.err
    assert case("twokeys.csv", "--answer-column", "answer").verdicts.count("disagrees") == 3


def test_dates_are_unreadable_and_stay_dates(case, cli):
    rows = case("chinese-dates.xlsx").rows
    dated = [row["verdict"] for row in rows if row["input_note"] in ("27", "31", "32", "57", "58")]
    assert dated == ["unreadable"] * 5
    cli("check", CASES / "chinese-dates.xlsx", "--output", "out.xlsx")
    books = map(openpyxl.load_workbook, (CASES / "chinese-dates.xlsx", "out.xlsx"))
    before, after = ([(c.value, c._style.numFmtId) for c in book.active["B"]] for book in books)
    assert before == after


def test_text_is_unchanged_or_its_encoding_is_named(case):
    assert "€20" in case("utf8-euro.csv").out and "盒子裏" in case("cp950.csv").out
    guessed = case("e-times.csv")
    assert "×" in guessed.out or ("Windows-1252" in guessed.err and "--encoding" in guessed.err)
    assert case("e-times.csv", "--encoding", "gb18030").rows[0]["key"] == "10×11=110"


@pytest.mark.parametrize(
    ("name", "size", "broken"),
    [
        (
            "quotes.csv",
            4,
            {1: ("line 3 has more cells", "吃了5个"), 2: ("line 4 has a stray", "六一")},
        ),
        ("minified.json", 4, {1: ("line 1 is not valid JSON: it has a stray", '长5"的')}),
        ("deep.jsonl", 2, {1: ("line 2 is nested more than 32", PENS)}),
    ],
)
def test_a_broken_record_keeps_its_text_and_gives_its_cause(name, size, broken, case):
    rows = case(name).rows
    assert len(rows) == size
    for index, row in enumerate(rows):
        if index in broken:
            cause, text = broken[index]
            assert cause in row["note"] and text in row["unread"]
            assert row["reason_code"] == "bad_record"
        else:
            assert row["verdict"] == "agrees"


def test_a_stale_verdict_is_dropped_and_a_fraction_is_no_date(toy, tmp_path, monkeypatch):
    (tmp_path / "b.csv").write_bytes(as_csv(BANK))
    toy("check", "b.csv", "--output", "checked.csv")
    third = Solution(status="solved", answer=Fraction(2, 3), answer_text="2/3", expression="2 / 3")
    monkeypatch.setattr(Solver, "solve_many", lambda _, texts: [third] * len(texts))
    toy("solve", "--input", "checked.csv", "--output", "solved.csv")
    row = next(csv.DictReader((tmp_path / "solved.csv").read_text("utf-8-sig").splitlines()))
    assert "wordmath_verdict" not in row and float(row["wordmath_value"]) == pytest.approx(2 / 3)
    assert (row["wordmath_answer"], row["wordmath_expression"]) == ("'2/3", "'2 / 3")


def test_a_tolerance_is_honoured(toy, tmp_path):
    (tmp_path / "b.gift").write_text(f"{OIL}{{#37:1}}\n\n{OIL}{{#36:1}}\n", "utf-8")
    assert "1 agrees, 1 disagrees" in toy("check", "b.gift", "--output", "-").err


def test_sheet_may_be_given_twice(toy, tmp_path):
    (tmp_path / "b.xlsx").write_bytes(as_xlsx(a=BANK, b=BANK, c=BANK))
    assert "8 rows" in toy("check", "b.xlsx", "--output", "-", "--sheet", "a", "--sheet", "c").err


def test_several_files_or_a_folder(toy, tmp_path):
    (folder := tmp_path / "in" / "deep").mkdir(parents=True)
    (folder.parent / "a.csv").write_bytes(as_csv(BANK))
    (folder.parent / "~$b.xlsx").write_bytes(b"a lock")
    (folder / "b.xlsx").write_bytes(as_xlsx(a=BANK))
    assert toy("check", "in", "--output", "all.jsonl").status == 1
    files = [row["wordmath_file"] for row in read_jsonl(tmp_path / "all.jsonl")]
    assert files == ["in/a.csv"] * 4 + ["in/deep/b.xlsx"] * 4
    (folder.parent / "bad.json").write_text("{")
    for _ in range(2):  # the second run must not read the first one's output
        outcome = toy("check", "in", "--output", "in/out")
        assert outcome.status == 2 and "bad.json: line 1" in outcome.err
    written = [str(path.relative_to(tmp_path)) for path in tmp_path.glob("in/out/**/*.*")]
    assert sorted(written) == ["in/out/a.csv", "in/out/deep/b.xlsx"]
    assert (
        "overwrite the input" in toy("check", "in/a.csv", folder / "b.xlsx", "--output", "in").err
    )


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx", "out.jsonl"])
def test_resume_solves_only_the_rest(output, toy, tmp_path, monkeypatch):
    (tmp_path / "b.csv").write_bytes(as_csv([BANK[0], *BANK[1:] * 3]))
    toy("check", "b.csv", "--output", f"whole-{output}")
    solve, solved = judging.solutions_of, []

    def counted(solver, records, checking):
        solved.append(len(records))
        if len(solved) == 3:
            raise KeyboardInterrupt
        return solve(solver, records, checking)

    monkeypatch.setattr(judging, "CHUNK", 5)
    monkeypatch.setattr(judging, "solutions_of", counted)
    (tmp_path / output).write_text("old")
    outcome = toy("check", "b.csv", "--output", output)
    assert (tmp_path / output).read_text() == "old"
    [journal] = tmp_path.glob("*.resume")
    assert outcome.status == 130 and f"10 solved rows are kept in {journal.name}" in outcome.err
    assert stat.S_IMODE(journal.stat().st_mode) == 0o600
    journal.write_bytes(journal.read_bytes()[:-9])  # as a power cut would leave it
    assert toy("check", "b.csv", "--output", output, "--resume").status == 1
    assert solved[3:] == [5, 2] and not list(tmp_path.glob("*.resume"))
    assert (tmp_path / output).read_bytes() == (tmp_path / f"whole-{output}").read_bytes()
    solved.clear()
    toy("check", "b.csv", "--output", output)
    (tmp_path / "b.csv").write_bytes(as_csv(BANK))
    assert "starts from the first row" in toy("check", "b.csv", "--output", output, "--resume").err


def test_an_output_is_as_private_as_its_input(toy, tmp_path):
    (source := tmp_path / "b.csv").write_bytes(as_csv(BANK))
    source.chmod(0o600)
    toy("check", source, "--output", "out.xlsx")
    assert stat.S_IMODE((tmp_path / "out.xlsx").stat().st_mode) == 0o600


def test_no_readable_key_is_a_failure(toy, tmp_path):
    (tmp_path / "b.csv").write_bytes(as_csv([BANK[0], BANK[4]]))
    outcome = toy("check", "b.csv", "--output", "out.csv")
    assert outcome.status == 2 and "no key could be read" in outcome.err


def test_control_characters_never_reach_the_terminal(toy, cli, toy_model, tmp_path):
    sly = "\x1b]0;x\x07\x9b2J"
    (tmp_path / "b.jsonl").write_bytes(as_jsonl([["id", "text", sly], [sly, PENS, ""]]))
    for outcome in (
        toy("solve", "--input", "b.jsonl", "--output", "-"),
        toy("check", "b.jsonl", "--output", "-"),
        cli("evaluate", toy_model, "--dataset", "b.jsonl"),
    ):
        assert "2J" in outcome.out + outcome.err
        assert not set("\x1b\x07\x9b") & set(outcome.out + outcome.err)


def started(toy_model, *arguments, **options):
    command = [sys.executable, "-m", "wordmath", *arguments, "--model", toy_model]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def test_sigterm_leaves_only_what_it_names(toy_model, tmp_path):
    (tmp_path / "b.csv").write_bytes(as_csv([BANK[0], *BANK[1:] * 1500]))
    with started(toy_model, "check", "b.csv", "--output", "out.xlsx") as process:
        while not list(tmp_path.glob("*.resume")) and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        said = process.stderr.read()
    assert process.returncode == 128 + signal.SIGTERM and "interrupted" in said
    assert all(path.name == "b.csv" or path.name in said for path in tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [["solve", PENS], ["check", "b.csv", "--output", "-"]])
def test_a_closed_pipe_and_a_full_disk(arguments, toy_model, tmp_path):
    (tmp_path / "b.csv").write_bytes(as_csv(BANK))
    with started(toy_model, *arguments, stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)
    disk = Path("/dev/full")
    with disk.open("wb") as full, started(toy_model, *arguments, stdout=full) as process:
        assert process.stderr.read() == "error: the output could not be written: the disk is full\n"
    assert process.returncode == 2
