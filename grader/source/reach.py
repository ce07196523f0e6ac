"""Follow links of any kind: imports, calls, or names that stand for one object."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reachable(starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """Return the starts and all that they lead to, each once, the nearest first.

    ``neighbours`` is called once for each, in that order.
    """
    found = list(dict.fromkeys(starts))
    seen = set(found)
    # The list grows while it is read.
    for node in found:
        for neighbour in neighbours(node):
            if neighbour not in seen:
                seen.add(neighbour)
                found.append(neighbour)
    return found
