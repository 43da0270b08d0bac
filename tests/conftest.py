import sys
from types import SimpleNamespace

import pytest
import toy

from wordmath.cli.app import main


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDMATH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def knowledge():
    return str(toy.STORED / "knowledge")


@pytest.fixture(scope="session")
def toy_file():
    return toy.STORED / "toy.jsonl"


@pytest.fixture(scope="session")
def toy_model():
    """A C-MWP that has learnt the toy problems."""
    return toy.STORED / "c-mwp"


@pytest.fixture(scope="session")
def toy_run(tmp_path_factory, toy_file):
    """A finished run of today's format, which has learnt little. Copy it to change it."""
    from wordmath.training.run import train

    folder = tmp_path_factory.mktemp("run")
    train("gts-compact", str(toy_file), folder, toy.TINY)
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
        "num_hidden_layers": 2,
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
