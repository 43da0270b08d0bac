"""Which files a run reads, and where each goes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordmath.banks.writing import FORMATS
from wordmath.errors import WordmathError
from wordmath.files import STANDARD
from wordmath.tables.readers.opening import SUFFIXES

_OWN_FORMATS = {".csv": ".csv", ".tsv": ".csv", ".json": ".jsonl", ".jsonl": ".jsonl"}


@dataclass(frozen=True)
class Task:
    sources: Sequence[Path]
    target: Path

    @property
    def kind(self) -> str:
        return "jsonl" if self.target == STANDARD else self.target.suffix[1:].lower()


def plan(given: Sequence[Path], output: Path) -> list[Task]:
    """Everything goes into one output file, or each input to a file of its own in a folder."""
    names = dict(found for path in given for found in _files_in(path, output))
    names_a_file = output.suffix[1:].lower() in FORMATS
    if output == STANDARD or (names_a_file and not output.is_dir()):
        return [Task(list(names), output)]
    is_folder = output.is_dir() or not (output.suffix or output.exists())
    if STANDARD in names or names_a_file or not is_folder:
        raise WordmathError(
            f"the output must be a .jsonl, .csv or .xlsx file, or a folder, not {output}"
        )
    usual = {
        s: n.with_suffix(_OWN_FORMATS.get(n.suffix.lower(), ".xlsx")) for s, n in names.items()
    }
    wanted = Counter(usual.values())
    tasks = []
    for source, name in usual.items():
        if wanted[name] > 1 and name != names[source]:  # as for both a.xls and a.xlsx
            name = name.with_name(names[source].name + name.suffix)
        tasks.append(Task([source], output / name))
    return tasks


def _files_in(path: Path, output: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, and its name from the folder on. Hidden files and Office's locks are left out."""
    if not path.is_dir() or path == STANDARD:
        yield path, Path(path.name)
        return
    is_inside = output.is_dir() and path.resolve() in output.resolve().parents
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in SUFFIXES
        and file.is_file()
        and file.stem.upper() not in ("README", "LICENSE")
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        and not (is_inside and output.resolve() in file.resolve().parents)
    ]
    if not files:
        raise WordmathError(f"{path} holds no file of a kind that can be read", code="empty")
    yield from ((file, file.relative_to(path)) for file in files)
