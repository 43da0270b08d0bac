"""What the tables train and score on."""

from dataclasses import replace

from wordmath.experiments.grid import Column

_SMALL_DATA = {"epochs": 20, "batch_size": 64, "min_word_count": 2, "min_constant_count": 2}
_ENGLISH_PLM = {"pretrained": "FacebookAI/roberta-base"}

MATH23K = Column("math23k", "math23k")
MATH23K_FOLDS = Column("math23k-5-fold", "math23k", cross_validated=True)
MATH23K_OWN = Column("math23k-80-10-10", "math23k:80-10-10")
APE = Column("ape210k-filtered", "ape210k", part=("filtered",))
APE_ALL = Column("ape210k", "ape210k")
TRANSFER = Column("ape210k-transfer", "ape210k", train="math23k", part=("without_twins",))
MAWPS = Column("mawps", "mawps", cross_validated=True, compact=_SMALL_DATA, pretrained=_ENGLISH_PLM)
MAWPS_SINGLE = replace(MAWPS, name="mawps-single", dataset="mawps-single")
VALID = Column("math23k-valid", "math23k", "valid")
MAWPS_FOLD = Column("mawps-fold0", "mawps:fold0", compact=_SMALL_DATA)
MAWPS_FOLD_VALID = replace(MAWPS_FOLD, name="mawps-fold0-valid", split="valid")


def groups_of(column: Column, breakdown: str, *groups: str) -> tuple[Column, ...]:
    """A column for each of these groups in a breakdown of its results."""
    return tuple(
        replace(column, name=f"{column.name} {group}", part=("breakdowns", breakdown, group))
        for group in groups
    )
