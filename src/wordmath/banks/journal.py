"""The rows that a run has solved, kept beside its output so that `--resume` can finish it."""

import glob
import hashlib
import os
import secrets
import zlib
from contextlib import suppress
from pathlib import Path

from wordmath.banks.results import Results
from wordmath.files import naming_write_errors

_SUFFIX = ".resume"
_LENGTH = 8


class Journal:
    """A digest of the input and the settings, and then blocks of results, each after its length.

    Each run has a file of its own, which only its owner can read.
    """

    def __init__(self, target: Path, *identity: bytes) -> None:
        self.target, self.rows = target, 0
        self.path: Path | None = None
        """None until there is something to keep."""
        self._prefix = f"{target.name[:50]}."
        digests = b"".join(hashlib.sha256(part).digest() for part in identity)
        self._header = b"wordmath resume %b\n" % hashlib.sha256(digests).hexdigest().encode()

    def restore(self, results: Results) -> None:
        """Take over the longest journal of a run with the same input and settings, if any."""
        found = [path for path in self._all() if self._start_of(path) == self._header]
        if not found:
            return
        path = self._own_file()
        max(found, key=lambda earlier: earlier.stat().st_size).replace(path)
        with path.open("rb+") as file:
            end = file.seek(len(self._header))
            with suppress(zlib.error):  # the last block may have been cut short
                while 0 < (size := int.from_bytes(file.read(_LENGTH))) < 2**32:
                    results.add_block(file.read(size))
                    end = file.tell()
            file.truncate(end)
        self.rows = len(results)

    def add(self, block: bytes, rows: int) -> None:
        """`rows` counts those of the earlier blocks too."""
        with (
            naming_write_errors(self.target),
            open(self._own_file(), "ab", opener=_private) as file,
        ):
            file.write(self._header * (not file.tell()) + len(block).to_bytes(_LENGTH) + block)
        self.rows = rows

    def remove(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)

    def remove_all(self) -> None:
        """Once the output is whole, what earlier runs kept for it is of no more use."""
        for path in self._all():
            if self._start_of(path).startswith(b"wordmath resume "):
                with suppress(OSError):
                    path.unlink()

    def _own_file(self) -> Path:
        """It is named before it is made, so that a signal can never leave it behind unnamed."""
        if not self.path:
            self.path = self.target.with_name(f"{self._prefix}{secrets.token_hex(4)}{_SUFFIX}")
        return self.path

    def _all(self) -> list[Path]:
        return list(self.target.parent.glob(f"{glob.escape(self._prefix)}????????{_SUFFIX}"))

    def _start_of(self, path: Path) -> bytes:
        with suppress(OSError), path.open("rb") as file:
            return file.read(len(self._header))
        return b""


def _private(path: str, flags: int) -> int:
    """Another run with this output may have finished, and removed the file."""
    return os.open(path, flags, 0o600)
