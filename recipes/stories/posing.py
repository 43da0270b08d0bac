"""A problem from a story: what is asked, what is given, and what is beside the point."""

import random
import re
from fractions import Fraction
from functools import cache

from recipes.stories.story import NAME, Story, substitute
from recipes.stories.wording import ASIDE, Words
from wordmath.arithmetic.parsing import parse, parse_value
from wordmath.arithmetic.printing import infix, spell
from wordmath.arithmetic.tree import Expression, ExpressionError, evaluate

_MAX_GIVEN = 4
_NUMBER_OF = re.compile(r"\[([a-z_]+)\]")


def pose(
    story: Story, values: dict[str, Fraction], words: Words, rng: random.Random
) -> tuple[str, Expression, Fraction] | None:
    """Its text, equation and answer; None if this draw makes no good problem."""
    asked = rng.choice([name for name, lines in story.lines.items() if "?" in lines])
    question = rng.choice(story.lines[asked]["?"])
    stated = _statements(story, asked, question, rng)
    told = _told(stated, question)
    formula = _formulas(story, told).get(asked, "")
    given = set(NAME.findall(formula))
    spare = [name for name in told if name not in given]
    if (
        not 0 < len(given) <= _MAX_GIVEN
        or asked in told
        or len({values[name] for name in told}) < len(told)
        or not all(_matters(name, formula, values) for name in given)
        # A spare fact that follows from the others would give a second way to solve.
        or any(name in _formulas(story, [n for n in told if n != name]) for name in spare)
    ):
        return None

    def numbered(line: str) -> str:
        return _NUMBER_OF.sub(lambda name: spell(values[name[1]]), line)

    facts = [
        (numbered(stated.get(name) or rng.choice(lines["~"])), values[name])
        for name, lines in story.lines.items()
        if name in stated or ("~" in lines and name not in told)
    ]
    if not story.ordered and rng.random() < 0.6:
        rng.shuffle(facts)
    if facts and not spare and rng.random() < 0.12:
        facts.insert(rng.randint(0, len(facts)), (ASIDE, Fraction(rng.randint(2, 40))))
    scene = [(rng.choice(story.scenes), Fraction(0))] if story.scenes and rng.random() < 0.6 else []
    tree = parse(substitute(formula, values))
    return words.tell(scene + facts, numbered(question), story.ordered), tree, evaluate(tree)


def _statements(story: Story, asked: str, question: str, rng: random.Random) -> dict[str, str]:
    """Facts in a random order until they settle the question, and then a few that do not."""
    stated: dict[str, str] = {}
    statable = [name for name, lines in story.lines.items() if ":" in lines and name != asked]
    for name in rng.sample(statable, len(statable)):
        known = _formulas(story, _told(stated, question))
        if name not in known and (asked not in known or rng.random() < 0.5):
            stated[name] = rng.choice(story.lines[name][":"])
    return stated


def _told(stated: dict[str, str], question: str) -> list[str]:
    return list(
        dict.fromkeys([*stated, *_NUMBER_OF.findall(" ".join([question, *stated.values()]))])
    )


def _formulas(story: Story, told: list[str]) -> dict[str, str]:
    """Each quantity that follows from those told, as a formula in them; the nearest way first."""
    known = {name: name for name in told}
    while found := {
        missing[0]: substitute(_solved_for(missing[0], relation), known)
        for relation in story.relations
        if len(missing := [name for name in NAME.findall(relation) if name not in known]) == 1
    }:
        known |= found
    return known


@cache
def _solved_for(name: str, relation: str) -> str:
    """The parser isolates the unknown; large numbers stand in for the other names meanwhile."""
    stand_ins = {other: str(10**6 + i) for i, other in enumerate(NAME.findall(relation))}
    formula = infix(parse(substitute(relation, stand_ins | {name: "x"})))
    for other, number in stand_ins.items():
        formula = formula.replace(number, other)
    return formula


def _matters(name: str, formula: str, values: dict[str, Fraction]) -> bool:
    try:
        changed = parse_value(substitute(formula, values | {name: values[name] + 1001}))
    except ExpressionError:
        return False
    return changed != parse_value(substitute(formula, values))
