"""Whether one of a notebook's own tests passed, as its tool would say, and why not."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from grader.judge.grade import Failure
from grader.sandbox.outcome import Outcome, Raised, Stopped
from grader.sandbox.worker.own_tests import TEST
from grader.source.lab.own_tests import Form, Piece

# It imports pdb and unittest, which no other assignment should wait for.
if TYPE_CHECKING:
    import doctest

# NumPy 2 prints `np.True_` and `np.float64(0.5)` for what NumPy 1 printed as `True` and `0.5`.
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:(True|False)_|(?:u?int\d+|float\d+|str_)\(([^()]*)\))")
_MOST_FRAMES = 3
_MOST_SHOWN = 300


def request_for(form: Form, code: str) -> tuple[str, str | list[str]]:
    """Return the kernel's method and its argument. A doctest's outputs stay with the judge."""
    if form == "doctest":
        return "examples", [example.source for example in _examples(code)]
    return form, code


def verdict(piece: Piece, code: str, outcome: Outcome, points: float) -> Failure | None:
    """``code`` is what was run of the piece."""
    failure: Failure | None = None
    if isinstance(outcome, Stopped):
        problem = "timeout" if outcome.kind == "timeout" else "stopped"
        failure = Failure(f"the test {outcome.reason}", problem=problem)
    elif isinstance(outcome, Raised):
        failure = _raised(outcome)
    else:
        try:
            if piece.form == "doctest":
                failure = _doctest(code, msgspec.convert(outcome.value, list[tuple[str, str, str]]))
            elif piece.form == "cell":
                failure = _cell(*msgspec.convert(outcome.value, tuple[str, str]), points)
        except ValueError:
            failure = Failure("your code interfered with the test", problem="stopped")
    return failure and replace(failure, hint=piece.message, printed=outcome.printed)


def _raised(raised: Raised) -> Failure:
    in_test = [frame.text for frame in raised.frames if frame.label == TEST]
    own = [frame for frame in dict.fromkeys(raised.frames) if frame.label != TEST]
    message = f": {_shown(raised.message)}" if raised.message else ""
    is_assertion = raised.type_name == "AssertionError"
    return Failure(
        ("the test failed" if is_assertion else f"the test raised {raised.type_name}") + message,
        [("Test", _shown(line)) for line in dict.fromkeys([*in_test[:1], *in_test[-1:]])],
        traceback=[_shown(frame.described) for frame in own[-_MOST_FRAMES:]],
        problem="value" if is_assertion else "raised",
    )


def _cell(shown: str, errors: str, points: float) -> Failure | None:
    """nbgrader fails a cell that writes to stderr, and takes a number at its end for its points."""
    if errors:
        return Failure(f"the test reported an error: {_shown(errors)}", problem="value")
    with suppress(ValueError):
        if 0 <= (earned := float(shown)) < points:
            headline = f"the test gave {earned:g} of its {points:g} points"
            return Failure(headline, problem="value", earned=earned)
    return None


def _examples(code: str) -> "list[doctest.Example]":
    import doctest

    return doctest.DocTestParser().get_examples(code)


def _doctest(code: str, results: list[tuple[str, str, str]]) -> Failure | None:
    for example, (output, raised, place) in zip(_examples(code), results, strict=True):
        details = [("Test", _shown(example.source))]
        if raised and example.exc_msg is None:
            is_assertion = raised.startswith("AssertionError")
            headline = "the test failed" if is_assertion else "the test raised "
            headline += _shown(raised).removeprefix("AssertionError")
            problem = "value" if is_assertion else "raised"
            traceback = [_shown(place)] if place else []
            return Failure(headline, details, traceback=traceback, problem=problem)
        wanted, got = (example.exc_msg or "", raised) if raised else (example.want, output)
        if not _is_same_output(example, wanted, got):
            details += [
                ("Yours", _shown(got) or "nothing"),
                ("Expected", _shown(wanted) or "nothing"),
            ]
            return Failure("the test's output is not as expected", details, problem="value")
    return None


def _is_same_output(example: "doctest.Example", wanted: str, got: str) -> bool:
    import doctest

    def plain(text: str) -> str:
        return _NUMPY_SCALAR.sub(lambda found: found[1] or found[2], text)

    flags = sum(flag for flag, is_on in example.options.items() if is_on)
    got += "\n" if got and not got.endswith("\n") else ""
    is_skipped = bool(flags & doctest.SKIP)
    return is_skipped or doctest.OutputChecker().check_output(plain(wanted), plain(got), flags)


def _shown(text: str) -> str:
    return " ".join(text.split())[:_MOST_SHOWN]
