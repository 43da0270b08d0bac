"""Our own problems, which ship for `adapt`. `recipes/adapting_samples.py` writes them."""

from pathlib import Path

from wordmath.arithmetic.parsing import parse
from wordmath.arithmetic.tree import evaluate
from wordmath.datasets.labelled import LabelledProblem

FOLDER = Path(__file__).with_name("problems")


def rehearsal(language: str) -> list[LabelledProblem]:
    """They are trained on beside the bank, so that the model does not forget."""
    return _read(f"rehearsal-{language}")


def validation(language: str) -> list[LabelledProblem]:
    """No model is trained on these."""
    return _read(f"validation-{language}")


def _read(name: str) -> list[LabelledProblem]:
    """Each line is a text, a tab, and its expression or its answer."""
    problems = []
    for number, line in enumerate((FOLDER / f"{name}.tsv").read_text("utf-8").splitlines(), 1):
        text, label = line.split("\t")
        tree = parse(label)
        problems.append(LabelledProblem(f"{name}-{number}", text, tree, evaluate(tree)))
    return problems
