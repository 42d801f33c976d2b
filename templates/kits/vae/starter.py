# A variational auto-encoder squeezes a picture x into a short code z and
# rebuilds the picture from it. The encoder does not give one code but a bell
# curve of likely codes, with a mean mu and a standard deviation sigma for each
# of the code's J entries. Training raises a score, the lower bound, that
# rewards good rebuilding and codes that stay near the standard bell curve.
#
# Everything here is for one picture: x is a vector of D pixels from 0 to 1.
# Networks give log_var = log(sigma^2), which unlike sigma may be any number.
# So sigma^2 = exp(log_var), and sigma = exp(log_var / 2).
#
# NumPy that you will need:
#   W @ x                     a matrix times a vector: (a, b) @ (b,) gives (a,)
#   a * b                     entry by entry
#   np.exp, np.log, np.tanh   entry by entry; log is the natural logarithm
#   np.sum(a)                 all the entries added up

import numpy as np  # noqa: F401


def encode(x, W3, b3, W4, b4, W5, b5):
    """Turn a picture into a bell curve of codes.

        h       = tanh(W3 x + b3)
        mu      = W4 h + b4
        log_var = W5 h + b5

    x is (D,), W3 is (hidden, D), and W4 and W5 are (J, hidden). The paper
    writes this with z as the input, and says to swap z and x for an encoder.

    Return (mu, log_var), each of shape (J,).
    """
    raise NotImplementedError


def reparameterize(mu, log_var, eps):
    """Draw a code, in a way that lets training adjust mu and sigma.

        z = mu + sigma * eps

    eps is noise from the standard bell curve. It is given to you, so draw
    none yourself. All three have shape (J,). Return z.

    Example: mu = 1, log_var = log(4) and eps = 0.5 give 2.
    """
    raise NotImplementedError


def decode(z, W1, b1, W2, b2):
    """Turn a code into the chance that each pixel is on.

        y = sigmoid(W2 tanh(W1 z + b1) + b2)
        sigmoid(a) = 1 / (1 + exp(-a))

    z is (J,), W1 is (hidden, J) and W2 is (D, hidden). Return y, shape (D,).
    """
    raise NotImplementedError


def log_likelihood(x, y):
    """Score how well the chances y fit the real pixels x: log p(x | z).

        the sum, over all pixels, of x * log(y) + (1 - x) * log(1 - y)

    Return one number. It is never above 0, and nearer to 0 is better.

    Example: x = [1, 0] and y = [0.5, 0.5] give about -1.386.
    """
    raise NotImplementedError


def kl_divergence(mu, log_var):
    """Measure how far the bell curve of codes is from the standard one.

        KL = -1/2 * the sum, over all J entries, of
             1 + log(sigma^2) - mu^2 - sigma^2

    KL is the Kullback-Leibler divergence. The paper writes out -KL, so its
    formula lacks the first minus. Return one number, never below 0.

    Example: mu = [0] and log_var = [0] give 0; with mu = [2] it is 2.
    """
    raise NotImplementedError


def lower_bound(x, mu, log_var, eps, decoder):
    """Put it all together into the score that training raises.

        -KL + the average, over L codes z, of log p(x | z)

    eps has shape (L, J): one row of noise for each code. decoder is a
    function with its weights already inside: decoder(z) gives y for one code.

    Return one number.
    """
    raise NotImplementedError
