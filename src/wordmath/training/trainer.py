"""The one training loop."""

import json
import logging
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from wordmath.errors import WordmathError
from wordmath.evaluation.correctness import answers
from wordmath.features.featurizer import Arrays
from wordmath.files import write_text
from wordmath.proposers.neural.engine import Engine
from wordmath.reasons import Reason
from wordmath.solving.finishing import finish
from wordmath.solving.pipeline import vote
from wordmath.text.posing import first_question
from wordmath.training.checkpoints import BEST, LATEST, Progress, load_checkpoint, save_checkpoint
from wordmath.training.examples import training_batch
from wordmath.training.optimizing import epoch_batches, make_optimizer, rate_factor
from wordmath.training.preparing import Setup
from wordmath.training.processes import ProcessGroup

log = logging.getLogger(__name__)

METRICS = "metrics.jsonl"
OnStep = Callable[[int, int], None]
"""Told the steps done and the steps in all."""


class Prepared(NamedTuple):
    """One process's share of a batch."""

    arrays: Arrays
    part: float
    seed: int


class Trainer:
    def __init__(self, setup: Setup, folder: Path, processes: ProcessGroup) -> None:
        self.setup, self.folder, self.processes = setup, folder, processes
        self.config, self.network = setup.config, setup.network.to(processes.device)
        self.optimizer = make_optimizer(self.network, self.config)
        self.questions = [
            first_question(problem.text, self.config.small_numerals) for problem in setup.valid
        ]
        self.steps_per_epoch = math.ceil(len(setup.examples) / self.config.batch_size)
        self.total_steps = self.steps_per_epoch * self.config.epochs
        self.progress = Progress()
        if (folder / LATEST).exists():
            self.progress = load_checkpoint(folder / LATEST, self.network, self.optimizer)
            log.info("resuming at step %d of %d", self.progress.step, self.total_steps)
        if not processes.agrees(self.progress.step):
            raise WordmathError(f"the processes find different runs in {folder}; share the folder")
        if self.config.minutes and processes.size > 1:
            raise WordmathError("minutes needs one process: several would differ in their clocks")
        self.shared = processes.wrap(self.network)

    @property
    def finished(self) -> bool:
        budget = self.config.minutes * 60 or math.inf
        return self.progress.step >= self.total_steps or self.progress.seconds >= budget

    def train(self, on_step: OnStep) -> None:
        """Go on to the last epoch or minute, or to the time limit."""
        if self.finished:
            return
        config, progress = self.config, self.progress
        saved = ticked = time.monotonic()
        deadline = ticked + (config.time_limit * 60 or math.inf)
        for batch in _ahead(self.batches()):
            out_of_time = self.step(batch, deadline)
            progress.seconds += (now := time.monotonic()) - ticked
            ticked = now
            if self.processes.leads:
                if epoch_ended := progress.step % self.steps_per_epoch == 0 or self.finished:
                    self._end_epoch(math.ceil(progress.step / self.steps_per_epoch))
                if epoch_ended or out_of_time or now - saved >= config.checkpoint_seconds:
                    self._save()
                    saved = now
                on_step(progress.step, self.total_steps)
            if out_of_time or self.finished:
                break

    def batches(self) -> Iterator[Prepared]:
        """Those still to come. Each depends on the seed and its step alone."""
        config, examples = self.config, self.setup.examples
        lengths = [len(example.get("subwords", example["words"])) for example in examples]
        batches: list[list[int]] = []
        for step in range(self.progress.step, self.total_steps):
            epoch, index = divmod(step, self.steps_per_epoch)
            if not index or not batches:
                batches = epoch_batches(lengths, config, epoch)
            random = np.random.default_rng([config.seed, 1, step])
            seed = int(random.integers(2**62)) + self.processes.rank
            whole = training_batch([examples[i] for i in batches[index]], random)
            yield Prepared(*self.processes.share(whole), seed)

    def step(self, batch: Prepared, deadline: float = math.inf) -> bool:
        """Say whether any process is past the deadline."""
        config, network, progress = self.config, self.network, self.progress
        torch.manual_seed(batch.seed)
        factor = rate_factor(config, progress.step, self.steps_per_epoch, progress.seconds)
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * factor
        network.train()
        losses = self.shared(network.tensors(batch.arrays))
        self.optimizer.zero_grad()
        # The processes' gradients are averaged.
        (network.total(losses) * (batch.part * self.processes.size)).backward()
        parts = torch.stack(list(losses.values())).detach() * batch.part
        late = parts.new_full((1,), time.monotonic() >= deadline)
        *sums, any_late = self.processes.add_up(torch.cat([parts, late]))
        if not all(map(math.isfinite, sums)):
            raise WordmathError(
                f"the loss is not finite at step {progress.step}; try a lower learning_rate"
            )
        if config.clip_norm:
            torch.nn.utils.clip_grad_norm_(network.parameters(), config.clip_norm, foreach=True)
        self.optimizer.step()
        for name, loss in zip(losses, sums, strict=True):
            progress.loss_sums[name] = progress.loss_sums.get(name, 0.0) + loss
        progress.step += 1
        return any_late > 0

    def _end_epoch(self, epoch: int) -> None:
        progress = self.progress
        steps = progress.step - (epoch - 1) * self.steps_per_epoch
        losses = {name: round(total / steps, 4) for name, total in progress.loss_sums.items()}
        due = bool(self.questions) and (epoch % self.config.validate_every == 0 or self.finished)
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
        if self.config.minutes:
            left = max(min(left, self.config.minutes - progress.seconds / 60), 0)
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
        elif not self.questions:
            progress.best_epoch = epoch
            save_checkpoint(self.folder / BEST, self.network, progress)

    def _validate(self) -> float:
        proposals = vote(Engine(self.setup.featurizer, self.network.eval()), self.questions)
        rows = zip(self.setup.valid, self.questions, proposals, strict=True)
        right = sum(
            answers(problem, found[0].value, finish(found[0], question).answer)
            for problem, question, found in rows
            if not isinstance(found, Reason)
        )
        return round(100 * right / len(proposals), 2)

    def _save(self) -> None:
        """The latest checkpoint goes last: a run that is killed before it repeats the rest."""
        write_text(
            self.folder / METRICS, "".join(json.dumps(row) + "\n" for row in self.progress.history)
        )
        save_checkpoint(self.folder / LATEST, self.network, self.progress, self.optimizer)


def _ahead(batches: Iterator[Prepared]) -> Iterator[Prepared]:
    """The next batch is made on another thread while this one is trained on."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, batches, None)
        while batch := coming.result():
            coming = thread.submit(next, batches, None)
            yield batch
