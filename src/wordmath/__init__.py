"""An offline solver for arithmetic word problems.

The names below are the whole public Python interface; the submodules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wordmath.errors import WordmathError
from wordmath.solving.solution import Alternative, Node, Part, Quantity, Solution, Source, Step
from wordmath.solving.solver import Solver, solve

if TYPE_CHECKING:
    from wordmath.banks.checking import CheckedSolution, check
    from wordmath.teaching.marking import MarkedLine, Marking, mark
    from wordmath.teaching.practising import PracticeProblem, practice

__version__ = "0.1.0"
__all__ = [
    "Alternative",
    "CheckedSolution",
    "MarkedLine",
    "Marking",
    "Node",
    "Part",
    "PracticeProblem",
    "Quantity",
    "Solution",
    "Solver",
    "Source",
    "Step",
    "WordmathError",
    "check",
    "mark",
    "practice",
    "solve",
]
_ON_FIRST_USE = {
    **dict.fromkeys(("CheckedSolution", "check"), "wordmath.banks.checking"),
    **dict.fromkeys(("MarkedLine", "Marking", "mark"), "wordmath.teaching.marking"),
    **dict.fromkeys(("PracticeProblem", "practice"), "wordmath.teaching.practising"),
}


def __getattr__(name: str) -> object:
    """Solving does not wait for checking and teaching to load."""
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'wordmath' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)
