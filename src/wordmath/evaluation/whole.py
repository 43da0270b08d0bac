"""Scoring whole problems: several answers, choices, yes or no, times of day and faulty problems.

A case is a JSON object with a `text` and what must hold; benchmarks/sets/README.md has the fields.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from wordmath.solving.solution import Solution


def holds(case: Mapping[str, Any], solution: Solution) -> bool:
    """Whether the solution is all that the case asks for."""
    if case.get("unsolvable") or case.get("answers") == []:
        return solution.status != "solved"
    if case.get("or") == "not solved" and solution.status != "solved":
        return True
    quantities = {str(quantity.value) for quantity in solution.quantities}
    hours, _, minutes = case.get("clock", "0:0").partition(":")
    met = {
        "answers": [part.answer for part in solution.parts]
        == [*map(Fraction, case.get("answers", ()))],
        "remainder": solution.remainder == Fraction(case.get("remainder", 0)),
        "choice": solution.choice == case.get("choice"),
        "truth": solution.truth == case.get("truth"),
        "clock": solution.answer == 60 * int(hours) + int(minutes),
        "text_has": case.get("text_has", "") in (solution.answer_text or ""),
        "has": quantities.issuperset(case.get("has", ())),
        "lacks": quantities.isdisjoint(case.get("lacks", ())),
    }
    return all(is_met for name, is_met in met.items() if name in case)
