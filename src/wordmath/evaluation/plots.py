"""Figures: learning curves with breakdowns, and accuracy against coverage."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wordmath.errors import WordmathError
from wordmath.evaluation.results import Result
from wordmath.files import atomic

_METADATA = {"Creator": "wordmath"}
_MIN_PROBLEMS = 20
_PANELS = {
    "topic": "kind of problem",
    "numerals": "numerals in the text",
    "length": "symbols in the expression",
}


def is_our_plot(png: Path) -> bool:
    """A PNG keeps each text as its key, a zero byte and its value."""
    return b"Creator\0wordmath" in png.read_bytes()


def plot(results: Mapping[str, Result], path: Path) -> None:
    """`results` are keyed by their labels."""
    from matplotlib.figure import Figure

    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise WordmathError(f"the plot must be a .png, .svg or .pdf file, not {path}")
    figure = Figure(figsize=(12, 7), layout="constrained")
    layout: Any = [["loss"] * 3 + ["valid"] * 3, [name for name in _PANELS for _ in range(2)]]
    axes = figure.subplot_mosaic(layout)
    width = 0.8 / len(results)
    for index, (label, result) in enumerate(results.items()):
        history = result["training"]["history"]
        validated = [row for row in history if row["valid_accuracy"] is not None]
        label = label.replace("$", r"\$")
        axes["loss"].plot(
            [r["epoch"] for r in history], [r["loss"]["expression"] for r in history], label=label
        )
        axes["valid"].plot(
            [r["epoch"] for r in validated], [r["valid_accuracy"] for r in validated], marker="."
        )
        for name, title in _PANELS.items():
            groups = {
                group: part for group, part in result["breakdowns"][name].items() if part["total"]
            }
            places = [place - 0.4 + (index + 0.5) * width for place in range(len(groups))]
            axes[name].bar(places, [part["accuracy"] for part in groups.values()], width)
            low, high = zip(*(part["interval"] for part in groups.values()), strict=True)
            axes[name].vlines(places, low, high, "k", lw=0.6)
            axes[name].set_xticks(
                range(len(groups)),
                [f"{group}\nn={part['total']}" for group, part in groups.items()],
                fontsize=8,
            )
            axes[name].set(xlabel=title, ylim=(0, 100))
    axes["loss"].set(xlabel="epoch", ylabel="training loss", yscale="log")
    axes["valid"].set(xlabel="epoch", ylabel="validation accuracy (%)")
    axes["topic"].set(ylabel="accuracy (%), with 95% interval")
    axes["loss"].legend()
    for name in ("loss", "valid"):
        axes[name].locator_params(axis="x", integer=True)
    with atomic(path) as partial:
        figure.savefig(partial, format=path.suffix[1:].lower(), dpi=90, metadata=_METADATA)


def plot_coverage(results: Mapping[str, Result], path: Path) -> None:
    """A line for each result as the threshold moves, with a dot at the default."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for label, result in results.items():
        points = {
            threshold: (100 * total / result["total"], 100 * correct / total)
            for threshold, total, correct in result["coverage"]
            if total >= _MIN_PROBLEMS
        }
        (line,) = axes.plot(*zip(*points.values(), strict=True), label=label)
        if default := points.get(result["min_confidence"]):
            axes.plot(*default, "o", color=line.get_color())
    axes.set(xlabel="problems answered (%)", ylabel="of those, right (%)", xlim=(0, 100))
    axes.grid(alpha=0.3)
    axes.legend()
    with atomic(path) as partial:
        figure.savefig(partial, format="png", dpi=90, metadata=_METADATA)
