"""From the parts' numbers to what a person would say: a sentence, a letter, a yes or a no."""

from collections.abc import Sequence
from fractions import Fraction
from operator import ge, gt, le, lt
from typing import NamedTuple

from wordmath import reasons
from wordmath.arithmetic.printing import for_people
from wordmath.arithmetic.units import factor
from wordmath.proposers.candidate import Candidate
from wordmath.reasons import Reason
from wordmath.solving.choosing import matching
from wordmath.solving.showing import with_unit
from wordmath.solving.solution import Part
from wordmath.text.chinese import SCALES
from wordmath.text.problem import Claim, Contest, Problem, Question

_COMPARISONS = {"at most": le, "at least": ge, "more than": gt, "less than": lt}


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
        sentences = [_as_sentence(texts[-1], chinese)]
    found = Conclusion(
        ("；" if chinese else "; ").join(texts), _joined(sentences, chinese), None, truth
    )
    if problem.contest and not problem.contest.winner:
        return found._replace(objection=reasons.UNREAD_FORM)
    return _with_choice(found, problem, chosen) if problem.options else found


def _holds(claim: Claim, question: Question, candidate: Candidate, part: Part) -> bool:
    stated = claim.operand.amount * (factor(claim.unit, part.unit or "") or 1)
    if claim.holds_if == "equal":
        scale = (
            10 if question.wanted.in_tenths else Fraction(1, SCALES.get((part.unit or "")[:1], 1))
        )
        return part.answer == stated * scale
    return bool(_COMPARISONS[claim.holds_if](candidate.value, stated))


def _winner(contest: Contest, parts: Sequence[Part], chinese: bool) -> str:
    parts = parts[: len(contest.names)]
    best = (min if contest.winner == "least" else max)(part.answer for part in parts)
    names = [name for name, part in zip(contest.names, parts, strict=True) if part.answer == best]
    if len(names) == len(parts):
        return "一样" if chinese else "they are the same"
    return ("、" if chinese else " and ").join(names)


def _with_choice(found: Conclusion, problem: Problem, chosen: Sequence[Candidate]) -> Conclusion:
    if found.truth is not None:
        options = [option for option in problem.options if option.truth == found.truth]
    elif problem.contest:
        winner = found.text.replace("；", "; ").rpartition("; ")[2].lower()
        options = [
            o for o in problem.options if (name := o.text.lower()) in winner or winner in name
        ]
    else:
        options = matching(problem, chosen)
    if not options:
        has_numbers = any(option.values for option in problem.options)
        return found._replace(
            objection=reasons.NO_OPTION if has_numbers else reasons.NOT_ARITHMETIC
        )
    objection = reasons.SEVERAL_OPTIONS if len(options) > 1 else None
    return found._replace(text=options[0].letter, choice=options[0].letter, objection=objection)


def _as_sentence(said: str, chinese: bool) -> str:
    return f"答：{said}。" if chinese else f"{said[:1].upper()}{said[1:]}."


def _joined(sentences: Sequence[str], chinese: bool) -> str:
    if not chinese:
        return " ".join(sentences)
    bare = [said.removeprefix("答：").removesuffix("。") for said in sentences]
    return "; ".join(bare) if bare == sentences else _as_sentence("；".join(bare), chinese)
