"""Raw text to a `Problem`: the one path, for training, evaluation and solving alike."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from wordmath import reasons
from wordmath.arithmetic.printing import decimal
from wordmath.arithmetic.rounding import Rounding
from wordmath.arithmetic.units import factor
from wordmath.patterns import regex
from wordmath.reasons import Reason
from wordmath.text import doubts
from wordmath.text.asking import asking_clause, unit_asked_in, what_is_wanted
from wordmath.text.claims import Read, ask_for_claim, take_judgement, true_or_false
from wordmath.text.clauses import STOPS, YES_OR_NO
from wordmath.text.contests import judged_alike
from wordmath.text.judging import asks_yes_or_no, judge, settled_question
from wordmath.text.language import detect
from wordmath.text.markup import PICTURE, plain_text
from wordmath.text.options import in_form_of, take_options
from wordmath.text.parts import Part, find_parts
from wordmath.text.passage import Passage
from wordmath.text.picking import pick_options
from wordmath.text.problem import Claim, Contest, Option, Problem, Question, Wanted
from wordmath.text.reader import (
    MAX_CHARACTERS,
    TOO_LONG,
    Reading,
    read_passage,
    uses_chinese_rules,
)
from wordmath.text.remainders import asks_for_remainder_alone, asks_to_top_up, is_long_division
from wordmath.text.rewording import as_question
from wordmath.text.sentences import sentence_around_answer
from wordmath.text.sides import Sides, find_sides

MAX_PARTS = 12
_ENGLISH_NOTATION = regex(r"(?=.*\d ?(?:[kcm]?m|k?g|ml|l|h)\b)[ -~×÷²³]*")
_NEGATED_CHOICE = regex(
    r"(?:不正确|错误的|不能|不可能|不相等|不等于|\b(?:NOT|incorrect|cannot|[Ww]hich [a-z ]* not)\b)"
    r"[^，。.?]*[()\s。.?]*$"
)
_MARGIN = regex(
    r"[^\d]{0,8}(?:[多少快慢贵高矮重轻长短大小远近省差]|便宜)[了出]?(?:多少|几(?!分之))[^\d]{0,4}"
    r"|(?i:(?:and )?(?:by how m[a-z ]+|how (?:much|many) (?:more|less|fewer|[a-z]+er)\b[a-z ]*"
    r"|what is the difference[a-z ]*))"
)


def read_problem(text: str, small_numerals: str = "two") -> Problem:
    """`small_numerals` says whether 一件 and 两车 hold a quantity."""
    if not isinstance(text, str):
        return _unreadable("", reasons.NOT_TEXT)
    if len(text) > MAX_CHARACTERS:
        return _unreadable(text, TOO_LONG)
    passage = plain_text(text)
    has_picture = PICTURE in passage.text or doubts.PICTURE_WORDS.search(passage.text)
    passage = passage.sub(re.compile(PICTURE), " ")
    language = detect(passage.text) or ("en" if _ENGLISH_NOTATION.fullmatch(text) else None)
    read = partial(read_passage, text=text, language=language, small_numerals=small_numerals)
    passage, options = take_options(passage, text, language)
    obstacle = reasons.NEEDS_PICTURE if has_picture else None
    if options and not obstacle and (picked := pick_options(read(passage), passage.text, options)):
        question = replace(picked.question, text=passage.as_typed(text))
        return Problem(text, language, (question,), picked.options)
    chinese, claim, is_unjudged = uses_chinese_rules(language), None, False
    if statement := take_judgement(passage):
        if settled := settled_question(statement, read, true_or_false(chinese)):
            return Problem(text, language, (replace(settled, obstacle=obstacle),), options)
        passage = Passage.join([statement, "?"])  # in case only "Yes or no?" was taken off
        if not YES_OR_NO.search(passage.text):
            passage, claim = ask_for_claim(statement, read) or (statement, None)
            is_unjudged = not claim
    parts = find_parts(passage, chinese)
    if len(parts) > MAX_PARTS:
        return _unreadable(text, reasons.past_a_limit(f"it asks more than {MAX_PARTS} things"))
    contest = None
    questions: list[Question] = []
    if sides := find_sides(parts[0].facts, parts[0].question, chinese, options, is_unjudged):
        contest, questions = _contest(sides, parts, read, obstacle)
        parts = parts[1 + contest.asks_margin :]
    elif is_unjudged:
        obstacle = obstacle or reasons.NOT_ARITHMETIC
    questions += [_question(part, read, claim, obstacle, options) for part in parts]
    if has_picture and questions[0].reading.fault == reasons.NO_QUANTITY:
        return _unreadable(text, reasons.NEEDS_PICTURE, language)
    is_negated = bool(options and _NEGATED_CHOICE.search(passage.text))
    return Problem(text, language, tuple(questions), options, contest, is_negated)


def first_question(text: str, small_numerals: str = "two") -> Question:
    """The question that a dataset's one label belongs to."""
    return read_problem(text, small_numerals).questions[0]


def _unreadable(text: str, fault: Reason, language: str | None = None) -> Problem:
    return Problem(text, language, (Question("", Reading(language, fault=fault)),))


def _contest(
    sides: Sides, parts: list[Part], read: Read, obstacle: Reason | None
) -> tuple[Contest, list[Question]]:
    """A question for each side, and one for the margin if the next part asks for that."""
    asked = [replace(parts[0], facts=[story], question=own) for story, own in sides.posed]
    contest, own = judged_alike(sides, [_question(part, read, None, obstacle) for part in asked])
    if len(parts) < 2 or len(own) > 2 or not _MARGIN.fullmatch(parts[1].question.text.strip(STOPS)):
        return contest, list(own)
    margin = _question(parts[1], read, None, obstacle)
    unit = margin.wanted.unit
    if unit and own[0].wanted.unit and factor(own[0].wanted.unit, unit) not in (None, 1):
        margin = replace(margin, obstacle=reasons.UNREAD_FORM)
    margin = replace(margin, wanted=own[0].wanted, doubt=None)
    return replace(contest, asks_margin=True), [*own, margin]


def _question(
    part: Part,
    read: Read,
    claim: Claim | None,
    obstacle: Reason | None,
    options: Sequence[Option] = (),
) -> Question:
    facts, question, calculation = part.facts, part.question, None
    if asks_yes_or_no(question):
        judged = judge(facts, question, read)
        if isinstance(judged, Question):
            return replace(judged, obstacle=obstacle)
        if judged:
            facts, question, claim, calculation, _ = judged
        if not judged or judged.is_guess:
            obstacle = obstacle or reasons.UNREAD_FORM
    story = Passage.join(facts)
    if question.text.isascii() and re.search("[a-z]{3}", question.text):
        question = as_question(question)
    if options:  # an open stem asks, too
        question = Passage.join([in_form_of(options, question), "?"])
    reading = read(Passage.join([story, question]))
    typed = part.typed.as_typed(reading.text)
    if reading.fault:
        return Question(typed, reading)
    asked = asking_clause(reading)
    wanted = _wanted(part, question, reading, asked, read)
    if calculation and claim and claim.unit:  # the total was worked out in the limit's unit
        wanted = replace(wanted, unit=claim.unit)
    if wanted.remainder and is_long_division(reading) and not part.instructions.with_remainder:
        amount, divisor = (operand.amount for operand in reading.operands)
        if decimal(amount / divisor) and not part.remainder:  # an older class would write 14.5
            obstacle = obstacle or reasons.UNREAD_FORM
    if part.instructions.step and not wanted.rounding:
        obstacle = obstacle or reasons.ROUNDING_UNIT
    return Question(
        text=typed,
        reading=reading,
        asked=asked,
        wanted=wanted,
        claim=claim,
        calculation=calculation,
        obstacle=obstacle,
        doubt=doubts.doubt(reading, asked, wanted, story.text, question.text),
        allows_negative=doubts.allows_negative(reading),
        excluded=doubts.excluded_quantities(reading),
        vague=doubts.vague_quantities(reading, wanted),
        stated=doubts.stated_answer(reading, asked),
        sentence=sentence_around_answer(question.text, reading.is_chinese),
    )


def _wanted(part: Part, question: Passage, reading: Reading, asked: str, read: Read) -> Wanted:
    tenths = re.search("(?:几|多少)(折|成(?![功为本]))", question.text)
    wanted = what_is_wanted(reading, asked, part.instructions, tenths[1] if tenths else None)
    whole = Rounding(Fraction(1), "down")
    if part.remainder:
        unit = unit_asked_in(read(part.remainder).words)
        return replace(
            wanted, rounding=whole, remainder="also", remainder_unit=unit, is_whole=False
        )
    if part.instructions.with_remainder or (not wanted.rounding and is_long_division(reading)):
        return replace(wanted, rounding=whole, remainder="also", is_whole=False)
    tops_up = asks_to_top_up(reading, asked)
    if tops_up or asks_for_remainder_alone(reading, asked):
        return replace(
            wanted, rounding=None, remainder="alone", remainder_unit=wanted.unit, tops_up=tops_up
        )
    if part.measure == "whole":
        return replace(wanted, rounding=whole)
    return replace(wanted, beyond_whole=part.measure) if isinstance(part.measure, int) else wanted
