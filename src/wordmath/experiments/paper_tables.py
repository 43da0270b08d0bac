"""The papers' tables, with their published figures."""

from dataclasses import replace

from wordmath.experiments.columns import (
    APE,
    APE_ALL,
    MATH23K,
    MATH23K_FOLDS,
    MATH23K_OWN,
    MAWPS,
    groups_of,
)
from wordmath.experiments.grid import Row, Table

_NUMS2T_COLUMNS = (MATH23K_OWN, APE, APE_ALL)
_NUMS2T_NOTE = (
    "The paper's Math23K split is not published; ours has the same proportions, and keeps twins "
    "together. Its Ape210K figures are for the problems that pass its filter. "
    "These runs have no pretrained word vectors."
)
C_MWP_GAINS = ("graph2tree", "gts"), ("c-mwp", "graph2tree")
NUMS2T_GAINS = ("ka-s2t", "gts"), ("nums2t", "ka-s2t")
_NUMERALS = "≤1", "2", "3", "4", "5", "6", "≥7"


def _over(ahead: str, *others: str) -> tuple[tuple[str, str], ...]:
    return tuple((ahead, other) for other in others)


PAPER_TABLES = {
    "c-mwp-1": Table(
        "C-MWP, Table 1: the main results",
        (MATH23K, MATH23K_FOLDS, MAWPS),
        (
            Row("gts", (75.6, 74.3, 82.6)),
            Row("graph2tree", (77.4, 75.5, 83.7)),
            Row("c-mwp", (80.3, 77.9, 84.9)),
            Row("gts-plm", (84.7, 82.4)),
            Row("c-mwp-plm", (86.1, 84.5, 89.1)),
        ),
        "The paper's pretrained encoder is MWP-BERT, and its MWP-BERT row stands beside "
        "`gts-plm`. Ours are bert-base-chinese and, on MAWPS, roberta-base.",
        gains=(*C_MWP_GAINS, ("c-mwp-plm", "gts-plm")),
    ),
    "c-mwp-2": Table(
        "C-MWP, Table 2: its parts",
        (MATH23K,),
        (
            Row("gts", (75.6,)),
            Row("graph2tree", (77.4,)),
            Row("c-mwp-no-fusion", (78.1,)),
            Row("c-mwp-no-composition", (78.9,)),
            Row("c-mwp", (80.3,)),
        ),
        "One seed on 1,000 problems cannot tell apart rows that differ by a point or two.",
        gains=_over("c-mwp", "c-mwp-no-fusion", "c-mwp-no-composition"),
    ),
    "c-mwp-3": Table(
        "C-MWP, Table 3: kinds of problem",
        groups_of(MATH23K, "topic", "story", "algebra", "knowledge"),
        (
            Row("gts", (75.1, 82.8, 64.3)),
            Row("graph2tree", (76.3, 89.7, 57.1)),
            Row("c-mwp", (80.0, 90.0, 66.7)),
            Row("gts-plm", (85.6, 88.8, 72.0)),
            Row("c-mwp-plm", (87.5, 90.7, 72.0)),
        ),
        "The keywords that sort the problems are our own, so the groups differ from the paper's.",
    ),
    "c-mwp-4": Table(
        "C-MWP, Table 4: the number of blocks",
        (MATH23K,),
        (
            Row("c-mwp-k1", (79.1,)),
            Row("c-mwp", (80.3,)),
            Row("c-mwp-k3", (78.9,)),
            Row("c-mwp-k4", (78.1,)),
            Row("c-mwp-plm", (86.1,)),
            Row("c-mwp-plm-k2", (85.9,)),
            Row("c-mwp-plm-k3", (85.2,)),
            Row("c-mwp-plm-k4", (85.1,)),
        ),
        gains=(
            *_over("c-mwp", "c-mwp-k1", "c-mwp-k3", "c-mwp-k4"),
            *_over("c-mwp-plm", "c-mwp-plm-k2", "c-mwp-plm-k3", "c-mwp-plm-k4"),
        ),
    ),
    "nums2t-1": Table(
        "NumS2T, Table 1: the main results",
        _NUMS2T_COLUMNS,
        (Row("gts", (74.3, 67.7)), Row("ka-s2t", (76.3, 68.7)), Row("nums2t", (78.1, 70.5))),
        _NUMS2T_NOTE,
        gains=NUMS2T_GAINS,
    ),
    "nums2t-2": Table(
        "NumS2T, Table 2: numerical values",
        _NUMS2T_COLUMNS,
        (
            Row("ka-s2t", (76.3, 68.7)),
            Row("nums2t-no-symbols", (75.4, 64.4)),
            Row("nums2t-no-numerals", (76.6, 69.2)),
            Row("nums2t-no-self-attention", (77.3, 69.8)),
            Row("nums2t", (78.1, 70.5)),
        ),
        gains=_over(
            "nums2t", "nums2t-no-symbols", "nums2t-no-numerals", "nums2t-no-self-attention"
        ),
    ),
    "nums2t-3": Table(
        "NumS2T, Table 3: numerical properties",
        _NUMS2T_COLUMNS,
        (
            Row("ka-s2t", (76.3, 68.7)),
            Row("nums2t-base", (77.0, 69.6)),
            Row("nums2t-base-cr", (77.7, 70.1)),
            Row("nums2t-base-ca", (77.4, 70.0)),
            Row("nums2t-base-gr", (77.3, 69.8)),
            Row("nums2t", (78.1, 70.5)),
        ),
        gains=(
            ("nums2t-base", "ka-s2t"),
            *((f"nums2t-base-{loss}", "nums2t-base") for loss in ("cr", "ca", "gr")),
            ("nums2t", "nums2t-base"),
        ),
    ),
    "nums2t-4": Table(
        "NumS2T, Table 4: the number of numerals",
        groups_of(replace(MATH23K_OWN, name="math23k"), "numerals", *_NUMERALS)
        + groups_of(APE_ALL, "numerals", *_NUMERALS),
        (
            Row(
                "ka-s2t",
                (
                    *(80.9, 84.6, 77.4, 58.3, 45.2, 33.3, 12.5),
                    *(67.9, 74.6, 72.2, 53.2, 30.1, 40.7, 19.0),
                ),
            ),
            Row(
                "nums2t",
                (
                    *(83.0, 85.1, 78.4, 60.6, 54.9, 46.7, 37.5),
                    *(71.4, 75.5, 75.6, 57.4, 43.7, 54.2, 27.9),
                ),
            ),
        ),
        "Math23K is on the 80/10/10 split. Our Ape210K groups hold all test problems, "
        "the paper's the filtered ones.",
    ),
}
