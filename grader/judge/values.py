"""Compare and show plain values."""

import reprlib
from typing import Any

import numpy as np

from grader.sandbox.outcome import Opaque

_SHOWN_ENTRIES = 8


def close(value: Any, target: Any, rtol: float = 1e-7, atol: float = 0.0) -> bool:
    """Same shape, and no entry off by more than ``allowance``."""
    value, target = np.asarray(value, float), np.asarray(target, float)
    return value.shape == target.shape and not misses(value, target, rtol, atol).any()


def allowance(target: Any, rtol: float, atol: float) -> float:
    return max(atol, rtol * float(np.abs(target).max(initial=0, where=np.isfinite(target))))


def misses(value: Any, target: Any, rtol: float, atol: float) -> Any:
    """Which entries are too far off. A nan is too far from anything but another."""
    near = np.abs(value - target) <= allowance(target, rtol, atol)
    return ~(near | (value == target) | (np.isnan(value) & np.isnan(target)))


def show(value: Any, digits: int = 6, depth: int = 3) -> str:
    """A value on one short line."""
    if isinstance(value, np.ndarray | np.generic):
        if value.size > 2 * _SHOWN_ENTRIES and value.ndim > 1:
            return f"an array of shape {value.shape}"
        value = value[: _SHOWN_ENTRIES + 1].tolist() if value.ndim else value.item()  # type: ignore[index]
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, list | tuple):
        items = [show(item, digits, depth - 1) for item in value[: _SHOWN_ENTRIES if depth else 0]]
        text = ", ".join(items + ["..."] * (len(items) < len(value)))
        text = text if len(text) <= 200 else f"{text[:200]}..."
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name[:60]}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge integer"
    if isinstance(value, str):
        return repr(value if len(value) <= 200 else f"{value[:200]}...")
    return reprlib.repr(value)


def show_apart(yours: Any, right: Any) -> tuple[str, str]:
    """Show two values with enough digits to see that they differ."""
    digits = next((n for n in (6, 10) if show(yours, n) != show(right, n)), 17)
    return show(yours, digits), show(right, digits)
