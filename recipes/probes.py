"""Would the confidence gain from asking a network again, with the problem changed?

python -m recipes.probes

Each probe costs another pass of the first network, so solving has none unless it earns that here.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

import numpy as np

from recipes.confidence import validation_sets
from recipes.mixtures.held_out import ROOT
from wordmath.datasets.labelled import LabelledProblem
from wordmath.evaluation.correctness import answers
from wordmath.files import write_json
from wordmath.proposers.exact import ExactProposer
from wordmath.proposers.neural.ensemble import Ensemble
from wordmath.reasons import Reason
from wordmath.solving.confidence import confidence
from wordmath.solving.finishing import finish
from wordmath.solving.folder import load_model
from wordmath.solving.pipeline import may_win, vote
from wordmath.text.posing import first_question
from wordmath.text.reader import NUMBER, Reading, question_start
from wordmath.training.calibrating import Contender, fit

_PROBLEMS_A_SET = 450
_SUREST_SHARE = 0.6
_ALIKE = (
    "一共:总共 共:一共 多少:几 还剩:剩下 如果:若 需要:要 可以:能 原来:原有 用去:用了 "
    "altogether:together total:all bought:purchased has:had have:got each:every were:are "
    "was:is did:does left:remaining fewer:less gave:gives will:would"
)
_PAIRS = [pair.split(":") for pair in _ALIKE.split()]
_OTHER_WORD = {one: other for pair in _PAIRS for one, other in (pair[::-1], pair)}


def without_question(reading: Reading) -> Reading:
    """The question's words become unknown ones."""
    start = question_start(reading.tokens)
    question = [token if token == NUMBER else "<unk>" for token in reading.tokens[start:]]
    return replace(reading, tokens=(*reading.tokens[:start], *question))


def reworded(reading: Reading) -> Reading:
    return replace(reading, tokens=tuple(_OTHER_WORD.get(t, t) for t in reading.tokens))


PROBES: dict[str, Callable[[Reading], Reading]] = {
    "without the question": without_question,
    "in other words": reworded,
}


def probed(ensemble: Ensemble, problems: list[LabelledProblem]) -> list[Contender]:
    """Each problem's likeliest candidate. A probe's feature is what it keeps of its probability."""
    asked = [(problem, first_question(problem.text)) for problem in problems]
    asked = [pair for pair in asked if not ExactProposer().propose([pair[1]])[0]]
    questions = [question for _, question in asked]
    again = {
        name: ensemble.members[0].predict([probe(question.joined) for question in questions])
        for name, probe in PROBES.items()
    }
    contenders = []
    for place, found in enumerate(vote(ensemble, questions)):
        if isinstance(found, Reason):
            continue
        problem, question = asked[place]
        best, features = may_win(ensemble, question, found)[0]
        for name, proposals in again.items():
            others = [] if isinstance(proposal := proposals[place], Reason) else proposal
            features[name] = sum(other.probability for other in others if other.value == best.value)
        right = answers(problem, best.value, finish(best, question).answer)
        contenders.append(Contender(features, right))
    return contenders


def figures(sets: Mapping[str, list[Contender]], probes: Collection[str]) -> dict[str, float]:
    unused, scored = PROBES.keys() - probes, []
    for left_out, own in sets.items():
        others = [contender for name in sets if name != left_out for contender in sets[name]]
        rows = [{k: v for k, v in c.features.items() if k not in unused} for c in others]
        weights = fit(rows, [contender.right for contender in others])
        scored += [(confidence(c.features, weights), c.right) for c in own]
    chances, right = np.array(sorted(scored, reverse=True)).T
    return {
        "problems": len(scored),
        "log loss": round(-float(np.log(np.where(right, chances, 1 - chances)).mean()), 3),
        "wrong among the surest": int((1 - right[: int(_SUREST_SHARE * len(right))]).sum()),
    }


def main() -> None:
    rows = []
    for language in ("zh", "en"):
        ensemble = load_model(language).engine
        assert isinstance(ensemble, Ensemble)
        sets = {
            name: probed(ensemble, problems[:_PROBLEMS_A_SET])
            for name, problems in validation_sets(language).items()
        }
        for probes in ((), *zip(PROBES), tuple(PROBES)):
            name = ", and ".join(probes) or "never, as shipped"
            rows.append({"model": language, "asked again": name, **figures(sets, probes)})
    result = {
        "title": "Asking a network again",
        "command": "python -m recipes.probes",
        "method": "The confidence is also given the probability that an answer keeps when the "
        "question is hidden, or when common words are swapped for others like them. Each "
        f"validation set, cut to {_PROBLEMS_A_SET} problems, is scored by a fit on the others. "
        f"The surest are the {_SUREST_SHARE:.0%} with the highest confidence.",
        "rows": rows,
    }
    write_json(ROOT / "results/benchmarks/probes.json", result)
    print(*rows, sep="\n")


if __name__ == "__main__":
    main()
