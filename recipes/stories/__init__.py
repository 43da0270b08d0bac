"""Generated English problems. They are model-labelled, and serve only for training."""

import random
from pathlib import Path

from recipes.stories.posing import pose
from recipes.stories.story import read_stories
from recipes.stories.wording import Words
from wordmath.datasets.labelled import LabelledProblem

_FOLDER = Path(__file__).parent
_QUESTIONS = 3


def generate(count: int, seed: int = 0) -> list[LabelledProblem]:
    """Each story is told with a few different questions, so that the question has to be read."""
    rng = random.Random(seed)
    stories = read_stories(sorted(_FOLDER.glob("*.stories")))
    tables = Words.read(_FOLDER / "words.txt")
    problems: dict[str, LabelledProblem] = {}
    while len(problems) < count:
        (story,) = rng.choices(stories, [story.weight for story in stories])
        words, values = Words(tables, rng), story.draw(rng)
        for _ in range(_QUESTIONS):
            if posed := pose(story, values, words, rng):
                problems.setdefault(posed[0], LabelledProblem(str(len(problems) + 1), *posed))
    return list(problems.values())[:count]
