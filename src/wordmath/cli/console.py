"""Messages and progress, on standard error."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from wordmath.patterns import regex

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def without_controls(text: str) -> str:
    """Messages quote ids, headings and file names. A terminal must not obey what is in them."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


@cache
def _terminal() -> "Console":
    """Rich loads on first need: solving one problem says nothing here."""
    from rich.console import Console
    from rich.text import Text

    class Terminal(Console):
        def render_str(self, text: str, **options: Any) -> Text:
            return super().render_str(without_controls(text), **options)

    return Terminal(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


class _Messages:
    def print(self, message: str) -> None:
        _terminal().print(message)


console = _Messages()


def explained(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.WARNING:
            message = "warning: " + message.replace("\n", "\\n").replace("\t", "\\t")
        console.print(message)


def show_log() -> None:
    logger = logging.getLogger("wordmath")
    logger.handlers = [_Handler()]
    logger.setLevel(logging.INFO)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich import progress

    columns = (
        progress.TextColumn(label),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    )
    with progress.Progress(
        *columns,
        console=_terminal(),
        refresh_per_second=2,
        transient=True,
        redirect_stdout=False,
        disable=not _terminal().is_terminal,
    ) as bar:
        task, left = bar.add_task("", total=None), 0

        def on_step(done: int, total: int) -> None:
            nonlocal left
            if total - done >= left:  # a new job: what it did earlier says nothing about the speed
                bar.reset(task, total=total, completed=done)
            bar.update(task, completed=done)
            left = total - done

        yield on_step
