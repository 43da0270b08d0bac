"""The LSTM tree decoder of NumS2T and KA-S2T (Wu et al. 2021, section 2.4)."""

from itertools import accumulate
from operator import attrgetter

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from wordmath.config import Config
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.decoder import Decoder, Memory, grow, pooled_loss, totals
from wordmath.models.layers import IMPOSSIBLE, Batch, Graph, mean, pick, send


class Aggregation(nn.Module):
    """Eq. 9, two hops over the tree as it stands when a node is about to be generated.

    That node has no children yet, so two hops reach only its parent, its grandparent and its
    left sibling. A node that is not there counts as zeros.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.upper = nn.Linear(2 * size, size)  # W_r, for a node and its parent
        self.lower = nn.Linear(2 * size, size, bias=False)  # W_r, for its children

    def forward(self, state: Tensor, family: Tensor, present: Tensor) -> Tensor:
        """`family` `[..., 3, D]` has those three states, and `present` `[..., 3]` which exist."""
        parent, grandparent, sibling = (family * present[..., None]).unbind(-2)
        has_parent, _, is_right = present[..., None].unbind(-2)
        children = torch.cat([sibling + (1 - is_right) * state, is_right * state], -1)
        own = self.upper(torch.cat([state, parent], -1)).sigmoid()
        above = (self.upper(torch.cat([parent, grandparent], -1)) + self.lower(children)).sigmoid()
        return self.upper(torch.cat([own, has_parent * above], -1)).sigmoid()


class SequenceDecoder(Decoder):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, query=2, features=3)
        size, inner = self.size, config.attention_size
        self.input = nn.Linear(4 * size, 4 * size)  # the LSTM's four gates
        self.aggregate = Aggregation(size)
        self.generate = nn.Sequential(
            nn.Linear(3 * size, inner), nn.Tanh(), nn.Linear(inner, self.n_symbols)
        )
        self.gate = nn.Linear(3 * size, 1)
        self.gate_numerals = nn.Linear(inner, 1, bias=False)

    def advance(
        self, symbol: Tensor, feed: Tensor, state: Tensor, cell: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Eq. 7. `feed` is `[c_t : r_t]`."""
        inputs = torch.cat([self.dropout(torch.cat([symbol, feed], -1)), state], -1)
        write, forget, show, value = self.input(inputs).chunk(4, -1)
        cell = (forget + 1).sigmoid() * cell + write.sigmoid() * value.tanh()
        return show.sigmoid() * cell.tanh(), cell

    def look(
        self,
        state: Tensor,
        family: Tensor,
        present: Tensor,
        states: Tensor,
        keys: Tensor,
        mask: Tensor,
    ) -> Tensor:
        """Eq. 8 and 9: `[c_t : r_t]`."""
        r = self.aggregate(state, family, present)
        return torch.cat([self.attend(torch.cat([state, r], -1), states, keys, mask), r], -1)

    def score(self, features: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        """Eq. 10: `[B, K, 3D]` to log-probabilities `[B, K, C]`."""
        features = self.dropout(features)
        keys, mask = keys[:, self.n_symbols :], mask[:, self.n_symbols :]
        gate = self.gate(features) + self.gate_numerals(mean(keys, mask))[:, None]
        copy = self.scorer(features, keys[:, None]).masked_fill(~mask[:, None], IMPOSSIBLE)
        generated = logsigmoid(-gate) + self.generate(features).log_softmax(-1)
        return torch.cat([generated, logsigmoid(gate) + copy.log_softmax(-1)], -1)

    def step(
        self,
        state: Tensor,
        family: Tensor,
        present: Tensor,
        states: Tensor,
        keys: Tensor,
        mask: Tensor,
        candidate_keys: Tensor,
        candidate_mask: Tensor,
    ) -> tuple[Tensor, Tensor]:
        feed = self.look(state, family, present, states, keys, mask)
        return self.score(torch.cat([state, feed], -1), candidate_keys, candidate_mask), feed

    def graphs(self, memory: Memory) -> dict[str, Graph]:
        rows = memory.start
        family = rows[:, None, None].repeat(1, 2, 3, 1)
        looked_at = {
            name: getattr(memory, name)
            for name in ("states", "keys", "mask", "candidate_keys", "candidate_mask")
        }
        return {
            "step": Graph(
                self.step,
                {
                    "state": family[:, :, 0],
                    "family": family,
                    "present": family[..., 0],
                    **looked_at,
                },
            ),
            "advance": Graph(
                self.advance,
                {"symbol": rows, "feed": rows.repeat(1, 2), "state": rows, "cell": rows},
            ),
        }

    def loss(self, memory: Memory, batch: Batch) -> Tensor:
        """One step at a time. The longest expressions come first, so the batch can shrink."""
        device = memory.start.device
        order = (batch["chosen"] >= 0).sum(1).argsort(descending=True, stable=True)
        chosen = batch["chosen"][order]
        steps, rows = (chosen.T >= 0).nonzero().T  # the nodes, in the order of decoding
        active = steps.bincount().tolist()
        problems = send(order[rows], device)
        symbols = pick(
            memory.candidates.flatten(0, 1),
            order[rows] * memory.candidates.size(1) + chosen[rows, steps],
        ).split(active)
        relatives = send(self._relatives(chosen, active), device).view(-1, 1, 3)
        present = (relatives > 0).to(memory.start.dtype).split(active)
        state, *looked_at = (pick(part, problems[: len(order)]) for part in memory[:4])
        cell, history = torch.zeros_like(state), state.new_zeros(1, self.size)
        feeds: list[Tensor] = []
        for t, (n, places) in enumerate(zip(active, relatives.split(active), strict=True)):
            if t:
                carried = [symbols[t - 1], feeds[-1], state, cell]
                if n < len(state):
                    carried, looked_at = [x[:n] for x in carried], [x[:n] for x in looked_at]
                state, cell = self.advance(*carried)
            family = pick(history, places.flatten()).view(n, 1, 3, -1)
            feeds.append(self.look(state[:, None], family, present[t], *looked_at).squeeze(1))
            history = torch.cat([history, state])
        features = torch.cat([history[1:], torch.cat(feeds)], -1)[:, None]
        keys, mask = pick(memory.candidate_keys, problems), pick(memory.candidate_mask, problems)
        targets = batch["targets"][problems, send(steps, device)]
        losses = pooled_loss(self.score(features, keys, mask).squeeze(1), targets)
        return totals(losses, problems, len(order))

    def _relatives(self, chosen: Tensor, active: list[int]) -> list[int]:
        """For each node, the row in the history of its parent, grandparent and left sibling.

        Row 0 stands for no node.
        """
        first = list(accumulate(active, initial=1))
        return [
            first[other.step] + other.problem if other else 0
            for node in sorted(grow(chosen.tolist(), self.n_operators), key=attrgetter("step"))
            for other in (node.parent, node.parent and node.parent.parent, node.sibling)
        ]
