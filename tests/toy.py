"""Generated problems and tiny settings, so that a model trains in seconds."""

import json
import multiprocessing
import os
import random
import time
from pathlib import Path

from wordmath.arithmetic.parsing import parse, parse_value
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.loading import Dataset
from wordmath.presets import load_config
from wordmath.training.preparing import set_up

STORED = Path(__file__).parent / "stored/format-1"
TEMPLATES = [
    ("每盒有{a}支笔，买了{b}盒，一共多少支？", "{a}*{b}"),
    ("有{a}个苹果和{b}个香蕉，一共多少个？", "{a}+{b}"),
    ("一桶油重{a}千克，用去{b}%，还剩多少千克？", "{a}*(1-{b}%)"),
    ("{a}个班共有{b}个男生和{c}个女生，平均每班多少人？", "({b}+{c})/{a}"),
    (
        "买{a}千克苹果，每千克{b}元，买{a}千克香蕉，每千克{c}元，苹果比香蕉贵多少元？",
        "{a}*{b}-{a}*{c}",
    ),
    ("甲有{a}元，乙有{b}元，丙有{c}元，算一算这道很难的题。", "(({a}-{b})*{c}-{a})/({c}-({b}-1))"),
]
TINY = {
    "embedding_size": 16,
    "hidden_size": 16,
    "graph_size": 8,
    "decoder_size": 24,
    "attention_size": 12,
    "min_word_count": 1,
    "min_constant_count": 1,
    "batch_size": 16,
    "epochs": 1,
    "validate_every": 1,
    "warmup_steps": 0,
    "threads": 1,
    "device": "cpu",
}


def rows(count, seed=0):
    rng = random.Random(seed)
    for index in range(count):
        numbers = dict(zip("abc", rng.sample(range(4, 99, 2), 3), strict=True))
        text, equation = (part.format(**numbers) for part in TEMPLATES[index % len(TEMPLATES)])
        yield {"id": index, "text": text, "equation": equation}


def write(path, records):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in records), "utf-8")
    return path


def dataset(records):
    problems = [
        LabelledProblem(r["id"], r["text"], parse(r["equation"]), parse_value(r["equation"]))
        for r in records
    ]
    return Dataset("toy", "", {"train": problems, "valid": problems[:48]})


def setup(preset, records=None, **options):
    return set_up(load_config(preset, TINY | options), dataset(records or rows(12)))


def start_training(*arguments, **environment):
    """`train(*arguments)` in a new process. It is forked, so torch is imported only once."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["wordmath.training.run", "torch._dynamo", "onnx", "rjieba"])
    process = context.Process(target=_train, args=(arguments, os.environ | environment))
    process.start()
    return process


def _train(arguments, environment):
    from wordmath.training.run import train

    os.environ.update(environment)
    train(*arguments)


def kill_at(path, process):
    while process.is_alive() and not path.exists():
        time.sleep(0.005)
    process.kill()
    process.join()


def flags(**options):
    return [f"--set={name}={value}" for name, value in (TINY | options).items()]
