"""What there is to say about a key, for each thing that its problem asks."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from wordmath.arithmetic.tree import ExpressionError, ParseError
from wordmath.banks.keys import conclusions
from wordmath.banks.keys.amounts import read_amounts
from wordmath.banks.keys.evidence import Remark, among_few
from wordmath.banks.keys.reading import read_written_key
from wordmath.banks.keys.values import on_amounts, on_time
from wordmath.banks.keys.working import fault_in
from wordmath.banks.notes import Note
from wordmath.proposers.candidate import Candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.solution import Solution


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
        return [on_time(analysis, 0, statement)]
    if conclusions.read_truth(statement) is not None and not re.search(r"\d", statement):
        with suppress(ExpressionError):
            return on_amounts(analysis, solution, statement, range(len(solution.parts)))
        if solution.reason_code not in (None, "low_confidence"):
            return []
    return on_amounts(analysis, solution, statement, range(len(solution.parts)))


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

    found: list[Remark] = [among_few(analysis, 0, chooses, len(problem.options) - 1)]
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
        among_few(analysis, part, _holds_for(analysis, part, truth), wrong_keys=1)
        for part, truth in zip(claims, truths, strict=True)
    ]
    if others:
        words = re.sub(r"[√*✓✗]|(?i:\bnot\b)|[\d.]+ ?[<>] ?[\d.]+", " ", statement)
        if not re.search(r"\d", words):
            return [*found, Note("part_missing", (str(len(questions)),))]
        return found + on_amounts(analysis, solution, words, others)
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
    found = among_few(analysis, 0, lambda _: bool(is_ours), len(contest.names) - 1)
    if len(solution.parts) > len(contest.names):
        if not re.search(r"\d", statement):
            return [found, Note("part_missing", ("2",))]
        later = range(len(contest.names), len(solution.parts))
        return [found, *on_amounts(analysis, solution, statement, later)]
    return [found, *_on_other_numbers(statement, solution)]


def _on_other_numbers(statement: str, solution: Solution) -> list[Remark]:
    """Numbers beside a yes or a name must be the problem's, ours, or their differences."""
    known = {quantity.value for quantity in solution.quantities}
    known |= {step.result for part in solution.parts for step in part.steps}
    known |= {abs(part.answer - value) for part in solution.parts for value in known}
    written = re.findall(r"(?<![\d/.])\d{1,20}(?:\.\d{1,20})?(?![\d/%.])", statement)
    return [] if known.issuperset(map(Fraction, written)) else [Note("other_numbers")]
