# Training looks for the parameters theta that make a loss small. The gradient
# g holds the slope of the loss for each parameter, so -g points downhill. Adam
# keeps two running averages, of g and of g squared, and from them gives each
# parameter its own size of step.
#
# Every operation here works entry by entry: g**2 squares each entry, and
# np.sqrt(v) takes the root of each. You need no matrix product.

import numpy as np  # noqa: F401

# The paper's default settings.
ALPHA = 0.001  # the step size
BETA1 = 0.9  # the share of the old m that is kept at each step
BETA2 = 0.999  # the share of the old v that is kept at each step
EPS = 1e-8  # keeps us from dividing by zero


def update_moments(m, v, g, beta1=BETA1, beta2=BETA2):
    """Blend a new gradient into the two running averages ("moments").

        new m = beta1 * m + (1 - beta1) * g
        new v = beta2 * v + (1 - beta2) * g^2

    m, v and g are arrays of one shape. Return (new m, new v).

    Example: m = v = 0 and g = 2 give m = 0.2 and v = 0.004.
    """
    raise NotImplementedError


def correct_bias(m, v, t, beta1=BETA1, beta2=BETA2):
    """Undo the pull towards 0 that comes from starting m and v at 0.

        m_hat = m / (1 - beta1^t)
        v_hat = v / (1 - beta2^t)

    t is the number of the step, counted from 1, and ^t is a power, written
    **t in Python. Return (m_hat, v_hat).

    Example: m = 0.2 and v = 0.004 at t = 1 give 2 and 4, which are g and g^2.
    """
    raise NotImplementedError


def update_parameters(theta, m_hat, v_hat, alpha=ALPHA, eps=EPS):
    """Take one step downhill, and return the new theta.

        new theta = theta - alpha * m_hat / (sqrt(v_hat) + eps)

    Example: theta = 1, m_hat = 2 and v_hat = 4 give about 0.999.
    """
    raise NotImplementedError


def adam(gradient, theta, steps, alpha=ALPHA, beta1=BETA1, beta2=BETA2, eps=EPS):
    """Run the whole algorithm, and return theta after the last step.

    gradient is a function: gradient(theta) gives g at that theta.

    Start with m and v as zeros in the shape of theta. Then, for t from 1 up
    to and including steps: get g, update the moments, correct their bias,
    and update theta. Pass the settings on to your three functions.

    Example: the loss theta^2 has the gradient 2 * theta, and
    adam(lambda theta: 2 * theta, np.array([1.0]), 200, alpha=0.1) is near 0.
    """
    raise NotImplementedError
