"""Models on their way to another process. Only their places travel, and no weights."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from wordmath.errors import WordmathError
from wordmath.solving.folder import BUNDLED, Model, load_model


class SentModels(Mapping[str, Model]):
    """By language. They load on first need, since an error on arrival would hang a pool."""

    def __init__(self, models: Mapping[str, Model]) -> None:
        self._sent = {language: (_place(m), _identity(m)) for language, m in models.items()}

    def __getitem__(self, language: str) -> Model:
        return _load_once(*self._sent[language])

    def __iter__(self) -> Iterator[str]:
        return iter(self._sent)

    def __len__(self) -> int:
        return len(self._sent)


def _place(model: Model) -> str:
    """A bundled model goes by its name, since another machine may keep it elsewhere."""
    return model.folder.name if model.folder.parent == BUNDLED else str(model.folder.absolute())


def _identity(model: Model) -> str:
    return repr((model.calibration, model.card))


@lru_cache(maxsize=4)
def _load_once(place: str, identity: str) -> Model:
    """A pool sends the solver again with every task."""
    model = load_model(place)
    if _identity(model) != identity:
        raise WordmathError(f"{model.folder} is not the model that the solver was loaded from")
    return model
