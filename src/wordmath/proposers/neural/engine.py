"""A network with its featurizer: readings in, candidates out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial

from wordmath import reasons
from wordmath.arithmetic.tree import Expression, Number, Operation
from wordmath.errors import RefusalError
from wordmath.features.featurizer import Arrays, Featurizer
from wordmath.proposers.candidate import Candidate, Proposal
from wordmath.proposers.neural.search import Found, beam_search
from wordmath.proposers.neural.stepping import STEPPERS, Runtime, encode
from wordmath.reasons import Reason
from wordmath.text.language import NAMES
from wordmath.text.problem import Question
from wordmath.text.reader import Reading

_BATCH_PROBLEMS = 64
_BATCH_TOKENS = 2048


@dataclass(frozen=True)
class Engine:
    featurizer: Featurizer
    runtime: Runtime
    threads: int = 1
    """How many batches are searched at once."""
    beam: int | None = None
    """In place of the width that the model was configured with. Nothing is pruned then."""

    def propose(self, questions: Sequence[Question]) -> list[Proposal]:
        return self.predict([question.reading for question in questions])

    def predict(self, readings: Sequence[Reading]) -> list[Proposal]:
        """For each reading, its candidates, likeliest first, or the reason why there are none."""
        proposals: dict[int, Proposal] = {}
        batches = self._batches(readings, proposals)
        with ThreadPoolExecutor(self.threads) as pool:
            each = pool.map if self.threads > 1 and len(readings) > _BATCH_PROBLEMS else map
            for found in each(partial(self._search, readings), batches):
                proposals |= found
        return [proposals[i] for i in range(len(readings))]

    def _search(self, readings: Sequence[Reading], batch: dict[int, Arrays]) -> dict[int, Proposal]:
        config, vocabulary = self.featurizer.config, self.featurizer.vocabulary
        memory = encode(self.runtime, list(batch.values()))
        stepper = STEPPERS[config.decoder](self.runtime, memory, len(vocabulary.operators))
        amounts = [[operand.amount for operand in readings[i].operands] for i in batch]
        width, min_ratio = (self.beam, 0.0) if self.beam else (config.beam, config.min_ratio)
        searched = beam_search(stepper, vocabulary, amounts, width, min_ratio)
        return {
            i: self._candidates(found, readings[i]) or reasons.NO_EXPRESSION
            for i, found in zip(batch, searched, strict=True)
        }

    def _candidates(self, found: Sequence[Found], reading: Reading) -> list[Candidate]:
        operators = self.featurizer.vocabulary.operators
        leaves = [*self._constants, *(operand.leaf for operand in reading.operands)]
        return [
            Candidate(
                _grow(iter(one.symbols), operators, leaves, set()), one.value, (one.probability,)
            )
            for one in found
        ]

    @cached_property
    def _constants(self) -> list[Number]:
        return list(map(Number, self.featurizer.vocabulary.constants))

    def _batches(
        self, readings: Sequence[Reading], refusals: dict[int, Proposal]
    ) -> Iterator[dict[int, Arrays]]:
        """Batches of similar lengths. What the model cannot take goes to `refusals`."""
        batch: dict[int, Arrays] = {}
        for i in sorted(range(len(readings)), key=lambda i: len(readings[i].tokens)):
            if isinstance(arrays := self._features(readings[i]), Reason):
                refusals[i] = arrays
                continue
            if batch and (
                len(batch) == _BATCH_PROBLEMS or len(batch) * len(arrays["words"]) > _BATCH_TOKENS
            ):
                yield batch
                batch = {}
            batch[i] = arrays
        if batch:
            yield batch

    def _features(self, reading: Reading) -> Arrays | Reason:
        if reading.language not in (None, self.featurizer.vocabulary.language):
            return reasons.no_model(NAMES.get(reading.language or "", "the text's language"))
        try:
            return reading.fault or self.featurizer(reading)
        except RefusalError as error:
            return Reason.of(error)


def _grow(
    symbols: Iterator[int], operators: Sequence[str], leaves: Sequence[Number], used: set[int]
) -> Expression:
    """The search treats equal numbers as one, so a second use goes to one not yet `used`."""
    if (symbol := next(symbols)) < len(operators):
        left = _grow(symbols, operators, leaves, used)
        return Operation(operators[symbol], left, _grow(symbols, operators, leaves, used))
    place = symbol - len(operators)
    if place in used and leaves[place].start is not None:
        unused = (i for i, leaf in enumerate(leaves) if i not in used and leaf.start is not None)
        place = next((i for i in unused if leaves[i].value == leaves[place].value), place)
    used.add(place)
    return leaves[place]
