import sys
from types import SimpleNamespace

import pytest
import toy

from wordmath.cli.app import main
from wordmath.training.run import train


@pytest.fixture(scope="session")
def knowledge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("knowledge")
    (folder / "cilin.txt").write_text("Bh07A01= 苹果 香蕉\nAb01A01= 男生 女生\n", "utf-8")
    (folder / "glossary.txt").write_text(
        "\ufeff笔 /N/PenInk|笔墨\n盒/N/tool|用具\n桶/N/tool|用具\n买/V/buy|买\n男生/N/human|人\n",
        "utf-8",
    )
    return str(folder)


@pytest.fixture(scope="session")
def toy_file(tmp_path_factory):
    return toy.write(tmp_path_factory.mktemp("data") / "toy.jsonl", toy.rows(120))


@pytest.fixture(scope="session")
def toy_model(tmp_path_factory, toy_file):
    """A C-MWP that has learnt the toy problems."""
    folder = tmp_path_factory.mktemp("model")
    options = {
        "epochs": 24,
        "validate_every": 8,
        "hidden_size": 32,
        "decoder_size": 32,
        "attention_size": 32,
    }
    train("c-mwp-compact", str(toy_file), folder, toy.TINY | options)
    return folder


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A random encoder that knows the toy problems' characters and no English."""
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("bert")
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        ",",
        *sorted({c for t, _ in toy.TEMPLATES for c in t if c > "z"}),
    ]
    BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(
        folder
    )
    sizes = {
        "hidden_size": 8,
        "intermediate_size": 8,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    BertModel(
        BertConfig(vocab_size=len(pieces), max_position_embeddings=96, **sizes)
    ).save_pretrained(folder)
    return str(folder)


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["wordmath", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stopped.value.code, out=out, err=err)

    return run
