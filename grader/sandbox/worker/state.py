"""Tell whether a loaded program has anywhere to keep state from one call to the next.

If it has not, its functions cannot affect one another, and one worker may serve them all. Any
doubt means "it may", which costs only the time to start a worker for each function.
"""

import dis
import re
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType

from grader.source.plan import Plan

# Calls of these leave nothing behind but draws, which are seeded afresh for each case.
_PLAIN_LIBRARIES = {
    *("numpy", "math", "random", "statistics", "fractions", "numbers", "operator", "collections"),
    *("copy", "dataclasses", "functools", "itertools", "typing", "time", "__future__"),
}
_WRITES = [
    dis.opmap[f"{verb}_{place}"] for verb in ("STORE", "DELETE") for place in ("ATTR", "GLOBAL")
]
_IMPORT = dis.opmap["IMPORT_NAME"]
_CHANGES_A_SETTING = re.compile(
    r"set(?!$|default$)\w*|delattr|getattr|globals|vars|eval|exec|register|wraps|update_wrapper"
    r"|open\w*|save\w*|tofile|dump|memmap|__(?!name__|doc__|annotations__|future__)\w+"
)


def is_stateless(plan: Plan, values: Mapping[str, object]) -> bool:
    """``values`` are the main module's globals, once the plan has been run."""
    steps = [step for module in plan.steps.values() for step in module.values()]
    assigned: set[str] = set()
    for step in steps:
        if step.star and not _is_plain_library(step.star[0]):
            return False
        if step.code and not all(map(_leaves_no_trace, _with_nested(step.code))):
            return False
        if not step.text.startswith(("import ", "from ")) or ";" in step.text:
            assigned.update(step.binds)
    return all(_is_fixed(values.get(name), values) for name in assigned)


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _leaves_no_trace(code: CodeType) -> bool:
    operations = code.co_code[::2]
    if any(write in operations for write in _WRITES):
        return False
    if any(map(_CHANGES_A_SETTING.fullmatch, code.co_names)):
        return False
    return _IMPORT not in operations or all(
        _is_plain_library(each.argval)
        for each in dis.get_instructions(code)
        if each.opcode == _IMPORT
    )


def _is_plain_library(name: str) -> bool:
    return name.partition(".")[0] in _PLAIN_LIBRARIES


def _is_fixed(value: object, module_globals: Mapping[str, object]) -> bool:
    """Whether no call can change the value, short of assigning to an attribute."""
    if isinstance(value, FunctionType):
        defaults = (*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values())
        is_plain = value.__globals__ is module_globals and not value.__closure__
        return is_plain and all(map(_is_constant, defaults))
    return _is_constant(value)


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    if isinstance(value, type):
        return value.__module__ in ("builtins", "numpy")
    return value is None or isinstance(value, int | float | str)
