"""A network with its featurizer: readings in, candidates out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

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
    """In place of the width that the model was configured with."""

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
        searched = beam_search(stepper, vocabulary, amounts, self.beam or config.beam)
        return {
            i: [self._candidate(one, readings[i]) for one in found] or reasons.NO_EXPRESSION
            for i, found in zip(batch, searched, strict=True)
        }

    def _candidate(self, found: Found, reading: Reading) -> Candidate:
        """The search treats equal numbers as one, so a second use goes to one not yet used."""
        vocabulary = self.featurizer.vocabulary
        operators, constants = vocabulary.operators, vocabulary.constants
        symbols, unused = iter(found.symbols), list(reading.operands)

        def grow() -> Expression:
            if (index := next(symbols)) < len(operators):
                return Operation(operators[index], grow(), grow())
            if (index := index - len(operators)) < len(constants):
                return Number(constants[index])
            operand = reading.operands[index - len(constants)]
            if not any(other is operand for other in unused):
                operand = next((o for o in unused if o.amount == operand.amount), operand)
            unused[:] = [other for other in unused if other is not operand]
            return operand.leaf

        return Candidate(grow(), found.value, (found.probability,))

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
