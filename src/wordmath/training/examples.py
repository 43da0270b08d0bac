"""Training examples: problems whose equations are written in a model's own symbols."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from wordmath.arithmetic.tree import OPERATORS, ExpressionError, evaluate
from wordmath.config import Config
from wordmath.datasets.labelled import NO_VALUE, LabelledProblem
from wordmath.errors import RefusalError, WordmathError
from wordmath.features.featurizer import Arrays, Featurizer, collate, pad, spell_out
from wordmath.features.targets import Symbol, align, preorder, sort_operands
from wordmath.features.vocabulary import Vocabulary, edges, frequent
from wordmath.text.language import NAMES
from wordmath.text.numeral import KINDS
from wordmath.text.posing import read_problem
from wordmath.text.reader import Reading
from wordmath.training.guessing import guess

MAX_NODES = 31
MAX_CONSTANTS = 24
_NO_VALUE = preorder(NO_VALUE)


@dataclass(frozen=True)
class Example:
    reading: Reading
    targets: list[list[Symbol]]
    """Its expression in pre-order; or, if they are `guessed`, several, the likeliest first."""
    guessed: bool = False

    def constants(self, target: list[Symbol]) -> set[Fraction]:
        values = {symbol for symbol in target if isinstance(symbol, Fraction)}
        return values - {operand.amount for operand in self.reading.operands}


def make_example(problem: LabelledProblem, config: Config) -> Example | str:
    """The example, or why the problem makes none."""
    question, *others = read_problem(problem.text, config.small_numerals).questions
    reading = question.reading
    if reading.fault:
        return reading.fault.text
    if others:
        return "it asks several things, and has one label"
    if problem.is_unanswerable:
        return Example(reading, [_NO_VALUE])
    if problem.answer_only and problem.answer is not None:
        if targets := [preorder(tree) for tree in guess(question, problem.answer)]:
            return Example(reading, targets, guessed=True)
        return "no short expression reaches its answer"
    if problem.equation is None or problem.answer is None:
        return "it has no readable equation"
    try:
        tree = align(problem.equation, reading.operands)
        error = abs(evaluate(tree) - problem.answer)
    except ExpressionError:
        return "its equation has no exact value"
    if error >= 1 and error > abs(problem.answer) / 20:  # less than that is a rounded answer
        return "its equation does not give its answer"
    target = preorder(sort_operands(tree, reading.operands) if config.sort_operands else tree)
    if len(target) > MAX_NODES:
        return f"its equation has more than {MAX_NODES} symbols"
    example = Example(reading, [target])
    if len(target) == 1 and example.constants(target):
        return "its equation is only its answer"
    return example


def prepare(
    problems: Sequence[LabelledProblem], config: Config, known: Vocabulary | None = None
) -> tuple[list[Example], Vocabulary, Counter[str]]:
    """The usable examples, a vocabulary grown from `known`, and how many were set aside."""
    made = [make_example(problem, config) for problem in problems]
    set_aside = Counter(reason for reason in made if isinstance(reason, str))
    examples = [example for example in made if isinstance(example, Example)]
    fixed = None if config.grow_vocabulary else known
    constants = set(known.constants if known else ())
    constants |= set() if fixed else _constants(examples, config)
    symbols = {*constants, *(fixed.operators if fixed else OPERATORS)}
    usable = []
    for example in examples:
        at_hand = symbols | {operand.amount for operand in example.reading.operands}
        if targets := [target for target in example.targets if at_hand.issuperset(target)]:
            usable.append(replace(example, targets=targets))
        else:
            set_aside["it needs a number that is neither in its text nor a constant"] += 1
    if not usable:
        reasons = "; ".join(f"{count} because {reason}" for reason, count in set_aside.items())
        raise WordmathError(f"no problem can be trained on: {reasons}")
    vocabulary = _vocabulary(usable, constants, config)
    return usable, fixed or (_grown(known, vocabulary) if known else vocabulary), set_aside


def _grown(known: Vocabulary, found: Vocabulary) -> Vocabulary:
    """All that is known, and what the new problems would have on their own."""
    if known.language != found.language:
        languages = [NAMES.get(v.language, v.language) for v in (known, found)]
        raise WordmathError("start_from reads {}, but the problems are in {}".format(*languages))
    return replace(
        found,
        words=tuple(dict.fromkeys(known.words + found.words)),
        characters=tuple(dict.fromkeys(known.characters + found.characters)),
        operators=max(known.operators, found.operators, key=len),
        max_nodes=max(known.max_nodes, found.max_nodes),
    )


def _constants(examples: list[Example], config: Config) -> set[Fraction]:
    counts = Counter(value for e in examples for value in sorted(e.constants(e.targets[0])))
    common = {v for v, n in counts.most_common(MAX_CONSTANTS) if n >= config.min_constant_count}
    return common.union(*(e.constants(_NO_VALUE) for e in examples if e.targets == [_NO_VALUE]))


def _vocabulary(examples: list[Example], constants: set[Fraction], config: Config) -> Vocabulary:
    tokens = [token for e in examples for token in spell_out(e.reading, config.spell_numbers)[0]]
    languages = Counter(e.reading.language for e in examples if e.reading.language)
    targets = [target for example in examples for target in example.targets]
    has_power = any("^" in target for target in targets)
    characters = (edge for token in tokens for edge in edges(token) if config.character_features)
    return Vocabulary(
        language=max(languages, key=languages.__getitem__, default="zh"),
        words=frequent(tokens, config.min_word_count, config.max_words),
        characters=frequent(characters, 2 * config.min_word_count, config.max_words),
        operators=tuple(operator for operator in OPERATORS if operator != "^" or has_power),
        constants=tuple(sorted(constants)),
        max_nodes=max(7, *map(len, targets)),
    )


def featurize(example: Example, featurizer: Featurizer) -> Arrays | str:
    """The inputs with their labels, or why the model cannot take the problem."""
    try:
        arrays = featurizer(example.reading)
    except RefusalError as error:
        return str(error)
    operands, vocabulary = example.reading.operands, featurizer.vocabulary
    amounts = [operand.amount for operand in operands]
    candidates = [*vocabulary.operators, *vocabulary.constants, *amounts]
    ranked = sorted(set(amounts))
    targets = [
        np.array([[candidate == symbol for candidate in candidates] for symbol in target])
        for target in example.targets
    ]
    return {
        **arrays,
        "targets": pad(targets),  # [expressions, nodes, candidates]
        "guessed": np.array([example.guessed]),
        "kinds": np.array([KINDS.index(operand.kind) for operand in operands]),  # [Q]
        "ranks": np.array([ranked.index(amount) for amount in amounts]),  # [Q]
        "used": np.array([amount in example.targets[0] for amount in amounts]),  # [Q]
    }


def training_batch(examples: Sequence[Arrays], random: np.random.Generator) -> Arrays:
    """A batch. `targets` has a row for each true place of `expressions`, `[problems, most]`.

    Where several candidates are right, `chosen` has one of them, and -1 pads it.
    """
    batch = collate(examples)
    expressions = batch["targets"].any((2, 3))
    targets = batch["targets"][expressions]
    chosen = (targets * (1 + random.random(targets.shape))).argmax(-1)
    return batch | {
        "expressions": np.asarray(expressions),
        "targets": targets,
        "chosen": np.where(targets.any(-1), chosen, -1),
        # Each problem carries it, so that processes which share the batch divide by one number.
        "mean_nodes": np.full(len(examples), targets.any(-1).sum() / len(targets), np.float32),
    }


def select(batch: Arrays, problems: np.ndarray) -> Arrays:
    """Some of a training batch's problems, given in their order."""
    rows = np.isin(batch["expressions"].nonzero()[0], problems)
    nodes = (batch["chosen"][rows] >= 0).sum(1).max()
    return {
        name: array[rows, :nodes] if name in ("targets", "chosen") else array[problems]
        for name, array in batch.items()
    }
