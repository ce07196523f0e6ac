"""Describe an exception by the student's own lines."""

from collections.abc import Mapping
from itertools import groupby
from traceback import walk_tb

from grader.sandbox import limits
from grader.sandbox.outcome import Frame, Raised
from grader.sandbox.student.splitting import source_lines
from grader.sandbox.student.statements import line_text
from grader.sandbox.values import well_formed


def describe_exception(error: BaseException, sources: Mapping[str, str]) -> Raised:
    """``sources`` holds the text of each of the student's files, by its name in code objects."""
    visited = (
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename in sources
    )
    places = [place for place, _ in groupby(visited)]
    # The first frame says where the call began, and the last ones say what went wrong.
    del places[1 : -(limits.TRACEBACK_FRAMES - 1)]
    frames = tuple(
        Frame(label, line, function, line_text(source_lines(sources[label]), line))
        for label, line, function in places
    )
    name = error.name if isinstance(error, NameError) else None
    missing_name = well_formed(name) if isinstance(name, str) else ""
    type_name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return Raised(type_name, _message(error), frames, missing_name)


def _message(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return limits.MEMORY_MESSAGE
    if isinstance(error, RecursionError):
        # Python's own wording depends on where the stack happened to end.
        return "maximum recursion depth exceeded"
    if isinstance(error, SystemExit):
        return "exit() ends the whole program; use return"
    try:
        return well_formed(str(error)[: limits.TEXT_CHARACTERS])
    except Exception:
        return "(its message cannot be shown)"
