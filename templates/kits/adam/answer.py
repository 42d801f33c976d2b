"""A worked answer. Yours may look quite different and be just as right."""

import numpy as np


def update_moments(m, v, g, beta1=0.9, beta2=0.999):
    new_m = beta1 * m + (1 - beta1) * g
    new_v = beta2 * v + (1 - beta2) * g**2
    return new_m, new_v


def correct_bias(m, v, t, beta1=0.9, beta2=0.999):
    # After t steps, the shares of all the gradients so far add up to 1 - beta**t.
    return m / (1 - beta1**t), v / (1 - beta2**t)


def update_parameters(theta, m_hat, v_hat, alpha=0.001, eps=1e-8):
    return theta - alpha * m_hat / (np.sqrt(v_hat) + eps)


def adam(gradient, theta, steps, alpha=0.001, beta1=0.9, beta2=0.999, eps=1e-8):
    m, v = np.zeros_like(theta), np.zeros_like(theta)
    for t in range(1, steps + 1):
        g = gradient(theta)
        m, v = update_moments(m, v, g, beta1, beta2)
        # The corrected values serve this step only. m and v carry on as they are.
        m_hat, v_hat = correct_bias(m, v, t, beta1, beta2)
        theta = update_parameters(theta, m_hat, v_hat, alpha, eps)
    return theta
