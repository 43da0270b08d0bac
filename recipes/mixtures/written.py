"""The problems that were written for this project, and variations that keep their labels."""

import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from recipes.mixtures.labels import Problems, labelled
from recipes.written_problems import read_written
from wordmath.arithmetic.tree import Number, operations
from wordmath.datasets.labelled import NO_ANSWER, LabelledProblem
from wordmath.datasets.loading import load_dataset

_FOLDER = Path(__file__).parent.parent / "written"
_CLAUSE = re.compile(r".+?(?:[，。．；,;](?!\d)|$)")
_SENTENCE_GAP = re.compile(r"(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bDr)(?<=[a-z\d%])\. +(?=[A-Z\d])")
_AFTER_CLAUSE = re.compile(r"(?<=[，。；])(?=.)")
_ASKS_OR_IS_SHARE = re.compile(r"[?？%/折成倍]|多少|几|π|\btimes\b")
_KNOWN_FACTORS = frozenset({7, 12, 24, 60, 100, 1000})
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_PLAIN_OPENING = re.compile(r"(?:The|There|An?|Each|Every|It|They|He|She|His|Her|Their|We|You)\b")
_LINKED_OPENING = re.compile(r"(?:If|Then|Now|But|And|So|After|Later|When|However|Next|Finally)\b")


@cache
def in_batches(language: str, lacking: bool = False) -> list[LabelledProblem]:
    """Each problem as it stands, and again with its asides.

    The batches in which half of the problems are `lacking` a fact are taken apart from the others.
    """
    return [
        problem
        for path in sorted((_FOLDER / language).glob("*.txt"))
        if path.name.startswith("lacking") == lacking
        for written in read_written(path)
        for text in dict.fromkeys([written.text, written.text_with_asides])
        for problem in labelled(text, written.expression)
    ]


def chinese_problems() -> Iterator[LabelledProblem]:
    for row in _rows("problems-zh.jsonl"):
        yield from labelled(row["text"], row["expression"])


def chinese_questions() -> Iterator[LabelledProblem]:
    """More questions on stories of Math23K's training split."""
    for row, story, _ in _stories():
        for asked in row["questions"]:
            yield from labelled(story + asked["question"], asked["expression"])


def chinese_irrelevant(random: Random) -> Iterator[LabelledProblem]:
    """Each story with its irrelevant clause: under its own question, and under two of ours."""
    for row, story, original in _stories():
        yield replace(original, text=_with_clause(original.text, row["irrelevant"], random))
        for asked in random.sample(row["questions"], min(2, len(row["questions"]))):
            text = _with_clause(story + "？", row["irrelevant"], random).removesuffix("？")
            yield from labelled(text + asked["question"], asked["expression"])


def chinese_strays(random: Random) -> Iterator[LabelledProblem]:
    """Written problems with one or two clauses that belong to other stories."""
    clauses = [row["irrelevant"] for row in _rows("questions-zh.jsonl")]
    for problem in chinese_problems():
        text = problem.text
        for clause in random.sample(clauses, random.choice([1, 1, 1, 2])):
            if not _share_a_number(clause, text):
                text = _with_clause(text, clause, random)
        yield replace(problem, text=text)


def english_strays(problems: Problems, random: Random) -> Iterator[LabelledProblem]:
    """Problems with an aside of another story, before any of their sentences."""
    batches = "".join(path.read_text("utf-8") for path in sorted(_FOLDER.glob("en/*.txt")))
    asides = re.findall(r"\[((?:The|An?) [^\[\]{}]*\d[^\[\]{}]*)\.\]", batches)
    for problem in problems:
        sentences, aside = _SENTENCE_GAP.split(problem.text), random.choice(asides)
        if not _share_a_number(aside, problem.text):
            sentences.insert(random.randrange(len(sentences)), aside)
            yield replace(problem, text=". ".join(sentences))


def question_before_fact(problems: Problems) -> Iterator[LabelledProblem]:
    """ "A. B. How many?" becomes "A. How many if B?"."""
    for problem in problems:
        *facts, question = _SENTENCE_GAP.split(problem.text)
        if not facts or not re.fullmatch(r"(?:How|What)(?:(?! if )[^.?])+\?", question):
            continue
        last = facts.pop()
        if _LINKED_OPENING.match(last) or not re.search(r"\d", last):
            continue
        if _PLAIN_OPENING.match(last):
            last = last[0].lower() + last[1:]
        yield replace(problem, text=". ".join([*facts, f"{question[:-1]} if {last}?"]))


def without_a_factor(problems: Problems, random: Random) -> Iterator[LabelledProblem]:
    """Problems that have lost the fact with a number to multiply or divide by, and so their answer.

    Without a term of a sum, or a fraction, another problem would be left. A small or round number
    may be common knowledge.
    """
    for problem in problems:
        pattern, gap = (_SENTENCE_GAP, ". ") if problem.text.isascii() else (_AFTER_CLAUSE, "")
        facts = pattern.split(problem.text.strip())
        factors = {
            str(side.value)
            for step in (operations(problem.equation) if problem.equation else ())
            for side in (step.left, step.right)
            if step.operator in "*/" and isinstance(side, Number)
            if side.value > 4 and side.value not in _KNOWN_FACTORS
        }
        numbers = _NUMBER.findall(problem.text)
        places = [
            place
            for place, fact in enumerate(facts[:-1])
            if len(own := _NUMBER.findall(fact)) == 1 and own[0] in factors
            if numbers.count(own[0]) == 1 and not _ASKS_OR_IS_SHARE.search(fact)
        ]
        if places and len(numbers) > 2:
            del facts[random.choice(places)]
            yield from labelled(gap.join(facts), NO_ANSWER)


def _with_clause(text: str, clause: str, random: Random) -> str:
    """Anywhere before the question, but most often after the first clause, where it reads best."""
    clauses = _CLAUSE.findall(text)
    place = random.randrange(len(clauses))
    if random.random() < 0.3:
        place = min(1, len(clauses) - 1)
    clauses.insert(place, clause.rstrip("。，") + random.choice("，，。"))
    return "".join(clauses)


def _share_a_number(one: str, other: str) -> bool:
    return not set(_NUMBER.findall(one)).isdisjoint(_NUMBER.findall(other))


def _stories() -> Iterator[tuple[dict[str, Any], str, LabelledProblem]]:
    """Each row of questions, its story, and the Math23K problem that the story opens."""
    by_id = {problem.id: problem for problem in load_dataset("math23k").split("train")}
    for row in _rows("questions-zh.jsonl"):
        original = by_id[row["math23k_id"]]
        clauses = _CLAUSE.findall(original.text[: row["story_length"]])
        if clauses[-1][-1] not in "，。．；,;":  # a fact, or a fragment of the old question
            last = clauses.pop()
            clauses += [f"{last}，"] if _NUMBER.search(last) else []
        yield row, "".join(clauses), original


@cache
def _rows(name: str) -> list[dict[str, Any]]:
    with lzma.open(_FOLDER / f"{name}.xz", "rt", encoding="utf-8") as file:
        return list(map(json.loads, file))
