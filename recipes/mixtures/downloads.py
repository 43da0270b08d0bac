"""The public sets that only the bundled models train on: pinned copies, fetched on first need."""

from pathlib import Path

import pooch

from wordmath.datasets.sources import data_folder

_FOLDERS = {
    "ccf2020": "jackli777/CCF-BDCI-2020-MWP-/f63b369e86e1e5564d5dfb67984b57ae54a4dc74"
    "/Graph2Tree_submit/official_data",
    "cm17k": "QinJinghui/NS-Solver/f6831c3995132bd30d4efa26aff1c48b0b41a6b3/dataset/cm17k",
    "draw1k": "rlebras/wordproblems-dataset/996018f01d250e03cc87b3e449e1932fa7601c63",
    "gsm8k-aug": "tsrigo/annotated-coconut-pytorch/eb3d1226d69cc0a6212a3c1754655dff7b081f9a"
    "/data/gsm8k",
    "gsm8k-zh": "NJUNLP/QAlign/a65ee63836e41896466a1b81834d8db0deaf4324"
    "/data/gsmtrans/gsm8kinstruct_question/zh-en",
    "hmwp": "LYH-YF/MWPToolkit/ad4c793b472d43200f49a5f070858864648cb83e/dataset/hmwp",
    "make": "tal-ai/MaKE_EMNLP2021/2de7f643682652060700e87be16943ce434c51aa/data",
    "math23k-en": "rsk25/PCMG/4b624d284b34cf6ecbc9ef46f82e4f13d4b7aed2"
    "/resource/dataset/math23k_preproc",
    "multimwp": "OmegaGamage/multiMWP/c1f24de8238c58bf3743c368cd0a1853cbc288ce/dataset",
    "tinygsm": "ThomasVuNguyen/TinyGSM-Filter/ff8a47b220ac8f591c9d43cc9e2aaf18fe9054e5"
    "/comparison_results/sample-1000",
}
"""Each set's repository on GitHub, commit and folder."""
CHECKSUMS = dict(
    line.split() for line in Path(__file__).with_name("checksums.txt").read_text().splitlines()
)


def locate(path: str) -> Path:
    """`path` is below the data folder."""
    folder, name = path.split("/")
    url = f"https://raw.githubusercontent.com/{_FOLDERS[folder]}/{name}"
    return Path(pooch.retrieve(url, f"sha256:{CHECKSUMS[path]}", name, data_folder() / folder))


def lines(path: str) -> list[str]:
    return locate(path).read_text("utf-8").strip().split("\n")
