"""The encoder of Graph2Tree (Zhang et al. 2020): a graph transformer over the semantic states."""

from torch import Tensor

from wordmath.config import Config
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.encoders import Encoded, gts
from wordmath.models.graph_transformer import GraphTransformer
from wordmath.models.layers import Batch


class Encoder(gts.Encoder):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary)
        self.quantity = GraphTransformer(config)
        self.inputs = (*self.inputs, "graphs")

    def forward(self, batch: Batch, mask: Tensor) -> Encoded:
        states, summary = super().forward(batch, mask)
        return Encoded(self.quantity(states, batch["graphs"]), summary)
