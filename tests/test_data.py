import hashlib
import json
import os
import threading
import zipfile
from fractions import Fraction
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import toy

from wordmath import WordmathError
from wordmath.datasets import sources
from wordmath.datasets.knowledge import read_categories, read_vectors
from wordmath.datasets.loading import load_dataset
from wordmath.tables.records import read_records

ROWS = [
    ("a1", "每盒有8支笔，买了6盒，一共多少支？", "x=8*6", "48"),
    ("a2", "一根绳子长18米，剪去一半，还剩多少米？", "18/2", "9"),
]
HEADER = "id", "text", "equation", "answer"
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(delimiter=",", header=HEADER, end="\n"):
    return "".join(delimiter.join(row) + end for row in (header, *ROWS))


def lines(objects, **options):
    return "".join(json.dumps(row, ensure_ascii=False, **options) + "\n" for row in objects)


SAVED = {
    "plain.csv": delimited().encode(),
    "excel.csv": delimited(end="\r\n").encode("utf-8-sig"),
    "gbk.csv": delimited().encode("gbk"),
    "unicode.txt": delimited("\t").encode("utf-16"),
    "semicolons.CSV": delimited(";").encode(),
    "titled.csv": (
        "题库,,,\n\n" + delimited(header=(" ID", "Question ", "EQUATION", "Ans"), end="\n,,,\n")
    ).encode(),
    "chinese.csv": delimited(header=("编号", "题目", "算式", "答案")).encode("gbk"),
    "array.json": json.dumps(OBJECTS).encode(),
    "wrapped.json": json.dumps({"data": OBJECTS}, indent=1).encode(),
    "lines.jsonl": ("\n" + lines(OBJECTS) + "\n").encode("utf-8-sig"),
    "concatenated.json": lines(OBJECTS, indent=4).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(name, tmp_path):
    (tmp_path / name).write_bytes(SAVED[name])
    assert [(r.id, r.text, r.equation, r.answer) for r in read_records(tmp_path / name)] == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a,b\n1,2\n", "named text"),
        (b"text,Text\n1,2\n", "could be in text or Text"),
        (b"PK\x03\x04", "damaged workbook"),
        (b'{"prompt": "x"}\n', "named text"),
        (b'{"a":' * 100_000, "nested more than 32"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_unreadable_file_names_the_cause(content, message, tmp_path):
    (tmp_path / "f.csv").write_bytes(content)
    with pytest.raises(WordmathError, match=message):
        read_records(tmp_path / "f.csv")


def test_a_bad_record_is_reported_and_the_rest_load(tmp_path, caplog):
    text = ROWS[0][1]
    records = [
        {"id": "good", "text": text, "equation": "8*6"},
        {"id": "empty", "text": " ", "answer": 1},
        {"id": "typo", "text": text, "equation": "8**", "answer": "48支"},
        {"id": "words", "text": text, "answer": "不够"},
        {"id": "exact", "text": text, "answer": 0.1},
    ]
    path = tmp_path / "bank.jsonl"
    path.write_text(
        lines(records[:2]) + '{"id": "cut", "text": "每\nnonsense\n12 13\n' + lines(records[2:]),
        "utf-8",
    )
    problems = load_dataset(str(path)).split("test")
    assert [(p.id, p.answer) for p in problems if p.answer] == [
        ("good", 48),
        ("typo", 48),
        ("exact", Fraction(1, 10)),
    ]
    assert len(problems) == 8  # the others stay, to count as wrong
    for fault in ("record empty", "record typo", "record words", "line 3", "line 4", "line 5"):
        assert fault in caplog.text


def test_a_broken_csv_row_costs_only_itself(tmp_path):
    (tmp_path / "f.csv").write_text('id,text\n1,"open\n2,a,b\n3,"two\nlines"\n', "utf-8")
    records = list(read_records(tmp_path / "f.csv"))
    assert [bool(record.fault) for record in records] == [True, True, False]
    assert records[2].text == "two\nlines"


def ids(problems):
    return sorted(problem.id for problem in problems)


def test_the_published_formats(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDMATH_DATA", str(tmp_path))
    for name in ("math23k", "ape210k", "mawps"):
        (tmp_path / name).mkdir()
    chinese = [
        {
            "id": str(i),
            "original_text": ROWS[0][1],
            "segmented_text": "no",
            "equation": e,
            "ans": "((1)/(2))",
        }
        for i, e in enumerate(["x=1/2", "x=1/2", "x=8千米"])
    ]
    with zipfile.ZipFile(tmp_path / "math23k/Math_23K.zip", "w") as archive:
        archive.writestr("Math_23K.json", lines(chinese, indent=4))
    english = [
        {"iIndex": i, "sQuestion": "Add 5 and 9.", "lEquations": ["5+9=x"], "lSolutions": [14.0]}
        for i in (46, 89, 10**4, 10**5)
    ]
    for name, content in {
        "math23k/Math_23K_val.json": lines(chinese[1:2], indent=4),
        "math23k/math23k_test.json": lines(chinese[2:], indent=4),
        "ape210k/valid.ape.json": lines(chinese[:1]),
        "ape210k/test.ape.json": lines(chinese[1:]),
        "mawps/mawps_single.json": json.dumps(english),
    }.items():
        (tmp_path / name).write_text(content, "utf-8")
    math23k = load_dataset("math23k")
    assert [ids(math23k.split(name)) for name in ("train", "valid", "test")] == [
        ["0"],
        ["1"],
        ["2"],
    ]
    (unparsed,) = math23k.split("test")
    assert (unparsed.text, unparsed.equation, unparsed.answer) == (ROWS[0][1], None, Fraction(1, 2))
    assert ids(load_dataset("ape210k").split("test")) == ["1", "2"]
    assert ids(load_dataset("mawps-single:fold0").split("test")) == [46, 89]  # as published
    with pytest.raises(WordmathError, match=r"train\.ape\.json is missing"):
        load_dataset("ape210k").split("train")
    with pytest.raises(WordmathError, match="data fetch mawps"):
        load_dataset("mawps")


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("math23k", [21162, 1000, 1000]),
        ("mawps", [1709, 189, 475]),
    ],
)
def test_the_real_datasets(name, sizes):
    if not os.environ.get("WORDMATH_DATA") or not sources.is_present(name.split(":")[0]):
        pytest.skip("WORDMATH_DATA does not hold this dataset")
    assert [len(load_dataset(name).split(split)) for split in ("train", "valid", "test")] == sizes


def test_fetch_verifies_what_it_downloads(tmp_path, monkeypatch, cli):
    (tmp_path / "set.json").write_bytes(b"[]")
    monkeypatch.setenv("WORDMATH_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, digest = f"http://127.0.0.1:{server.server_port}", hashlib.sha256(b"[]").hexdigest()
        files = {
            "good": ("set.json", digest),
            "changed": ("set.json", "0" * 64),
            "gone": ("none", digest),
        }
        monkeypatch.setattr(
            sources,
            "SOURCES",
            {
                name: sources.Source(
                    "", (sources.Download(f"{name}/set.json", f"{url}/{path}", sha256),)
                )
                for name, (path, sha256) in files.items()
            },
        )
        outcomes = {name: cli("data", "fetch", name) for name in (*files, "god")}
        server.shutdown()
    assert [outcome.status for outcome in outcomes.values()] == [0, 2, 2, 2]
    assert "checksum" in outcomes["changed"].err
    assert "404" in outcomes["gone"].err
    assert "did you mean good" in outcomes["god"].err
    assert [path for path in (tmp_path / "data").rglob("*") if path.is_file()] == [
        tmp_path / "data/good/set.json"
    ]
    assert cli("data", "fetch", "good").status == 0  # with no server
    assert cli("data", "list").out.split()[2:] == [
        "good",
        "present",
        "changed",
        "missing",
        "gone",
        "missing",
    ]


@pytest.mark.parametrize("proxy", ["http://", "nonsense://127.0.0.1:9", "http://[127.0.0.1"])
def test_a_proxys_error_is_no_bad_checksum(proxy, tmp_path, monkeypatch, cli):
    download = sources.Download("set.json", "http://127.0.0.1:9/set.json", "0" * 64)
    monkeypatch.setattr(sources, "SOURCES", {"set": sources.Source("", (download,))})
    monkeypatch.setenv("WORDMATH_DATA", str(tmp_path))
    monkeypatch.setenv("http_proxy", proxy)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    outcome = cli("data", "fetch", "set")
    assert outcome.status == 2
    assert "cannot fetch" in outcome.err
    assert "checksum" not in outcome.err


def test_knowledge_skips_general_categories(knowledge):
    assert read_categories(knowledge) == {
        "苹果": ["Bh07"],
        "香蕉": ["Bh07"],
        "笔": ["PenInk"],
        "盒": ["tool"],
        "桶": ["tool"],
    }


def test_word_vectors(tmp_path):
    path = tmp_path / "vectors.txt"
    path.write_text("2 16\n苹果" + " 0.5" * 16 + " \r\n别的" + " 1" * 16, "utf-8")
    setup = toy.setup("c-mwp", word_vectors=str(path))
    row = setup.featurizer.vocabulary.word_ids["苹果"]
    assert [e.tables["words"].weight[row].tolist() for e in setup.network.embeddings()] == [
        [0.5] * 16
    ] * 2
    with pytest.raises(WordmathError, match="embedding_size is 300"):
        read_vectors(path, {"苹果"}, 300)
