"""The paragraphs and tables of a Markdown file.

Only its blocks are parsed. Inline Markdown would take the 4 in `3*4*5` for emphasis.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from wordmath.tables.readers.paper import Block, Grid, Paragraph

_STRONG = re.compile(r"(?<![\d)])\*\*([^*\n]+)\*\*|(?<![\w_])__([^_\s][^_\n]*)__(?!_)|`([^`\n]+)`")
_EMPHASIS = re.compile(r"(?<![\w)*])\*([^*\s\d][^*\n]*)\*(?![\w(])")
_HIDDEN = re.compile(r"</?details>|<summary>|~~[^~\n]+~~|<!--.{0,2000}?-->", re.DOTALL)


def markdown_blocks(text: str) -> Iterator[Block]:
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "reference"])
    numbers: list[int] = []
    """For each ordered list that is open, the number of its item."""
    label, is_heading, grid, typed = "", False, None, ""
    for token in parser.parse(text):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "ordered_list_open":
            numbers.append(int(token.attrs.get("start", 1)) - 1)
            typed = ""
        elif token.type == "ordered_list_close":
            numbers.pop()
        elif token.type == "list_item_open" and token.info:
            counts_itself = token.info != typed
            numbers[-1] = int(token.info) if counts_itself else numbers[-1] + 1  # as in 1. 1. 1.
            typed = token.info
            label += f"({numbers[-1]}) " if len(numbers) > 1 else f"{numbers[-1]}. "
        elif token.type in ("heading_open", "heading_close"):
            is_heading = token.type == "heading_open"
        elif token.type == "table_open":
            grid = Grid(line, [])
        elif token.type == "tr_open" and grid:
            grid.rows.append([])
        elif token.type == "table_close" and grid:
            yield grid
            grid = None
        elif token.type == "inline" and grid:
            grid.rows[-1].append(_plain(token.content))
        elif token.type in ("inline", "code_block", "fence", "html_block"):
            for offset, own in enumerate(_plain(token.content).split("\n")):
                yield Paragraph(line + offset, label + own.removesuffix("\\"), is_heading)
                label = ""


def _plain(text: str) -> str:
    text = _HIDDEN.sub("", text).replace("</summary>", ":")
    text = _STRONG.sub(lambda match: match[match.lastindex or 0], text)
    return re.sub(r"\\([*_.#$|])", r"\1", _EMPHASIS.sub(r"\1", text))
