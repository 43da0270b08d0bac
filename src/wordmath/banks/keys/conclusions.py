"""Keys that are no amounts: an option's letter, a yes or a no, a name, or a time of day."""

import re
from collections.abc import Callable
from fractions import Fraction

from wordmath.arithmetic.tree import ParseError
from wordmath.banks.keys.amounts import read_statement
from wordmath.solving.solution import Solution
from wordmath.text.clocks import HALF_A_DAY, find_clocks
from wordmath.text.problem import Contest, Problem, Question

_LETTERS = re.compile(
    r"[\s(\[【]*(?:选项?|option |choice )?([a-h](?:(?:[ ,，、/和或]| or )*[a-h])*)(?![a-z])"
    r"[\s)\]】]*(?:选项|项)?"
    r"(?:[.．、:,，;。]|$|(?<=[\s)])|(?=[\d(]))(.*)",
    re.IGNORECASE | re.DOTALL,
)
_NO = re.compile(
    r"不(?:正确|对|够|能|是|可以|行|足)|错误?|[✗✘✕╳❌]|^\W*(?:否|[*xf]|n)\W*$|^\* ?[,，(;]"
    r"|\b(?:no|false|not|cannot|incorrect|wrong)\b|n't\b",
    re.IGNORECASE,
)
_YES = re.compile(
    r"正确|[对够能✓✔☑✅]|可以|√(?! ?[\d(])|^\W*(?:是的?|[tyv])\W*$"
    r"|\b(?:yes|true|correct|right|enough|can)\b",
    re.IGNORECASE,
)
_TIE = re.compile(r"一样|同样|相[同等]|\b(?:same|equal|neither|both)\b", re.IGNORECASE)


def read_letter(statement: str) -> tuple[str, str] | None:
    """The letters, and what follows them: `B` and `36`, for `B. 36`."""
    match = _LETTERS.fullmatch(statement)
    if not match or re.match(r"\s*[aA] [a-z]{2}", statement):  # "a half"
        return None
    return "".join(re.findall("[A-H]", match[1].upper())), match[2].strip(" .。;()")


def read_truth(statement: str) -> bool | None:
    """The first yes or no: "Yes, with no change" is a yes."""
    yes, no = _YES.search(statement), _NO.search(statement)
    if no and not (
        yes
        and yes.end() <= no.start()
        and re.search("[,，;.。]", statement[yes.end() : no.start()])
    ):
        return False
    return True if yes else None


def names_the_winner(statement: str, contest: Contest, solution: Solution) -> bool | None:
    """Whether the first side that the key names is ours. None if it names none."""
    values = [part.answer for part in solution.parts[: len(contest.names)]]
    if _TIE.search(statement):
        return len(set(values)) == 1
    said = statement.lower()
    places = {
        side: found.start()
        for side, name in enumerate(contest.names)
        if (found := re.search(_name_pattern(name, contest), said))
    }
    if not places or (len(places) > 1 and not re.search("比|than", said)):
        return None
    best = (min if contest.winner == "least" else max)(values)
    return values[min(places, key=places.__getitem__)] == best and values.count(best) == 1


def _name_pattern(name: str, contest: Contest) -> str:
    """甲 stands for 甲店, and B for "Shop B"."""
    short = name.split()[-1] if name.isascii() else name[0]
    is_distinct = sum(short in other for other in contest.names) == 1
    return rf"(?<![a-z]){re.escape((short if is_distinct else name).lower())}(?![a-z])"


def read_time(statement: str, question: Question) -> Callable[[Fraction], bool]:
    """A test of whether the key is so many minutes after midnight."""
    reading = read_statement(statement)
    clocks = find_clocks(reading)
    if len(reading.operands) == 1 and not clocks and reading.operands[0].text == statement:
        hours = reading.operands[0].value  # or the minutes, as `answer` gives them
        return lambda minutes: minutes == hours or (minutes - 60 * hours) % HALF_A_DAY == 0
    if len(clocks) != 1 or len(clocks[0].operands) != len(reading.operands):
        raise ParseError(code="no_time")
    if re.search(r"以?[前后]\W*$|多|不到|[<>]|\b(?:before|after|not)\b", statement):
        raise ParseError(code="bound")
    (clock,) = clocks
    is_certain = clock.is_certain and any(c.is_certain for c in find_clocks(question.reading))
    period = 2 * HALF_A_DAY if is_certain else HALF_A_DAY
    return lambda minutes: (clock.minutes - minutes) % period == 0


def option_named(statement: str, problem: Problem) -> str | None:
    """The letter of the option whose very words the key is."""
    wanted = read_statement(statement.strip(" .。"))
    for option in problem.options:
        own = read_statement(option.text)
        if (own.tokens, [o.value for o in own.operands]) == (
            wanted.tokens,
            [o.value for o in wanted.operands],
        ):
            return option.letter
    return None
