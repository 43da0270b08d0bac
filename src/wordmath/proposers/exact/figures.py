"""School's figures and their formulas: plain shapes, and those that a story makes of them."""

import re
from typing import NamedTuple

from wordmath.text.shapes import POLYGONS


class Figure(NamedTuple):
    shapes: str
    """Those that the text names, in the order of the alphabet."""
    formulas: tuple[str, ...]
    cue: str = ""
    """What the text must say, and the question `asks`."""
    asks: str = ""
    explains: str = "$^"
    """Words that belong to this figure, though they would make more of a plain shape."""
    means: str = ""
    """Other names for its measurements: `width:diameter` reads a width as the diameter."""


_ROUND = (
    "radius = diameter / 2",
    "perimeter = π * diameter",
    "perimeter = 2 * π * radius",
)
_CIRCLE = ("area = π * radius ^ 2", *_ROUND, "radius = (area / π) ^ half")
_LAPS = "way = perimeter * turns"
_BASE = ("basearea = π * radius ^ 2", *_ROUND)
_CYLINDER = ("volume = basearea * height", "sidearea = perimeter * height", *_BASE)
_SIDES = "length:side width:side height:side"
_DISC = "width:diameter outerdiameter:diameter outerradius:radius"
_ROD = "length:height width:diameter innerdiameter:diameter innerradius:radius"
_PATH = r"[小甬]路|[石子道]路|[小走]道|\b(?:path|walkway|border|sidewalk|pavement|deck|frame)"
_OPEN = r"无盖|没有盖子?|\b(?:open(?: -)? top[a-z]*|open at the top|(?:no|without an?) (?:lid|top))"
_LARGEST_CIRCLE = (
    r"最大的?圆|\b(?:largest|biggest)(?: possible)? circ|\bfits exactly in|inscribed in a sq"
)
_LEAVES_A_CIRCLE_WHOLE = (
    r"外(?=[直半]径)|横截|[周四][围周]|[绕铺贴涂刷盖]|[铁铜]丝|最大|占地"
    r"|\b(?:each ha[sv]|open|water|wire|large\b|(?:the|round) outside|border|wall clock|lid)"
)
_CUT_OUT = r"[剪切截锯挖]|最大|[剩余]|\b(?:cut|larg|left|remain|inside)"

FIGURES = (
    Figure(
        "circle",
        (
            "area = π * (outerradius ^ 2 - innerradius ^ 2)",
            "outerradius = outerdiameter / 2",
            "innerradius = innerdiameter / 2",
            "outerradius = innerradius + width",
        ),
        cue=r"[内小]圆?的?[半直]径|环宽|\b(?:inner|inside|internal) (?:radius|diameter)|concentric",
        asks=r"^(?!.*(?:[内外大小]圆的?面积|(?:inner|outer) circle))",
        explains=r"[环外]|\b(?:inside|outside)",
    ),
    Figure(
        "circle",
        ("area = π * ((radius + width) ^ 2 - radius ^ 2)", *_ROUND),
        cue=r"周围|四周|[外绕沿]|\b(?:surround|a?round (?:it|the|an?)\b|outside)",
        asks=rf"^(?!.*(?:[和与总]|\b(?:and|total|including)\b)).*(?:{_PATH})",
        explains=rf"{_PATH}|周围|四周|[外绕环铺]|\boutside",
    ),
    *(
        Figure(
            f"circle {shape}",
            (f"area = {whole} - π * radius ^ 2", f"radius = {diameter} / 2"),
            cue=cue,
            asks=r"[剩余]|\b(?:left|remain|waste)",
            explains=_CUT_OUT,
        )
        for shape, whole, width in (
            ("square", "side * side", "side"),
            ("rectangle", "length * width", "width"),
        )
        for cue, diameter in ((_LARGEST_CIRCLE, width), (r"[剪挖]|\bcut\b", "diameter"))
    ),
    Figure(
        "circle square",
        _CIRCLE,
        cue=_LARGEST_CIRCLE,
        asks=r"^(?!.*(?:[剪去]掉|占|正方形的?[面周]|of the square)).*(?:圆|\bcirc)",
        explains=_CUT_OUT,
        means="side:diameter",
    ),
    Figure(
        "cylinder",
        ("surface = sidearea + basearea", *_CYLINDER),
        cue=_OPEN,
        explains=f"{_OPEN}|铁皮",
        means=f"{_ROD} area:surface",
    ),
    Figure(
        "cylinder",
        _CYLINDER,
        cue=r"通风管|烟囱|侧面(?![和与及、])[^,]*[贴围糊]|\blabel",
        explains=r"贴|铁皮|\bcurved",
        means=f"{_ROD} area:sidearea",
    ),
    Figure(
        "cuboid",
        ("surface = length * width + (length * height + width * height) * 2",),
        cue=_OPEN,
        explains=_OPEN,
        means="area:surface",
    ),
    Figure(
        "cube",
        ("surface = side * side * 5",),
        _OPEN,
        explains=_OPEN,
        means=f"{_SIDES} area:surface",
    ),
    Figure(
        "rectangle",
        (
            "area = length * width",
            "perimeter = (length + width) * 2",
            "length = width * multiple",
            "length = width + excess",
            "width = perimeter / 2 / (multiple + 1)",
            "width = (perimeter / 2 - excess) / 2",
            _LAPS,
        ),
    ),
    Figure(
        "square",
        ("area = side * side", "perimeter = side * 4", "side = area ^ half", _LAPS),
        means=_SIDES,
    ),
    *(
        Figure(f"polygon{sides}", (f"perimeter = side * {sides}",), means="length:side")
        for sides in POLYGONS
    ),
    Figure("triangle", ("area = base * height / 2",)),
    Figure("parallelogram", ("area = base * height",)),
    Figure("trapezium", ("area = (top + base) * height / 2",)),
    Figure(
        "circle",
        _CIRCLE,
        cue=r"[围弯]成|\bben[dt]",
        explains=r"[围弯]成|[铁铜]丝|最大|\b(?:wire|bent)",
        means="length:perimeter",
    ),
    Figure(
        "circle",
        (*_CIRCLE, _LAPS, "way = perimeter * pace * minutes"),
        explains=_LEAVES_A_CIRCLE_WHOLE,
        means=_DISC,
    ),
    Figure(
        "semicircle",
        ("area = π * radius ^ 2 / 2", "perimeter = π * diameter / 2 + diameter", _ROUND[0]),
        explains=rf"\bhalf|{_LEAVES_A_CIRCLE_WHOLE}",
        means=_DISC,
    ),
    Figure(
        "quadrant",
        ("area = π * radius ^ 2 / 4", "perimeter = 2 * π * radius / 4 + radius * 2", _ROUND[0]),
        explains=rf"\bquarter|slice|{_LEAVES_A_CIRCLE_WHOLE}",
    ),
    Figure("sector", ("area = π * radius ^ 2 * angle / 360", _ROUND[0])),
    Figure("cube", ("area = side * side",), asks="一个面|占地|(?:a|each) face", means=_SIDES),
    Figure(
        "cube",
        (
            "volume = side * side * side",
            "surface = side * side * 6",
            "edges = side * 12",
            "side = volume ^ third",
            "side = (surface / 6) ^ half",
        ),
        means=_SIDES,
    ),
    Figure(
        "cuboid",
        (
            "volume = length * width * height",
            "volume = basearea * height",
            "surface = (length * width + length * height + width * height) * 2",
            "edges = (length + width + height) * 4",
        ),
    ),
    Figure(
        "cylinder",
        ("surface = sidearea + basearea * 2", *_CYLINDER),
        explains=r"\b(?:curved|lateral|inside)",
        means=_ROD,
    ),
    Figure("cone", ("volume = basearea * height / 3", *_BASE)),
)
"""The first that fits is taken, so a plain shape comes after those that are made of it."""


def figure_of(shapes: set[str], words: str, asked: str) -> Figure | None:
    named = " ".join(sorted(shapes))
    for figure in FIGURES:
        if (
            figure.shapes == named
            and re.search(figure.cue, words)
            and re.search(figure.asks, asked)
        ):
            return figure
    return None
