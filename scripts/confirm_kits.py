"""Compare every kit's worked answer with PyTorch, in double precision.

PyTorch is no dependency of paperread. Run this with a Python that has torch and numpy.
"""

import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from torch import distributions, nn
from torch.nn import functional

KITS = Path(__file__).resolve().parent.parent / "templates" / "kits"
LIMIT = 1e-10
Comparisons = Iterator[tuple[str, Any, Any]]

random = np.random.default_rng(0)
T = torch.tensor


def normal(*shape: int) -> np.ndarray:
    return random.standard_normal(shape)


def linear(weight: np.ndarray, bias: np.ndarray | None = None) -> nn.Linear:
    layer = nn.Linear(*weight.shape[::-1], bias=bias is not None)
    layer.weight.data = T(weight)
    if bias is not None:
        layer.bias.data = T(bias)
    return layer


def attention(kit: Any) -> Comparisons:
    x = 500 * normal(2, 3, 5)
    yield "softmax", kit.softmax(x), torch.softmax(T(x), -1)
    Q, K, V, mask = normal(4, 8), normal(4, 8), normal(4, 8), np.triu(np.ones((4, 4)), 1)
    theirs = functional.scaled_dot_product_attention(T(Q), T(K), T(V), is_causal=True)
    yield "scaled_dot_product_attention", kit.scaled_dot_product_attention(Q, K, V, mask)[0], theirs
    for d_model, h in ((32, 4), (512, 8)):
        ours, X = kit.MultiHeadAttention(d_model, h), normal(6, d_model)
        layer = nn.MultiheadAttention(d_model, h, bias=False)
        layer.in_proj_weight.data = T(np.hstack([ours.W_Q, ours.W_K, ours.W_V]).T)
        layer.out_proj.weight.data = T(ours.W_O.T)
        yield f"MultiHeadAttention({d_model}, {h})", ours.forward(X), layer(T(X), T(X), T(X))[0]
    x, W1, b1, W2, b2 = normal(6, 8), normal(8, 32), normal(32), normal(32, 8), normal(8)
    network = nn.Sequential(linear(W1.T, b1), nn.ReLU(), linear(W2.T, b2))
    yield "feed_forward", kit.feed_forward(x, W1, b1, W2, b2), network(T(x))
    # PyTorch has no such layer. Each pair of columns is a point turning on the unit circle.
    angles = torch.outer(torch.arange(50.0), torch.logspace(0, -4, 257)[:-1])
    points = torch.view_as_real(torch.polar(torch.ones_like(angles), angles))
    yield "positional_encoding", kit.positional_encoding(50, 512), points.flip(-1).flatten(1)


def adam(kit: Any) -> Comparisons:
    for settings in ((0.001, 0.9, 0.999, 1e-8), (0.1, 0.5, 0.8, 0.1)):
        start = normal(5)
        theta = T(start, requires_grad=True)
        optimiser = torch.optim.Adam([theta], settings[0], settings[1:3], settings[3])
        for _ in range(100):
            optimiser.zero_grad()
            (theta**4 / 4 - theta).sum().backward()
            optimiser.step()
        yield f"adam{settings}", kit.adam(lambda x: x**3 - 1, start, 100, *settings), theta


def batch_norm(kit: Any) -> Comparisons:
    X, gamma, beta, dY = normal(7, 3), normal(3), normal(3), normal(7, 3)
    layer = nn.BatchNorm1d(3, momentum=None)  # None keeps the plain average, as in Algorithm 2.
    layer.weight.data, layer.bias.data = T(gamma), T(beta)
    x = T(X, requires_grad=True)
    y = layer(x)
    yield "batch_norm", kit.batch_norm(X, gamma, beta), y
    y.backward(T(dY))
    ours = np.vstack(kit.batch_norm_backward(dY, X, gamma))
    yield "batch_norm_backward", ours, torch.vstack([x.grad, layer.weight.grad, layer.bias.grad])
    layer.reset_running_stats()
    for batch in (batches := normal(6, 4, 3)):
        layer(T(batch))
    statistics = kit.population_statistics(batches)
    yield "population_statistics", statistics, torch.stack([layer.running_mean, layer.running_var])
    ours = kit.batch_norm_inference(X, gamma, beta, *statistics)
    yield "batch_norm_inference", ours, layer.eval()(T(X))


def vae(kit: Any) -> Comparisons:
    x = (normal(6) > 0).astype(float)
    encoder = [normal(4, 6), normal(4), normal(2, 4), normal(2), normal(2, 4), normal(2)]
    mu, log_var = kit.encode(x, *encoder)
    hidden = linear(*encoder[:2])(T(x)).tanh()
    theirs = torch.stack([linear(*encoder[2:4])(hidden), linear(*encoder[4:])(hidden)])
    yield "encode", (mu, log_var), theirs
    posterior = distributions.Normal(T(mu), T(log_var).exp().sqrt())
    torch.manual_seed(0)
    codes = posterior.rsample((3,))
    torch.manual_seed(0)
    eps = torch.randn(3, 2).numpy()
    yield "reparameterize", kit.reparameterize(mu, log_var, eps), codes
    weights = [normal(4, 2), normal(4), normal(6, 4), normal(6)]
    y = nn.Sequential(linear(*weights[:2]), nn.Tanh(), linear(*weights[2:]), nn.Sigmoid())(codes)
    yield "decode", kit.decode(codes[0].numpy(), *weights), y[0]
    fits = distributions.Bernoulli(y).log_prob(T(x)).sum(-1)
    yield "log_likelihood", kit.log_likelihood(x, y[0].detach().numpy()), fits[0]
    kl = distributions.kl_divergence(posterior, distributions.Normal(0.0, 1.0)).sum()
    yield "kl_divergence", kit.kl_divergence(mu, log_var), kl
    ours = kit.lower_bound(x, mu, log_var, eps, lambda z: kit.decode(z, *weights))
    yield "lower_bound", ours, fits.mean() - kl


def lora(kit: Any) -> Comparisons:
    """PyTorch has no LoRA layer, so this one is put together from its linear layers."""
    x, W0, A, B = normal(6), normal(6, 6), normal(2, 6), normal(6, 2)
    adapter = nn.Sequential(linear(A), linear(B))
    theirs = linear(W0)(T(x)) + 16 / 2 * adapter(T(x))
    yield "lora_forward", kit.lora_forward(x, W0, A, B, 16), theirs
    yield "merge", kit.merge(W0, A, B, 16), torch.addmm(T(W0), T(B), T(A), alpha=16 / 2)
    old = normal(3, 6), normal(6, 3)
    yield "switch_task", kit.switch_task(kit.merge(W0, *old, 16), *old, A, B, 16) @ x, theirs
    count = sum(parameter.numel() for parameter in adapter.parameters())
    yield "trainable_parameters", kit.trainable_parameters(1, 6, 2), T(count)


def main() -> None:
    torch.set_default_dtype(torch.float64)
    np.random.seed(0)
    gaps = []
    for compare in (attention, adam, batch_norm, vae, lora):
        folder = KITS / compare.__name__.replace("_", "-")
        kit = SimpleNamespace(**runpy.run_path(str(folder / "answer.py")))
        for name, ours, theirs in compare(kit):
            gaps.append(np.abs(np.asarray(ours) - theirs.detach().numpy()).max())
            print(f"{folder.name:11} {name:34} {gaps[-1]:.1e}")
    print(f"PyTorch {torch.__version__}: {len(gaps)} comparisons, largest gap {np.max(gaps):.1e}")
    sys.exit(0 if np.max(gaps) < LIMIT else 1)


if __name__ == "__main__":
    main()
