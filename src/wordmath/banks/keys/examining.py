"""What there is to say about a key, for each thing that its problem asks."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from wordmath.arithmetic.tree import ExpressionError, ParseError
from wordmath.arithmetic.units import factor
from wordmath.banks.keys import conclusions
from wordmath.banks.keys.amounts import Amount, read_amounts
from wordmath.banks.keys.evidence import Case, Evidence, by_confidence, explained, on_value
from wordmath.banks.keys.matching import gives, other_form
from wordmath.banks.keys.reading import read_written_key
from wordmath.banks.keys.units import conversions
from wordmath.banks.keys.working import fault_in
from wordmath.banks.notes import Note
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.finishing import finish, remainder
from wordmath.solving.solution import Solution
from wordmath.teaching.slips import find_slip

Remark = Evidence | Note
"""A note keeps the key from agreeing."""
_WRONG_VALUES = 20
"""A wrong key is taken to be one of so many likely values."""
_MAX_REORDERED = 4


def examine(analysis: Analysis, solution: Solution, key: str) -> list[Remark]:
    """Raises an ExpressionError for a key that cannot be read. A refusal gets no remark."""
    problem = analysis.problem
    statement, working = read_written_key(key, len(problem.questions))
    if solution.status == "refused":
        if not conclusions.read_letter(statement) and conclusions.read_truth(statement) is None:
            read_amounts(statement, problem, 1)
        return []
    remarks = _on_statement(analysis, solution, statement)
    if working:
        amounts = []
        with suppress(ExpressionError):
            amounts = read_amounts(statement, problem, len(problem.questions))
        is_plain = solution.truth is None and not problem.contest and ":" not in statement
        if fault := fault_in(working, amounts if is_plain else [], solution):
            return [fault, *remarks]
    return remarks


def _on_statement(analysis: Analysis, solution: Solution, statement: str) -> list[Remark]:
    problem = analysis.problem
    letter = conclusions.read_letter(statement)
    if problem.options and (letter or conclusions.option_named(statement, problem)):
        return _on_letter(analysis, solution, statement)
    if problem.contest:
        return _on_winner(analysis, solution, statement)
    if solution.truth is not None:
        return _on_truth(analysis, solution, statement)
    if letter and not letter[1]:
        if conclusions.read_truth(statement) is None:
            raise ParseError(code="no_options")
    elif len(problem.questions) == 1 and problem.questions[0].wanted.form == "clock":
        return [_on_time(analysis, 0, statement)]
    if conclusions.read_truth(statement) is not None and not re.search(r"\d", statement):
        with suppress(ExpressionError):
            return _on_amounts(analysis, solution, statement, range(len(solution.parts)))
        if solution.reason_code not in (None, "low_confidence"):
            return []
    return _on_amounts(analysis, solution, statement, range(len(solution.parts)))


def _on_letter(analysis: Analysis, solution: Solution, statement: str) -> list[Remark]:
    problem = analysis.problem
    named = conclusions.option_named(statement, problem)
    letter, rest = (named, "") if named else conclusions.read_letter(statement) or ("", "")
    option = next((option for option in problem.options if option.letter == letter), None)
    if not option:
        return [Note("no_such_option", (letter,))]

    def chooses(candidate: Candidate) -> bool:
        other = analysis.preferring(candidate).solution()
        return other.choice == letter

    found: list[Remark] = [_among_few(analysis, 0, chooses, len(problem.options) - 1)]
    if re.search(r"\d", rest) and conclusions.option_named(rest, problem) != letter:
        amounts = read_amounts(rest, problem, len(option.values))
        if tuple(amount.value for amount in amounts) != option.values:
            found.append(Note("letter_and_value"))
    return found


def _on_truth(analysis: Analysis, solution: Solution, statement: str) -> list[Remark]:
    """Parts that ask for a number come with the one that asks yes or no."""
    questions = analysis.problem.questions
    claims = [part for part, question in enumerate(questions) if question.claim]
    others = [part for part in range(len(questions)) if part not in claims]
    said = [conclusions.read_truth(clause) for clause in re.split("[;\n]", statement)]
    if len(claims) == 1:
        said = [conclusions.read_truth(statement)]
    truths = [truth for truth in said if truth is not None]
    if len(truths) != len(claims):
        if not truths:
            read_amounts(statement, analysis.problem, 1)
        return [Note("no_conclusion")]
    found: list[Remark] = [
        _among_few(analysis, part, _holds_for(analysis, part, truth), wrong_keys=1)
        for part, truth in zip(claims, truths, strict=True)
    ]
    if others:
        words = re.sub(r"[√*✓✗]|(?i:\bnot\b)|[\d.]+ ?[<>] ?[\d.]+", " ", statement)
        if not re.search(r"\d", words):
            return [*found, Note("part_missing", (str(len(questions)),))]
        return found + _on_amounts(analysis, solution, words, others)
    return found + _on_other_numbers(statement, solution)


def _holds_for(analysis: Analysis, part: int, truth: bool) -> Callable[[Candidate], bool]:
    alone = replace(analysis.problem, questions=(analysis.problem.questions[part],), options=())
    return lambda c: Analysis(alone, ([c],), analysis.min_confidence).solution().truth == truth


def _on_winner(analysis: Analysis, solution: Solution, statement: str) -> list[Remark]:
    contest = analysis.problem.contest
    assert contest
    is_ours = conclusions.names_the_winner(
        statement.rpartition(";")[2] or statement, contest, solution
    )
    if is_ours is None:
        is_ours = conclusions.names_the_winner(statement, contest, solution)
    if is_ours is None:
        return [Note("no_conclusion")]
    found = _among_few(analysis, 0, lambda _: bool(is_ours), len(contest.names) - 1)
    if len(solution.parts) > len(contest.names):
        if not re.search(r"\d", statement):
            return [found, Note("part_missing", ("2",))]
        later = range(len(contest.names), len(solution.parts))
        return [found, *_on_amounts(analysis, solution, statement, later)]
    return [found, *_on_other_numbers(statement, solution)]


def _on_other_numbers(statement: str, solution: Solution) -> list[Remark]:
    """Numbers beside a yes or a name must be the problem's, ours, or their differences."""
    known = {quantity.value for quantity in solution.quantities}
    known |= {step.result for part in solution.parts for step in part.steps}
    known |= {abs(part.answer - value) for part in solution.parts for value in known}
    written = re.findall(r"(?<![\d/.])\d{1,20}(?:\.\d{1,20})?(?![\d/%.])", statement)
    return [] if known.issuperset(map(Fraction, written)) else [Note("other_numbers")]


def _on_time(analysis: Analysis, part: int, statement: str) -> Evidence:
    question = analysis.problem.questions[part]
    is_key = conclusions.read_time(statement, question)
    return _among_few(analysis, part, lambda c: is_key(finish(c, question).answer), _WRONG_VALUES)


def _among_few(
    analysis: Analysis, part: int, gives_key: Callable[[Candidate], bool], wrong_keys: int
) -> Evidence:
    """For the kinds of key that the fit has not seen, the candidates' own confidences decide."""
    candidates = analysis.candidates(part)
    giving = [candidate for candidate in candidates if gives_key(candidate)]
    unreached = max(1 - sum(candidate.confidence for candidate in candidates), 0.001)
    is_right = sum(candidate.confidence for candidate in giving) + unreached / (10 * wrong_keys)
    case: Case = "none" if not giving else "first" if giving[0] is candidates[0] else "runner_up"
    return by_confidence(part, case, giving[0] if giving else None, min(is_right, 1), wrong_keys)


def _on_amounts(
    analysis: Analysis, solution: Solution, statement: str, parts: Sequence[int]
) -> list[Remark]:
    problem = analysis.problem
    if any(problem.questions[part].wanted.form == "clock" for part in parts):
        return _on_times_and_amounts(analysis, solution, statement, parts)
    sizes = [1 if solution.parts[part].remainder is None else 2 for part in parts]
    amounts = read_amounts(statement, problem, sum(sizes))
    if sizes == [1] and len(amounts) == 2 and amounts[1].is_remainder:
        return [_on_unasked_remainder(analysis, parts[0], amounts)]
    if len(amounts) > sum(sizes):
        if solution.reason_code not in (None, "low_confidence"):
            return []
        raise ParseError(code="several_numbers")
    if len(amounts) < sum(sizes):
        return [Note("part_missing", (str(sum(sizes)),))]
    if 1 < len(parts) == len(amounts) <= _MAX_REORDERED:
        order = _order_that_fits(analysis, parts, amounts)
        if order != amounts and len({amount.unit for amount in amounts} - {""}) < len(amounts):
            return [Note("other_order")]
        amounts = order
    remaining = iter(amounts)
    return [
        _on_amount(analysis, part, next(remaining))
        if size == 1
        else _on_division(analysis, part, next(remaining), next(remaining))
        for part, size in zip(parts, sizes, strict=True)
    ]


def _on_times_and_amounts(
    analysis: Analysis, solution: Solution, statement: str, parts: Sequence[int]
) -> list[Remark]:
    pieces = [piece.strip() for piece in re.split("[;\n，。]|, ", statement) if piece.strip()]
    if len(pieces) != len(parts):
        return [Note("part_missing", (str(len(parts)),))]
    found: list[Remark] = []
    for part, piece in zip(parts, pieces, strict=True):
        if analysis.problem.questions[part].wanted.form == "clock":
            found.append(_on_time(analysis, part, piece))
        else:
            found += _on_amounts(analysis, solution, piece, [part])
    return found


def _order_that_fits(
    analysis: Analysis, parts: Sequence[int], amounts: list[Amount]
) -> list[Amount]:
    """The key's own order, unless another gives every answer."""
    questions = analysis.problem.questions
    for order in permutations(amounts):
        pairs = zip(parts, order, strict=True)
        if all(gives(analysis.candidates(p)[0], a, questions[p], is_first=True) for p, a in pairs):
            return list(order)
    return amounts


def _on_amount(analysis: Analysis, part: int, amount: Amount) -> Remark:
    question, candidates = analysis.problem.questions[part], analysis.candidates(part)
    first = candidates[0]
    reached = next((c for c in candidates if gives(c, amount, question, c is first)), None)
    if reached is not first:
        note = other_form(first, amount, question)
        if note and not (reached and note.code in ("rounded", "estimate", "before_rounding")):
            return note
    sizes = conversions(amount, first.tree, question) or [Fraction(1)]
    value = amount.value * sizes[0]
    if first.source == "model":
        return on_value(part, question, candidates, reached, value)
    found = _among_few(analysis, part, lambda candidate: candidate is reached, _WRONG_VALUES)
    numbers = [operand.leaf for operand in question.joined.operands]
    slip = find_slip(first.tree, value, numbers, finish(first, question).answer)
    return replace(found, explanation=explained(slip))


def _on_division(analysis: Analysis, part: int, quotient: Amount, rest: Amount) -> Remark:
    question, first = analysis.problem.questions[part], analysis.candidates(part)[0]
    if quotient.is_remainder and not rest.is_remainder:
        quotient, rest = rest, quotient
    asked_in = replace(question.wanted, unit=question.wanted.remainder_unit)
    sizes = (
        conversions(rest, first.tree, replace(question, wanted=asked_in)) if asked_in.unit else [1]
    )
    if not sizes or not conversions(quotient, first.tree, question):
        return Note("other_unit")

    def gives_key(candidate: Candidate) -> bool:
        is_rest = finish(candidate, question).remainder == rest.value * sizes[0]
        return is_rest and gives(candidate, quotient, question, is_first=False)

    found = _among_few(analysis, part, gives_key, _WRONG_VALUES)
    if found.case == "none" and gives(first, quotient, question, is_first=True):
        return replace(found, explanation=Note("wrong_remainder"))
    return found


def _on_unasked_remainder(analysis: Analysis, part: int, amounts: list[Amount]) -> Remark:
    """7……3 answers "how many full bags?", and "how many are left?"."""
    question, first = analysis.problem.questions[part], analysis.candidates(part)[0]
    quotient, rest = amounts
    left_over = remainder(first.tree, question)
    size = factor(rest.unit, question.wanted.remainder_unit or "") or 1
    if (quotient.value, rest.value * size) != (first.value // 1, left_over):
        return Note("unasked_remainder")
    asked = rest if question.wanted.remainder == "alone" else quotient
    if gives(first, asked, question, is_first=True):
        return _on_amount(analysis, part, asked)
    return Note("unasked_remainder")
