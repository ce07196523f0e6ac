"""Write a case's values as Python that rebuilds them exactly."""

import math
import re
from typing import Any

import numpy as np

from grader.problems.oracle import Oracle

_WIDTH = 90


class Definitions:
    """Top-level statements, each name defined once."""

    def __init__(self, reserved: set[str]) -> None:
        self.lines: list[str] = []
        self._reserved = reserved
        self._defined: dict[str, str] = {}

    def assign(self, values: dict[str, Any]) -> None:
        short = {}
        for name, value in values.items():
            if isinstance(value, Oracle):
                self._define(value, name)
            elif len(text := self.literal(value, len(name) + 3)) <= 24:
                short[name] = text
            else:
                self.lines.append(f"{name} = {text}")
        if short:
            self.lines.append(f"{', '.join(short)} = {', '.join(short.values())}")

    def literal(self, value: Any, indent: int = 0) -> str:
        if isinstance(value, Oracle):
            return self._define(value, self._free_name(value.name, value))
        if isinstance(value, np.ndarray):
            return self._array(value, indent)
        if isinstance(value, list | tuple):
            items = ", ".join(map(self.literal, value))
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
        if isinstance(value, dict):
            return f"{{{', '.join(f'{k!r}: {self.literal(v)}' for k, v in value.items())}}}"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        return ascii(value)

    def _array(self, array: Any, indent: int) -> str:
        if not array.size:
            return f"np.zeros({array.shape}, {array.dtype.name!r})"
        write = repr if np.isfinite(array).all() else self.literal
        rows = list(map(write, array.tolist()))
        fits = array.ndim == 1 or sum(map(len, rows)) < _WIDTH - 30
        separator = ", " if fits else ",\n" + " " * (indent + len("np.array(["))
        return f"np.array([{separator.join(rows)}])"

    def _define(self, oracle: Oracle, name: str) -> str:
        renamed = {oracle.name: name}
        for constant, value in oracle.constants.items():
            text = self.literal(value, len(constant) + 3)
            renamed[constant] = free = self._free_name(constant, text)
            if free not in self._defined:
                self._defined[free] = text
                self.lines.append(f"{free} = {text}")
        for helper in re.findall(r"(?m)^def (\w+)", oracle.source):
            if helper != oracle.name:
                renamed[helper] = self._free_name(helper, oracle)
                self._defined[renamed[helper]] = ""
        self._defined[name] = ""
        self.lines.append(
            re.sub(r"(?<![.\w])\w+", lambda m: renamed.get(m[0], m[0]), oracle.source)
        )
        # Pasted at a prompt, a def ends only at an empty line.
        self.lines.append("")
        return name

    def _free_name(self, wanted: str, text: object) -> str:
        """``wanted``, numbered if it already stands for something other than ``text``."""
        name, number = wanted, 1
        while name in self._reserved or self._defined.get(name, text) != text:
            number += 1
            name = f"{wanted}_{number}"
        return name
