"""What the routes share: how requests are read, and how replies are described in OpenAPI."""

from dataclasses import fields
from typing import Annotated, Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model

from wordmath.banks.checking import CheckedSolution
from wordmath.solving.solution import Solution

MinConfidence = Annotated[
    float | None,
    Field(ge=0, le=1, description="Below this, a solution is unsure. By default, the server's."),
]


class Strict(BaseModel):
    """The base of all that a client sends: a field that we do not know is an error."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Reply(BaseModel):
    """The base of all that we send. It serves the docs; routes reply with `json_reply`."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Error(Reply):
    detail: str
    """The cause, in English."""
    code: str
    """A stable name for the cause."""
    context: dict[str, Any] = {}
    """For an error in a file, such facts as its `sheet` and its `columns`."""


class Sentence(Reply):
    en: str
    zh: str


def schema_of(solution: type[Solution]) -> Any:
    """The keys of its `to_dict`, all of which are always present."""
    types = get_type_hints(solution)
    keys: dict[str, Any] = {field.name: (types[field.name], ...) for field in fields(solution)}
    return create_model(solution.__name__, __base__=Reply, value=(float | None, ...), **keys)


SolutionSchema = schema_of(Solution)
CheckedSolutionSchema = schema_of(CheckedSolution)
