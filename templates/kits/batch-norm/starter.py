# A batch X has shape (m, d): one row for each of m examples, and one column
# for each of d features. Batch normalisation brings every column to mean 0
# and variance 1, so that the next layer always sees numbers of a similar size.
#
# NumPy that you will need:
#   X.mean(axis=0)     the mean of each column, shape (d,); likewise X.sum
#   X - mean           a (d,) array is applied to every row of X
#   X**2, np.sqrt(X)   entry by entry

import numpy as np  # noqa: F401

# Keeps us from dividing by zero. The algorithm leaves its size open; this is a
# common choice.
EPS = 1e-5


def batch_statistics(X):
    """Find the mean and the variance of each feature across the batch.

        mean     = (x_1 + ... + x_m) / m
        variance = ((x_1 - mean)^2 + ... + (x_m - mean)^2) / m

    x_1 to x_m are the rows of X. Return (mean, variance), each of shape (d,).

    Example: the column [1, 3] has mean 2 and variance 1.
    """
    raise NotImplementedError


def batch_norm(X, gamma, beta, eps=EPS):
    """Normalise a batch, as in training.

        x_hat = (x - mean) / sqrt(variance + eps)
        y     = gamma * x_hat + beta

    gamma and beta have shape (d,). The network learns them, so that it can
    choose each feature's spread and centre. Return Y, with the shape of X.

    Example: the column [1, 3] with gamma = 2 and beta = 10 gives about [8, 12].
    """
    raise NotImplementedError


def population_statistics(batches):
    """Estimate the mean and the variance of all the data from many batches.

        mean     = the average of the batches' means
        variance = m / (m - 1) * the average of the batches' variances

    A batch lies closer to its own mean than to the true one, so its variance
    comes out too small. m / (m - 1) makes up for that.

    batches has shape (number of batches, m, d). Return (mean, variance),
    each of shape (d,).
    """
    raise NotImplementedError


def batch_norm_inference(X, gamma, beta, mean, variance, eps=EPS):
    """Normalise with fixed statistics, as after training ("inference").

        y = gamma * (x - mean) / sqrt(variance + eps) + beta

    Use the mean and variance that are given, so that an example's result does
    not depend on the others in X. Return Y, with the shape of X.
    """
    raise NotImplementedError


def batch_norm_backward(dY, X, gamma, eps=EPS):
    """Pass the slopes of the loss back through batch_norm, for training.

    dY, shape (m, d), says how the loss changes with each entry of Y; "dX" is
    the same for X, and so on. With mean, variance and x_hat as before,
    s = variance + eps, and each sum taken over the m rows:

        dx_hat    = dY * gamma
        dvariance = sum(dx_hat * (X - mean)) * (-1/2) * s^(-3/2)
        dmean     = sum(dx_hat) * -1 / sqrt(s)
                    + dvariance * sum(-2 * (X - mean)) / m
        dX        = dx_hat / sqrt(s) + dvariance * 2 * (X - mean) / m + dmean / m
        dgamma    = sum(dY * x_hat)
        dbeta     = sum(dY)

    Return (dX, dgamma, dbeta), with shapes (m, d), (d,) and (d,).
    """
    raise NotImplementedError
