"""Every source of training problems, under the name that mixtures and cards give it."""

from collections.abc import Callable
from random import Random

from recipes import gsm8k_steps, stories
from recipes.mixtures import algebra, contest, generated, translated, written
from recipes.mixtures.held_out import MAWPS, unseen_split
from recipes.mixtures.labels import Problems, plausible
from wordmath.datasets.sources import locate
from wordmath.tables.records import read_records

Sources = dict[str, Callable[[], Problems]]
_STORIES = 24_000
_FRESH_STORIES = 8000


def sources(language: str, random: Random) -> Sources:
    """Long problems cost most and teach least, so the added sets give their short ones."""
    return _chinese(random) if language == "zh" else _english(random)


def _chinese(random: Random) -> Sources:
    return {
        "math23k": lambda: unseen_split("math23k", "train"),
        "ape210k-small": lambda: unseen_split("ape210k-small", "train"),
        "unbiasedmwp": lambda: unseen_split("unbiasedmwp", "train"),
        "ccf2020": lambda: unseen_split("ccf2020", "train"),
        "ccf2020-labelled": contest.contest_problems,
        "written-pairs": lambda: written.in_batches("zh"),
        "written-lacking": lambda: written.in_batches("zh", lacking=True),
        "written-cut": lambda: written.without_a_factor(written.in_batches("zh"), random),
        "written-problems": written.chinese_problems,
        "written-questions": written.chinese_questions,
        "written-irrelevant": lambda: written.chinese_irrelevant(random),
        "written-strays": lambda: written.chinese_strays(random),
        "cm17k": lambda: plausible(algebra.cm17k(), 7, 70),
        "hmwp": lambda: plausible(algebra.hmwp(), 6, 70),
        "make": lambda: plausible(algebra.make(), 7, 60),
        "gsm8k-zh": lambda: plausible(translated.gsm8k_in_chinese(), 5, 55),
        "multimwp": lambda: plausible(translated.multimwp("Chinese"), 4, 50),
    }


def _english(random: Random) -> Sources:
    def sample(share: float) -> Problems:
        return (problem for problem in written.in_batches("en") if random.random() < share)

    return {
        "mawps": lambda: unseen_split(MAWPS, "train"),
        "gsm8k": lambda: plausible(unseen_split("gsm8k", "train"), 6, 65),
        "gsm8k-steps": _gsm8k_steps,
        "gsm8k-short-steps": lambda: plausible(_gsm8k_steps(), 4, 50),
        "stories": lambda: stories.generate(_STORIES),
        "fresh-stories": lambda: stories.generate(_FRESH_STORIES, seed=1),
        "written-pairs": lambda: written.in_batches("en"),
        "written-lacking": lambda: written.in_batches("en", lacking=True),
        "written-cut": lambda: written.without_a_factor(written.in_batches("en"), random),
        "written-strays": lambda: written.english_strays(sample(0.1), random),
        "written-reordered": lambda: written.question_before_fact(sample(0.25)),
        "math23k-en": lambda: plausible(translated.math23k_in_english(), 5, 55),
        "tinygsm": lambda: plausible(generated.tinygsm(), 6, 70),
        "gsm8k-aug": lambda: plausible(generated.gsm8k_aug(), 6, 70),
        "multimwp": lambda: plausible(translated.multimwp("English"), 4, 50),
        "draw1k": lambda: plausible(algebra.draw1k(), 6, 60),
    }


def _gsm8k_steps() -> Problems:
    training = {problem.id for problem in unseen_split("gsm8k", "train")}
    records = (record for record in read_records(locate("gsm8k")[0]) if record.id in training)
    return (step for record in records for step in gsm8k_steps.steps(record))
