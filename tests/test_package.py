"""The bundled model, and the package as users install it."""

import json
import os
import subprocess
import sys
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

import wordmath
from wordmath.evaluation.results import evaluate_model, read_result

ROOT = Path(__file__).parent.parent
PENS = "每盒有8支笔，买了6盒，一共多少支？"
WITHOUT_TRAINING = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "onnx", "safetensors", "matplotlib"]))
import wordmath.cli.app
assert "unpacked" in wordmath.__file__
wordmath.cli.app.main()
"""


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (PENS, 48),
        ("一桶油重50千克，用去了25%，还剩多少千克？", Fraction(75, 2)),
        ("一條路長兩千四百米，修了三分之一，還剩多少米？", 1600),
        ("一件衣服原价２４０元，打八折出售，现价多少元？", 192),
        ("Ann has 5 boxes of 12 pencils and gives away 8. How many are left?", 52),
        ("A pen costs $1.50. How much do twelve pens cost?", 18),
        ("A bus holds 40 children. How many buses are needed for 130 children?", 4),
        ("How many full or partly full boxes are there when 40 cakes are packed 6 to a box?", 7),
        ("Tom has $50. A book costs $8. What is the most books he can buy?", 6),
    ],
)
def test_the_bundled_model_solves(text, answer):
    assert wordmath.solve(text).answer == answer


@pytest.mark.parametrize(
    ("text", "expression", "answer"),
    [
        ("45名同学去划船，每条船坐6人，至少需要几条船？", "45 / 6", 8),
        ("48名同学去划船，每条船坐6人，至少需要几条船？", "48 / 6", 8),
        ("2位老师带43名学生去划船，每条船坐6人，至少要几条船？", "(2 + 43) / 6", 8),
        ("72个鸡蛋，每8个装一盒，最多可以装满几盒？", "72 / 8", 9),
        ("一条走廊长24米，每隔3米放一盆花，两端都要放，一共要放多少盆花？", "1 + 24 / 3", 9),
    ],
)
def test_a_count_is_rounded_once(text, expression, answer):
    solution = wordmath.solve(text)
    assert (solution.expression, solution.answer) == (expression, answer)


@pytest.mark.parametrize("party", ["李老师带45名学生", "1位老师带45名学生"])
def test_a_real_one_is_no_padding(party):
    assert wordmath.solve(f"{party}去划船，每5人租一条船，至少要租多少条船？").answer == 10


def test_the_readme_shows_real_output():
    assert str(wordmath.solve(PENS)) in (ROOT / "README.md").read_text("utf-8")


def test_the_published_validation_figure_is_the_bundled_models():
    if not Path(os.environ.get("WORDMATH_DATA", ""), "math23k").is_dir():
        pytest.skip("WORDMATH_DATA has no Math23K")
    published = read_result(ROOT / "results/bundled/zh-math23k-valid.json")
    found = evaluate_model("zh", "math23k", "valid")
    assert found["correct"] == pytest.approx(published["correct"], abs=2)  # CPUs round differently


def test_the_wheel_solves_elsewhere_without_torch(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"-d{tmp_path}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "unpacked")

    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-c", WITHOUT_TRAINING, *arguments],
            cwd=tmp_path / "unpacked",
            capture_output=True,
            encoding="utf-8",
        )

    assert json.loads(run("solve", PENS, "--json").stdout)["answer"] == "48"
    figs = "Al has 9 figs and eats 4. How many figs are left?"
    assert json.loads(run("solve", figs, "--json").stdout)["answer"] == "5"
    training = run("train", "gts", "--dataset", "math23k", "--output", "run")
    assert training.returncode == 2
    assert "`train` extra" in training.stderr
