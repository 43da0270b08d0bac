"""Where the public data comes from, and fetching it."""

import os
from dataclasses import dataclass
from pathlib import Path

import pooch

from wordmath.errors import WordmathError, unknown

_GITHUB = "https://raw.githubusercontent.com"


@dataclass(frozen=True)
class Download:
    path: str
    """Below the data folder."""
    url: str
    sha256: str | None
    """Without one, the commit in the URL alone pins the file."""


@dataclass(frozen=True)
class Source:
    description: str
    files: tuple[Download, ...]


def _github(folder: str, repository: str, commit: str, path: str, sha256: str) -> Download:
    name = path.rpartition("/")[2]
    return Download(f"{folder}/{name}", f"{_GITHUB}/{repository}/{commit}/{path}", sha256)


_APE = ("ape210k", "Chenny0808/ape210k", "52c52ebb517fdcd3dc69e908cc45f8bb0a121094")
_TOOLKIT = ("mawps", "LYH-YF/MWPToolkit", "0993beb336c286a0f974d58834e932cf65e32249")
_ATHENA = ("unbiasedmwp", "the-jb/athena-math", "31a10b52eb461a88cc320d96a52c814f1de72534")
_GSM8K = ("gsm8k", "openai/grade-school-math", "3101c7d5072418e28b9008a6636bde82a006892c")
_NUMS2T = ("knowledge", "qinzhuowu/NumS2T", "85db911f52e693209c57c709313da07a94e3a4bd")

SOURCES = {
    "math23k": Source(
        "Math23K (Wang et al. 2017): 23,162 Chinese problems",
        (
            _github(
                "math23k",
                "qinzhuowu/MWPGen",
                "fe46d3c145480e5eb7b35b78baa7ae19c6e5e16b",
                "data/Math_23K.zip",
                "b89855da7cda333f571a70cabf3b79d2d4c6b9d9d703365d792f91137a24a2c7",
            ),
            _github(
                "math23k",
                "SCNU203/Math23k",
                "b1135a5dddc77bcc30b4e8b021b25c68d6e15dea",
                "math23k_test.json",
                "3145d8f3eb33f3befc85e1023886b6b2c10eb40279068e989cd6cd7e56e6b8d0",
            ),
            _github(
                "math23k",
                "LZhenwen/MWP-BERT",
                "1757d7d8c88b7e27dfff93b786335803398d3d6f",
                "Fine-tuning/MathQA/data/Math_23K_val.json",
                "560cb7485be92d08939c1d57757cc64258524fd5989b1ce11ccd8ca67a78b6a9",
            ),
        ),
    ),
    "ape210k": Source(
        "Ape210K (Zhao et al. 2020): its 5,000 validation and 5,000 test problems, Chinese",
        (
            _github(
                *_APE,
                "data/valid.ape.json",
                "4dd04177b44ba930d4a318934fe8c0de9fb2c510825a27dd2129280c1a2a5df1",
            ),
            _github(
                *_APE,
                "data/test.ape.json",
                "4e0f7da10a6acad5f16eb8572b153dcc9e164ec054f9ab402f2c07f14c80465b",
            ),
        ),
    ),
    "unbiasedmwp": Source(
        "UnbiasedMWP (Yang et al. 2022): 2,707 Chinese problems, several on each story",
        (
            _github(
                *_ATHENA,
                "data/umwp/train.csv",
                "a1dc7e06ffbaa2377549319f0b5251f4363430f9421c8ae87037229d4fc2e1e3",
            ),
            _github(
                *_ATHENA,
                "data/umwp/dev.csv",
                "dd091ac9a683d27fedbbc86e0151c8add38189a52795221b723dcdf4c2ac2c8d",
            ),
        ),
    ),
    "ccf2020": Source(
        "The CCF BDCI 2020 contest: 11,999 Chinese problems with answers only",
        (
            _github(
                "ccf2020",
                "wtalioy/Math_Solver",
                "55bf4766bc2357a637597fba687523f6b607812f",
                "data/train.json",
                "ce7d10f3267300d16b822bc3c5655ce5ca7c63142b8543e1f13659614655c881",
            ),
        ),
    ),
    "gsm8k": Source(
        "GSM8K (Cobbe et al. 2021): 8,792 English problems of 2 to 8 steps",
        (
            _github(
                *_GSM8K,
                "grade_school_math/data/train.jsonl",
                "17f347dc51477c50d4efb83959dbb7c56297aba886e5544ee2aaed3024813465",
            ),
            _github(
                *_GSM8K,
                "grade_school_math/data/test.jsonl",
                "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14",
            ),
        ),
    ),
    "svamp": Source(
        "SVAMP (Patel et al. 2021): 1,000 English problems, for testing only",
        (
            _github(
                "svamp",
                "arkilpatel/SVAMP",
                "689d7ccac74b9983a2ac7cc3b264f441b99e7c53",
                "SVAMP.json",
                "5be77703a6d891ae476d7c082787ad361392aa02453b132516cdd5f4e7934e3e",
            ),
        ),
    ),
    "mawps": Source(
        "MAWPS (Koncel-Kedziorski et al. 2016): 2,373 English problems",
        (
            _github(
                *_TOOLKIT,
                "dataset/mawps/MAWPS.json",
                "00fbff19273045bba127ea4e881e381c813b4c452c139cf2c5c996addf131e9a",
            ),
        ),
    ),
    "mawps-single": Source(
        "MAWPS, the subset of 1,987",
        (
            _github(
                *_TOOLKIT,
                "dataset/mawps-single/mawps_single.json",
                "410d1eb2ef5344c3b35f3c6fed88c47c9711845a5ecfeaf74985bfa7944eb7f1",
            ),
        ),
    ),
    "unbiasedmwp-several": Source(
        "UnbiasedMWP: 370 of its test problems, several on each story, for validation only",
        (
            Download(
                "unbiasedmwp/several_questions.csv",
                f"{_GITHUB}/{_ATHENA[1]}/{_ATHENA[2]}/data/umwp/test.csv",
                None,  # a file with only those rows, numbered in a column `Row`, serves too
            ),
        ),
    ),
    "cmath": Source(
        "CMATH (Wei et al. 2023): 600 Chinese workbook problems, for validation only",
        (
            _github(
                "cmath",
                "XiaoMi/cmath",
                "9fa13ef0b2d03f5a18c1ace7001248d3981d65ea",
                "datasets/cmath_dev.jsonl",
                "b9c6333a31fd740e7f5b5a71022bd59e00748798a3377364346d280549b25e3b",
            ),
        ),
    ),
    "ew10k": Source(
        "EW10K: the 2,046 English problems of its test file, for validation only",
        (
            _github(
                "ew10k",
                "iishapandey/MWP_DATASET",
                "5e4b7334b6d3a80f5f138d44f88b4bf1d8ba1b42",
                "DATASET/english_test_processed.json",
                "09b6a51689cd4e8993e7851e49fd888b880dd19ad45ffdf429f7f35c1b9c0521",
            ),
        ),
    ),
    "mathcamps": Source(
        "MathCAMPS (Mishra et al. 2024): model-written English problems, for validation only",
        (
            _github(
                "mathcamps",
                "gpoesia/mathcamps",
                "fe46bd9c97ca81e537046d97ae03514598061340",
                "problems/v1/mathcamps.json",
                "2031791bad2dae10501633fc8e0f5770f2062b8ea6e95c20a8860e3922f740d8",
            ),
        ),
    ),
    "knowledge": Source(
        "Tongyici Cilin (Mei 1985; HIT) and the HowNet glossary (Dong et al.), for NumS2T",
        (
            _github(
                *_NUMS2T,
                "hownet/cilin.txt",
                "f5cfdff9eb98d4184039d88d71b3e53ba7c9bf9324197dc51c94f2670ae70408",
            ),
            _github(
                *_NUMS2T,
                "hownet/glossary.txt",
                "2c68727232eabbcc696bf1f85d4f5465a1a0a0377af5bf72700f9c7eed42f6b5",
            ),
        ),
    ),
}
APE_TRAINING_URL = f"{_GITHUB}/{_APE[1]}/{_APE[2]}/data/train.ape.json"


def data_folder() -> Path:
    return Path(os.environ.get("WORDMATH_DATA") or pooch.os_cache("wordmath")).expanduser()


def files_of(name: str) -> list[Path]:
    return [data_folder() / file.path for file in SOURCES[name].files]


def is_present(name: str) -> bool:
    return all(path.is_file() for path in files_of(name))


def locate(name: str) -> list[Path]:
    """The source's files, which must be there."""
    paths = files_of(name)
    for path in paths:
        if not path.is_file():
            raise WordmathError(
                f"{path} is missing; run `wordmath data fetch {name}`, "
                "or set WORDMATH_DATA to its folder"
            )
    return paths


def fetch(name: str) -> list[Path]:
    """Download the files that are missing or differ from their checksums."""
    if name not in SOURCES:
        raise unknown("dataset", name, SOURCES)
    for file in SOURCES[name].files:
        path = data_folder() / file.path
        try:
            pooch.retrieve(file.url, file.sha256, path.name, path.parent)
        except (OSError, ValueError) as error:
            # Pooch's checksum error is a plain ValueError, and so are some of a proxy's.
            if "does not match the known hash" not in str(error):
                raise WordmathError(f"cannot fetch {file.url}: {error}") from None
            raise WordmathError(
                f"{file.url} does not match its checksum; nothing was kept"
            ) from None
    return locate(name)
