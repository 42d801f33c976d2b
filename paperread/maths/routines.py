"""The source of the longer helpers that the rows of functions.py call.

One that cannot vouch for its number raises ArithmeticError, with the end of a sentence on why.
"""

SOFTMAX = """def softmax(x):
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)"""

LAYER_NORM = """def layer_norm(x, eps=1e-5):
    centred = x - x.mean(axis=-1, keepdims=True)
    return centred / np.sqrt(x.var(axis=-1, keepdims=True) + eps)"""

RMS_NORM = """def rms_norm(x, eps=1e-6):
    return x / np.sqrt((x**2).mean(axis=-1, keepdims=True) + eps)"""

NORMAL_DENSITY = """def normal_density(x, mean, variance):
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)"""

JOINT_NORMAL_DENSITY = """def joint_normal_density(x, mean, covariance):
    distance = (x - mean) @ np.linalg.solve(covariance, x - mean)
    return np.exp(-distance / 2) / np.sqrt(np.linalg.det(2 * np.pi * covariance))"""

REAL_POWER = """def real_power(matrix, power):
    if power == int(power):
        return np.linalg.matrix_power(matrix, int(power))
    values, vectors = np.linalg.eig(matrix)
    return vectors @ np.diag(values**power) @ np.linalg.inv(vectors)"""

DERIVATIVE = """def derivative(f, x):
    def flat(points):
        return np.apply_along_axis(lambda p: np.ravel(f(p.reshape(np.shape(x)))), 0, points)

    point = np.ravel(x).astype(float)
    step = np.where(point, np.abs(point), 1) / 100
    left, right = (
        differentiate.jacobian(flat, point, order=4, initial_step=step, step_direction=side).df
        for side in (-1, 1)
    )
    noise = 1e-9 * np.abs(flat(point + step)).max() / step
    if not np.allclose(left, right, rtol=1e-5, atol=noise):
        raise ArithmeticError("has another slope on each side")
    slope = np.where(np.abs(left) > noise, (left + right) / 2, 0)
    return slope.reshape(np.shape(f(x)) + np.shape(x))"""

INTEGRAL = """def integral(f, low, high):
    far = np.geomspace(4, 300, 40)
    looks = np.linspace(low, high, 80) if np.isfinite(high - low) else np.r_[-far[::-1], 0, far]
    looks = looks[(low < looks) & (looks < high)] if high - low > 8 else []
    heights = np.abs([0, *(f(x) for x in looks), 0])
    # A long range is cut around each peak, which quad alone may step over.
    peaks = np.flatnonzero((heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:]))
    cuts = [low, *sorted({x for n in peaks for x in looks[max(n - 1, 0) : n + 2]}), high]
    parts = [integrate.quad(f, *ends, full_output=True) for ends in zip(cuts, cuts[1:])]
    value, error = np.sum([part[:2] for part in parts], axis=0)
    if any(part[3:] for part in parts):
        raise ArithmeticError("does not settle on a value")
    if not (value or error):
        raise ArithmeticError("is 0 wherever it was looked at, and may have a narrow peak")
    return value if abs(value) > error else 0.0"""

MINIMISER = """def minimiser(f, centre, low, high):
    inside = optimize.Bounds(low + 1e-9, high - 1e-9)
    middle = np.clip(0, low, high)
    near = max(low, middle - 4), min(high, middle + 4)
    shares = np.array([np.resize(np.roll([0.1, 0.55, 0.9], n), np.size(centre)) for n in range(3)])
    found = [
        optimize.minimize(
            lambda x: f(x.reshape(np.shape(centre))), start, jac="3-point", bounds=inside, tol=1e-14
        ).x
        for start in near[0] + (near[1] - near[0]) * shares
    ]
    if not np.allclose(found, found[0], rtol=1e-5, atol=1e-5):
        raise ArithmeticError("has no single best point that a search finds")
    return np.mean(found, axis=0).round(6).reshape(np.shape(centre)) + 0.0"""

EXPECTATION = """def expectation(f, distribution):
    if hasattr(distribution, "pmf"):
        return distribution.expect(np.vectorize(f, otypes=[float]))
    ends = distribution.support()
    middle = distribution.median()
    return sum(
        integral(lambda x: f(x) * weight if (weight := distribution.pdf(x)) else 0, *half)
        for half in ((ends[0], middle), (middle, ends[1]))
    )"""
