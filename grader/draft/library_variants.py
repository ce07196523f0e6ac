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

Routine = Callable[..., Any]
# Takes a library's routine and its arguments, and returns another right result.
Variant = Callable[..., object]


class Inapplicable(Exception):
    """This variant cannot take the problem, which says nothing about the problem."""


def _solver(name: str) -> Variant:
    def solve(original: Routine, problem: object, *arguments: object, **options: object) -> object:
        try:
            return original(problem, solver=name)
        except sys.modules["cvxpy"].SolverError:
            raise Inapplicable from None

    return solve


def _signs(first: int) -> Variant:
    """Negate every other vector, from the ``first`` on."""

    def decompose(original: Routine, *arguments: object, **options: object) -> object:
        result = original(*arguments, **options)
        if not isinstance(result, tuple):
            return result
        is_svd = len(result) == 3
        if is_svd or original.__name__.endswith("qr"):
            # The last factor's rows change too, so that the product stays the same.
            result[0][..., first::2] *= -1
            result[-1][..., first::2, :] *= -1
        else:
            result[1][..., first::2] *= -1
        return result

    return decompose


def _reversed(original: Routine, *arguments: object, **options: object) -> object:
    result = original(*arguments, **options)
    if not isinstance(result, tuple):
        return np.flip(result, -1)
    parts = [np.flip(part, -1) for part in result]
    return type(result)(*parts) if hasattr(result, "_fields") else tuple(parts)


# Clarabel is an interior-point solver and HiGHS ends on a vertex. The others are the least exact.
_CVXPY = [_solver(name) for name in ("CLARABEL", "HIGHS", "SCS", "OSQP")]
_ITERATIVE = "minimize minimize_scalar linprog milp least_squares lsq_linear curve_fit root fsolve"
# Routines that stop at a tolerance.
SOLVERS: dict[str, list[Variant]] = {
    "cvxpy.Problem.solve": _CVXPY,
    **{f"scipy.optimize.{name}": [] for name in _ITERATIVE.split()},
}
_DECOMPOSITIONS: dict[str, list[Variant]] = {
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
VARIANTS = SOLVERS | _DECOMPOSITIONS


@contextmanager
def replaced(routine: str, variant: Variant, names: dict[str, object]) -> Iterator[None]:
    """Use a variant in a routine's place: in its library, and among the globals ``names``."""
    home, _, name = routine.rpartition(".")
    owner = pkgutil.resolve_name(home)
    original = getattr(owner, name)

    @functools.wraps(original)
    def replacement(*arguments: object, **options: object) -> object:
        return variant(original, *arguments, **options)

    imported = [key for key, value in names.items() if value is original]
    with mock.patch.object(owner, name, replacement):
        names.update(dict.fromkeys(imported, replacement))
        try:
            yield
        finally:
            names.update(dict.fromkeys(imported, original))


@contextmanager
def routines_used(names: dict[str, object]) -> Iterator[set[str]]:
    """Yield a set that gathers those of the ``VARIANTS`` which are called meanwhile."""
    used: set[str] = set()

    def noting(routine: str, original: Routine, *arguments: object, **options: object) -> object:
        used.add(routine)
        return original(*arguments, **options)

    with ExitStack() as stack:
        for routine in VARIANTS:
            # A library that the lab has not imported need not be installed.
            if routine.rpartition(".")[0].removesuffix(".Problem") in sys.modules:
                stack.enter_context(replaced(routine, functools.partial(noting, routine), names))
        yield used
