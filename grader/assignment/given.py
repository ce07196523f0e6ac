"""Turn an entry of ``given`` into a Hypothesis strategy for a case's values."""

import inspect
from typing import Any

from hypothesis import strategies as st

from grader.assignment.document import nearest
from grader.assignment.modules import Modules
from grader.assignment.schema import PYTHON_NAME
from grader.problems.catalogue import FAMILIES
from grader.problems.plain import PLAIN, Values, plain_values

SETTINGS = ("public", "hidden", "where")


def strategy_names(entry: dict[str, Any]) -> list[str]:
    return [key for key in entry if key in FAMILIES or PYTHON_NAME.fullmatch(str(key))]


def values_strategy(
    entry: dict[str, Any], parameters: tuple[str, ...], modules: Modules
) -> st.SearchStrategy[Values]:
    """Raise ValueError if the entry names something that does not exist."""
    parts = []
    for key, options in entry.items():
        if key in parameters:
            parts.append(st.fixed_dictionaries({key: _plain(key, options, modules)}))
        elif key in strategy_names(entry):
            parts.append(_named(key, options or {}, modules))
        elif key not in SETTINGS:
            valid = [*parameters, *FAMILIES, *SETTINGS]
            raise ValueError(f"{key!r} is no parameter or strategy{nearest(key, valid)}")
    return st.tuples(*parts).map(lambda drawn: {k: v for part in drawn for k, v in part.items()})


def _plain(name: str, description: Any, modules: Modules) -> st.SearchStrategy[Any]:
    for key, options in description.items() if isinstance(description, dict) else ():
        if PYTHON_NAME.fullmatch(str(key)):
            return _named(key, options or {}, modules)
        if key not in PLAIN:
            raise ValueError(f"{key!r} is no kind of value{nearest(key, PLAIN)}")
    try:
        return plain_values(description)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} cannot be drawn from {description}: {error}") from None


def _named(name: str, options: Any, modules: Modules) -> st.SearchStrategy[Any]:
    family = FAMILIES.get(name) or modules.function(name)
    if not isinstance(options, dict):
        raise ValueError(f"the options of {name} must be a mapping")
    valid = inspect.signature(family).parameters
    for option in options:
        if option not in valid:
            raise ValueError(f"{name} has no option {option!r}{nearest(option, valid)}")
    return family(**options)
