"""Make failures' examples run the code that was graded, when it is not the assignment's file.

Beside a notebook, ``from solution import f`` would put the starter's stub in place of the
student's own function.
"""

from pathlib import Path

from msgspec.structs import replace

from grader.judge.grade import Failure, Grade


def failure_for(failure: Failure, submission: Path, file: str) -> Failure:
    usual = f"from {file.removesuffix('.py')} import "
    if submission.suffix == ".ipynb":
        paste = f"run: %run -i {failure.script}" if failure.script else "paste this."
        lines = [line for line in failure.example.split("\n") if not line.startswith(usual)]
        example = "\n".join([f"# In your notebook, {paste}", *lines])
    elif submission.suffix == ".py" and submission.stem.isidentifier():
        example = failure.example.replace(usual, f"from {submission.stem} import ", 1)
    else:
        return failure
    return replace(failure, example=example) if failure.example else failure


def grade_for(grade: Grade, submission: Path, file: str) -> Grade:
    def changed(failure: Failure | None) -> Failure | None:
        return failure and failure_for(failure, submission, file)

    functions = []
    for function in grade.functions:
        tests = [
            replace(test, public=changed(test.public), hidden=changed(test.hidden))
            for test in function.tests
        ]
        functions.append(replace(function, tests=tests))
    return replace(grade, functions=functions)
