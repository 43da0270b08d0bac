"""Why a problem is not `solved`: a stable code, and a sentence. docs/solving.md lists the codes."""

from typing import NamedTuple

from wordmath.errors import WordmathError


class Reason(NamedTuple):
    code: str
    text: str

    @classmethod
    def of(cls, error: WordmathError) -> "Reason":
        return cls(error.code, str(error))


_MAY_BE_WRONG = "the problem itself may be wrong"

# Refusals: there is no answer.
NOT_TEXT = Reason("not_text", "it is not text")
EMPTY = Reason("empty", "the text is empty")
NO_QUANTITY = Reason("no_quantity", "the text has no quantity")
NO_EXPRESSION = Reason("no_expression", "no expression with an exact value was found")

# The text shows that no answer can be trusted.
NEEDS_PICTURE = Reason("needs_picture", "it refers to a picture or a table")
NO_QUESTION = Reason("no_question", "it asks no question")
MISSING_NUMBER = Reason("missing_number", f"it seems to lack a number; {_MAY_BE_WRONG}")
VAGUE = Reason("vague_quantity", f"a quantity is vague, so no answer is exact; {_MAY_BE_WRONG}")
NOT_ARITHMETIC = Reason(
    "not_arithmetic",
    f"it asks about a concept or for a reason, not for a calculation; or else {_MAY_BE_WRONG}",
)
UNREAD_NOTATION = Reason("unread_notation", "a word or a sign beside a number is not understood")
UNREAD_FORM = Reason("unread_form", "what it asks for is not understood")
SEVERAL_ANSWERS = Reason("unread_form", "it asks for several answers that cannot be told apart")
ROUNDING_UNIT = Reason("unread_form", "its rounding is in another unit than its answer")

# The answer does not fit the problem.
IMPOSSIBLE = Reason("impossible", f"more is taken away than there is; {_MAY_BE_WRONG}")
CONTRADICTORY = Reason("impossible", f"its facts cannot all be true; {_MAY_BE_WRONG}")
SPLIT_COUNT = Reason("impossible", f"a count comes out as no whole number; {_MAY_BE_WRONG}")
NO_DIVISION = Reason("misfit", "it asks for a remainder, and the expression is no division")
LACKS_PI = Reason("misfit", "it is about something round, and the expression has no π")
UNROUNDED_COUNT = Reason("misfit", "a count is no whole number, and which way to round is unclear")
PAYS_FOR_A_PART = Reason("misfit", "the expression pays for a part of what is sold only whole")
ONE_OF_TWO = Reason("misfit", "both sides, or both of a pair, count; the expression has only one")
OFF_BY_ONE = Reason("misfit", "the count of ends or of gaps seems to be off by one")
ONE_AFTER_ANOTHER = Reason("misfit", "the expression multiplies a time that things share")
FENCES_THE_WALL = Reason("misfit", "one side needs no fence, and the expression counts all four")
USES_EXCLUDED = Reason("misfit", "the expression uses a number that the question leaves out")
IGNORES_STATED = Reason("misfit", "the story seems to state another answer outright")
SAME_FOR_ALL = Reason("misfit", "two different questions get the same expression")
NO_OPTION = Reason("no_option_matches", f"no option matches the answer; {_MAY_BE_WRONG}")
SEVERAL_OPTIONS = Reason("several_options_match", f"several options match; {_MAY_BE_WRONG}")

# A second opinion stands alone.
UNCONFIRMED = Reason("unconfirmed", "only the second opinion gives this answer")
INVENTED_NUMBER = Reason("unconfirmed", "the second opinion uses a number that the text lacks")


def low_confidence(threshold: float) -> Reason:
    return Reason("low_confidence", f"the confidence is below {threshold:g}")


def no_model(language_name: str) -> Reason:
    return Reason("no_model", f"there is no model for {language_name}")


def past_a_limit(text: str) -> Reason:
    return Reason("past_a_limit", text)
