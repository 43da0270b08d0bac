"""Raw text to a `Problem`: the one path, for training, evaluation and solving alike."""

from dataclasses import replace

from wordmath import reasons
from wordmath.reasons import Reason
from wordmath.text.asking import asking_clause, what_is_wanted
from wordmath.text.instructions import take_instructions
from wordmath.text.language import detect
from wordmath.text.normalizing import normalize
from wordmath.text.problem import Problem, Question
from wordmath.text.reader import MAX_CHARACTERS, TOO_LONG, Reading, read_passage
from wordmath.text.scope import obstacle


def read_problem(text: str, small_numerals: str = "two") -> Problem:
    if not isinstance(text, str):
        return _unreadable("", reasons.NOT_TEXT)
    if len(text) > MAX_CHARACTERS:
        return _unreadable(text, TOO_LONG)
    passage = normalize(text)
    language = detect(passage.text)
    plain, given = take_instructions(passage.text)
    reading = read_passage(replace(passage, text=plain), text, language, small_numerals)
    asked = asking_clause(reading)
    wanted = what_is_wanted(reading, asked, given)
    question = Question(text, reading, asked, wanted, doubt=reading.fault or obstacle(reading))
    return Problem(text, language, (question,))


def first_question(text: str, small_numerals: str = "two") -> Question:
    """The question that a dataset's one label belongs to."""
    return read_problem(text, small_numerals).questions[0]


def _unreadable(text: str, fault: Reason) -> Problem:
    return Problem(text, None, (Question("", Reading(None, fault=fault)),))
