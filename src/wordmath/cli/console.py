"""Messages and progress, on standard error."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        console.print(
            ("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage()
        )


def show_log() -> None:
    logger = logging.getLogger("wordmath")
    logger.handlers = [_Handler()]
    logger.setLevel(logging.INFO)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    columns = (
        TextColumn("training"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("left"),
    )
    with Progress(
        *columns,
        console=console,
        refresh_per_second=2,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task, last = bar.add_task("", total=None), None

        def on_step(done: int, total: int) -> None:
            nonlocal last
            if last != done - 1:  # a new or resumed run: earlier steps say nothing about the speed
                bar.reset(task, total=total, completed=done)
            bar.update(task, completed=done)
            last = done

        yield on_step
