import re

import numpy as np
import pytest
import torch
import toy

from wordmath.arithmetic.printing import infix
from wordmath.arithmetic.tree import leaves
from wordmath.config import Config
from wordmath.models.decoder import grow
from wordmath.models.fused_gru import run_grus
from wordmath.models.graph_transformer import GraphTransformer
from wordmath.models.layers import Dropout
from wordmath.models.properties import Properties
from wordmath.proposers.neural.engine import Engine
from wordmath.text.reader import read
from wordmath.training.examples import training_batch
from wordmath.training.muon import Muon, orthogonalize
from wordmath.training.processes import ProcessGroup
from wordmath.training.trainer import Trainer


def batch_of(setup, examples=None):
    return setup.network.tensors(
        training_batch(examples or setup.examples, np.random.default_rng(0))
    )


def has_gradient(module):
    return all(
        weight.grad is not None and weight.grad.abs().sum() > 0 for weight in module.parameters()
    )


def recursive_loss(decoder, memory, batch):
    """GTS as its paper tells it: one node at a time."""
    losses = []

    def visit(problem, goal, steps):
        step, one = next(steps), slice(problem, problem + 1)
        looked_at = (
            memory.states,
            memory.keys,
            memory.mask,
            memory.candidate_keys,
            memory.candidate_mask,
        )
        scores, context = decoder.step(goal[None, None], *(part[one] for part in looked_at))
        losses.append(-scores[0, 0].exp()[batch["targets"][problem, step]].sum().log())
        symbol = batch["chosen"][problem, step]
        embedding = memory.candidates[problem, symbol]
        if symbol >= decoder.n_operators:
            return embedding
        left_goal, label = decoder.split(goal, context[0, 0], embedding)
        left = visit(problem, left_goal, steps)
        right = visit(problem, decoder.resume(label, left)[0], steps)
        return decoder.merge(left, right, embedding)[0]

    for problem, goal in enumerate(memory.start):
        visit(problem, goal, iter(range(99)))
    return sum(losses)


def whole_tree_loss(decoder, memory, batch):
    """NumS2T as its paper tells it: at each step, two hops over every node generated so far."""
    total, zero = 0, torch.zeros(decoder.size, dtype=memory.start.dtype)
    for problem, chosen in enumerate(batch["chosen"].tolist()):
        one, states = slice(problem, problem + 1), {}
        state, cell = memory.start[problem], zero
        for node in grow([chosen], decoder.n_operators):
            states[node] = state
            r = states
            for _ in range(2):
                r = {
                    n: (
                        decoder.aggregate.upper(torch.cat([r[n], r.get(n.parent, zero)]))
                        + decoder.aggregate.lower(
                            torch.cat([r.get(c, zero) for c in n.children or (None, None)])
                        )
                    ).sigmoid()
                    for n in r
                }
            query = torch.cat([state, r[node]])[None, None]
            context = decoder.attend(query, memory.states[one], memory.keys[one], memory.mask[one])[
                0, 0
            ]
            features = torch.cat([state, context, r[node]])[None, None]
            p = decoder.score(
                features, memory.candidate_keys[one], memory.candidate_mask[one]
            ).exp()[0, 0]
            assert p.sum().item() == pytest.approx(1)
            total = total - p[batch["targets"][problem, node.step]].sum().log()
            symbol = memory.candidates[problem, node.symbol]
            state, cell = decoder.advance(symbol, torch.cat([context, r[node]]), state, cell)
    return total


@pytest.mark.parametrize(
    ("preset", "oracle"), [("c-mwp", recursive_loss), ("nums2t", whole_tree_loss)]
)
def test_the_batched_decoder_equals_the_plain_one(preset, oracle, knowledge):
    setup = toy.setup(preset, knowledge=knowledge)
    network, batch = setup.network.double().eval(), batch_of(setup)
    memory = network.encode(**batch)
    fast, slow = network.decoder.loss(memory, batch).sum(), oracle(network.decoder, memory, batch)
    torch.testing.assert_close(fast, slow)
    weights = list(network.parameters())
    gradients = [
        torch.autograd.grad(loss, weights, retain_graph=True, materialize_grads=True)
        for loss in (fast, slow)
    ]
    torch.testing.assert_close(*gradients)


def test_aggregation_never_sees_a_future_node(knowledge):
    setup = toy.setup("nums2t", knowledge=knowledge)
    network, batch = setup.network.eval(), batch_of(setup, [setup.examples[5]])
    seen = []
    network.decoder.aggregate.register_forward_hook(lambda _, __, output: seen.append(output))
    plus, number = 0, network.decoder.n_symbols
    for ending in ([number] * 3, [plus, number, number, plus, number, number, number]):
        chosen = torch.tensor([[plus, plus, *ending]])
        targets = torch.nn.functional.one_hot(chosen, batch["targets"].size(-1)).bool()
        network(batch | {"chosen": chosen, "targets": targets})
    first, second = seen[:5], seen[5:]
    torch.testing.assert_close(first[:3], second[:3])  # the trees part at the third symbol
    assert not torch.allclose(first[3], second[3])


@pytest.mark.parametrize(
    "preset",
    ["gts", "graph2tree", "c-mwp", "c-mwp-compact", "nums2t", "nums2t-no-symbols", "c-mwp-plm"],
)
def test_padding_and_batch_mates_change_nothing(preset, knowledge, tiny_bert):
    options = {"knowledge": knowledge, "pretrained": tiny_bert * ("plm" in preset)}
    setup = toy.setup(preset, **options)
    network = setup.network.double().eval()
    examples = [example for example in setup.examples if example["targets"].sum(1).max() == 1]
    together = network(batch_of(setup, examples))
    alone = [network(batch_of(setup, [example])) for example in examples]
    for name, loss in together.items():
        torch.testing.assert_close(
            loss, torch.stack([one[name] for one in alone]).mean(), rtol=1e-6, atol=1e-6
        )


def test_the_mean_loss_is_over_all_of_a_batchs_symbols(knowledge):
    setups = [toy.setup("nums2t", knowledge=knowledge, expression_loss=k) for k in ("sum", "mean")]
    batch = batch_of(setups[0])
    summed, mean = (setup.network.eval()(batch)["expression"] for setup in setups)
    torch.testing.assert_close(mean, summed * len(batch["words"]) / (batch["chosen"] >= 0).sum())


@pytest.mark.parametrize("preset", ["c-mwp", "nums2t"])
def test_the_shortcuts_of_training_change_nothing(preset, knowledge):
    setup = toy.setup(preset, knowledge=knowledge, dropout=0.0, embedding_noise=0.0)
    network, batch = setup.network.double(), batch_of(setup)
    torch.testing.assert_close(network.train()(batch), network.eval()(batch))


@pytest.mark.parametrize("lengths", [[6, 6, 6], [2, 6, 1], [4, 0, 4]])
def test_the_fused_gru_equals_torchs(lengths):
    torch.manual_seed(0)
    forwards, backwards = (torch.nn.GRU(5, 4).double() for _ in range(2))
    x = torch.randn(3, 6, 5, dtype=torch.double, requires_grad=True)
    fast = run_grus(forwards, backwards, x, torch.arange(6) < torch.tensor(lengths)[:, None])
    slow = torch.zeros_like(fast)
    for row, length in enumerate(lengths):
        if length:
            text = x[row, :length]
            slow[row, :length] = torch.cat(
                [forwards(text)[0], backwards(text.flip(0))[0].flip(0)], -1
            )
    weights = [x, *forwards.parameters(), *backwards.parameters()]
    upstream = torch.randn_like(slow)
    torch.testing.assert_close(fast, slow)
    torch.testing.assert_close(
        *(torch.autograd.grad(states, weights, upstream) for states in (fast, slow))
    )


def test_dropout_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.25)(torch.ones(301, 333))
    assert (dropped == 0).float().mean().item() == pytest.approx(0.25, abs=0.01)
    assert dropped.mean().item() == pytest.approx(1, abs=0.01)


def test_muon_evens_out_singular_values():
    torch.manual_seed(0)
    values = torch.linalg.svdvals(orthogonalize(torch.randn(64, 16) * torch.logspace(0, 1, 16)))
    assert 0.6 < values.min() < values.max() < 1.3


def test_muon_in_blocks_of_rows_moves_each_block_as_a_matrix_of_its_own():
    torch.manual_seed(0)
    whole, gradient = torch.randn(40, 24), torch.randn(40, 24)
    blocks = [block.clone() for block in whole.split(16)]
    for weights, gradients, rows in ([whole], [gradient], 16), (blocks, gradient.split(16), 0):
        for weight, own in zip(weights, gradients, strict=True):
            weight.grad = own.clone()
        optimizer = Muon([{"params": weights, "matrices": True}], lr=0.1)
        optimizer.rows = rows
        optimizer.step()
    torch.testing.assert_close(whole, torch.cat(blocks))


@pytest.mark.parametrize("preset", ["c-mwp-k1", "c-mwp"])
def test_every_part_of_c_mwp_gets_a_gradient(preset):
    setup = toy.setup(preset)
    setup.network(batch_of(setup))["expression"].backward()
    assert has_gradient(setup.network.encoder.fusions)
    assert has_gradient(setup.network)


def test_c_mwp_has_two_noisy_penalised_embeddings():
    setup = toy.setup("c-mwp", embedding_penalty="norm", dropout=0.0)
    batch, embeddings = batch_of(setup), setup.network.embeddings()
    first, second = (embedding.tables["words"].weight for embedding in embeddings)
    torch.testing.assert_close(setup.network(batch)["embedding"], first.norm() + second.norm())
    noise = embeddings[0].train()(batch) - embeddings[0].eval()(batch)
    assert noise.std().item() == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("loss", ["expression", "comparison", "category", "importance"])
def test_each_loss_reaches_the_digit_encoder(loss, knowledge):
    setup = toy.setup("nums2t", knowledge=knowledge)
    setup.network(batch_of(setup))[loss].backward()
    assert has_gradient(setup.network.encoder.numerals)


def test_the_comparison_loss_wants_the_right_order():
    properties = Properties(1)
    torch.nn.init.ones_(properties.comparison.weight)
    labels = {
        "ranks": torch.tensor([[0, 1]]),
        "kinds": torch.tensor([[0, 0]]),
        "used": torch.tensor([[True, True]]),
    }
    right, constant, wrong = (
        properties(torch.tensor([[[a], [b]]]), torch.ones(1, 2, dtype=torch.bool), labels)[
            "comparison"
        ]
        for a, b in ((-3.0, 3.0), (0.0, 0.0), (3.0, -3.0))
    )
    assert 0 == right < constant < wrong


def figure_one(count, seed):
    """The same words, and three expressions that only the numbers tell apart."""
    rng = np.random.default_rng(seed)
    for index in range(count):
        high, low, gap, more = rng.integers((60, 11, 100, 3), (99, 39, 400, 10))
        desk, chair = (low, high) if index % 3 == 2 else (high, low)
        more, rest = (f"{more}%", f"*(1+{more}%)") if index % 3 else (more, f"+{more}")
        text = f"桌子{desk}元，椅子{chair}元，共差{gap}元，学生比椅子多{more}，学生有多少？"
        yield {"id": index, "text": text, "equation": f"{gap}/({high}-{low}){rest}"}


def order_in_text(tree):
    """It tells desk - chair from chair - desk."""
    return str(np.argsort([leaf.start or 0 for leaf in leaves(tree)], kind="stable"))


@pytest.mark.parametrize(
    ("preset", "expressions", "accuracy"),
    [("nums2t-compact", 3, 1), ("nums2t-no-numerals-compact", 1, 1 / 3)],
)
def test_only_numerals_tell_the_same_words_apart(
    preset, expressions, accuracy, knowledge, tmp_path
):
    sizes = dict.fromkeys(("hidden_size", "decoder_size", "attention_size"), 32)
    options = {
        "knowledge": knowledge,
        "epochs": 16,
        "validate_every": 16,
        "dropout": 0.0,
        "rnn_layers": 1,
    }
    setup = toy.setup(preset, list(figure_one(192, 0)), **sizes, **options)
    Trainer(setup, tmp_path, ProcessGroup(torch.device("cpu"))).train(lambda *_: None)
    unseen = toy.dataset(figure_one(30, 1)).split("train")
    best = [
        found[0]
        for found in Engine(setup.featurizer, setup.network.eval()).predict(
            [read(p.text) for p in unseen]
        )
    ]
    shapes = {re.sub(r"[\d.%]+", "n", infix(c.tree)) + order_in_text(c.tree) for c in best}
    assert len(shapes) == expressions
    assert np.mean(
        [c.value == p.answer for c, p in zip(best, unseen, strict=True)]
    ) == pytest.approx(accuracy)


@pytest.mark.parametrize(("neighbours", "differs"), [("sum", True), ("mean", False)])
def test_the_comparison_graph_tells_which_number_is_larger(neighbours, differs):
    torch.manual_seed(0)
    layer = GraphTransformer(Config(hidden_size=8, graph_size=8, graph_neighbours=neighbours))
    numbers = torch.randn(8).expand(1, 2, 8)  # every number enters with one embedding

    def encoded(comparisons):
        return layer.eval()(numbers, torch.stack([comparisons, torch.eye(2)])[None].bool())

    first_is_larger = torch.ones(2, 2).triu()
    same = torch.allclose(encoded(first_is_larger), encoded(first_is_larger.T), atol=1e-5)
    assert same != differs
