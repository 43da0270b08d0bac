"""The time and memory that `check` needs as a bank grows."""

from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common import WORDMATH, problems, publish, timed, write_rows

SIZES = 20_000, 200_000
SHORTEST = 50
METHOD = (
    "`wordmath check` from file to file in one format, with the bundled model, on Math23K's "
    f"{SHORTEST} shortest validation problems repeated. Every row is solved anew. This shows "
    "growth; problems of ordinary length take longer. Seconds include starting the program, and "
    "memory is its peak resident size."
)


def measure(bank: list[tuple[str, str]], kind: str, size: int) -> dict[str, Any]:
    with TemporaryDirectory() as folder:
        source, target = Path(folder, f"bank.{kind}"), Path(folder, f"checked.{kind}")
        write_rows(source, ["text", "answer"], islice(cycle(bank), size))
        usage = timed(*WORDMATH, "check", source, "--output", target)
        with target.open("rb") as written:
            assert sum(1 for _ in written) >= size
    return {
        "format": kind,
        "rows": size,
        "seconds": round(usage.seconds),
        "CPU seconds": round(usage.cpu_seconds),
        "MB": usage.megabytes,
    }


def main() -> None:
    shortest = sorted(problems(), key=lambda problem: len(problem.text))[:SHORTEST]
    bank = [(problem.text, str(problem.answer)) for problem in shortest]
    rows = [measure(bank, kind, size) for kind in ("csv", "jsonl") for size in SIZES]
    publish("Large banks", METHOD, rows)


if __name__ == "__main__":
    main()
