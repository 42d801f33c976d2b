"""A worked answer. Yours may look quite different and be just as right."""

import numpy as np


def encode(x, W3, b3, W4, b4, W5, b5):
    h = np.tanh(W3 @ x + b3)
    return W4 @ h + b4, W5 @ h + b5


def reparameterize(mu, log_var, eps):
    sigma = np.exp(log_var / 2)
    return mu + sigma * eps


def decode(z, W1, b1, W2, b2):
    a = W2 @ np.tanh(W1 @ z + b1) + b2
    return 1 / (1 + np.exp(-a))


def log_likelihood(x, y):
    return np.sum(x * np.log(y) + (1 - x) * np.log(1 - y))


def kl_divergence(mu, log_var):
    return -0.5 * np.sum(1 + log_var - mu**2 - np.exp(log_var))


def lower_bound(x, mu, log_var, eps, decoder):
    codes = [reparameterize(mu, log_var, noise) for noise in eps]
    fits = [log_likelihood(x, decoder(z)) for z in codes]
    return np.mean(fits) - kl_divergence(mu, log_var)
