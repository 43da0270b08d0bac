"""Text that remembers where each of its characters came from, however it is cut and rewritten."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

_ADDED = -1


@dataclass(frozen=True)
class Passage:
    text: str
    origins: list[int]
    """For each character, its index in the text as it was given; -1 for words that we added."""

    @classmethod
    def given(cls, text: str) -> "Passage":
        return cls(text, list(range(len(text))))

    @classmethod
    def join(cls, pieces: Iterable["Passage | str"]) -> "Passage":
        """A piece that is a plain string is our own words, and must hold no quantity."""
        texts, origins = [], []
        for piece in pieces:
            texts.append(piece if isinstance(piece, str) else piece.text)
            origins += [_ADDED] * len(piece) if isinstance(piece, str) else piece.origins
        return cls("".join(texts), origins)

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, part: slice) -> "Passage":
        return Passage(self.text[part], self.origins[part])

    def group(self, match: re.Match[str], name: int | str = 0) -> "Passage":
        """A group of a match in this passage; empty if it took no part."""
        return self[slice(*match.span(name))]

    def strip(self, characters: str = " \n") -> "Passage":
        start = len(self.text) - len(self.text.lstrip(characters))
        return self[start : len(self.text.rstrip(characters))]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of this passage stands in the text as it was given."""
        origins = [origin for origin in self.origins[start:end] if origin != _ADDED]
        return (min(origins), max(origins) + 1) if origins else (0, 0)

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The reverse of `span`: where a stretch of the given text stands in this passage."""
        places = [place for place, origin in enumerate(self.origins) if start <= origin < end]
        return places[0], places[-1] + 1

    def as_typed(self, text: str) -> str:
        return text[slice(*self.span(0, len(self)))].strip()

    def sub(
        self, pattern: re.Pattern[str], new: "str | Callable[[Passage, re.Match[str]], Passage]"
    ) -> "Passage":
        """A string is a template, as in `re.sub`; what it makes stands for the whole match."""
        pieces: list[Passage | str] = []
        position = 0
        for match in pattern.finditer(self.text):
            if isinstance(new, str):
                text, origins = match.expand(new), self.group(match).origins or [_ADDED]
                spread = [origins[0]] * (len(text) - 1) + origins[-1:]
                piece = Passage(text, spread[: len(text)])
            else:
                piece = new(self, match)
            pieces += self[position : match.start()], piece
            position = match.end()
        return Passage.join([*pieces, self[position:]]) if pieces else self

    def keep(self, pattern: re.Pattern[str]) -> "Passage":
        """Of each match, only its last group stays."""
        return self.sub(pattern, lambda passage, match: passage.group(match, match.lastindex or 0))
