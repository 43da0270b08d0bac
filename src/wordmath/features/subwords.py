"""Aligning a pretrained encoder's subwords with the reader's tokens."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from wordmath.errors import RefusalError, WordmathError
from wordmath.text.language import NAMES
from wordmath.text.reader import NUMBER

_MAX_UNKNOWN_SHARE = 0.1
_MAX_PIECES = {"zh": 1.4, "en": 1.35}
"""Subwords per Chinese character or English word, above which a tokenizer is only spelling."""


class Subwords:
    def __init__(self, tokenizer: str, placeholder: str, limit: int) -> None:
        """`tokenizer` is a `tokenizer.json`; `placeholder` stands for each number."""
        from tokenizers import Tokenizer

        self.state = {"tokenizer": tokenizer, "placeholder": placeholder, "limit": limit}
        self._placeholder, self._limit = placeholder, limit
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()

    def encode(self, tokens: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """The subwords' ids, and `[tokens, subwords]` saying which belong to each token."""
        words = [self._placeholder if token == NUMBER else token for token in tokens]
        encoding = self._tokenizer.encode(" ".join(words))
        if len(encoding.ids) > self._limit:
            raise RefusalError(f"the text is longer than this model's {self._limit} subwords")
        starts = np.array([0, *accumulate(len(word) + 1 for word in words)])
        first, last = np.array(encoding.offsets).T
        members = (first < starts[1:, None] - 1) & (last > starts[:-1, None])
        return np.array(encoding.ids, dtype=np.int64), members

    def check_fit(
        self, name: str, texts: Sequence[Sequence[str]], language: str, unknown: str | None
    ) -> None:
        words = [
            t
            for tokens in texts
            for t in tokens
            if t.isalpha() and t.isascii() == (language != "zh")
        ]
        pieces = self._tokenizer.encode(" ".join(words), add_special_tokens=False).tokens
        units = sum(map(len, words)) if language == "zh" else len(words)
        if not pieces or language not in _MAX_PIECES:
            return
        share, ratio = pieces.count(unknown or "") / len(pieces), len(pieces) / units
        if share > _MAX_UNKNOWN_SHARE or ratio > _MAX_PIECES[language]:
            unit = "character" if language == "zh" else "word"
            raise WordmathError(
                f"the encoder {name} does not fit {NAMES[language]} text: {share:.0%} of the "
                f"subwords are unknown, and it needs {ratio:.1f} for each {unit}; "
                "choose another with --set pretrained=NAME"
            )
