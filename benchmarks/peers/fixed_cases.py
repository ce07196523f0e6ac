"""Baseline: 36 fixed cases a function, for gradescope-utils."""

import numpy as np

N = 36


def psd():
    r = np.random.default_rng(1)
    for i in range(N):
        d = 1 + i % 8
        A = r.normal(size=(d, r.integers(0, d + 1)))
        H = A @ A.T
        yield (H, True) if i % 3 else (H - (np.linalg.eigvalsh(H)[0] + 0.01) * np.eye(d), False)


def convex():
    r = np.random.default_rng(2)
    for i in range(N):
        d = 1 + i % 4
        A = r.normal(size=(3, d))
        b = r.normal(size=3)
        k = (i // 4) % 6
        fs = [
            lambda x, A=A, b=b: float(A[0] @ x + b[0]),
            lambda x, A=A: float(-x @ x + A[0] @ x),
            lambda x, A=A: float((A @ x) @ (A @ x)),
            lambda x: float(np.sin(3 * x).sum()),
            lambda x, A=A, b=b: float((A @ x + b).max()),
            lambda x: float(np.sqrt(np.abs(x)).sum()),
        ]
        yield fs[k], -2 * np.ones(d), 2 * np.ones(d), k % 2 == 0


def gd():
    r = np.random.default_rng(3)
    for i in range(N):
        d = 1 + (i + 2) % 8
        A = r.normal(size=(d, d))
        H = A @ A.T + 0.1 * np.eye(d)
        b = r.normal(size=d)
        yield (
            (lambda x, H=H, b=b: H @ x - b),
            r.normal(size=d),
            float(1 / np.linalg.eigvalsh(H)[-1]),
            [20, 0, 1, 5, 100, 200][i % 6],
        )


def step():
    r = np.random.default_rng(4)
    for _ in range(N):
        yield float(r.uniform(0.1, 10)), float(r.uniform(0.1, 10)), int(r.integers(1, 1000))


def mini():
    r = np.random.default_rng(5)
    for i in range(N):
        d = [1, 2, 8, 64][i % 4]
        c = r.normal(size=d)
        x0 = r.normal(size=d)
        L = float(r.uniform(0.5, 5))
        if i % 3:
            f = lambda x, c=c, L=L: float(L * np.linalg.norm(x - c))
            g = lambda x, c=c, L=L: L * (x - c) / max(np.linalg.norm(x - c), 1e-300)
        else:
            f = lambda x, c=c, L=L: float(L * np.abs(x - c).max())
            g = lambda x, c=c, L=L: (
                L * np.sign(x - c) * (np.arange(len(c)) == np.abs(x - c).argmax())
            )
        yield f, g, x0, float(np.linalg.norm(x0 - c)), L, [4, 25, 100, 400, 50][i % 5]
