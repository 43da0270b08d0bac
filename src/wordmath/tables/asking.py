"""The message that asks the user to name a column."""

from collections.abc import Sequence

from wordmath.errors import WordmathError
from wordmath.tables import ours

_EXAMPLES = {"text": "text, question or 题目", "answer": "answer, key or 答案"}
_LISTED = 30


def column_error(
    wanted: str, columns: Sequence[str], candidates: Sequence[str], chosen: str | None = None
) -> WordmathError:
    """Ask for a field's column: `candidates` could be it, or the user's `chosen` is absent."""
    option = f"--{wanted}-column"
    own = [name for name in columns if not name.startswith(ours.PREFIX)]
    if chosen:
        code, message = "unknown_column", f"no column or key is named {chosen}"
    elif len(candidates) > 1:
        what = "key" if wanted == "answer" else "problem"
        code = f"ambiguous_{wanted}_column"
        message = f"the {what} could be in {_listed(candidates, ' or ')}; choose with {option}"
        if wanted == "text":
            message += f", or join two as in {option} '{'+'.join(candidates[:2])[:80]}'"
    else:
        code = f"no_{wanted}_column"
        message = f"no column or key is named {_EXAMPLES[wanted]}; name it with {option}"
    return WordmathError(
        f"{message}. The columns are: {_listed(own, ', ')}",
        code=code,
        field=wanted,
        columns=own,
        candidates=list(candidates),
    )


def _listed(names: Sequence[str], separator: str) -> str:
    listed = separator.join(name[:40] for name in names[:_LISTED])
    return listed + f" and {len(names) - _LISTED} more" * (len(names) > _LISTED)
