"""The numbers that Word puts before the paragraphs of a list (ECMA-376, part 1, section 17.9)."""

import re
from collections import defaultdict
from typing import Any

from wordmath.tables.xlsx.package import Package, attribute

_HEADING = re.compile(r"heading|title|标题", re.IGNORECASE)
_ALPHABETS = {
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    **dict.fromkeys(
        (
            "chineseCounting",
            "chineseCountingThousand",
            "japaneseCounting",
            "taiwaneseCountingThousand",
        ),
        "一二三四五六七八九十",
    ),
}


class Lists:
    def __init__(self, package: Package) -> None:
        def tree(kind: str) -> Any:
            return package.tree("".join(package.linked(package.main_part(), kind)[:1]))

        numbering = tree("numbering")
        self._styles = {attribute(s, "styleId"): s for s in tree("styles").iterfind("{*}style")}
        self._lists = {attribute(own, "numId"): own for own in numbering.iterfind("{*}num")}
        self._levels = {
            (attribute(kind, "abstractNumId"), int(attribute(level, "ilvl", "0"))): level
            for kind in numbering.iterfind("{*}abstractNum")
            for level in kind.iterfind("{*}lvl")
        }
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str, int]] = set()

    def is_heading(self, paragraph: Any) -> bool:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        return style is not None and bool(_HEADING.match(_value(style, "name")))

    def label(self, paragraph: Any) -> str:
        """Call it once for each paragraph, in order."""
        name, depth = self._setting(paragraph, "numId"), int(self._setting(paragraph, "ilvl") or 0)
        if (own := self._lists.get(name)) is None:
            return ""
        kind = _value(own, "abstractNumId")
        if (level := self._levels.get((kind, depth))) is None:
            return ""
        counts = self._counts[kind]
        counts[depth] = counts.get(depth, int(_value(level, "start") or 1) - 1) + 1
        for override in (
            own.iterfind("{*}lvlOverride") if (name, depth) not in self._started else ()
        ):
            if attribute(override, "ilvl") == str(depth) and _value(override, "startOverride"):
                counts[depth] = int(_value(override, "startOverride"))
        self._started.add((name, depth))
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]
        return self._shown(level, counts[depth], self._is_sub_question(kind, depth))

    def _is_sub_question(self, kind: str, depth: int) -> bool:
        outer = self._levels.get((kind, depth - 1))
        return (
            outer is not None
            and _value(outer, "numFmt") == "decimal"
            and depth - 1 in self._counts[kind]
        )

    def _shown(self, level: Any, count: int, is_sub_question: bool) -> str:
        form, pattern = _value(level, "numFmt"), _value(level, "lvlText")
        if form in ("bullet", "none"):
            return ""
        if 0 < count <= len(alphabet := _ALPHABETS.get(form, "")):
            return re.sub(r"%\d", alphabet[count - 1], pattern) + " "
        if form.endswith("Roman"):
            return f"({count}) " if is_sub_question else f"Part {count} "
        return f"({count}) " if is_sub_question or pattern.startswith(("(", "（")) else f"{count}. "

    def _setting(self, paragraph: Any, name: str) -> str:
        """The paragraph's own, or else its style's."""
        holder, style = paragraph, _value(paragraph, "pPr/pStyle")
        for _ in range(10):  # styles are based on others
            if value := _value(holder, f"pPr/numPr/{name}"):
                return value
            if (holder := self._styles.get(style)) is None:
                break
            style = _value(holder, "basedOn")
        return ""


def _value(element: Any, path: str) -> str:
    return attribute(element.find("{*}" + path.replace("/", "/{*}")), "val")
