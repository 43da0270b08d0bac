"""An offline solver for arithmetic word problems.

The names below are the whole public Python interface; the submodules may change.
"""

from wordmath.banks.checking import CheckedSolution, check
from wordmath.errors import WordmathError
from wordmath.solving.solution import Alternative, Node, Part, Quantity, Solution, Source, Step
from wordmath.solving.solver import Solver, solve

__version__ = "0.1.0"
__all__ = [
    "Alternative",
    "CheckedSolution",
    "Node",
    "Part",
    "Quantity",
    "Solution",
    "Solver",
    "Source",
    "Step",
    "WordmathError",
    "check",
    "solve",
]
