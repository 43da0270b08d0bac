"""From the parts' numbers to what a person would say: a sentence, a letter, a yes or a no."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from wordmath import reasons
from wordmath.arithmetic.printing import for_people
from wordmath.arithmetic.units import factor, meanings
from wordmath.proposers.candidate import Candidate
from wordmath.reasons import Reason
from wordmath.solving.choosing import matching
from wordmath.solving.showing import with_unit
from wordmath.solving.solution import Part
from wordmath.text.chinese import SCALES
from wordmath.text.problem import Claim, Contest, Problem, Question

_TIES = ("一样", "they are the same")


class Conclusion(NamedTuple):
    text: str
    sentence: str
    choice: str | None = None
    truth: bool | None = None
    objection: Reason | None = None


def sentence(question: Question, shown: str, unit: str | None, remainder: Fraction | None) -> str:
    """答：一共48支。"""
    chinese = question.reading.is_chinese
    if question.reading.language is None and question.reading.text.isascii():
        return with_unit(shown, unit, chinese)  # bare notation has no language
    before, after = question.sentence or ("" if chinese else "The answer is ", "")
    said = before + with_unit(shown, unit, chinese) + after
    if remainder is not None:
        left_over = with_unit(
            for_people(remainder, "decimal"), question.wanted.remainder_unit, chinese
        )
        word = "还剩" if question.wanted.remainder_unit else "余"
        said += f"，{word}{left_over}" if chinese else f", with {left_over} left over"
    return _as_sentence(said, chinese)


def conclude(problem: Problem, chosen: Sequence[Candidate], parts: Sequence[Part]) -> Conclusion:
    chinese = problem.questions[0].reading.is_chinese
    texts, sentences, truth = [], [], None
    for question, candidate, part in zip(problem.questions, chosen, parts, strict=True):
        text, said = part.answer_text, part.answer_sentence
        if len(parts) > 1:
            text = with_unit(text, part.unit, chinese)
        if part.remainder is not None:
            text += ("……" if chinese else " remainder ") + for_people(part.remainder, "decimal")
        if claim := question.claim:
            holds = _holds(claim, question, candidate, part)
            text, truth = claim.words[not holds], holds if truth is None else truth
            said = _joined([said, _as_sentence(text, chinese)], chinese)
        texts.append(text)
        sentences.append(said)
    if problem.contest:
        texts.append(_winner(problem.contest, parts, chinese))
        if problem.contest.claimed is not None:
            truth = texts[-1] == problem.contest.names[problem.contest.claimed]
            texts[-1] = (("是", "不是") if chinese else ("Yes", "No"))[not truth]
        sentences = [_as_sentence(texts[-1], chinese)]
    found = Conclusion(
        ("；" if chinese else "; ").join(texts), _joined(sentences, chinese), None, truth
    )
    if problem.contest and None in _standings(problem.contest, parts):
        return found._replace(objection=reasons.UNREAD_FORM)
    return _with_choice(found, problem, chosen) if problem.options else found


def _holds(claim: Claim, question: Question, candidate: Candidate, part: Part) -> bool:
    if claim.verdict is not None:
        return claim.verdict
    stated = claim.operand.amount * (factor(claim.unit, part.unit or "") or 1)
    if claim.holds_if == "equal":
        scale = (
            10 if question.wanted.in_tenths else Fraction(1, SCALES.get((part.unit or "")[:1], 1))
        )
        return part.answer == stated * scale
    return claim.holds(candidate.value, stated)


def _standings(contest: Contest, parts: Sequence[Part]) -> list[Fraction | None]:
    """Each side's answer in the first one's unit; None where it measures something else."""
    unit, sides = parts[0].unit or "", parts[: len(contest.names)]
    sizes = [
        factor(part.unit or "", unit) if meanings(part.unit or "") and meanings(unit) else 1
        for part in sides
    ]
    return [part.answer * size if size else None for part, size in zip(sides, sizes, strict=True)]


def _winner(contest: Contest, parts: Sequence[Part], chinese: bool) -> str:
    values = _standings(contest, parts)
    best = (min if contest.winner == "least" else max)(v for v in values if v is not None)
    names = [name for name, value in zip(contest.names, values, strict=True) if value == best]
    if len(names) == len(values):
        return _TIES[not chinese]
    return ("、" if chinese else " and ").join(names)


def _with_choice(found: Conclusion, problem: Problem, chosen: Sequence[Candidate]) -> Conclusion:
    if problem.options[0].fits is not None:
        options = [option for option in problem.options if option.fits]
    elif found.truth is not None:
        options = [option for option in problem.options if option.truth == found.truth]
    elif problem.contest:
        winner = found.text.replace("；", "; ").rpartition("; ")[2].lower()
        options = [option for option in problem.options if _names(option.text.lower(), winner)]
    else:
        options = matching(problem, chosen)
        if problem.is_negated:
            options = [option for option in problem.options if option not in options]
        options = options or [option for option in problem.options if option.is_none_of_them]
    if not options:
        has_numbers = any(option.values for option in problem.options)
        return found._replace(
            objection=reasons.NO_OPTION if has_numbers else reasons.NOT_ARITHMETIC
        )
    objection = reasons.SEVERAL_OPTIONS if len(options) > 1 else None
    if problem.is_negated and (objection or problem.contest or len(problem.options) < 3):
        objection = reasons.UNREAD_FORM
    return found._replace(text=options[0].letter, choice=options[0].letter, objection=objection)


def _names(option: str, winner: str) -> bool:
    """Whether the option is the winner, as 棉花重 is 3千克棉花."""
    if winner in _TIES:
        return bool(re.search(r"一样|相[等同]|同样|\b(?:same|equal)", option))
    name = re.sub("更?[多少大小长短轻重快慢高]一?[些点]?$", "", option) or option
    is_within = re.search(
        rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])" if name.isascii() else re.escape(name), winner
    )
    return bool(is_within) or winner in option


def _as_sentence(said: str, chinese: bool) -> str:
    return f"答：{said}。" if chinese else f"{said[:1].upper()}{said[1:]}."


def _joined(sentences: Sequence[str], chinese: bool) -> str:
    if not chinese:
        return " ".join(sentences)
    bare = [said.removeprefix("答：").removesuffix("。") for said in sentences]
    return "; ".join(bare) if bare == sentences else _as_sentence("；".join(bare), chinese)
