"""Other right ways for a library to answer: another solver, or eigenvectors of another sign.

A case is fair only if the reference's result is the same under each of them.
"""

import functools
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest import mock

import numpy as np

# Takes a library's routine and its arguments, and returns another right result.
Rival = Callable[..., Any]


class Inapplicable(Exception):
    """This rival cannot take the problem, which says nothing about the problem."""


def _solver(name: str) -> Rival:
    def solve(original: Callable[..., Any], problem: Any, *arguments: Any, **options: Any) -> Any:
        try:
            return original(problem, solver=name)
        except sys.modules["cvxpy"].SolverError:
            raise Inapplicable from None

    return solve


def _signs(first: int) -> Rival:
    """Negate every other vector, from the ``first`` on."""

    def decompose(original: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        result = original(*arguments, **options)
        if isinstance(result, tuple) and len(result) == 3:
            result[0][..., first::2] *= -1
            result[2][..., first::2, :] *= -1
        elif isinstance(result, tuple) and original.__name__.endswith("qr"):
            result[0][..., first::2] *= -1
            result[1][..., first::2, :] *= -1
        elif isinstance(result, tuple):
            result[1][..., first::2] *= -1
        return result

    return decompose


def _reversed(original: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    result = original(*arguments, **options)
    if not isinstance(result, tuple):
        return np.flip(result, -1)
    parts = [np.flip(part, -1) for part in result]
    return type(result)(*parts) if hasattr(result, "_fields") else tuple(parts)


# Clarabel is an interior-point solver and HiGHS ends on a vertex. The others are the least exact.
_CVXPY = [_solver(name) for name in ("CLARABEL", "HIGHS", "SCS", "OSQP")]
_ITERATIVE = "minimize minimize_scalar linprog milp least_squares lsq_linear curve_fit root fsolve"
# Routines that stop at a tolerance.
SOLVERS: dict[str, list[Rival]] = {
    "cvxpy.Problem.solve": _CVXPY,
    **{f"scipy.optimize.{name}": [] for name in _ITERATIVE.split()},
}
_DECOMPOSITIONS: dict[str, list[Rival]] = {
    **{
        f"{library}.linalg.{name}": [_signs(0), _signs(1)]
        for library in ("numpy", "scipy", "torch")
        for name in ("eigh", "svd", "qr")
    },
    **{
        f"{library}.linalg.eig": [_signs(0), _signs(1), _reversed] for library in ("numpy", "scipy")
    },
    **{f"{library}.linalg.eigvals": [_reversed] for library in ("numpy", "scipy")},
}
RIVALS = SOLVERS | _DECOMPOSITIONS


@contextmanager
def answering(routine: str, rival: Rival, names: dict[str, Any]) -> Iterator[None]:
    """Let a rival answer for a routine, also where the globals ``names`` have imported it."""
    home, _, name = routine.rpartition(".")
    owner = pkgutil.resolve_name(home)
    original = getattr(owner, name)

    @functools.wraps(original)
    def replacement(*arguments: Any, **options: Any) -> Any:
        return rival(original, *arguments, **options)

    imported = [key for key, value in names.items() if value is original]
    with mock.patch.object(owner, name, replacement):
        names.update(dict.fromkeys(imported, replacement))
        try:
            yield
        finally:
            names.update(dict.fromkeys(imported, original))


@contextmanager
def routines_used(names: dict[str, Any]) -> Iterator[set[str]]:
    """Yield a set that gathers those of the ``RIVALS`` which are called meanwhile."""
    used: set[str] = set()

    def noting(routine: str, original: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        used.add(routine)
        return original(*arguments, **options)

    with ExitStack() as stack:
        for routine in RIVALS:
            # A library that the lab has not imported need not be installed.
            if routine.rpartition(".")[0].removesuffix(".Problem") in sys.modules:
                stack.enter_context(answering(routine, functools.partial(noting, routine), names))
        yield used
