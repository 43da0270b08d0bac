"""The encoder of GTS (Xie and Sun 2019): the semantic encoder alone."""

from torch import Tensor

from wordmath.config import Config
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.embedding import projection, semantic_encoder
from wordmath.models.encoders import BaseEncoder, Encoded
from wordmath.models.layers import Batch


class Encoder(BaseEncoder):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.semantic = semantic_encoder(config, vocabulary)
        self.root = projection(config.hidden_size, config.decoder_size)
        self.inputs, self.size = self.semantic.inputs, config.hidden_size

    def forward(self, batch: Batch, mask: Tensor) -> Encoded:
        states, final = self.semantic(batch, mask)
        return Encoded(states, self.root(final))
