"""MWPToolkit's side of peer.py. It runs in the peer's environment, in a folder with its data."""

import json
import time
from pathlib import Path
from statistics import mean, median

from mwptoolkit.config.configuration import Config
from mwptoolkit.data.utils import get_dataloader_module, get_dataset_module
from mwptoolkit.evaluate.evaluator import get_evaluator_module
from mwptoolkit.utils.utils import get_model, get_trainer, init_seed


def main() -> None:
    config = Config("GTS", "math23k", "single_equation", {"use_gpu": False})
    init_seed(config["random_seed"], True)
    dataset = get_dataset_module(config)(config)
    dataset.dataset_load()
    loader = get_dataloader_module(config)(config, dataset)
    model = get_model(config["model"])(config, dataset)
    trainer = get_trainer(config)(config, model, loader, get_evaluator_module(config)(config))
    started = time.perf_counter()
    trainer._train_epoch()
    training = loader.trainset_nums / (time.perf_counter() - started)
    model.eval()
    seconds, lengths = [], []
    for batch in loader.load_data("valid"):  # its beam search takes one problem at a time
        started = time.perf_counter()
        lengths.append(len(model.model_test(batch)[0][0]))
        seconds.append(time.perf_counter() - started)
    found = {"training": training, "beam": 1 / mean(seconds), "symbols": mean(lengths)}
    Path("figures.json").write_text(json.dumps(found | {"median_ms": 1000 * median(seconds)}))


if __name__ == "__main__":
    main()
