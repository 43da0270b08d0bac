"""Raw text to a `Problem`: the one path, for training, evaluation and solving alike."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial

from wordmath import reasons
from wordmath.arithmetic.rounding import Rounding
from wordmath.patterns import regex
from wordmath.reasons import Reason
from wordmath.text import doubts
from wordmath.text.asking import asking_clause, unit_asked_in, what_is_wanted
from wordmath.text.claims import Read, ask_for_claim, take_judgement
from wordmath.text.clauses import SLOT, YES_OR_NO
from wordmath.text.contests import judged_alike
from wordmath.text.enough import ask_for_total
from wordmath.text.language import detect
from wordmath.text.markup import PICTURE, plain_text
from wordmath.text.options import pick_option, take_options
from wordmath.text.parts import Part, find_parts
from wordmath.text.passage import Passage
from wordmath.text.problem import Claim, Problem, Question, Wanted
from wordmath.text.reader import (
    MAX_CHARACTERS,
    TOO_LONG,
    Reading,
    read_passage,
    uses_chinese_rules,
)
from wordmath.text.remainders import asks_for_remainder_alone
from wordmath.text.rewording import as_question
from wordmath.text.sentences import sentence_around_answer
from wordmath.text.sides import find_sides

MAX_PARTS = 12
_ENGLISH_NOTATION = regex(r"(?=.*\d ?(?:[kcm]?m|k?g|ml|l|h)\b)[ -~×÷²³]*")
_NEGATED_CHOICE = regex(r"不正确|错误的|不能|不可能|\b(?:NOT|incorrect|cannot)\b")
_ASKS_A_NUMBER = regex(
    rf"{SLOT}|求|你(?:知道|能|会)|多[长远高大重久]"
    r"|(?i:\b(?:how (?:m|[a-z]+ (?:is|does|will))|what|find)\b|how m)"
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
    if picked := pick_option(passage.text, options):
        return Problem(text, language, (replace(picked, text=passage.as_typed(text)),), options)
    claim, obstacle = None, reasons.NEEDS_PICTURE if has_picture else None
    if statement := take_judgement(passage):
        passage, claim = ask_for_claim(statement, read) or (statement, None)
        obstacle = obstacle or (None if claim else reasons.NOT_ARITHMETIC)
    parts = find_parts(passage, uses_chinese_rules(language))
    if len(parts) > MAX_PARTS:
        return _unreadable(text, reasons.past_a_limit(f"it asks more than {MAX_PARTS} things"))
    if options and _NEGATED_CHOICE.search(parts[-1].question.text):
        obstacle = obstacle or reasons.UNREAD_FORM
    contest, questions = None, []
    if sides := find_sides(parts[0].facts, parts[0].question, uses_chinese_rules(language)):
        asked = [replace(parts[0], facts=[story], question=own) for story, own in sides.posed]
        contest, own = judged_alike(
            sides, [_question(part, read, None, obstacle) for part in asked]
        )
        questions, parts = list(own), parts[1:]
    questions += [_question(part, read, claim, obstacle, bool(options)) for part in parts]
    if has_picture and questions[0].reading.fault == reasons.NO_QUANTITY:
        return _unreadable(text, reasons.NEEDS_PICTURE, language)
    return Problem(text, language, tuple(questions), options, contest)


def first_question(text: str, small_numerals: str = "two") -> Question:
    """The question that a dataset's one label belongs to."""
    return read_problem(text, small_numerals).questions[0]


def _unreadable(text: str, fault: Reason, language: str | None = None) -> Problem:
    return Problem(text, language, (Question("", Reading(language, fault=fault)),))


def _question(
    part: Part, read: Read, claim: Claim | None, obstacle: Reason | None, has_options: bool = False
) -> Question:
    facts, question, calculation = part.facts, part.question, None
    if YES_OR_NO.search(question.text) and not _ASKS_A_NUMBER.search(question.text):
        if enough := ask_for_total(facts, question, read):
            facts, question, claim, calculation = enough
        else:
            obstacle = obstacle or reasons.UNREAD_FORM
    story = Passage.join(facts)
    if question.text.isascii() and re.search("[a-z]{3}", question.text):
        question = as_question(question)
    if has_options:  # an open stem asks, too
        question = Passage.join([question, "?"])
    reading = read(Passage.join([story, question]))
    typed = part.typed.as_typed(reading.text)
    if reading.fault:
        return Question(typed, reading)
    asked = asking_clause(reading)
    wanted = _wanted(part, question, reading, asked, read)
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
    if part.instructions.with_remainder:
        return replace(wanted, rounding=whole, remainder="also", is_whole=False)
    if asks_for_remainder_alone(reading, asked):
        return replace(wanted, rounding=None, remainder="alone", remainder_unit=wanted.unit)
    if part.measure == "whole":
        return replace(wanted, rounding=whole)
    return replace(wanted, beyond_whole=part.measure) if isinstance(part.measure, int) else wanted
