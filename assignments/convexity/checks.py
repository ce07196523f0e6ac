"""Judge answers of which many are right. Students' kits carry this file."""

import itertools

import numpy as np

from grader.api import Wrong, close, show

ROUNDING = 1e-11
_BOX_SLACK = 1e-9
_CLOSE = 1e-7


def _require_shape(name, vector, shape):
    if vector.shape != shape:
        headline = f"your {name} has shape {vector.shape}, not {shape}"
        raise Wrong(headline, yours=vector).of_kind("shape")


def in_box(point, lo, hi):
    return bool(((lo - _BOX_SLACK <= point) & (point <= hi + _BOX_SLACK)).all())


def _require_in_box(name, point, lo, hi):
    _require_shape(name, point, lo.shape)
    if not in_box(point, lo, hi):
        raise Wrong(f"your {name} is outside the box", yours=point, lo=lo, hi=hi)


def _claims_a_witness(result, convex):
    if result is None and not convex:
        raise Wrong("you returned None, but f is not convex on the box")
    return result is not None


def _refusal(convex, reason):
    return "f is convex on the box, so the answer is None" if convex else reason


def height_over_tangent(f, grad, x, y):
    return f(y) - f(x) - grad(x) @ (y - x)


def tangent_witness(result, f, grad, lo, hi, convex):
    if not _claims_a_witness(result, convex):
        return
    x, y = result
    _require_in_box("x", x, lo, hi)
    _require_in_box("y", y, lo, hi)
    height = height_over_tangent(f, grad, x, y)
    if convex or not height < -ROUNDING:
        raise Wrong(
            _refusal(convex, "at your y, f is not below the tangent at your x"),
            yours=f"x = {show(x)}, y = {show(y)}",
            gap=f"f(y) - tangent = {show(height)}; a witness needs less than {-ROUNDING}",
        )


def curvature(H, v):
    """v'Hv / v'v, for a v of any size but zero."""
    v = v / np.abs(v).max()
    return v @ H @ v / (v @ v)


def curvature_witness(result, hess, lo, hi, convex):
    if not _claims_a_witness(result, convex):
        return
    x, v = result
    _require_in_box("x", x, lo, hi)
    _require_shape("v", v, lo.shape)
    if not v.any():
        raise Wrong("your v is zero, which is no direction", yours=v)
    bend = curvature(hess(x), v)
    if convex or not bend < -ROUNDING:
        raise Wrong(
            _refusal(convex, "at your x, f does not curve down along your v"),
            yours=f"x = {show(x)}, v = {show(v)}",
            curvature=f"v' hess(x) v / v'v = {show(bend)}; a witness needs less than {-ROUNDING}",
        )


def distance_to_hull(point, corners):
    """The nearest point lies inside the simplex of some of the corners, which are few."""
    distance = np.inf
    for count in range(1, len(corners) + 1):
        for first, *others in itertools.combinations(corners, count):
            edges = np.reshape(others, (-1, len(first))) - first
            weights = (point - first) @ np.linalg.pinv(edges)
            if (weights >= 0).all() and weights.sum() <= 1:
                distance = min(distance, np.linalg.norm(first + weights @ edges - point))
    return distance


def value_and_subgradient(result, x, sums, corners):
    value, slope = result
    _require_shape("subgradient", slope, x.shape)
    if not close(value, sums.max(), atol=_CLOSE):
        raise Wrong("your h(x) is not the right value", yours=show(value, 10), expected=sums.max())
    # Each entry may be off by the allowance.
    allowed = _CLOSE * max(1, np.abs(corners).max()) * np.sqrt(len(x))
    if not distance_to_hull(slope, corners) <= allowed:
        right = ", ".join(map(show, corners))
        raise Wrong(
            "your vector is not a subgradient of h at x",
            yours=slope,
            expected=right if len(corners) == 1 else f"any weighted average of {right}",
        )
