"""Our own tables: the models at budgets that a CPU allows, and the trials behind our defaults."""

from wordmath.experiments.columns import (
    MATH23K,
    MATH23K_OWN,
    MAWPS,
    MAWPS_FOLD,
    MAWPS_FOLD_VALID,
    MAWPS_SINGLE,
    TRANSFER,
    VALID,
)
from wordmath.experiments.grid import Options, Row, Table
from wordmath.experiments.paper_tables import C_MWP_GAINS, NUMS2T_GAINS

_VECTORS = "runs/vectors-128.txt"
_PILOT = {"epochs": 2}
_LONGER = {"epochs": 32, "batch_size": 256, "dropout": 0.25, "validate_every": 8}
_NOISIER = {"dropout": 0.3, "word_dropout": 0.15}
_WIDER = {"hidden_size": 256, "decoder_size": 256, "attention_size": 128}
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

OWN_TABLES = {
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
            *C_MWP_GAINS,
            ("c-mwp", "gts"),
            *NUMS2T_GAINS,
            ("nums2t", "gts"),
        ),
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
            Row("gts", (), {"rnn_layers": 4}, "gts-deeper", (VALID.name,)),
            *(
                Row(preset, (), options, label, (MATH23K.name,))
                for preset, options, label in (
                    ("gts", _WIDER, "gts-wider"),
                    ("c-mwp", {}, ""),
                    ("c-mwp", _PLAIN_EMBEDDINGS, "c-mwp-plain-embeddings"),
                    ("c-mwp", _LONGER, "c-mwp-longer"),
                    ("c-mwp", _WIDER | {"graph_size": 64}, "c-mwp-wider"),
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
        "`deeper` has four RNN layers for two, and `wider` has states of 256 for 160. "
        "`plain-embeddings` has neither C-MWP's noise nor its L2 term. Elsewhere "
        "`longer` is 32 epochs in batches of 256, with dropout 0.25. `noisier` has dropout 0.3 and "
        "word dropout 0.15. `vectors` starts from word vectors that are derived from "
        "bert-base-chinese, by `wordmath data vectors google-bert/bert-base-chinese --dataset "
        f"math23k --size 128 --output {_VECTORS}`. `goal-decoder` has GTS's decoder, as the "
        "authors' code does. Budgets are judged by validation.",
        gains=(
            ("gts-wider", "gts"),
            ("c-mwp-longer", "c-mwp"),
            ("c-mwp-wider", "c-mwp"),
            ("nums2t-goal-decoder", "nums2t"),
        ),
    ),
    "choices": Table(
        "Choices made on validation data",
        (VALID, MATH23K, MAWPS_FOLD_VALID),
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
                    columns=(MAWPS_FOLD_VALID.name,),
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
