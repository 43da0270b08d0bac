"""The one training loop."""

import json
import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from wordmath.errors import WordmathError
from wordmath.evaluation.correctness import is_right
from wordmath.features.examples import training_batch
from wordmath.files import write_text
from wordmath.solving.engine import Engine
from wordmath.text.reader import read
from wordmath.training.checkpoints import BEST, LATEST, Progress, load_checkpoint, save_checkpoint
from wordmath.training.optimizing import epoch_batches, make_optimizer, rate_factor
from wordmath.training.preparing import Setup

log = logging.getLogger(__name__)

METRICS = "metrics.jsonl"
OnStep = Callable[[int, int], None]
"""Told the steps done and the steps in all."""


class Trainer:
    def __init__(self, setup: Setup, folder: Path) -> None:
        self.setup, self.folder = setup, folder
        self.config, self.network = setup.config, setup.network
        self.optimizer = make_optimizer(self.network, self.config)
        self.readings = [read(problem.text, self.config.small_numerals) for problem in setup.valid]
        self.steps_per_epoch = math.ceil(len(setup.examples) / self.config.batch_size)
        self.total_steps = self.steps_per_epoch * self.config.epochs
        self.progress = Progress()
        if (folder / LATEST).exists():
            self.progress = load_checkpoint(folder / LATEST, self.network, self.optimizer)
            log.info("resuming at step %d of %d", self.progress.step, self.total_steps)

    @property
    def finished(self) -> bool:
        return self.progress.step >= self.total_steps

    def train(self, on_step: OnStep) -> None:
        """Go on to the last epoch or to the time limit."""
        config, progress = self.config, self.progress
        lengths = [len(example["words"]) for example in self.setup.examples]
        started = saved = ticked = time.monotonic()
        batches: list[list[int]] = []
        while not self.finished:
            epoch, index = divmod(progress.step, self.steps_per_epoch)
            if not index or not batches:
                batches = epoch_batches(lengths, config, epoch)
            self._step(batches[index])
            progress.seconds += (now := time.monotonic()) - ticked
            ticked = now
            if epoch_ended := index + 1 == self.steps_per_epoch:
                self._end_epoch(epoch + 1)
            out_of_time = 0 < config.time_limit * 60 <= now - started
            if epoch_ended or out_of_time or now - saved >= config.checkpoint_seconds:
                self._save()
                saved = now
            on_step(progress.step, self.total_steps)
            if out_of_time:
                break

    def _step(self, indices: list[int]) -> None:
        config, network, progress = self.config, self.network, self.progress
        random = np.random.default_rng([config.seed, 1, progress.step])
        torch.manual_seed(int(random.integers(2**62)))
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * rate_factor(config, progress.step, self.steps_per_epoch)
        network.train()
        losses = network(
            network.tensors(training_batch([self.setup.examples[i] for i in indices], random))
        )
        total = network.total(losses)
        if not total.isfinite():
            raise WordmathError(
                f"the loss is not finite at step {progress.step}; try a lower learning_rate"
            )
        self.optimizer.zero_grad()
        total.backward()
        if config.clip_norm:
            torch.nn.utils.clip_grad_norm_(network.parameters(), config.clip_norm, foreach=True)
        self.optimizer.step()
        for name, loss in losses.items():
            progress.loss_sums[name] = progress.loss_sums.get(name, 0.0) + loss.item()
        progress.step += 1

    def _end_epoch(self, epoch: int) -> None:
        progress = self.progress
        losses = {
            name: round(total / self.steps_per_epoch, 4)
            for name, total in progress.loss_sums.items()
        }
        due = epoch % self.config.validate_every == 0 or self.finished
        accuracy = self._validate() if due else None
        progress.history.append(
            {
                "epoch": epoch,
                "step": progress.step,
                "seconds": round(progress.seconds),
                "loss": losses,
                "valid_accuracy": accuracy,
            }
        )
        progress.loss_sums = {}
        left = progress.seconds / epoch * (self.config.epochs - epoch) / 60
        validation = f", validation {accuracy:.1f}" if due else ""
        log.info(
            "epoch %d: loss %.3f%s, %.1f minutes left",
            epoch,
            losses["expression"],
            validation,
            left,
        )
        if accuracy is not None and accuracy >= progress.best_accuracy:
            progress.best_accuracy, progress.best_epoch = accuracy, epoch
            save_checkpoint(self.folder / BEST, self.network, progress)

    def _validate(self) -> float:
        outcomes = Engine(self.setup.featurizer, self.network.eval()).predict(self.readings)
        right = sum(
            not isinstance(outcome, str)
            and is_right(problem.answer, outcome[0].value, outcome[0].answer)
            for outcome, problem in zip(outcomes, self.setup.valid, strict=True)
        )
        return round(100 * right / len(outcomes), 2)

    def _save(self) -> None:
        """The latest checkpoint goes last: a run that is killed before it repeats the rest."""
        write_text(
            self.folder / METRICS, "".join(json.dumps(row) + "\n" for row in self.progress.history)
        )
        save_checkpoint(self.folder / LATEST, self.network, self.progress, self.optimizer)
