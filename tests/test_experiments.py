"""The papers' tables, the results page, and the search over options."""

import json
import shutil
from pathlib import Path

import pytest
import toy

from wordmath.evaluation.results import write_result
from wordmath.evaluation.statistics import tally
from wordmath.experiments import tables
from wordmath.experiments.backlog import BACKLOG
from wordmath.experiments.grid import Column, Row, Table
from wordmath.experiments.rendering import figure, render_table
from wordmath.presets import PRESETS, load_config

ROOT = Path(__file__).parent.parent


def test_every_cell_is_a_valid_run_and_every_preset_has_one():
    cells = [
        cell
        for table in tables.TABLES.values()
        for size in (False, True)
        for cell in table.sized(size).cells()
    ]
    assert {load_config(cell.preset, cell.overrides).preset for cell in cells} == set(PRESETS)


def test_reproduce_runs_what_is_missing_and_the_page_shows_it(cli, toy_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    toy.write(tmp_path / "toy.jsonl", toy.rows(18))
    columns = Column("folds", "toy.jsonl", cross_validated=True), Column("whole", "toy.jsonl")
    table = Table("Toys", columns, (Row("gts", (12.3,)), Row("c-mwp")), overrides=toy.TINY)
    monkeypatch.setitem(tables.TABLES, "toys", table)
    assert cli("reproduce", "toys", "--show").out.count("not run") == 4
    first = cli("reproduce", "toys", "--row", "gts")
    assert first.err.count("wrote the model") == 6
    assert first.out.count("not run") == 2
    assert "12.3" in first.out
    (pooled,) = (tmp_path / "results/toy.jsonl/5-fold").iterdir()
    assert json.loads(pooled.read_bytes())["total"] == 18
    assert json.loads(pooled.read_bytes())["overrides"] == toy.TINY | {"seed": 1}
    second = cli("reproduce", "toys", "--row", "gts", "--column", "whole", "--seed", 1, "--seed", 2)
    assert second.err.count("wrote the model") == 1
    assert second.out.splitlines()[4].split("|")[6].strip() == "2"  # seeds
    assert cli("report").status == 0
    page = (tmp_path / "docs/results.md").read_text("utf-8")
    assert second.out.splitlines()[2].split("|")[4].strip() in page.partition("## Toys")[2]
    assert "not run" not in page
    assert "unknown row" in cli("reproduce", "toys", "--row", "gst").err
    assert "unknown table" in cli("reproduce", "toy").err


@pytest.mark.parametrize(
    ("ahead", "behind", "finding"),
    [(9, 1, "appears"), (1, 9, "reversed"), (5, 3, "not shown")],
)
def test_a_gain_is_tested_over_all_seeds(ahead, behind, finding, tmp_path):
    rows = Row("c-mwp", (80.0,)), Row("gts", (75.0,))
    table = Table("Toys", (Column("whole", "toy"),), rows, gains=(("c-mwp", "gts"),)).sized(False)
    for cell, correct in zip(table.cells(), (ahead, behind), strict=True):
        assert "finding" not in render_table(table, tmp_path)
        for seed, own in enumerate((correct - 1, correct + 1), 1):
            result = json.loads((ROOT / "results/math23k/test/gts-compact-seed1.json").read_bytes())
            result |= tally(own, 10) | {"right": ("1" * own).ljust(10, "0")}
            write_result(cell.result_file(tmp_path, seed), result)
    *_, paper, ours, _, found, _ = render_table(table, tmp_path).split("|")
    assert (float(paper), float(ours), found.strip()) == (5, 10 * (ahead - behind), finding)


def test_results_on_an_older_split_are_shown_but_not_tested(tmp_path):
    rows = Row("c-mwp"), Row("gts")
    table = Table("Toys", (Column("whole", "toy"),), rows, gains=(("c-mwp", "gts"),))
    result = json.loads((ROOT / "results/math23k/test/gts-compact-seed1.json").read_bytes())
    for cell, digest in zip(table.cells(), ("old", "new"), strict=True):
        write_result(cell.result_file(tmp_path, 1), result | {"problems_digest": digest})
    shown = render_table(table, tmp_path)
    assert shown.count(figure([result])) == 2
    assert "not tested: the result files are for different problems" in shown


def test_every_gain_is_between_rows_of_its_table():
    for table in tables.TABLES.values():
        assert {name for pair in table.gains for name in pair} <= {row.name for row in table.rows}


def test_the_backlog_covers_every_cell_in_ten_lines(tmp_path):
    covered = {
        path for work in BACKLOG.values() for command in work for path in command.missing(tmp_path)
    }
    for name, table in tables.TABLES.items():
        for paper_size in {False, name in tables.PAPER_TABLES}:
            assert {c.result_file(tmp_path, 1) for c in table.sized(paper_size).cells()} <= covered
    assert len(BACKLOG) <= 10


def test_report_needs_results_and_replaces_only_its_own_files(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "there is no folder results" in cli("report").err
    shutil.copytree(ROOT / "results/math23k", "results/math23k")
    page, picture = Path("page.md"), Path("page-math23k.png")
    for own in (page, picture):
        own.write_text("mine")
        assert f"would overwrite {own}" in cli("report", "--output", page).err
        assert [path.read_text() for path in Path().glob("page*")] == ["mine"]
        own.unlink()
    assert cli("report", "--output", page).status == 0
    page.unlink()  # the picture is known by itself
    assert cli("report", "--output", page).status == 0
    assert "would overwrite" in cli("report", "--output", next(Path().rglob("*.json"))).err


def tune(cli, toy_file, folder, *arguments):
    settings = toy.flags(max_problems=12)
    return cli(
        "tune", "gts-compact", "--dataset", toy_file, "--output", folder, *settings, *arguments
    )


def test_a_stopped_search_goes_on_to_the_same_trials(cli, toy_file, tmp_path):
    search = "--search", "learning_rate=1e-3:1e-1:log", "--search", "rnn=gru,lstm", "--trials"
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    expected = tune(cli, toy_file, whole, *search, 2, "--set=epochs=2").out.splitlines()[:2]
    stopped = tune(cli, toy_file, broken, *search, 2, "--set=epochs=2", "--set=time_limit=1e-9")
    assert (stopped.status, stopped.out) == (0, "")
    assert "resuming at step" in tune(cli, toy_file, broken, *search, 1, "--set=epochs=2").err
    found = tune(cli, toy_file, broken, *search, 2, "--set=epochs=2").out.splitlines()[:2]
    assert found == expected
    assert len({line.split()[2] for line in found}) == 2
    best = load_config(str(broken / "best.toml"))
    assert f"learning_rate={best.learning_rate} rnn={best.rnn}" in found[0]
    assert (best.preset, best.epochs) == ("gts-compact", 2)
    assert "other options" in tune(cli, toy_file, broken, *search, 3).err


@pytest.mark.parametrize(
    ("search", "message"),
    [
        ("dropot=0:0.5", "did you mean dropout"),
        ("dropout=0:2", "dropout must be"),
        ("dropout=0.5", "give a list"),
        ("dropout=0:0.5:log", "--search dropout=0:0.5:log"),
        ("hidden_size=8:64", "multiple of 8"),
        ("epochs=1,2", "both searched and set"),
        ("encoder=gst,stg", "every trial failed"),
    ],
)
def test_a_wrong_search_is_named(search, message, cli, toy_file, tmp_path):
    outcome = tune(cli, toy_file, tmp_path, "--search", search, "--trials", 2)
    assert outcome.status == 2
    assert message in outcome.err
