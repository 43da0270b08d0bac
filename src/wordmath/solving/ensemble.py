"""Several engines that answer as one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from wordmath.errors import WordmathError
from wordmath.features.vocabulary import Vocabulary
from wordmath.proposers.neural.engine import Engine, ranked
from wordmath.proposers.neural.search import Candidate
from wordmath.solving.converting import FACTORS, convert, take_apart
from wordmath.solving.unpadding import unpad
from wordmath.text.compounds import joined
from wordmath.text.reader import Reading


class Ensemble:
    """A value's probability is the mean of the members'. Rules convert units and drop padding."""

    def __init__(self, members: Sequence[Engine]) -> None:
        self.members, first = members, members[0].featurizer
        vocabularies = [member.featurizer.vocabulary for member in members]
        if len({v.language for v in vocabularies}) > 1:
            raise WordmathError("the models read different languages")
        if len({member.featurizer.config.small_numerals for member in members}) > 1:
            raise WordmathError("the models differ in small_numerals, so they read other numbers")
        vocabulary = replace(
            first.vocabulary,
            operators=max((v.operators for v in vocabularies), key=len),
            constants=tuple(sorted(FACTORS.union(*(v.constants for v in vocabularies)))),
        )
        self.featurizer = replace(first, vocabulary=vocabulary)
        """The first member's, with the symbols of all."""

    def predict(self, readings: Sequence[Reading]) -> list[list[Candidate] | str]:
        """The members see a measure in several units as one number."""
        joins = list(map(joined, readings))
        seen = [reading for reading, _ in joins]
        outcomes = zip(*(member.predict(seen) for member in self.members), strict=True)
        results = []
        for (reading, measures), own in zip(joins, outcomes, strict=True):
            pooled = self._pooled(own, reading)
            if not isinstance(pooled, str) and any(len(parts) > 1 for parts in measures):
                pooled = [take_apart(c, measures, self.featurizer.vocabulary) for c in pooled]
            results.append(pooled)
        return results

    def _pooled(
        self, outcomes: Sequence[list[Candidate] | str], reading: Reading
    ) -> list[Candidate] | str:
        votes: dict[Fraction, list[tuple[Candidate, Vocabulary]]] = defaultdict(list)
        for member, outcome in zip(self.members, outcomes, strict=True):
            for candidate in () if isinstance(outcome, str) else outcome:
                votes[candidate.value].append((candidate, member.featurizer.vocabulary))
        pooled = []
        for same in votes.values():
            best, vocabulary = max(same, key=lambda vote: vote[0].probability)
            each = [candidate.probability for candidate, _ in same]
            pooled.append(
                replace(
                    best,
                    symbols=tuple(self._renumbered(symbol, vocabulary) for symbol in best.symbols),
                    probability=sum(each) / len(self.members),
                    least=min(each) if len(each) == len(self.members) else 0.0,
                )
            )
        for rule in unpad, convert:
            pooled = rule(pooled, reading, self.featurizer.vocabulary)
        return ranked(pooled, reading, self.featurizer.config) or outcomes[0]

    def _renumbered(self, symbol: int, own: Vocabulary) -> int:
        joint = self.featurizer.vocabulary
        if (index := symbol - len(own.operators)) < 0:
            return joint.operators.index(own.operators[symbol])
        if index < len(own.constants):
            return len(joint.operators) + joint.constants.index(own.constants[index])
        return len(joint.operators) + len(joint.constants) + index - len(own.constants)
