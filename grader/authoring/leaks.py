"""The names under which ``grader new`` still calls the gate."""

from grader.assignment.assignment import Assignment
from grader.gate.leaks import leaks_in_assignment


def leaks_in_files(assignment: Assignment) -> list[str]:
    return leaks_in_assignment(assignment)


def leaks_in_source(assignment: Assignment) -> list[str]:
    return []
