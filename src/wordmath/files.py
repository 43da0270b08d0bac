"""Writing files safely: whole or not at all, never over an input, and to no new readers."""

import errno
import json
import os
import secrets
import stat
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wordmath.errors import WordmathError

STANDARD = Path("-")
"""Standard input or output."""
_NO_ROOM = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EFBIG: "it would be larger than a file may be here",
}


def cache_folder() -> Path:
    import pooch

    return Path(os.environ.get("WORDMATH_CACHE") or pooch.os_cache("wordmath"))


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Refuse an output that is an input or another output, by whatever name or link.

    Call it before any work, with all that the command reads. A folder stands for every file in it.
    """
    read = {_identity(file): file for path in inputs for file in _files_of(path)}
    written: set[Path] = set()
    for output in outputs:
        if output is None or output == STANDARD:
            continue
        place = Path(os.path.realpath(output))  # Path.resolve raises on a loop of links
        if place.is_file() and (source := read.get(_identity(place))):
            name = output if source == STANDARD else source
            raise WordmathError(
                f"the output would overwrite the input, {name}", code="output_is_input"
            )
        if place in written:
            raise WordmathError(f"two outputs would be one file, {output}", code="same_output")
        written.add(place)


def _files_of(path: Path) -> list[Path]:
    if path == STANDARD or path.is_file():
        return [path]
    return [file for file in path.rglob("*") if file.is_file()]


def _status(path: Path) -> os.stat_result:
    return os.fstat(0) if path == STANDARD else path.stat()


def _identity(path: Path) -> tuple[int, int]:
    status = _status(path)
    return status.st_dev, status.st_ino


@contextmanager
def atomic(path: Path, sources: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield a path to write to; it replaces `path` once the block has succeeded.

    A file that exists keeps its mode, and a symbolic link stays one. A new file can be read by
    nobody who cannot read all of its `sources`.
    """
    if path.is_dir():
        raise WordmathError(f"{path} is a folder, not a file", code="cannot_write")
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with naming_write_errors(path):
            yield path
        return
    place = Path(os.path.realpath(path))
    partial = place.with_name(f".{place.name[:50]}.{secrets.token_hex(4)}.partial")
    with naming_write_errors(path, partial):
        place.parent.mkdir(parents=True, exist_ok=True)
        try:
            mode = _create(partial, place, sources)
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.chmod(mode)
            partial.replace(place)
        finally:
            with suppress(OSError):
                partial.unlink()


def require_writable(path: Path) -> None:
    """Find out before a long job, and not after it, that its result has nowhere to go."""
    if path.exists() and not path.is_file():
        return
    folder = Path(os.path.realpath(path)).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = _NO_ROOM.get(error.errno or 0, error.strerror)
        raise WordmathError(f"{path} could not be written: {cause}", code="cannot_write") from None


def _create(partial: Path, place: Path, sources: Iterable[Path]) -> int:
    """Make an empty file that only we can read, and return the mode that it is to end with."""
    partial.touch(exist_ok=False)  # shows what the umask allows, and which group it gets
    fresh = partial.stat()
    partial.unlink()
    partial.touch(0o600, exist_ok=False)
    if place.exists():
        old = place.stat()
        if (old.st_uid, old.st_gid) != (fresh.st_uid, fresh.st_gid):
            with suppress(PermissionError):
                os.chown(partial, -1, old.st_gid)
                os.chown(partial, old.st_uid, -1)
        return stat.S_IMODE(old.st_mode)
    mode = stat.S_IMODE(fresh.st_mode)
    for source in map(_status, sources):
        if stat.S_ISREG(source.st_mode):
            mode &= source.st_mode | stat.S_IRWXU
            if source.st_gid != fresh.st_gid and not source.st_mode & stat.S_IROTH:
                mode &= ~stat.S_IRWXG
    return mode


@contextmanager
def naming_write_errors(path: Path | str, partial: Path | None = None) -> Iterator[None]:
    """Turn a full disk, or any error about the temporary file, into a message about `path`."""
    try:
        yield
    except OSError as error:
        if cause := _NO_ROOM.get(error.errno or 0):
            name = path if partial else error.filename or path
            raise WordmathError(f"{name} could not be written: {cause}", code="disk_full") from None
        if partial and error.filename == str(partial):
            message = f"{path} could not be written: {error.strerror}"
            raise WordmathError(message, code="cannot_write") from None
        raise


def write_text(path: Path, text: str, sources: Iterable[Path] = ()) -> None:
    with atomic(path, sources) as partial:
        partial.write_text(text, encoding="utf-8", errors="backslashreplace")


def write_json(
    path: Path, value: Any, indent: int | None = 1, sources: Iterable[Path] = ()
) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=indent) + "\n", sources)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())
