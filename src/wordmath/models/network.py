"""An encoder and a decoder, joined."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wordmath.config import Config
from wordmath.features.featurizer import Arrays
from wordmath.features.vocabulary import PADDING, Vocabulary
from wordmath.models.decoder import Memory
from wordmath.models.embedding import TokenEmbedding, projection
from wordmath.models.encoders import build_encoder
from wordmath.models.goal_decoder import GoalDecoder
from wordmath.models.layers import IMPOSSIBLE, Batch, Graph, average, pick, send
from wordmath.models.properties import Properties
from wordmath.models.sequence_decoder import SequenceDecoder

_COINCIDENCE_MARGIN = 8.0
_TREES = ("chosen", "expressions")
"""These stay on the host, which plans the decoder's work from them."""


class Network(nn.Module):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.config = config
        self.encoder = build_encoder(config, vocabulary)
        self.project = projection(self.encoder.size, config.decoder_size)
        self.norm = nn.LayerNorm(config.decoder_size)
        self.decoder = (GoalDecoder if config.decoder == "goal" else SequenceDecoder)(
            config, vocabulary
        )
        self.loss_weights = {
            "expression": 1.0,
            "embedding": config.embedding_penalty_weight,
            "comparison": config.comparison_weight,
            "category": config.category_weight,
            "importance": config.importance_weight,
        }
        predicts_properties = (
            config.comparison_weight or config.category_weight or config.importance_weight
        )
        self.properties = Properties(config.decoder_size) if predicts_properties else None
        self.inputs = tuple(dict.fromkeys(("words", "operands", *self.encoder.inputs)))

    def encode(self, **batch: Tensor) -> Memory:
        mask = batch["words"] != PADDING
        if self.config.mixed_precision and self.training:
            with torch.autocast(mask.device.type, torch.bfloat16):
                states, summary = self.encoder(batch, mask)
            states, summary = states.float(), summary.float()
        else:
            states, summary = self.encoder(batch, mask)
        states = self.norm(self.project(states))
        real = batch["operands"].sum(-1) > 0
        return self.decoder.remember(
            summary, states, mask, average(batch["operands"], states), real
        )

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The parts of the loss, each as a mean over the problems."""
        memory = self.encode(**batch)
        losses = {"expression": self._expression_loss(memory, batch)}
        if self.config.embedding_penalty != "none" and (embeddings := self.embeddings()):
            losses["embedding"] = torch.stack(
                [embedding.penalty() for embedding in embeddings]
            ).sum()
        if self.properties is not None:
            first = self.decoder.n_symbols
            losses |= self.properties(
                memory.candidates[:, first:], memory.candidate_mask[:, first:], batch
            )
        return losses

    def _expression_loss(self, memory: Memory, batch: Batch) -> Tensor:
        """A problem's guessed expressions add their probabilities, so the model picks its own.

        All of them may be coincidences. Those that the model finds far less likely than the
        batch's usual expression give next to no gradient.
        """
        present = batch["expressions"]
        places = send(present.flatten().nonzero()[:, 0], memory.start.device)
        if present.size(1) > 1:
            problems = places // present.size(1)
            memory = Memory(*(pick(part, problems) for part in memory))
        losses = self.decoder.loss(memory, batch)
        if self.config.expression_loss == "mean":
            losses = losses / batch["mean_nodes"][0]
        scores = losses.new_full((present.numel(),), IMPOSSIBLE).index_copy(0, places, -losses)
        scores = scores.view(present.shape).logsumexp(1)
        floor = torch.where(
            batch["guessed"][:, 0], scores.detach().median() - _COINCIDENCE_MARGIN, IMPOSSIBLE
        )
        return -torch.logaddexp(scores, floor).mean()

    def total(self, losses: dict[str, Tensor]) -> Tensor:
        """C-MWP, eq. 8, and NumS2T, eq. 14."""
        return torch.stack([self.loss_weights[name] * loss for name, loss in losses.items()]).sum()

    def embeddings(self) -> list[TokenEmbedding]:
        return [module for module in self.modules() if isinstance(module, TokenEmbedding)]

    def graphs(self, batch: Batch) -> dict[str, Graph]:
        inputs = {name: batch[name] for name in self.inputs}
        return {"encode": Graph(self.encode, inputs), **self.decoder.graphs(self.encode(**inputs))}

    def tensors(self, arrays: Arrays) -> Batch:
        device = self.decoder.symbols.weight.device
        return {
            name: torch.from_numpy(array).to("cpu" if name in _TREES else device, non_blocking=True)
            for name, array in arrays.items()
        }

    @torch.no_grad()
    def run(self, graph: str, inputs: Arrays) -> list[NDArray[Any]]:
        """The search's `Runtime`, in torch."""
        function = self.encode if graph == "encode" else getattr(self.decoder, graph)
        return [output.cpu().numpy() for output in function(**self.tensors(inputs))]
