"""A worked answer. Yours may look quite different and be just as right."""

import numpy as np


def batch_statistics(X):
    mean = X.mean(axis=0)
    variance = ((X - mean) ** 2).mean(axis=0)
    return mean, variance


def batch_norm(X, gamma, beta, eps=1e-5):
    mean, variance = batch_statistics(X)
    x_hat = (X - mean) / np.sqrt(variance + eps)
    return gamma * x_hat + beta


def population_statistics(batches):
    m = batches.shape[1]
    means, variances = zip(*map(batch_statistics, batches), strict=True)
    return np.mean(means, axis=0), m / (m - 1) * np.mean(variances, axis=0)


def batch_norm_inference(X, gamma, beta, mean, variance, eps=1e-5):
    scale = gamma / np.sqrt(variance + eps)
    return scale * (X - mean) + beta


def batch_norm_backward(dY, X, gamma, eps=1e-5):
    m = len(X)
    mean, variance = batch_statistics(X)
    centred, s = X - mean, variance + eps
    dx_hat = dY * gamma
    dvariance = (dx_hat * centred).sum(axis=0) * -0.5 * s**-1.5
    # The paper's second term is left out, since the centred values add up to 0.
    dmean = -dx_hat.sum(axis=0) / np.sqrt(s)
    # Each x reaches the loss by three roads: directly, by the variance and by the mean.
    dX = dx_hat / np.sqrt(s) + dvariance * 2 * centred / m + dmean / m
    dgamma = (dY * centred / np.sqrt(s)).sum(axis=0)
    return dX, dgamma, dY.sum(axis=0)
