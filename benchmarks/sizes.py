"""How many parameters the paper-size presets have."""

from common import publish

from wordmath.datasets.loading import load_dataset
from wordmath.models.network import Network
from wordmath.presets import load_config
from wordmath.training.examples import prepare

METHOD = "With Math23K's vocabulary. The C-MWP paper gives 7.6M for its encoder."


def main() -> None:
    problems, rows = load_dataset("math23k").split("train"), []
    for presets in (("gts", "graph2tree", "c-mwp"), ("ka-s2t", "nums2t")):  # by their vocabulary
        vocabulary = prepare(problems, load_config(presets[0]))[1]
        for preset in presets:
            network = Network(load_config(preset), vocabulary)
            sizes = {
                name: f"{sum(weight.numel() for weight in part.parameters()) / 1e6:.1f}M"
                for name, part in (("encoder", network.encoder), ("in all", network))
            }
            rows.append({"preset": f"`{preset}`", **sizes})
    publish("Parameters at the papers' sizes", METHOD, rows)


if __name__ == "__main__":
    main()
