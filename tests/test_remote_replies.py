"""A language model's reply, read and weighed, with no endpoint."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest
from proposing import candidate_for

from wordmath import reasons
from wordmath.arithmetic.tree import ExpressionError
from wordmath.proposers.remote.prompt import messages_for
from wordmath.proposers.remote.replies import read_reply
from wordmath.proposers.remote.tying import as_candidate
from wordmath.solving.analysis import Analysis
from wordmath.solving.choosing import weigh_options
from wordmath.solving.opinions import confirmed_by_key, is_worth_asking, with_opinion
from wordmath.text.posing import read_problem

PENS = "Ann has 18 boxes of 26 pens and loses 15 pens. How many pens are left?"
CAGE = "鸡兔同笼，共有35个头，94只脚。鸡有多少只？"


def opinion_on(problem, reply):
    answers = read_reply(reply, len(problem.questions))
    return [as_candidate(*pair) for pair in zip(answers, problem.questions, strict=True)]


def weighed(text, reply, *own, threshold=0.8):
    """`own` has, for each part, our expressions with their confidences."""
    problem = read_problem(text)
    proposals = tuple(
        [replace(candidate_for(question, e, p), votes=(p,)) for e, p in rivals.items()]
        for question, rivals in zip(problem.questions, own, strict=True)
    )
    analysis = Analysis(problem, weigh_options(problem, proposals), threshold)
    return with_opinion(analysis, opinion_on(problem, reply))


@pytest.mark.parametrize(
    "reply",
    [
        "Expression: 18 * 26 - 15",
        "18*26-15",
        "18 × 26 − 15 = 999",
        "x = 18 x 26 - 15",
        "x = 18 * 26 - 15 = 453",
        "First the boxes, 18 * 26.\n\n**Expression:** `18 * 26 - 15`.\nI hope that this helps!",
        "Expression:\n```\n18 * 26 - 15\n```",
        "The pens that are left:\n```python\n18 * 26 - 15\n```",
        r"Expression: $\boxed{18 \times 26 - \frac{15}{1}}$",
        "算式：（18×26）－15",
        "Answer: 18*26-15",
        '```json\n{"expression": "18*26-15", "answer": 7}\n```',
        '{"equations": ["x + 15 = 18 * 26"]}',
        "<think>Expression: 18 + 26</think>Expression: 18 * 26 - 15",
        "Expression: 18 + 26\n</think>\n18 * 26 - 15",
        "Expression: 18 + 26\nNo, wait.\nExpression: 18 * 26 - 15",
        "Equation: left + 15 = 18 * 26\nEquation: left = 7\nExpression: left",
    ],
)
def test_replies_as_models_write_them(reply):
    (candidate,) = opinion_on(read_problem(PENS), reply)
    assert candidate.value == 453


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "453",
        "18",
        "Expression: 452 + 1",
        "Expression: none",
        "I like turtles.",
        "The answer is 453.",
        "<think>Expression: 18 * 26 - 15",
        "<think>Expression: 18 * 26 - 15</think>",
        "Expression: 18 * 26 -",
        "Expression: 18 / (26 - 26)",
        "Expression: 18 ^ 26 ^ 15",
        "Expression: __import__('os').getcwd()",
        "Expression: " + "(" * 400 + "18",
        "Expression: " + "18+" * 5000 + "18",
        "Expression: ceil(18 / 26) + x",
        "Equation: x * x = 18 * 26",
        "Equation: x + y = 18\nExpression: x",
        "Equation: x = 18 + 26\nExpression: y",
        '{"a":' * 5000 + "1" + "}" * 5000,
    ],
    ids=lambda reply: reply[:40],
)
def test_what_is_no_working_is_unusable(reply):
    with pytest.raises(ExpressionError):
        opinion_on(read_problem(PENS), reply)


def test_any_jumble_is_read_or_refused():
    pieces = [
        "Expression:",
        "Equation:",
        "\n",
        "ceil(",
        "<think>",
        *"18 26 0 x y = + - * / ^ ( ) { } % : ; π".split(),
    ]
    chance, problem, read = random.Random(1), read_problem(PENS), 0
    for _ in range(5000):
        reply = " ".join(chance.choices(pieces, k=chance.randint(1, 7)))
        try:
            opinion = opinion_on(problem, reply)
        except ExpressionError:
            continue
        read += 1
        nothing_of_ours = Analysis(problem, (reasons.NO_EXPRESSION,), 0.0)
        assert with_opinion(nothing_of_ours, opinion).solution().status == "unsure", reply
    assert read


def test_equations_are_solved_and_explained_by_us():
    reply = "Equation: x + y = 35\nEquation: 2x + 4y = 94\nExpression: x"
    solution = weighed(CAGE, reply, {"94 - 35": 0.3}).solution()
    assert (solution.answer, solution.source) == (23, "second_opinion")
    assert len(solution.equations) == 2
    assert solution.steps[-1].result == 23
    assert all(quantity.used for quantity in solution.quantities)


def test_agreement_with_a_plausible_candidate_is_solved():
    own = {"18 * 26": 0.6, "26 * 18 - 15": 0.2}
    solution = weighed(PENS, "18 * 26 - 15", own).solution()
    assert (solution.status, solution.answer, solution.source) == ("solved", 453, "second_opinion")
    assert solution.confidence == round(40 * 0.2 / (40 * 0.2 + 0.8), 3)
    assert solution.confidence + sum(other.confidence for other in solution.alternatives) <= 1


@pytest.mark.parametrize(
    ("reply", "own"),
    [
        ("18 * 26 - 15", {"18 * 26": 0.6}),
        ("18 * 26 - 15", {"18 * 26": 0.6, "18 * 26 - 15": 0.01}),
        ("468 - 15", {"18 * 26 - 15": 0.7}),
    ],
)
def test_an_answer_with_one_source_is_unsure_at_any_threshold(reply, own):
    solution = weighed(PENS, reply, own, threshold=0.0 if "468" not in reply else 0.75).solution()
    assert (solution.answer, solution.source) == (453, "second_opinion")
    assert (solution.status, solution.reason_code) == ("unsure", "unconfirmed")
    assert solution.confidence <= 0.51


def test_a_key_confirms_a_working_but_no_invented_number():
    own = {"18 * 26": 0.7}
    assert confirmed_by_key(weighed(PENS, "18 * 26 - 15", own)).solution().status == "solved"
    assert confirmed_by_key(weighed(PENS, "468 - 15", own)).solution().status == "unsure"


def test_an_objection_holds_against_agreement():
    text = "小明有5个苹果，吃了8个，还剩多少个？"
    analysis = weighed(text, "8 - 5", {"5 - 8": 0.85, "8 - 5": 0.14}, threshold=0.7)
    for solution in (analysis.solution(), confirmed_by_key(analysis).solution()):
        assert (solution.status, solution.reason_code) == ("unsure", "impossible")


def test_rounding_is_ours_and_must_be_what_the_model_meant():
    text = "有38人去划船，每条船坐5人，至少需要多少条船？"
    assert weighed(text, "ceil(38 / 5)", {"38 / 5": 0.5}).solution().answer == 8
    with pytest.raises(ExpressionError):
        opinion_on(read_problem(text), "floor(38 / 5)")


def test_a_percentage_is_a_share():
    problem = read_problem("全班有40人，到了38人，出勤率是百分之几？")
    for reply in ("38 / 40", "38 / 40 * 100", "38 ÷ 40 × 100%"):
        assert opinion_on(problem, reply)[0].value == Fraction(19, 20)


def test_every_part_needs_its_own_second_source():
    text = "一个长方形长8厘米，宽5厘米。它的周长是多少厘米？面积是多少平方厘米？"
    own = {"(8 + 5) * 2": 0.95}, {"8 + 5": 0.5, "8 * 5": 0.3}
    assert "asks 2 things" in messages_for(read_problem(text))[0]["content"]
    both = weighed(text, "Expression: 2 * (8 + 5)\nExpression: 8 * 5", *own).solution()
    assert both.status == "solved"
    assert [(part.answer, part.source) for part in both.parts] == [
        (26, "model"),
        (40, "second_opinion"),
    ]
    assert weighed(text, "8 - 5; 8 * 5", *own).solution().status == "unsure"
    with pytest.raises(ExpressionError):
        opinion_on(read_problem(text), "Expression: 8 * 5")


def test_the_letter_and_the_yes_or_no_are_ours():
    choice = f"{PENS}\nA. 468  B. 453  C. 29"
    assert (
        weighed(choice, "18 * 26 - 15", {"18 * 26": 0.4, "18 * 26 - 15": 0.4}).solution().choice
        == "B"
    )
    enough = "每支笔6元，小明要买8支，带50元够吗？"
    assert "compared with 50" in messages_for(read_problem(enough))[0]["content"]
    solution = weighed(enough, "6 * 8", {"6 * 8": 0.5}).solution()
    assert (solution.status, solution.truth) == ("solved", True)
    with pytest.raises(ExpressionError):
        opinion_on(read_problem(enough), "50 - 6 * 8")


def test_a_picture_is_not_asked_about_and_never_solved():
    analysis = weighed(f"\ufffc {PENS}", "18 * 26 - 15", {"18 * 26 - 15": 0.7})
    assert not is_worth_asking(analysis)
    assert confirmed_by_key(analysis).solution().reason_code == "needs_picture"
