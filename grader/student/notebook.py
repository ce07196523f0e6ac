"""``check("name")`` in Jupyter or Colab: grade the cells run so far, and show the result."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.document import nearest
from grader.errors import UserError
from grader.judge.grade import Grade
from grader.judge.judge import Judge
from grader.reports.html import grade_fragment
from grader.reports.text import failure_text, printable, save_scripts, score_table
from grader.sandbox.host import Sandbox
from grader.source.program import Program
from grader.student.graded import running_notebook
from grader.student.questions import questions_remark
from grader.student.versions import differences
from grader.submission.answer import asked_by

# Taken when the set-up cell runs, since a student may change directory afterwards.
_KIT = Path.cwd()


def check(*names: str) -> None:
    """Run the public cases of the named functions, or of all, on the cells run so far."""
    try:
        assignment = load_assignment(_KIT / "tests")
        program = running_notebook(asked_by(assignment), _KIT, with_this_cell=True)
        grade = _grade(assignment, program, [str(getattr(n, "__name__", n)) for n in names])
    except UserError as error:
        # IPython shows this kind of error as one line.
        raise UsageError(str(error)) from None
    save_scripts(grade, _KIT, hidden=False)
    remarks = differences(assignment, program, grade)
    if assignment.spec.questions and not names:
        remarks.append(questions_remark(assignment, _KIT))
    remarks = list(map(printable, remarks))
    shown = {
        "text/html": grade_fragment(grade) + "".join(f"<p>{escape(r)}</p>" for r in remarks),
        "text/plain": "\n".join([_text(grade), *remarks]),
    }
    InteractiveShell.instance().display_pub.publish(shown)


def _grade(assignment: Assignment, program: Program, names: Sequence[str]) -> Grade:
    spec = assignment.spec
    for name in names:
        if name in spec.questions:
            raise UserError(f"A person marks {name}. {questions_remark(assignment, _KIT)}")
        if name not in spec.functions:
            raise UserError(f"There is no function {name!r}{nearest(name, spec.functions)}")
    with (
        Sandbox(packages=spec.packages, files=assignment.files) as sandbox,
        Judge(assignment, sandbox).begin(program) as grading,
    ):
        return grading.grade(names or None)


def _text(grade: Grade) -> str:
    failures = [
        failure_text(function.name, test.public)
        for function in grade.functions
        for test in function.tests
        if function.started and test.public
    ]
    return "\n\n".join([*failures, score_table(grade)])
