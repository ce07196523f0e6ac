"""Closed convex sets, each with its projection and a bound on its diameter.

A failing public case prints its projection. Those of a ball and a box are answers to this
assignment, so they are for hidden cases, and public ones get segments and spun shapes.
"""

import math
from dataclasses import dataclass

import numpy as np

from grader.api import Oracle
from grader.problems.plain import Array


@dataclass(frozen=True)
class ConvexSet:
    project: Oracle
    diameter: float


def _projection(lines: list[str], dimension: int, **constants: object) -> Oracle:
    source = "\n    ".join(["def project(x):", *lines])
    return Oracle("project", source, constants, dimension, (dimension,))


def segment(a: Array, b: Array) -> Oracle:
    if len(a) == 1:
        lo, hi = sorted([a.item(), b.item()])
        return _projection([f"return np.array([sorted([{lo}, x[0], {hi}])[1]])"], 1)
    lines = [
        "share = (x - a) @ (b - a) / ((b - a) @ (b - a))  # The set is the segment from a to b.",
        "return a + sorted([0, share, 1])[1] * (b - a)",
    ]
    return _projection(lines, len(a), a=a, b=b)


def _spun(a: Array, b: Array, name: str, in_the_plane: list[str]) -> Oracle:
    """A flat shape spun about ab, on which ``along`` runs from 0 to 1. ``out`` is across it."""
    lines = [
        f"along = (x - a) @ (b - a) / ((b - a) @ (b - a))  # {name}, spun about its diagonal ab.",
        "across = x - a - along * (b - a)",
        "out = math.hypot(*across) / math.dist(a, b)",
        *in_the_plane,
    ]
    return _projection(lines, len(a), a=a, b=b)


def double_cone(a: Array, b: Array) -> Oracle:
    """Along the square's sides, p and q range over [0, 1]."""
    lines = [
        "p, q = sorted([0, along + out, 1])[1], sorted([0, along - out, 1])[1]",
        "return a + (p + q) / 2 * (b - a) + (p - q) / (2 * out or 1) * across",
    ]
    return _spun(a, b, "A square", lines)


def spun_polygon(a: Array, b: Array) -> Oracle:
    """Nearly as roomy as a ball. p runs out through the side that faces x, and q runs along it."""
    lines = [
        "half = math.pi / 32",
        "facing = (math.atan2(out, along - 0.5) // (2 * half) * 2 + 1) * half",
        "c, s = math.cos(facing), math.sin(facing)",
        "p = min(c * (along - 0.5) + s * out, math.cos(half) / 2)",
        "q = sorted([-math.sin(half) / 2, c * out - s * (along - 0.5), math.sin(half) / 2])[1]",
        "return a + (0.5 + c * p - s * q) * (b - a) + (s * p + c * q) / (out or 1) * across",
    ]
    return _spun(a, b, "A 32-gon", lines)


def ball(a: Array, b: Array) -> Oracle:
    line = "return middle + (x - middle) * (r / max(r, math.dist(x, middle)))"
    return _projection([line], len(a), middle=(a + b) / 2, r=math.dist(a, b) / 2)


def box(a: Array, b: Array) -> Oracle:
    lo, hi = np.minimum(a, b), np.maximum(a, b)
    return _projection(["return np.clip(x, lo, hi)"], len(a), lo=lo, hi=hi)


SHAPES = {
    "segment": segment,
    "double cone": double_cone,
    "spun polygon": spun_polygon,
    "ball": ball,
    "box": box,
}


def spanning(shape: str, a: Array, b: Array) -> ConvexSet:
    """The set of that shape whose diameter joins a to b, rounded up to three digits."""
    length = math.dist(a, b)
    digits = 2 - math.floor(math.log10(length))
    diameter = round(math.ceil(length * 10**digits - 1e-10) / 10**digits, digits)
    return ConvexSet(SHAPES[shape](a, b), diameter)
