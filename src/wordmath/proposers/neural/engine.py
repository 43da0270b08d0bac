"""A network with its featurizer: readings in, candidates out."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

from wordmath.config import Config
from wordmath.errors import RefusalError
from wordmath.features.featurizer import Arrays, Featurizer, collate
from wordmath.proposers.neural.search import Candidate, beam_search
from wordmath.proposers.neural.stepping import STEPPERS, Runtime
from wordmath.text.language import NAMES
from wordmath.text.question import final_answer
from wordmath.text.reader import Reading

_BATCH_PROBLEMS = 32
_BATCH_TOKENS = 2048
_NEGATIVE_ODDS = 0.01
"""How much less a negative answer is believed, where the text has no negative number."""


def ranked(candidates: list[Candidate], reading: Reading, config: Config) -> list[Candidate]:
    doubted = config.prefer_nonnegative and all(o.amount >= 0 for o in reading.operands)
    odds = _NEGATIVE_ODDS if doubted else 1
    return sorted(candidates, key=lambda c: -c.probability * (odds if c.value < 0 else 1))


@dataclass(frozen=True)
class Engine:
    featurizer: Featurizer
    runtime: Runtime
    threads: int = 1
    """How many batches are searched at once."""

    def predict(self, readings: Sequence[Reading]) -> list[list[Candidate] | str]:
        """For each reading, its candidates, best first, or the reason why there are none."""
        outcomes: dict[int, list[Candidate] | str] = {}
        batches = self._batches(readings, outcomes)
        with ThreadPoolExecutor(self.threads) as pool:
            each = pool.map if self.threads > 1 and len(readings) > _BATCH_PROBLEMS else map
            for found in each(partial(self._search, readings), batches):
                outcomes |= found
        return [outcomes[i] for i in range(len(readings))]

    def _search(
        self, readings: Sequence[Reading], batch: dict[int, Arrays]
    ) -> dict[int, list[Candidate] | str]:
        config, vocabulary = self.featurizer.config, self.featurizer.vocabulary
        stepper = STEPPERS[config.decoder](
            self.runtime, collate(list(batch.values())), len(vocabulary.operators)
        )
        amounts = [[operand.amount for operand in readings[i].operands] for i in batch]
        searched = beam_search(stepper, vocabulary, amounts, config.beam)
        outcomes: dict[int, list[Candidate] | str] = {}
        for i, found in zip(batch, searched, strict=True):
            finish = final_answer(readings[i])
            found = ranked([replace(c, final=finish(c.value)) for c in found], readings[i], config)
            outcomes[i] = found or "no expression with an exact value was found"
        return outcomes

    def _batches(
        self, readings: Sequence[Reading], refusals: dict[int, list[Candidate] | str]
    ) -> Iterator[dict[int, Arrays]]:
        """Batches of similar lengths. What the model cannot take goes to `refusals`."""
        batch: dict[int, Arrays] = {}
        for i in sorted(range(len(readings)), key=lambda i: len(readings[i].tokens)):
            try:
                arrays = self._features(readings[i])
            except RefusalError as error:
                refusals[i] = str(error)
                continue
            if batch and (
                len(batch) == _BATCH_PROBLEMS or len(batch) * len(arrays["words"]) > _BATCH_TOKENS
            ):
                yield batch
                batch = {}
            batch[i] = arrays
        if batch:
            yield batch

    def _features(self, reading: Reading) -> Arrays:
        language = self.featurizer.vocabulary.language
        if reading.language not in (None, language):
            found = NAMES.get(reading.language or "", "the text's language")
            raise RefusalError(f"there is no model for {found}")
        if reading.fault:
            raise RefusalError(reading.fault)
        return self.featurizer(reading)
