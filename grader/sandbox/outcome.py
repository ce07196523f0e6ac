"""What can come of a call in a worker."""

from typing import Any, Literal

from msgspec import Struct


class Opaque(Struct, frozen=True):
    """Stands for a returned object that is not plain data, such as a generator."""

    type_name: str


class Frame(Struct, frozen=True):
    """One line of the student's own code in a traceback."""

    label: str
    line: int
    function: str
    text: str

    @property
    def described(self) -> str:
        return f"{self.label}, line {self.line}, in {self.function}: {self.text}"


class BrokenRule(Struct, frozen=True):
    """Why the grader itself raised an error in the student's code, if it did.

    ``name`` is a package that is not allowed, a module that was not handed in, or an oracle that
    was not given one vector.
    """

    kind: Literal["", "package", "module", "oracle"] = ""
    name: str = ""

    def name_if(self, kind: str) -> str:
        return self.name if self.kind == kind else ""

    def noted_on(self, error: Exception) -> Exception:
        """Return the error with this attached. It stays of the type that Python would raise."""
        vars(error)["broken_rule"] = self
        return error

    @staticmethod
    def of(error: BaseException) -> "BrokenRule":
        noted = vars(error).get("broken_rule")
        return noted if isinstance(noted, BrokenRule) else BrokenRule()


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
    broken_rule: BrokenRule = BrokenRule()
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
