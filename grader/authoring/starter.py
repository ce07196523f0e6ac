"""The file in which a student begins."""

import re
import textwrap

from grader.assignment.schema import Function, Spec

ARRAY_SHAPES = {
    "Vector": "shape (d,)",
    "Matrix": "two axes",
    "Trajectory": "shape (n, d), one point a row",
}


def starter_source(spec: Spec) -> str:
    """Return a module in which every function is typed, documented and not started."""
    opening = _docstring(f"{spec.title}\n\nRead README.md, fill in the functions, and run pytest.")
    stubs = [stub_source(name, function) for name, function in spec.functions.items()]
    return f"{opening}\n\n" + "\n\n\n".join([imports_source(spec), *stubs]) + "\n"


def imports_source(spec: Spec) -> str:
    signatures = " ".join(function.signature for function in spec.functions.values())
    aliases = [
        f"{name} = np.ndarray  # {shape}"
        for name, shape in ARRAY_SHAPES.items()
        if re.search(rf"\b{name}\b", signatures)
    ]
    return "\n".join(["import numpy as np", "", *aliases]).strip()


def stub_source(name: str, function: Function) -> str:
    body = f"{_docstring(function.prompt)}\nraise NotImplementedError"
    return f"def {name}{function.signature.strip()}:\n{textwrap.indent(body, '    ')}"


def _docstring(text: str) -> str:
    """Quote any text, keeping the backslashes of its maths as they are written."""
    lines = [
        textwrap.fill(line, 88, break_long_words=False, break_on_hyphens=False)
        for line in text.strip().replace('"""', "'''").splitlines()
    ]
    text = "\n".join(lines)
    closes_on_its_own_line = "\n" in text or text.endswith(('"', "\\"))
    prefix = "r" if "\\" in text else ""
    return f'{prefix}"""{text}' + ("\n" if closes_on_its_own_line else "") + '"""'
