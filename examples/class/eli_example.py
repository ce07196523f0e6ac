"""A made-up student. Ran out of time."""

import math

import numpy as np


def is_psd(H):
    return bool(np.linalg.eigvalsh(H)[0] >= -1e-8)


def is_convex(f, lo, hi):
    raise NotImplementedError


def gd(grad, x0, eta, T):
    xs = [np.array(x0, float)]
    for _ in range(T):
        xs.append(xs[-1] - eta * grad(xs[-1]))
    return np.array(xs)


def step_size(B, L, T):
    return B / (L * np.sqrt(T))


def iterations_needed(B, L, eps):
    return math.ceil((L * B / eps) ** 2)


def regret(f, xs, f_star):
    return sum(f(x) - f_star for x in xs)


def regret_bound(B, L, eta, T):
    raise NotImplementedError


def minimize(f, grad, x0, B, L, T):
    raise NotImplementedError
