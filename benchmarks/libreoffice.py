"""Open checked workbooks in LibreOffice, and compare each with its input as LibreOffice sees it.

    python benchmarks/libreoffice.py [WORKBOOK.xlsx ...]

It needs `soffice` (Debian's libreoffice-calc), and fails if anything but our additions differs.
"""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from common import WORDMATH, publish

from wordmath.tables.ours import CHECKED_COLUMNS, SUMMARY_SHEETS
from wordmath.tables.xlsx.package import attribute, local

CASES = Path("tests/cases/files")
METHOD = (
    "Each workbook is checked, and the input and the output are opened in headless {version} and "
    "saved as flat OpenDocument. Every cell of the input must come back with its value, formula, "
    "shown text, style, merging, link and note, and every sheet with its drawings and with the "
    "widths and visibility of its rows and columns. The only new cells may be in our columns "
    "and on the summary sheet."
)
_MAX_REPEATS = 100


class Sheet(NamedTuple):
    cells: dict[tuple[int, int], str]
    """All that LibreOffice knows about each cell that holds something."""
    lines: dict[tuple[str, int], str]
    """The style and the visibility of each row and column."""
    drawings: Counter[str]


def soffice(folder: Path, *arguments: str | Path) -> str:
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def described(element: Element, styles: dict[str, Element], with_content: bool = True) -> str:
    """LibreOffice numbers styles as it goes, so each is replaced by what it says."""
    facts = [local(element.tag), (element.text or "").strip()]
    for name, value in sorted(element.attrib.items()):
        if local(name).endswith("style-name") and value in styles:
            facts.append(described(styles[value], styles))
        elif local(name) not in ("name", "z-index") and not local(name).endswith("-repeated"):
            facts.append(f"{local(name)}={value}")
    for child in element if with_content else ():
        if local(child.tag) not in ("binary-data", "meta", "date"):
            facts += [described(child, styles), (child.tail or "").strip()]
    return f"({' '.join(facts)})"


def numbered(elements: list[Element], kind: str) -> Iterator[tuple[int, Element]]:
    position = 0
    for element in elements:
        repeats = int(attribute(element, f"number-{kind}-repeated", "1"))
        yield from ((position + copy, element) for copy in range(min(repeats, _MAX_REPEATS)))
        position += repeats


def sheets_of(path: Path) -> dict[str, Sheet]:
    root = ElementTree.parse(path).getroot()
    styles = {attribute(style, "name"): style for style in root.iterfind("{*}automatic-styles/*")}
    styles |= {attribute(s, "name"): s for s in root.iterfind("{*}styles/*") if "-style" in s.tag}
    sheets = {}
    for table in root.iterfind("{*}body/{*}spreadsheet/{*}table"):
        inside = {id(e) for frame in table.iterfind(".//{*}object") for e in frame.iter()}
        own = [element for element in table.iter() if id(element) not in inside]
        on_the_page = (described(shape, styles) for shape in table.iterfind("{*}shapes/*"))
        sheet = Sheet({}, {}, Counter(on_the_page))
        sheet.lines["sheet", 0] = described(table, styles, with_content=False)
        for column, element in numbered(
            [e for e in own if local(e.tag) == "table-column"], "columns"
        ):
            sheet.lines["column", column] = described(element, styles)
        for row, element in numbered([e for e in own if local(e.tag) == "table-row"], "rows"):
            for column, cell in numbered(list(element), "columns"):
                for drawing in [child for child in cell if ":drawing:" in child.tag]:
                    sheet.drawings[f"at {row, column}: {described(drawing, styles)}"] += 1
                    cell.remove(drawing)
                if len(cell):
                    sheet.cells[row, column] = described(cell, styles)
                    sheet.lines["row", row] = attribute(element, "visibility")
        sheets[attribute(table, "name")] = sheet
    return sheets


def change(old: object, new: object) -> str:
    before, after = set(str(old).split()), set(str(new).split())
    return f"{sorted(before - after)} became {sorted(after - before)}"


def differences(before: dict[str, Sheet], after: dict[str, Sheet]) -> Iterator[str]:
    *kept, summary = after
    if kept != list(before) or summary not in SUMMARY_SHEETS.values():
        yield f"the sheets are {list(after)}"
        return
    for name, old in before.items():
        new = after[name]
        ours = {c for (_, c), cell in new.cells.items() if any(n in cell for n in CHECKED_COLUMNS)}
        for place in old.cells.keys() | {place for place in new.cells if place[1] not in ours}:
            if old.cells.get(place) != new.cells.get(place):
                yield f"{name}, cell {place}: {change(old.cells.get(place), new.cells.get(place))}"
        for (kind, number), line in old.lines.items():
            is_ours = kind == "column" and number >= min(ours, default=sys.maxsize)
            if not is_ours and line != new.lines.get((kind, number)):
                yield f"{name}, {kind} {number}: {change(line, new.lines.get((kind, number)))}"
        if old.drawings != new.drawings:
            yield f"{name}, drawings: {change(old.drawings, new.drawings)}"


def compare(source: Path, folder: Path) -> dict[str, Any]:
    output = folder / "checked.xlsx"
    output.unlink(missing_ok=True)
    subprocess.run([*WORDMATH, "check", source, "--output", output], capture_output=True)
    soffice(folder, "--convert-to", "fods", "--outdir", folder, source, output)
    before, after = (sheets_of(folder / f"{path.stem}.fods") for path in (source, output))
    found = list(differences(before, after))
    for difference in found[:10]:
        print(f"{source}: {difference}", file=sys.stderr)
    cells = sum(len(sheet.cells) for sheet in before.values())
    return {
        "workbook": source.name,
        "sheets": len(before),
        "cells": cells,
        "drawings": sum(sheet.drawings.total() for sheet in before.values()),
        "cells added": sum(len(sheet.cells) for sheet in after.values()) - cells,
        "differences": len(found),
    }


def main() -> None:
    given = list(map(Path, sys.argv[1:]))
    with TemporaryDirectory() as name:
        rows = [compare(source, Path(name)) for source in given or sorted(CASES.glob("*.xlsx"))]
        version = " ".join(soffice(Path(name), "--version").split()[:2])
    if given:
        print(*rows, sep="\n")
    else:
        publish("Workbooks in LibreOffice", METHOD.format(version=version), rows)
    sys.exit(any(row["differences"] for row in rows))


if __name__ == "__main__":
    main()
