"""Writing a model folder beside what is there, so that a failure loses nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from wordmath.errors import WordmathError
from wordmath.files import naming_write_errors
from wordmath.solving.folder import MANIFEST

_PREFIX, _SUFFIX = ".model.", ".partial"


def leftovers(folder: Path) -> list[Path]:
    """The staging folders of processes that were killed."""
    return list(folder.glob(f"{_PREFIX}*{_SUFFIX}"))


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Yield an empty folder. Once the block has succeeded, what it holds moves into `folder`."""
    is_new, stale = not folder.exists(), leftovers(folder)
    with naming_write_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        stage = folder / Path(mkdtemp(_SUFFIX, _PREFIX, folder)).name
    try:
        for path in stale:
            shutil.rmtree(path)
        yield stage
        for path in sorted(stage.iterdir(), key=lambda path: path.name == MANIFEST):
            _move(path, folder / path.name)
    except WordmathError as error:
        raise WordmathError(str(error).replace(str(stage), str(folder)), code=error.code) from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # it stays if it holds anything
                folder.rmdir()


def _move(path: Path, target: Path) -> None:
    if path.is_dir() and target.is_dir():
        shutil.rmtree(target)
    elif target.is_file():
        shutil.copymode(target, path)
    path.replace(target)
