"""What the judge gives to a worker's call, and what can come of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from grader.sandbox.traces import Trace


@dataclass(frozen=True)
class Served:
    """An oracle that stays in the judge. The student's function gets a proxy for it.

    With a ``dimension`` it takes one vector: ``answer`` receives that vector's float64 bytes and
    returns those of a result of ``shape``, where ``()`` is a float. Without one, ``answer``
    receives a tuple of plain values, and any keywords, and returns a plain value. ``points`` says
    how many different points were asked for so far, and each earns the student more time.
    """

    name: str
    answer: Callable[..., Any]
    points: Callable[[], int]
    dimension: int | None = None
    shape: tuple[int, ...] = ()
    # What the oracle's source calls its vector.
    parameter: str = "x"
    # If this is set, a worker may run the oracle itself, and hand its record to this trace.
    trace: "Trace | None" = None


class Refused(Exception):
    """Raised by an oracle without a dimension, to make its proxy raise ValueError."""


class Opaque(Struct, frozen=True):
    """Stands for a returned object that is not plain data, such as a generator."""

    type_name: str


class Frame(Struct, frozen=True):
    """One line of the student's own code in a traceback."""

    label: str
    line: int
    function: str
    text: str


class Returned(Struct, frozen=True):
    """The call returned ``value`` and changed the arguments at the positions ``modified``."""

    value: Any
    modified: tuple[int, ...] = ()
    printed: str = ""
    used_randomness: bool = False


class Raised(Struct, frozen=True):
    """The call raised. For a NameError, ``missing_name`` is the name that was not defined."""

    type_name: str
    message: str
    frames: tuple[Frame, ...] = ()
    missing_name: str = ""
    printed: str = ""
    used_randomness: bool = False


class Stopped(Struct, frozen=True):
    """The worker is gone. ``reason`` completes the sentence "Your function ..."."""

    kind: Literal["timeout", "crash", "limit", "protocol"]
    reason: str
    printed: str = ""
    # After a timeout: the way to the loop in which it was, if it could say.
    frames: tuple[Frame, ...] = ()


Outcome = Returned | Raised | Stopped
