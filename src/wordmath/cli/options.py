"""The options that several commands share."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Model = Annotated[str | None, Option(help="A bundled model's name, or a model folder.")]
MinConfidence = Annotated[float | None, Option(help="Below this, a solution is unsure.")]
