"""Show, before any submission is run, that a confined worker can work and cannot pry."""

from collections.abc import Callable, Sequence
from pathlib import Path

from grader.errors import UserError
from grader.sandbox.outcome import Raised, Returned
from grader.sandbox.program import Program, Source
from grader.sandbox.session import Session
from grader.sandbox.worker import Worker

# The imports are of compiled modules that the warm process has not loaded.
_SOURCE = """
def readable(paths):
    import csv, os, numpy.fft
    with open("scratch", "w") as file:
        file.write(str(numpy.fft.fft([1.0])))
    opened = []
    for path in paths:
        try:
            os.close(os.open(path, os.O_RDONLY))
            opened.append(path)
        except OSError:
            pass
    return opened
"""
_SECONDS = 20


def cannot_confine(reason: str) -> UserError:
    return UserError(
        f"Student code cannot be confined here: {reason}.\n"
        "Grade in Docker, where CHECKOUT is convex-grader's source folder:\n"
        '  docker run --rm --network none -v "${PWD}:/class" $(docker build -q CHECKOUT)'
        " grade ASSIGNMENT SUBMISSIONS --out DIR\n"
        "Or, if you trust every submission with your files, add --unconfined."
    )


def probe(new_worker: Callable[[], Worker], root: Path, private: Sequence[Path]) -> None:
    canary = root / "canary"
    canary.touch(mode=0o600)
    paths = [str(path.absolute()) for path in (canary, *private)]
    program = Program((Source("probe.py", _SOURCE),))
    with Session(new_worker, program, "probe", ["readable"]) as session:
        outcome = session.worker("readable").call([paths], seed=0, seconds=_SECONDS)
    if not isinstance(outcome, Returned):
        cause = outcome.message if isinstance(outcome, Raised) else f"it {outcome.reason}"
        raise cannot_confine(f"a confined process cannot import NumPy and write a file ({cause})")
    if outcome.value:
        raise cannot_confine(f"a confined process can still read {outcome.value[0]}")
