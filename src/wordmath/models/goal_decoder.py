"""The goal-driven tree decoder of GTS (Xie and Sun 2019), also Graph2Tree's and C-MWP's."""

from collections import Counter

import torch
from torch import Tensor

from wordmath.config import Config
from wordmath.features.vocabulary import Vocabulary
from wordmath.models.decoder import Decoder, Memory, Node, grow, pooled_loss, totals
from wordmath.models.layers import IMPOSSIBLE, Batch, Gate, Graph, masked_softmax, pick, send


class GoalDecoder(Decoder):
    def __init__(self, config: Config, vocabulary: Vocabulary) -> None:
        super().__init__(config, vocabulary, query=1, features=2)
        size = self.size
        self.labels = Gate(3 * size, 2 * size, config.dropout)  # the left child's and the right's
        self.left = Gate(size, size)
        self.right = Gate(2 * size, size, config.dropout)
        self.subtree = Gate(3 * size, size, config.dropout)

    def score(self, goal: Tensor, context: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        scores = self.scorer(self.dropout(torch.cat([goal, context], -1)), keys)
        return scores.masked_fill(~mask, IMPOSSIBLE).log_softmax(-1)

    def step(
        self,
        goal: Tensor,
        states: Tensor,
        keys: Tensor,
        mask: Tensor,
        candidate_keys: Tensor,
        candidate_mask: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The log-probabilities `[B, K, C]` and the contexts of goals `[B, K, D]`."""
        context = self.attend(goal, states, keys, mask)
        return self.score(goal, context, candidate_keys[:, None], candidate_mask[:, None]), context

    def split(self, goal: Tensor, context: Tensor, operator: Tensor) -> tuple[Tensor, Tensor]:
        """The left child's goal, and the label from which the right child's is made."""
        left, right = self.labels(goal, context, operator).chunk(2, -1)
        return self.left(left), right

    def resume(self, label: Tensor, left: Tensor) -> tuple[Tensor]:
        """The right child's goal, once the left subtree is known."""
        return (self.right(label, left),)

    def merge(self, left: Tensor, right: Tensor, operator: Tensor) -> tuple[Tensor]:
        return (self.subtree(left, right, operator),)

    def graphs(self, memory: Memory) -> dict[str, Graph]:
        rows = memory.start
        looked_at = {
            name: getattr(memory, name)
            for name in ("states", "keys", "mask", "candidate_keys", "candidate_mask")
        }
        return {
            "step": Graph(self.step, {"goal": rows[:, None].repeat(1, 2, 1), **looked_at}),
            "split": Graph(self.split, dict.fromkeys(("goal", "context", "operator"), rows)),
            "resume": Graph(self.resume, dict.fromkeys(("label", "left"), rows)),
            "merge": Graph(self.merge, dict.fromkeys(("left", "right", "operator"), rows)),
        }

    def loss(self, memory: Memory, batch: Batch) -> Tensor:
        """All nodes of one depth are decoded at once, and all nodes are scored in one call."""
        nodes = grow(batch["chosen"].tolist(), self.n_operators)
        subtrees, subtree_row = self._left_subtrees(memory, nodes)
        level, goal = [node for node in nodes if not node.parent], memory.start
        decoded, goals, contexts = [], [], []
        while True:
            context = self._contexts(memory, level, goal)
            decoded += level
            goals.append(goal)
            contexts.append(context)
            rows = [row for row, node in enumerate(level) if node.children]
            if not (parents := [level[row] for row in rows]):
                break
            operator = pick(self.symbols.weight, [node.symbol for node in parents])
            left, label = self.split(pick(goal, rows), pick(context, rows), operator)
            (right,) = self.resume(
                label, pick(subtrees, [subtree_row[node.children[0]] for node in parents])
            )
            level, goal = (
                [node.children[side] for side in (0, 1) for node in parents],
                torch.cat([left, right]),
            )
        problems = send([node.problem for node in decoded], goal.device)
        steps = send([node.step for node in decoded], goal.device)
        keys, mask = pick(memory.candidate_keys, problems), pick(memory.candidate_mask, problems)
        scores = self.score(torch.cat(goals), torch.cat(contexts), keys, mask)
        losses = pooled_loss(scores, batch["targets"][problems, steps])
        return totals(losses, problems, len(memory.start))

    def _contexts(self, memory: Memory, level: list[Node], goal: Tensor) -> Tensor:
        """`attend`, for goals of which each problem has a different number."""
        problems = [node.problem for node in level]
        rows = send(problems, goal.device)
        weights = masked_softmax(
            self.attention(goal, pick(memory.keys, rows)), pick(memory.mask, rows)
        )
        taken: Counter[int] = Counter()
        slots = []
        for problem in problems:
            slots.append(taken[problem])
            taken[problem] += 1
        size, length = memory.mask.shape
        width = max(taken.values())
        places = send(
            [p * width + slot for p, slot in zip(problems, slots, strict=True)], goal.device
        )
        grid = weights.new_zeros(size * width, length).index_copy(0, places, weights)
        return (
            (grid.view(size, width, length) @ memory.states).flatten(0, 1).index_select(0, places)
        )

    def _left_subtrees(self, memory: Memory, nodes: list[Node]) -> tuple[Tensor, dict[Node, int]]:
        """The embedding of every subtree that a right goal depends on, one height at a time."""
        needed: dict[Node, None] = {}
        for node in nodes:
            if node.parent and (not node.sibling or node.parent in needed):
                needed[node] = None
        level = [node for node in needed if not node.children]
        width = memory.candidates.size(1)
        table = pick(
            memory.candidates.flatten(0, 1), [node.problem * width + node.symbol for node in level]
        )
        row = {node: index for index, node in enumerate(level)}
        for height in range(1, max((node.height for node in needed), default=0) + 1):
            level = [node for node in needed if node.height == height]
            left, right = (
                pick(table, [row[node.children[side]] for node in level]) for side in (0, 1)
            )
            (merged,) = self.merge(
                left, right, pick(self.symbols.weight, [node.symbol for node in level])
            )
            row |= {node: index for index, node in enumerate(level, len(table))}
            table = torch.cat([table, merged])
        return table, row
