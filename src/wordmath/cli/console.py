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
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    columns = (
        TextColumn(label),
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
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task, left = bar.add_task("", total=None), 0

        def on_step(done: int, total: int) -> None:
            nonlocal left
            if total - done >= left:  # a new job: what it did earlier says nothing about the speed
                bar.reset(task, total=total, completed=done)
            bar.update(task, completed=done)
            left = total - done

        yield on_step
