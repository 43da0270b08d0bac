"""How many wrong keys `check` catches, and how many good ones it flags."""

import random
from collections import Counter
from fractions import Fraction

from common import problems, publish

from wordmath import Solver, check
from wordmath.arithmetic.printing import spell
from wordmath.banks.checking import VERDICTS

SEED = 1
METHOD = (
    f"5% of Math23K's validation keys are corrupted, with seed {SEED}: one digit is changed, the "
    "value is doubled or halved, or another problem's key takes its place. The bundled model "
    "checks all 1,000 at the default confidence. Its confidence was calibrated on these problems, "
    "so expect somewhat more good keys to be flagged in a bank of your own."
)


def corrupted(value: Fraction, others: list[Fraction], rng: random.Random) -> str:
    key = spell(value)
    place = rng.choice([index for index, char in enumerate(key) if char.isdigit()])
    typo = key[:place] + rng.choice("123456789") + key[place + 1 :]
    slip = spell(value * rng.choice([Fraction(2), Fraction(1, 2)]))
    wrong = rng.choice([typo, slip, spell(rng.choice(others))])
    return wrong if Fraction(wrong) != value else corrupted(value, others, rng)


def main() -> None:
    rng, solver = random.Random(SEED), Solver.load()
    bank = [(problem.text, problem.answer) for problem in problems() if problem.answer is not None]
    chosen = set(rng.sample(range(len(bank)), len(bank) // 20))
    counts = {"corrupted": Counter[str](), "good": Counter[str]()}
    for index, (text, value) in enumerate(bank):
        key = corrupted(value, [v for _, v in bank], rng) if index in chosen else spell(value)
        kind = "corrupted" if index in chosen else "good"
        counts[kind][check(text, key, solver=solver).verdict] += 1
    rows = [
        {"keys": kind, "total": found.total(), **{f"`{v}`": found[v] for v in VERDICTS}}
        for kind, found in counts.items()
    ]
    publish("Checking answer keys", METHOD, rows)


if __name__ == "__main__":
    main()
