"""Read a function's signature, as the YAML writes it."""

import ast
from dataclasses import dataclass
from functools import cache

ARRAY_KINDS = {"Vector": 1, "Matrix": 2, "Trajectory": 2}
KINDS = ["bool", "int", "float", "str", "list", "tuple", "dict", "None", *ARRAY_KINDS]


@dataclass(frozen=True)
class Signature:
    """Annotations are text. ``kinds`` lacks the parameters that have none, such as oracles."""

    parameters: tuple[str, ...]
    kinds: dict[str, str]
    returns: str


@cache
def parse_signature(text: str) -> Signature:
    """Raise ValueError if ``text`` is not like ``(x: Vector, n: int) -> float``."""
    try:
        (definition,) = ast.parse(f"def function{text}: pass").body
    except (SyntaxError, ValueError):
        raise ValueError("write it like (x: Vector, n: int) -> float") from None
    assert isinstance(definition, ast.FunctionDef)
    arguments = definition.args
    if ast.unparse(arguments) != ", ".join(map(ast.unparse, arguments.args)):
        raise ValueError("arguments are passed by position, with no defaults, * or /")
    for node in ast.walk(definition):
        if isinstance(node, ast.Name) and node.id not in KINDS:
            raise ValueError(f"{node.id} is not a type here; use {', '.join(KINDS)}")
    return Signature(
        tuple(argument.arg for argument in arguments.args),
        {a.arg: ast.unparse(a.annotation) for a in arguments.args if a.annotation},
        ast.unparse(definition.returns) if definition.returns else "",
    )
