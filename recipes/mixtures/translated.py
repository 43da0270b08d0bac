"""Public sets that are translations. Only those of training problems are taken."""

import re
from collections.abc import Iterator

from recipes.mixtures.downloads import lines, locate
from recipes.mixtures.labels import labelled
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import load_dataset
from wordmath.datasets.published import load_named
from wordmath.datasets.sources import data_folder
from wordmath.files import read_json
from wordmath.text.reader import read

_UNTOKENIZING = (
    (r"(\d) \( (\d+) / (\d+) \)", r"\1 \2/\3"),
    (r"\( (\d+) / (\d+) \)", r"\1/\2"),
    (r" ['’] (s|t)\b", r"'\1"),
    (r"(?<=\w) - (?=[a-z])", "-"),
    (r" ([.,?%;:)])", r"\1"),
    (r"\( ", "("),
    (r" = (?=how|what)", " is "),
    (r" =\?", " is what?"),
)
_CHINESE_ORDER = re.compile(r"than [^.,?]* \d+/\d+[.,]|times (?:more|less|larger)|=")
"""Word-for-word translations that mean something else in English, or nothing."""


def math23k_in_english() -> Iterator[LabelledProblem]:
    """Those whose translation has kept the question and every number."""
    problems, splits = load_named("math23k", data_folder())
    training = {problem.id for problem in splits["train"]}
    translations = read_json(locate("math23k-en/mwp.json"))
    for problem, text in zip(problems, translations, strict=True):
        if problem.id not in training or not re.search(r"(?i)\b(?:how|what|find)\b|=", text):
            continue
        for pattern, replacement in _UNTOKENIZING:
            text = re.sub(pattern, replacement, text)
        if not _CHINESE_ORDER.search(text) and _same_numbers(text, problem.text):
            yield from labelled(text, problem.equation)


def gsm8k_in_chinese() -> Iterator[LabelledProblem]:
    by_text = {" ".join(p.text.split()): p for p in load_dataset("gsm8k").split("train")}
    for english, text in zip(lines("gsm8k-zh/train.en"), lines("gsm8k-zh/train.zh"), strict=True):
        if problem := by_text.get(" ".join(english.split())):
            yield from labelled(text, problem.equation)


def multimwp(language: str) -> Iterator[LabelledProblem]:
    """`language` is Chinese or English."""
    equations = lines("multimwp/Simple-Equations.txt")
    for text, equation in zip(lines(f"multimwp/Simple-{language}.txt"), equations, strict=True):
        yield from labelled(text, equation)


def _same_numbers(one: str, other: str) -> bool:
    """A 1 or a 2 is often a word in one of the languages."""
    first, second = ({o.amount for o in read(text).operands} - {1, 2} for text in (one, other))
    return first == second
