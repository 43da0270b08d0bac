"""Networks expect a gain to follow a loss, even where the story has two losses."""

from wordmath.arithmetic.tree import Expression, Operation, evaluate, leaves, operations
from wordmath.patterns import regex
from wordmath.solving.rules.rule import Example, Rule
from wordmath.text.problem import Question
from wordmath.text.reader import Operand, Reading

_ASKS_FOR_NOW = regex(r"现在|这时|还剩|\b(?:now|left|remains?)\b")
_ASKS_FOR_REST = regex(r"还剩|\b(?:left|remains?)\b")
_STOCK = regex(r"有|\b(?:has|had|have|holds?|held|there (?:is|are|was|were))\b")
_GAIN = regex(
    r"上[车来船]|[飞游开跑走进运搬]来|来了|\b(?:adds?|added|(?:gets?|got) on|arrived?"
    r"|join(?:ed)?)\b"
)
_LOSS = regex(
    r"下[车去船]|[飞游开跑运搬拿借]走|走了|离开"
    r"|\b(?:lends?|lent|loses?|lost|(?:gets?|got) off|(?:fly|flew|swim|swam) away)\b"
)
_NOT_SO_PLAIN = regex(
    r"[比后没不未每各共还剩差空座些]|若干|原[来先本]?[有是]?(?:多少|几)"
    r"|\b(?:than|after|before|not|no|each|every|all|but|back|seats?|spaces?|room|empty|still|to"
    r"|some|if)\b"
)


def follow_the_events(tree: Expression, question: Question) -> Expression:
    """A stock, then gains and losses, all of which the network adds or takes away."""
    reading = question.joined
    if len(reading.operands) < 3 or not _ASKS_FOR_NOW.search(question.asked):
        return tree
    if any(step.operator not in "+-" for step in operations(tree)):
        return tree
    stock, *events = reading.operands
    if sorted(leaf.start or 0 for leaf in leaves(tree)) != [o.start for o in reading.operands]:
        return tree
    if _NOT_SO_PLAIN.search(_ASKS_FOR_NOW.sub("", reading.words)) or _sign(stock, reading):
        return tree
    signs = [_sign(event, reading) for event in events]
    if not all(signs) or not _STOCK.search(reading.clause(stock)):
        return tree
    if _ASKS_FOR_REST.search(question.asked) and "-" not in signs:
        return tree  # what comes may use the stock up
    told: Expression = stock.leaf
    for sign, event in zip(signs, events, strict=True):
        told = Operation(sign, told, event.leaf)
    return tree if evaluate(told) == evaluate(tree) else told


def _sign(operand: Operand, reading: Reading) -> str:
    """Empty unless its clause tells of one event."""
    clause = reading.clause(operand)
    gains, loses = bool(_GAIN.search(clause)), bool(_LOSS.search(clause))
    if gains == loses or len(reading.operands_in(clause)) > 1:
        return ""
    return "+" if gains else "-"


RULE = Rule(
    "follow_the_events",
    follow_the_events,
    (
        Example("树上有20只鸟，飞走6只，又飞走3只，现在有几只？", "20 - 6 + 3", "20 - 6 - 3"),
        Example("车上有20人，上来6人，下车3人，现在有几人？", "20 - 6 + 3", "20 + 6 - 3"),
        Example("车上有20人，上来6人，下车3人，现在有几人？", "20 - 3 + 6"),
        Example("车上有20个座位，上来6人，又上来3人，还剩几个座位？", "20 - 6 - 3"),
        Example("车上有20人，上来6人，下车3人后，现在比原来多几人？", "6 - 3"),
        Example(
            "A tram has 30 people. 8 get off and 5 get off. How many are there now?",
            "30 - 8 + 5",
            "30 - 8 - 5",
        ),
        Example(
            "A hall has 30 seats. 8 people arrive and 5 join. How many are left?", "30 - 8 - 5"
        ),
    ),
)
