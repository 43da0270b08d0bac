"""The errors that a user can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class WordmathError(Exception):
    """A wrong call, option or file. The message names the cause.

    `code` is a short, stable name for the cause, by which a page can translate the message, and
    `details` holds what the translation needs, such as the names of the columns.
    """

    code = "invalid"

    def __init__(self, message: str = "", *, code: str | None = None, **details: object) -> None:
        super().__init__(message)
        self.code = code or self.code
        self.details = details


class RefusalError(WordmathError):
    """A problem that the solver will not attempt. The message is the reason."""

    code = "past_a_limit"


class TooLargeError(WordmathError):
    """A file past a stated limit."""

    code = "too_large"


class WorkerError(WordmathError):
    """A process that was solving has been killed."""


def unknown(what: str, name: str, known: Iterable[str]) -> WordmathError:
    names = sorted(known)
    close = get_close_matches(name, names, n=1)
    hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}"
    return WordmathError(f"unknown {what} {name!r}; {hint}")
