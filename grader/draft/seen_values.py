"""The values that a notebook passes and gets back, and the module that holds those of a draft."""

import hashlib
import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from grader.assignment import foreign
from grader.assignment.foreign import Foreign
from grader.assignment.nested import identical, leaves, mapped
from grader.cases.trusted_calls import is_finite, plain

# Longer arrays are saved as files, and longer lists are kept out of the YAML.
_MOST_WRITTEN, _MOST_IN_YAML = 200, 12


class Unjudgeable(Exception):
    """No safe test can be drafted. The message says why."""


def snapshot(value: object) -> Any:
    """Copy data as a case would hold it. Other objects are left as they are."""

    def copied(leaf: object) -> object:
        return Foreign.of(leaf) or (leaf.copy() if isinstance(leaf, np.ndarray) else leaf)

    return mapped(plain(value), copied)


def is_plain(value: object) -> bool:
    """Whether a case can hold the value."""
    return all(
        leaf.dtype.kind in "fiubc"
        if isinstance(leaf, np.ndarray | np.generic)
        else leaf is None or isinstance(leaf, int | float | complex | str | Foreign)
        for leaf in leaves(value)
    )


def is_same(one: object, other: object) -> bool:
    """Whether two snapshots hold the same data. Any other object is the same only as itself."""
    return identical(mapped(one, _comparable), mapped(other, _comparable))


def _comparable(leaf: object) -> object:
    if isinstance(leaf, Foreign):
        return leaf.kind, mapped(leaf.data, _comparable)
    # Printing an array is slow, and leaves out the middle of a long one.
    if isinstance(leaf, np.ndarray):
        return leaf
    # As text, nan equals itself.
    return repr(leaf) if is_plain(leaf) else id(leaf)


def is_foreign(value: object) -> bool:
    return any(isinstance(leaf, Foreign) for leaf in leaves(value))


def drawable(value: object) -> Any:
    """Return a tensor as the NumPy array that ranges can draw, and anything else as it is."""
    if not isinstance(value, Foreign) or value.module in ("pandas", "scipy.sparse"):
        return value
    return value.data if value.data.ndim else value


def in_type_of(seen: Any, drawn: object) -> Any:
    """Return a drawn array as a tensor, if the value that the notebook passed was one."""
    return drawn if drawable(seen) is seen else replace(seen, data=drawn)


def is_single_precision(value: object) -> bool:
    return any(isinstance(leaf, Foreign) and leaf.epsilon > 1e-10 for leaf in leaves(value))


def checked_result(result: object) -> Any:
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


def number_count(value: object) -> int:
    return sum(map(np.size, leaves(foreign.plain(value))))


def nudged(value: object, size: float, rng: np.random.Generator) -> Any:
    """Change each float by about this share of itself. A symmetric matrix stays so."""

    def moved(leaf: object) -> object:
        numbers = drawable(leaf)
        if not isinstance(numbers, float | np.ndarray) or np.asarray(numbers).dtype.kind != "f":
            return leaf
        if np.size(numbers) > 2 and np.isin(numbers, (-1, 0, 1)).all():
            return leaf  # Labels.
        noise = rng.uniform(-size, size, np.shape(numbers))
        if noise.ndim == 2 and noise.shape[0] == noise.shape[1]:
            noise = (noise + noise.T) / 2
        return in_type_of(leaf, snapshot(numbers * (1 + noise)))

    return mapped(value, moved)


class CasesModule:
    """The draft's cases.py, which holds the values that YAML cannot, or not in one line."""

    def __init__(self, module: str) -> None:
        self.module = module
        self._names: dict[str, str] = {}
        self._arrays: dict[str, bytes] = {}
        self._imports = {"import numpy as np"}

    def written(self, name: str, value: object) -> object:
        """Return the value for the YAML: itself, or else the name that it has in the module."""
        if _is_yaml(value) and number_count(value) <= _MOST_IN_YAML:
            return value
        text = self._python(value)
        self._names.setdefault(text, f"{name}_{len(self._names) + 1}")
        return f"{self.module}:{self._names[text]}"

    def _python(self, value: object) -> str:
        return repr(mapped(value, lambda leaf: Unquoted(self._leaf(leaf))))

    def _leaf(self, leaf: object) -> str:
        if not is_plain(leaf):
            raise Unjudgeable(f"it is passed a {type(leaf).__name__}, which a case cannot hold")
        if isinstance(leaf, Foreign):
            self._imports.add(f"import {leaf.module}")
            return leaf.source(self._python)
        if not isinstance(leaf, np.ndarray):
            return repr(leaf)
        if 0 < leaf.size <= _MOST_WRITTEN:
            return f"np.array({leaf.tolist()!r})"
        buffer = io.BytesIO()
        np.save(buffer, leaf)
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


def _is_yaml(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_yaml, [*value, *value.values()]))
    if isinstance(value, list):
        return all(map(_is_yaml, value))
    return value is None or isinstance(value, int | float | str)


class Unquoted(str):
    """Python text, which stands without quotes in a printed container or signature."""

    def __repr__(self) -> str:
        return str(self)
