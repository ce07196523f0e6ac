"""The values that a notebook passes and gets back, and the module that holds those of a draft."""

import hashlib
import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from grader.assignment import foreign
from grader.assignment.foreign import Foreign
from grader.cases.running import is_finite, leaves, mapped, plain

# Longer arrays are saved as files, and longer lists are kept out of the YAML.
_MOST_WRITTEN, _MOST_IN_YAML = 200, 12


class Unjudgeable(Exception):
    """No safe test can be drafted. The message says why."""


def snapshot(value: Any) -> Any:
    """Copy data as a case would hold it. Other objects are left as they are."""

    def copied(leaf: Any) -> Any:
        return Foreign.of(leaf) or (leaf.copy() if isinstance(leaf, np.ndarray) else leaf)

    return mapped(plain(value), copied)


def is_plain(value: Any) -> bool:
    """Whether a case can hold the value."""
    return all(
        leaf.dtype.kind in "fiubc"
        if isinstance(leaf, np.ndarray | np.generic)
        else leaf is None or isinstance(leaf, int | float | complex | str | Foreign)
        for leaf in leaves(value)
    )


def is_foreign(value: Any) -> bool:
    return any(isinstance(leaf, Foreign) for leaf in leaves(value))


def as_drawn(value: Any) -> Any:
    """Return the entries of a tensor, whose like can be drawn, and anything else as it is."""
    is_dense = isinstance(value, Foreign) and value.module not in ("pandas", "scipy.sparse")
    return value.data if is_dense and value.data.ndim else value


def like(seen: Any, drawn: Any) -> Any:
    """Undo ``as_drawn``."""
    return drawn if as_drawn(seen) is seen else replace(seen, data=drawn)


def is_single_precision(value: Any) -> bool:
    return any(isinstance(leaf, Foreign) and leaf.epsilon > 1e-10 for leaf in leaves(value))


def checked_result(result: Any) -> Any:
    """Return a result as the judge gets it, or raise Unjudgeable."""
    result = plain(foreign.plain(result))
    if result is None:
        raise Unjudgeable("it returns nothing")
    for leaf in leaves(result):
        if not is_plain(leaf):
            raise Unjudgeable(f"its result, a {type(leaf).__name__}, is not numbers or text")
    if not is_finite(result):
        raise Unjudgeable("its result has nan or infinity")
    return result


def number_count(value: Any) -> int:
    return sum(map(np.size, leaves(foreign.plain(value))))


def nudged(value: Any, size: float, rng: np.random.Generator) -> Any:
    """Change each float by about this share of itself. A symmetric matrix stays so."""

    def moved(leaf: Any) -> Any:
        numbers = as_drawn(leaf)
        if not isinstance(numbers, float | np.ndarray) or np.asarray(numbers).dtype.kind != "f":
            return leaf
        if np.size(numbers) > 2 and np.isin(numbers, (-1, 0, 1)).all():
            return leaf  # Labels.
        noise = rng.uniform(-size, size, np.shape(numbers))
        noise = (noise + noise.T) / 2 if noise.shape == noise.shape[:1] * 2 else noise
        return like(leaf, snapshot(numbers * (1 + noise)))

    return mapped(value, moved)


class Seen:
    """The module of values that YAML cannot hold, or not in a line."""

    def __init__(self, module: str) -> None:
        self.module = module
        self._names: dict[str, str] = {}
        self._arrays: dict[str, bytes] = {}
        self._imports = {"import numpy as np"}

    def written(self, name: str, value: Any) -> Any:
        """Return the value for the YAML: itself, or else the name that it has in the module."""
        if _is_yaml(value) and number_count(value) <= _MOST_IN_YAML:
            return value
        text = self._python(value)
        return f"{self.module}:{self._names.setdefault(text, f'{name}_{len(self._names) + 1}')}"

    def _python(self, value: Any) -> str:
        return repr(mapped(value, lambda leaf: _Code(self._leaf(leaf))))

    def _leaf(self, leaf: Any) -> str:
        if not is_plain(leaf):
            raise Unjudgeable(f"it is passed a {type(leaf).__name__}, which a case cannot hold")
        if isinstance(leaf, Foreign):
            self._imports.add(f"import {leaf.module}")
            return leaf.source(self._python)
        if not isinstance(leaf, np.ndarray):
            return repr(leaf)
        if 0 < leaf.size <= _MOST_WRITTEN:
            return f"np.array({leaf.tolist()!r})"
        np.save(buffer := io.BytesIO(), leaf)
        path = f"{self.module}_arrays/{hashlib.sha256(buffer.getvalue()).hexdigest()[:8]}.npy"
        self._arrays[path] = buffer.getvalue()
        return f'np.load("{path}")'

    def write(self, folder: Path) -> None:
        opening = '"""The values that the listed cases pass. Keep them from students."""'
        imports = [*sorted(self._imports), "from numpy import inf, nan"]
        values = [f"{name} = {text}" for text, name in self._names.items()]
        if values:
            text = "\n".join([opening, "", *imports, "", *values, ""])
            (folder / f"{self.module}.py").write_text(text, "utf-8")
        for path, content in self._arrays.items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(content)


def _is_yaml(value: Any) -> bool:
    if isinstance(value, list | dict):
        return all(map(_is_yaml, [*value, *value.values()] if isinstance(value, dict) else value))
    return value is None or isinstance(value, int | float | str)


class _Code(str):
    """Stands in a container's text without quotes."""

    def __repr__(self) -> str:
        return str(self)
