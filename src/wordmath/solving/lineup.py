"""Which model answers which language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from wordmath.errors import WordmathError
from wordmath.solving.folder import BUNDLED, Model, load_model
from wordmath.solving.sending import SentModels
from wordmath.text.language import NAMES

_LANGUAGES = ("zh", "en")
"""Each has a bundled model of that name. The Chinese one also takes bare notation."""

_bundled = cache(load_model)


@dataclass(frozen=True)
class Lineup:
    named: Mapping[str, Model] = field(default_factory=dict)
    """By language."""
    bundled: tuple[str, ...] = _LANGUAGES
    """The bundled models that stand by. Each is loaded on first need."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (SentModels(self.named), self.bundled)

    @classmethod
    def load(cls, names: Sequence[str | Path]) -> "Lineup":
        """A folder takes the place of its language's bundled model. If only bundled models are
        named, no other is used."""
        named: dict[str, Model] = {}
        for model in map(load_model, names):
            if first := named.get(language := language_of(model)):
                raise WordmathError(
                    f"{first.folder} and {model.folder} are both for "
                    f"{NAMES.get(language, language)}; give one model for each language"
                )
            named[language] = model
        if named and all(name in _LANGUAGES for name in names):
            return cls(named, ())
        return cls(named, tuple(name for name in _LANGUAGES if name not in named))

    @classmethod
    def only(cls, model: Model) -> "Lineup":
        return cls({language_of(model): model}, ())

    def model_for(self, language: str | None) -> Model:
        """For a language that has none, any model: it will refuse the text."""
        return self.named_for(language) or _bundled(language if language in _LANGUAGES else "zh")

    def named_for(self, language: str | None) -> Model | None:
        """None where the text goes to a bundled model that stands by."""
        if (language := language or "zh") in self.bundled:
            return None
        return self.named.get(language) or next(iter(self.named.values()), None)

    def is_own(self, language: str | None) -> bool:
        """Whether the language's model is the user's own, and no bundled one."""
        named = self.named_for(language)
        return named is not None and named.folder.parent != BUNDLED

    def models(self) -> list[Model]:
        return [*self.named.values(), *map(_bundled, self.bundled)]

    def folders(self) -> list[Path]:
        """Of all the models, without loading any."""
        return [*(m.folder for m in self.named.values()), *(BUNDLED / n for n in self.bundled)]


def language_of(model: Model) -> str:
    return model.engine.featurizer.vocabulary.language
