"""The bundled models on whole problems, as a workbook poses them, by form."""

import json
from collections import defaultdict
from pathlib import Path

from common import publish

from wordmath import Solver
from wordmath.evaluation.whole import holds

SET = Path("benchmarks/sets/whole-problems.jsonl")
METHOD = (
    f"The model-written problems of `{SET}`, written without a look at the rules. No rule was "
    "written from them, and nothing was trained or fitted on them. A problem is right if all its "
    "parts are; an unsolvable one, if it is not `solved`. Figures are percent of the problems."
)


def main() -> None:
    cases = [json.loads(line) for line in SET.read_text("utf-8").splitlines()]
    solutions = Solver.load().solve_many(case["text"] for case in cases)
    groups: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for name in "form", "language", None:
        for case, solution in zip(cases, solutions, strict=True):
            outcome = holds(case, solution), solution.status == "solved"
            groups[case[name] if name else "all"].append(outcome)

    def percent(flags: list[bool]) -> float:
        return round(100 * sum(flags) / len(flags), 1)

    rows = [
        {
            "form": name,
            "problems": len(outcomes),
            "right": percent([right for right, _ in outcomes]),
            "`solved`": percent([solved for _, solved in outcomes]),
            "wrong and `solved`": percent([solved and not right for right, solved in outcomes]),
        }
        for name, outcomes in groups.items()
    ]
    publish("Whole problems", METHOD, rows)


if __name__ == "__main__":
    main()
