"""How many solved problems give five practice problems. `--sample` prints 100 of those to read."""

import random
import sys
from time import process_time

from common import publish

from wordmath import PracticeProblem, Solver, WordmathError, practice
from wordmath.datasets.loading import load_dataset

SEED = 1
SOLVED = {"math23k": 250, "cmath": 100, "ew10k": 150, "mathcamps": 100}
METHOD = (
    f"Validation problems are drawn with seed {SEED}, until the bundled models have solved so many "
    "of each set. Each is asked for five practice problems. The target is five for 95%."
)


def solved(name: str, count: int, solver: Solver) -> list[str]:
    texts = [problem.text for problem in load_dataset(name).split("valid")]
    random.Random(SEED).shuffle(texts)
    found: list[str] = []
    for start in range(0, len(texts), count):
        some = texts[start : start + count]
        solutions = zip(some, solver.solve_many(some), strict=True)
        found += [text for text, solution in solutions if solution.status == "solved"]
        if len(found) >= count:
            break
    return found[:count]


def five(text: str, solver: Solver) -> list[PracticeProblem]:
    try:
        return practice(text, 5, SEED, solver=solver)
    except WordmathError:
        return []


def main() -> None:
    solver, rows, made = Solver.load(), [], []
    for name, count in SOLVED.items():
        texts, started = solved(name, count, solver), process_time()
        own = [(text, five(text, solver)) for text in texts]
        sizes = [len(problems) for _, problems in own]
        rows.append(
            {
                "set": name,
                "solved problems": len(texts),
                "give five, %": round(100 * sizes.count(5) / len(texts), 1),
                "give fewer": sum(0 < size < 5 for size in sizes),
                "refused": sizes.count(0),
                "CPU ms each": round(1000 * (process_time() - started) / len(texts)),
            }
        )
        made += [(text, problems[0]) for text, problems in own if problems]
    publish("Practice problems", METHOD, rows)
    if "--sample" in sys.argv:
        for text, problem in random.Random(SEED).sample(made, 100):
            print(f"\n{text}\n{problem.text}\n{problem.expression} = {problem.answer_text}")


if __name__ == "__main__":
    main()
