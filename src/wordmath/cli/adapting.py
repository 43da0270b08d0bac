"""The command that teaches a model a user's bank."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from wordmath import WordmathError
from wordmath.cli.banks import Column, Encoding, Sheets
from wordmath.cli.console import console, progress_bar, without_controls
from wordmath.cli.options import Json
from wordmath.tables.columns import Layout, OptionKeys

app = Typer()


@app.command()
def adapt(
    files: Annotated[
        list[Path],
        Argument(help="A bank with its keys, or the output of check."),
    ],
    output: Annotated[Path, Option(help="The new model folder.")],
    model: Annotated[
        str | None, Option(help="The model to start from; by default, the bundled one.")
    ] = None,
    minutes: Annotated[
        float, Option(min=0.01, max=10_000, help="The most that the training may take.")
    ] = 10,
    as_json: Json = False,
    text_column: Column = None,
    answer_column: Column = None,
    id_column: Column = None,
    option_keys: Annotated[OptionKeys | None, Option(help="As for check.")] = None,
    sheets: Sheets = None,
    encoding: Encoding = None,
) -> None:
    """Teach the bundled model the words and ways of your own bank."""
    from wordmath.banks.planning import plan
    from wordmath.files import STANDARD
    from wordmath.tables.records import Bank, read_records

    try:
        from wordmath.training.adapting import adapt as adapting
        from wordmath.training.adapting.report import describe
    except ModuleNotFoundError as error:
        raise WordmathError(
            f"adapt needs the `plm` extra ({error}); in a checkout, run pip install '.[plm]'"
        ) from None

    layout = Layout(
        text_column, answer_column, id_column, tuple(sheets or ()), encoding, option_keys
    )
    banks = [read_records(path, layout) for task in plan(files, STANDARD) for path in task.sources]
    for bank in banks:
        for note in bank.notes:
            console.print(f"{bank.name}: {note}")
    with progress_bar("training") as on_step:
        whole = banks[0] if len(banks) == 1 else Bank.joined(banks)
        report = adapting.adapt(whole, output, model, minutes, on_step)
    if as_json:
        print(json.dumps(report, ensure_ascii=False))
    else:
        print(without_controls(describe(report, str(output))))
