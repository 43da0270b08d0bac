"""The papers' tables, with their published figures, and our own."""

from dataclasses import replace

from wordmath.errors import unknown
from wordmath.experiments.grid import Column, Options, Row, Table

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

_NUMS2T_COLUMNS = (MATH23K_OWN, APE, APE_ALL)
_NUMS2T_NOTE = (
    "The paper's Math23K split is not published; ours has the same proportions, and is harder, "
    "since it keeps twins together. Its Ape210K "
    "figures are for the problems that pass its filter. These runs have no pretrained word vectors."
)
_VECTORS = "runs/vectors-128.txt"
_PILOT = {"epochs": 2}
_LONGER = {"epochs": 32, "batch_size": 256, "dropout": 0.25, "validate_every": 8}
_NOISIER = {"dropout": 0.3, "word_dropout": 0.15}
_GTS_TRIALS: dict[str, Options] = {
    "gts-longer": {"epochs": 24, "validate_every": 6, "dropout": 0.25, "word_dropout": 0.1},
    "gts-small-steps": {
        "validate_every": 16,
        "dropout": 0.2,
        "word_dropout": 0.1,
        "muon_learning_rate": 0.01,
        "weight_decay": 0.1,
        "learning_rate": 0.003,
        "embedding_rate_factor": 1.0,
        "word_vectors": _VECTORS,
    },
    "gts-large-steps": {
        "validate_every": 16,
        "word_dropout": 0.15,
        "weight_decay": 0.02,
        "embedding_rate_factor": 4.0,
        "clip_norm": 1.0,
        "attention_size": 160,
    },
}
_PLAIN_EMBEDDINGS = {"embedding_noise": 0.0, "embedding_penalty": "none"}
_SMALL_PLM = {
    "optimizer": "adamw",
    "schedule": "linear",
    "dropout": 0.1,
    "weight_decay": 0.01,
    "warmup_steps": 10,
    "hidden_size": 160,
    "graph_size": 40,
    "decoder_size": 160,
    "attention_size": 80,
    "embedding_size": 128,
    "learning_rate": 0.002,
    "sort_operands": True,
}
_MINILM = {
    **_SMALL_PLM,
    "pretrained": "sentence-transformers/all-MiniLM-L6-v2",
    "pretrained_learning_rate": 0.0002,
    "epochs": 8,
    "batch_size": 32,
    "min_constant_count": 2,
}
_FROZEN_BERT = {
    **_SMALL_PLM,
    "frozen_layers": 9,
    "blocks": 2,
    "rnn_layers": 1,
    "directions": "concat",
    "hidden_size": 256,
    "decoder_size": 256,
    "character_features": True,
    "min_word_count": 3,
    "max_words": 4000,
    "optimizer": "muon",
    "muon_rows": 128,
    "muon_learning_rate": 0.01,
    "weight_decay": 0.05,
    "learning_rate": 0.003,
    "pretrained_learning_rate": 0.0002,
    "pretrained_muon_learning_rate": 0.003,
    "warmup_steps": 60,
    "mixed_precision": True,
    "epochs": 7,
    "validate_every": 4,
    "batch_size": 64,
}


def _parts(column: Column, breakdown: str, *groups: str) -> tuple[Column, ...]:
    return tuple(
        replace(column, name=f"{column.name} {g}", part=("breakdowns", breakdown, g))
        for g in groups
    )


def _over(ahead: str, *others: str) -> tuple[tuple[str, str], ...]:
    return tuple((ahead, other) for other in others)


_C_MWP_GAINS = ("graph2tree", "gts"), ("c-mwp", "graph2tree")
_NUMS2T_GAINS = ("ka-s2t", "gts"), ("nums2t", "ka-s2t")
_NUMERALS = "≤1", "2", "3", "4", "5", "6", "≥7"

TABLES = {
    "compact": Table(
        "The five models at the compact budget",
        (MATH23K, TRANSFER, MATH23K_OWN, MAWPS, MAWPS_SINGLE),
        (
            Row(
                "gts",
                (75.6, None, None, 82.6),
                columns=(MATH23K.name, MAWPS.name, MAWPS_SINGLE.name),
            ),
            Row("graph2tree", (77.4, None, None, 83.7), columns=(MATH23K.name, MAWPS.name)),
            Row(
                "c-mwp",
                (80.3, None, None, 84.9),
                columns=(MATH23K.name, TRANSFER.name, MAWPS.name, MAWPS_SINGLE.name),
            ),
            Row("ka-s2t", columns=(MATH23K.name,)),
            Row(
                "nums2t",
                (None, None, 78.1),
                columns=(MATH23K.name, TRANSFER.name, MATH23K_OWN.name),
            ),
        ),
        "The papers' figures are for their full-size models. Transfer is the Math23K model on "
        "the Ape210K test problems that have no twin in its training data. What `mawps` has beyond "
        "`mawps-single` is largely algebra in words, on which these models do worse. The papers' "
        "MAWPS figures may be for that subset. Our folds of `mawps` keep twins together, which "
        "the published folds of `mawps-single` do not.",
        gains=(
            *_C_MWP_GAINS,
            ("c-mwp", "gts"),
            *_NUMS2T_GAINS,
            ("nums2t", "gts"),
        ),
    ),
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
        gains=(*_C_MWP_GAINS, ("c-mwp-plm", "gts-plm")),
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
        _parts(MATH23K, "topic", "story", "algebra", "knowledge"),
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
        gains=_NUMS2T_GAINS,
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
        _parts(replace(MATH23K_OWN, name="math23k"), "numerals", *_NUMERALS)
        + _parts(APE_ALL, "numerals", *_NUMERALS),
        (
            Row(
                "ka-s2t",
                (
                    80.9,
                    84.6,
                    77.4,
                    58.3,
                    45.2,
                    33.3,
                    12.5,
                    67.9,
                    74.6,
                    72.2,
                    53.2,
                    30.1,
                    40.7,
                    19.0,
                ),
            ),
            Row(
                "nums2t",
                (
                    83.0,
                    85.1,
                    78.4,
                    60.6,
                    54.9,
                    46.7,
                    37.5,
                    71.4,
                    75.5,
                    75.6,
                    57.4,
                    43.7,
                    54.2,
                    27.9,
                ),
            ),
        ),
        "Math23K is on the 80/10/10 split. Our Ape210K groups hold all test problems, "
        "the paper's the filtered ones.",
    ),
    "plm": Table(
        "Pretrained encoders, within reach of a CPU",
        (MATH23K, MAWPS_FOLD),
        (
            Row("c-mwp", (80.3,)),
            Row(
                "c-mwp-plm",
                (86.1,),
                overrides=_FROZEN_BERT,
                label="bert-frozen-9",
                columns=(MATH23K.name,),
            ),
            Row("c-mwp-plm", overrides=_MINILM, label="minilm", columns=(MAWPS_FOLD.name,)),
        ),
        "`bert-frozen-9` is `c-mwp-plm` with bert-base-chinese and `frozen_layers=9`: its top "
        "three layers train for 7 epochs, under two narrow blocks. The paper fine-tunes all of "
        "MWP-BERT, under one block. `minilm` has all-MiniLM-L6-v2.",
        gains=(("bert-frozen-9", "c-mwp"), ("minilm", "c-mwp")),
    ),
    "budgets": Table(
        "Beyond the compact budget",
        (MATH23K, VALID),
        (
            Row("gts", columns=(MATH23K.name,)),
            *(
                Row("gts", (), options | {"muon_rows": 160}, label, (VALID.name,))
                for label, options in _GTS_TRIALS.items()
            ),
            *(
                Row(preset, (), options, label, (MATH23K.name,))
                for preset, options, label in (
                    ("c-mwp", {}, ""),
                    ("c-mwp", _PLAIN_EMBEDDINGS, "c-mwp-plain-embeddings"),
                    ("c-mwp", _LONGER, "c-mwp-longer"),
                    ("nums2t", {}, ""),
                    ("nums2t", _LONGER, "nums2t-longer"),
                    ("nums2t", _NOISIER, "nums2t-noisier"),
                    ("nums2t", {"word_vectors": _VECTORS}, "nums2t-vectors"),
                    ("nums2t", {"decoder": "goal"}, "nums2t-goal-decoder"),
                )
            ),
        ),
        "`gts-longer` is 24 epochs with more dropout. `small-steps` has half the learning rates "
        "and word vectors; `large-steps` has twice the embeddings' rate and less decay. "
        "`plain-embeddings` has neither C-MWP's noise nor its L2 term. Elsewhere "
        "`longer` is 32 epochs in batches of 256, with dropout 0.25. `noisier` has dropout 0.3 and "
        "word dropout 0.15. `vectors` starts from word vectors that are derived from "
        "bert-base-chinese, by `wordmath data vectors google-bert/bert-base-chinese --dataset "
        f"math23k --size 128 --output {_VECTORS}`. `goal-decoder` has GTS's decoder, as the "
        "authors' code does. Budgets are judged by validation.",
    ),
    "choices": Table(
        "Choices made on validation data",
        (
            VALID,
            MATH23K,
            replace(
                MAWPS,
                name="mawps-fold0-valid",
                dataset="mawps:fold0",
                split="valid",
                cross_validated=False,
            ),
        ),
        (
            *(
                Row(
                    "gts",
                    overrides={**_PILOT, "small_numerals": n},
                    label=f"numerals-{n}",
                    columns=(VALID.name,),
                )
                for n in ("none", "two", "all")
            ),
            *(
                Row(
                    "c-mwp",
                    overrides={"embedding_penalty": p},
                    label=f"penalty-{p}",
                    columns=("mawps-fold0-valid",),
                )
                for p in ("none", "rms", "norm")
            ),
            Row("nums2t", label="nums2t-loss-sum", columns=(MATH23K.name,)),
            Row(
                "nums2t",
                overrides={"expression_loss": "mean"},
                label="nums2t-loss-mean",
                columns=(MATH23K.name,),
            ),
        ),
        "NumS2T's two losses are judged by the last column.",
    ),
}


def find_table(name: str) -> Table:
    if name not in TABLES:
        raise unknown("table", name, TABLES)
    return TABLES[name]
