"""One student's grade, as a page of its own or inside a notebook."""

from grader.judge.grade import Grade
from grader.reports.html.rendering import render
from grader.reports.record import Record


def student_report(record: Record) -> str:
    """Return a page that needs no other file. It shows any hidden failure that the grade holds."""
    return render("student.html", record=record)


def grade_fragment(grade: Grade) -> str:
    """Return HTML for a notebook's output, with styles that reach nothing around it."""
    return render("fragment.html", grade=grade)
