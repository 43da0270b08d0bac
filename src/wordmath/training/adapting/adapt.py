"""From a user's bank to a model folder that knows its style."""

import logging
import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from wordmath.arithmetic.printing import spell
from wordmath.datasets.labelled import LabelledProblem
from wordmath.datasets.splits import hold_out
from wordmath.datasets.twins import Lookalikes
from wordmath.errors import WordmathError
from wordmath.features.vocabulary import Vocabulary
from wordmath.files import write_json
from wordmath.solving.folder import BUNDLED, Model, save_ensemble
from wordmath.solving.lineup import Lineup, language_of
from wordmath.tables.records import Bank
from wordmath.text.language import NAMES
from wordmath.training.adapting import samples
from wordmath.training.adapting.report import REPORT, Report, comparison, gain, outcomes
from wordmath.training.adapting.rows import Row, read_rows
from wordmath.training.adapting.tuning import tune
from wordmath.training.adapting.workings import find_workings
from wordmath.training.calibrating import Contender, find_contests, fit_contests
from wordmath.training.packing import check_free
from wordmath.training.staging import staged
from wordmath.training.starting import members
from wordmath.training.trainer import OnStep

log = logging.getLogger(__name__)

MIN_ROWS = 10
HELD_OUT_SHARE = 0.2
_MAX_HELD_OUT = 500
_TRAINED_SAMPLE = 100
_PRIOR_STRENGTH = 20.0
"""How firmly the confidence keeps to the start's fit: about as firmly as 150 problems would."""

Problems = list[LabelledProblem]


def adapt(
    bank: Bank,
    folder: Path,
    start_from: str | None = None,
    minutes: float = 10.0,
    on_step: OnStep = lambda *_: None,
) -> Report:
    """Write the model and its report. `start_from` is by default the bank's bundled model."""
    check_free(folder)
    rows = read_rows(bank)
    start = _start(rows, start_from)
    language, known = language_of(start), start.engine.featurizer.vocabulary
    usable = _in_language(rows, language)
    _require_enough(usable, rows, bank.name)
    log.info("looking for the working of %d rows", len(usable))
    find_workings(usable, known.constants)
    training_rows, held_out_rows = _split(usable)
    _require_enough(training_rows, rows, bank.name)
    training, held_out = _problems(training_rows), _problems(held_out_rows)
    own = samples.validation(language)
    is_scored = Lookalikes(problem.text for problem in held_out)
    rehearsal = [p for p in samples.rehearsal(language) if p.text not in is_scored]
    name = start_from or language
    log.info("training %s on %d rows, and rehearsing %d", name, len(training), len(rehearsal))
    with staged(folder) as stage, TemporaryDirectory(dir=stage) as scratch:
        title = Path(bank.name).name
        tuned = tune(name, title, training, rehearsal, Path(scratch), minutes, on_step)
        log.info("fitting the confidence, and scoring")
        tuned, scores = _fit_and_score(start, tuned, training, held_out, own)
        report = {
            "bank": title,
            "language": language,
            "started_from": name,
            "rows": len(rows),
            "trained_rows": len(training),
            **_new_symbols(known, tuned.engine.featurizer.vocabulary, training_rows),
            **scores,
            "helped": gain(scores["held_out"]) > 0 if held_out else None,
            "held_out_rows": [row.place() for row in held_out_rows],
            "unused": [row.place() | {"reason": row.fault} for row in rows if row.fault],
        }
        command = ["wordmath", "adapt", bank.name, "--output", str(folder), "--model", name]
        _move(tuned, stage, f"{start.card['train_command']} && {shlex.join(command)}")
        write_json(stage / REPORT, report)
    return report


def _start(rows: Sequence[Row], name: str | None) -> Model:
    languages = Counter(row.language for row in rows if row.problem and row.language)
    language = max(languages, key=languages.__getitem__, default="zh")
    start = Lineup.load([name]).models()[0] if name else Lineup().model_for(language)
    if not (BUNDLED / language_of(start)).is_dir() or (not name and language_of(start) != language):
        raise WordmathError("adapt is for banks and models in Chinese or English")
    return start


def _in_language(rows: Sequence[Row], language: str) -> list[Row]:
    for row in rows:
        if row.problem and row.language not in (language, None):
            row.problem, row.fault = None, f"it is not in {NAMES[language]}"
    return [row for row in rows if row.problem]


def _require_enough(usable: Sequence[Row], rows: Sequence[Row], name: str) -> None:
    if len(usable) < MIN_ROWS:
        faults = Counter(row.fault for row in rows if row.fault).most_common(3)
        raise WordmathError(
            f"{name} leaves {len(usable)} rows to train on, and adapt needs at least {MIN_ROWS}"
            + "".join(f"; {count} cannot be used because {fault}" for fault, count in faults)
        )


def _split(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Whole templates are held out. So are their near copies, and their rows whose working was
    not found, so that the score is not only on the easy ones."""
    problems = _problems(rows)
    size = min(round(HELD_OUT_SHARE * len(rows)), _MAX_HELD_OUT)
    apart = set(map(id, hold_out(problems, size=size)["valid"]))
    is_apart = Lookalikes(problem.text for problem in problems if id(problem) in apart)
    held_out = [row for row in rows if row.record.text in is_apart]
    if len(held_out) > len(rows) / 2:  # the templates are all near copies of each other
        held_out = [row for row in rows if id(row.problem) in apart]
    taken = set(map(id, held_out))
    return [row for row in rows if id(row) not in taken and not row.fault], held_out


def _problems(rows: Sequence[Row]) -> Problems:
    return [row.problem for row in rows if row.problem]


def _fit_and_score(
    start: Model, tuned: Model, training: Problems, held_out: Problems, own: Problems
) -> tuple[Model, Report]:
    """Each half of a set is scored with a confidence that was fitted without that half."""
    sets = {"held_out": held_out, "validation": own}
    halves = [
        {name: problems[: len(problems) // 2] for name, problems in sets.items()},
        {name: problems[len(problems) // 2 :] for name, problems in sets.items()},
    ]
    first, second = (
        find_contests(tuned.engine, [*h["held_out"], *h["validation"]]) for h in halves
    )

    def fitted(contests: list[list[Contender]]) -> Model:
        return replace(
            tuned, calibration=fit_contests(contests, start.calibration, _PRIOR_STRENGTH)
        )

    judges = list(zip((fitted(second), fitted(first)), halves, strict=True))
    scores = {
        name: comparison(
            outcomes(start, problems),
            [outcome for model, half in judges for outcome in outcomes(model, half[name])],
        )
        for name, problems in sets.items()
    }
    final, sample = fitted(first + second), Random(0).sample(training, len(training))
    sample = sample[:_TRAINED_SAMPLE]
    return final, scores | {
        "trained_on": comparison(outcomes(start, sample), outcomes(final, sample))
    }


def _new_symbols(before: Vocabulary, after: Vocabulary, rows: Sequence[Row]) -> Report:
    words = {token for row in rows for token in row.question.reading.tokens}
    return {
        "new_words": len(words.intersection(after.words).difference(before.words)),
        "new_constants": [spell(n) for n in after.constants if n not in before.constants],
    }


def _move(tuned: Model, stage: Path, command: str) -> None:
    names, seen = [Path(name).name for name in members(str(tuned.folder))], tuned.seen()
    for name in names:
        (tuned.folder / name).rename(stage / name)
    card = tuned.card | {"train_command": command}
    save_ensemble(replace(tuned, folder=stage, card=card), names, seen)
