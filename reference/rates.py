"""What descent guarantees, and the steps that guarantee it.

f is convex. A minimiser x* lies within B of the start x_0, and D is at least the diameter of the
feasible set. L is a Lipschitz constant, except beside alpha, where it is a smoothness constant.
"""

import numpy as np

from .arrays import Function, Trajectory


def regret(f: Function, xs: Trajectory, f_star: float) -> float:
    """Return the sum over the rows x of xs of (f(x) - f_star).

    >>> regret(lambda x: abs(x[0]) + 1, np.array([[1.0], [2.0]]), 1.0)
    3.0
    """
    return float(sum(f(x) - f_star for x in xs))


def regret_bound(B: float, L: float, eta: float, T: int) -> float:
    """Return B^2 / (2 eta) + eta T L^2 / 2, which bounds the regret of x_0..x_{T-1}.

    >>> regret_bound(B=1.0, L=1.0, eta=0.5, T=4)
    2.0
    """
    return B**2 / (2 * eta) + eta * T * L**2 / 2


def step_size(B: float, L: float, T: int) -> float:
    """Return B / (L sqrt(T)), the eta that minimises ``regret_bound``.

    >>> step_size(B=1.0, L=1.0, T=4)
    0.5
    """
    return float(B / (L * np.sqrt(T)))


def error_bound(B: float, L: float, T: int) -> float:
    """Return L B / sqrt(T), which bounds f - f* at the average of x_0..x_{T-1}, not at x_T.

    It is the least ``regret_bound`` divided by T: by Jensen's inequality, the error of the
    average is at most the average error.

    >>> error_bound(B=1.0, L=1.0, T=4)
    0.5
    """
    return float(L * B / np.sqrt(T))


def iterations_needed(B: float, L: float, eps: float) -> int:
    """Return the smallest T >= 1 with ``error_bound`` <= eps: (L B / eps)^2, rounded up.

    >>> iterations_needed(B=1.0, L=1.0, eps=0.3)
    12
    """
    return max(1, int(np.ceil((L * B / eps) ** 2)))


def decaying_step(D: float, L: float, t: int) -> float:
    """Return c / sqrt(t) for step t >= 1, where c = D / (sqrt(2) L).

    The mean regret is at most (D^2 / (2c) + c L^2) / sqrt(T), and this c minimises that.

    >>> decaying_step(D=1.0, L=1.0, t=2)
    0.5
    """
    return step_size(D, L, 2 * t)


def decaying_bound(D: float, L: float, T: int) -> float:
    """Return sqrt(2) L D / sqrt(T), which bounds the mean regret of x_0..x_{T-1} at those steps.

    It needs every iterate, not only the start, to lie within D of x*.

    >>> round(decaying_bound(D=1.0, L=1.0, T=8), 9)
    0.5
    """
    return float(np.sqrt(2)) * error_bound(D, L, T)


def contraction(alpha: float, L: float, eta: float) -> float:
    """Return max(|1 - eta alpha|, |1 - eta L|), the least q with ||x_1 - x*|| <= q ||x_0 - x*||.

    f is alpha-strongly convex and L-smooth. Only 0 < eta < 2 / L gives q < 1.

    >>> [contraction(alpha=1.0, L=4.0, eta=eta) for eta in (0.25, 0.5)]
    [0.75, 1.0]
    """
    return max(abs(1 - eta * alpha), abs(1 - eta * L))


def distance_bound(B: float, alpha: float, L: float, T: int) -> float:
    """Return (1 - alpha / L)^T B, which bounds ||x_T - x*|| after T steps of size 1 / L.

    >>> distance_bound(B=8.0, alpha=1.0, L=2.0, T=3)
    1.0
    """
    return contraction(alpha, L, 1 / L) ** T * B
