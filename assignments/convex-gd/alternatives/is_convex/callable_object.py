"""The public name is an object whose generator state carries over between calls."""

import numpy as np


class _JensenTester:
    def __init__(self, trials, slack):
        self.trials, self.slack = trials, slack
        self.rng = np.random.default_rng()

    def __call__(self, f, lo, hi):
        for _ in range(self.trials):
            x, y, t = self.rng.uniform(lo, hi), self.rng.uniform(lo, hi), self.rng.random()
            if f(t * x + (1 - t) * y) > t * f(x) + (1 - t) * f(y) + self.slack:
                return False
        return True


is_convex = _JensenTester(550, 1e-7)
