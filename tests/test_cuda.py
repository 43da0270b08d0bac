import numpy as np
import pytest
import torch
import toy

from wordmath import Solver
from wordmath.training.examples import training_batch
from wordmath.training.run import train

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
PRESETS = ["gts", "graph2tree", "c-mwp", "nums2t", "nums2t-no-symbols"]
CALM = {"dropout": 0.0, "embedding_noise": 0.0}


def gradients(setup, device):
    network = setup.network.to(device).train()
    batch = network.tensors(training_batch(setup.examples, np.random.default_rng(0)))
    weights = list(network.parameters())
    return torch.autograd.grad(network.total(network(batch)), weights, materialize_grads=True)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_host_reads_nothing_from_the_device_in_a_pass(preset, knowledge):
    """The meta device holds no values, so any reading of one fails."""
    setup = toy.setup(preset, knowledge=knowledge)
    assert all(gradient.is_meta for gradient in gradients(setup, "meta"))


@needs_cuda
@pytest.mark.parametrize("preset", PRESETS)
def test_cuda_gives_the_gradients_of_the_cpu(preset, knowledge):
    setup = toy.setup(preset, knowledge=knowledge, **CALM)
    setup.network.double()
    torch.testing.assert_close(
        gradients(setup, "cpu"), gradients(setup, "cuda"), check_device=False
    )


@needs_cuda
@pytest.mark.parametrize("preset", ["c-mwp-compact", "nums2t"])
@pytest.mark.parametrize("mixed", [False, True])
def test_a_run_on_cuda_resumes_and_exports(toy_file, knowledge, tmp_path, preset, mixed):
    options = toy.TINY | {"device": "cuda", "mixed_precision": mixed, "knowledge": knowledge}
    assert not train(preset, str(toy_file), tmp_path, options | {"time_limit": 1e-9})
    assert train(preset, str(toy_file), tmp_path, options)
    assert Solver.load(tmp_path).solve("有3个和5个").answer is not None
