"""Training examples: problems whose equations are written in a model's own symbols."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from wordmath.arithmetic.tree import OPERATORS, ExpressionError, evaluate
from wordmath.config import Config
from wordmath.data.problem import Problem
from wordmath.errors import RefusalError, WordmathError
from wordmath.features.featurizer import Arrays, Featurizer, collate, spell_out
from wordmath.features.targets import Symbol, align, preorder, sort_operands
from wordmath.features.vocabulary import Vocabulary, edges, frequent
from wordmath.text.numeral import KINDS
from wordmath.text.reader import Reading, read

MAX_NODES = 31
MAX_CONSTANTS = 24


@dataclass(frozen=True)
class Example:
    reading: Reading
    target: list[Symbol]
    """The expression in pre-order."""

    @property
    def constants(self) -> set[Fraction]:
        values = {symbol for symbol in self.target if isinstance(symbol, Fraction)}
        return values - {operand.amount for operand in self.reading.operands}


def make_example(problem: Problem, config: Config) -> Example | str:
    """The example, or why the problem makes none."""
    reading = read(problem.text, config.small_numerals)
    if reading.fault:
        return reading.fault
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
    example = Example(reading, target)
    return "its equation is only its answer" if len(target) == 1 and example.constants else example


def prepare(
    problems: Sequence[Problem], config: Config
) -> tuple[list[Example], Vocabulary, Counter[str]]:
    """The usable examples, their vocabulary, and how many were set aside for each reason."""
    made = [make_example(problem, config) for problem in problems]
    set_aside = Counter(reason for reason in made if isinstance(reason, str))
    examples = [example for example in made if isinstance(example, Example)]
    counts = Counter(value for example in examples for value in sorted(example.constants))
    constants = {
        v for v, count in counts.most_common(MAX_CONSTANTS) if count >= config.min_constant_count
    }
    usable = [example for example in examples if example.constants <= constants]
    if lacking := len(examples) - len(usable):
        set_aside["it needs a number that is neither in its text nor a constant"] = lacking
    if not usable:
        reasons = "; ".join(f"{count} because {reason}" for reason, count in set_aside.items())
        raise WordmathError(f"no problem can be trained on: {reasons}")
    tokens = [token for e in usable for token in spell_out(e.reading, config.spell_numbers)[0]]
    languages = Counter(e.reading.language for e in usable if e.reading.language)
    symbols = {symbol for example in usable for symbol in example.target}
    characters = (edge for token in tokens for edge in edges(token) if config.character_features)
    vocabulary = Vocabulary(
        language=max(languages, key=languages.__getitem__, default="zh"),
        words=frequent(tokens, config.min_word_count, config.max_words),
        characters=frequent(characters, 2 * config.min_word_count, config.max_words),
        operators=tuple(
            operator for operator in OPERATORS if operator != "^" or operator in symbols
        ),
        constants=tuple(sorted(constants)),
        max_nodes=max(7, *(len(example.target) for example in usable)),
    )
    return usable, vocabulary, set_aside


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
    targets = [[candidate == symbol for candidate in candidates] for symbol in example.target]
    return {
        **arrays,
        "targets": np.array(targets),  # [nodes, candidates]
        "kinds": np.array([KINDS.index(operand.kind) for operand in operands]),  # [Q]
        "ranks": np.array([ranked.index(amount) for amount in amounts]),  # [Q]
        "used": np.array([amount in example.target for amount in amounts]),  # [Q]
    }


def training_batch(examples: Sequence[Arrays], random: np.random.Generator) -> Arrays:
    """A batch. Where several candidates are right, `chosen` has one of them, and -1 pads it."""
    batch = collate(examples)
    targets = batch["targets"]
    chosen = (targets * (1 + random.random(targets.shape))).argmax(-1)
    return {**batch, "chosen": np.where(targets.any(-1), chosen, -1)}
