"""Spare cases, which a kit carries for ``pytest --explore``.

A kit cannot judge a new draw, since the reference, the strategies and the promises would give
answers away. So these are drawn when it is built, and judged as public cases are.
"""

import itertools
from pathlib import Path

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.case import Case
from grader.assignment.lockfile import Lock, LockedTest, write_lock
from grader.assignment.spec import Test
from grader.authoring.function_jobs import FunctionJob, for_each
from grader.cases.case_maker import CaseMaker
from grader.cases.cover import within
from grader.cases.search import Search
from grader.student.explore import SPARE_FOLDER

# For each test: draws from plain ranges, draws from strategies, whose promises can be dear to
# measure, the reference's steps, and the size of the cases kept.
_MOST_DRAWS, _MOST_BUILT, _MOST_STEPS, _MOST_BYTES = 100, 20, 3000, 200_000


def write_spares(assignment: Assignment, folder: Path) -> None:
    """Write them into the folder of a kit's sealed assignment."""
    names = list(assignment.generated.spec.functions)
    found = dict(for_each(_SpareDrawer(assignment.folder), names))
    tests = {name: found[name] for name in names}
    (folder / SPARE_FOLDER).mkdir()
    write_lock(folder / SPARE_FOLDER, Lock(tests, {}, assignment.revision, public_only=True))


class _SpareDrawer(FunctionJob[dict[str, LockedTest]]):
    def load(self, folder: Path) -> Assignment:
        return load_assignment(folder).generated

    def run(self, name: str) -> dict[str, LockedTest]:
        search = Search(self.assignment, CaseMaker(self.task(name)), "spare")
        return {
            test.name: LockedTest("", "", "", _spares(search, test), []) for test in search.tests
        }


def _spares(search: Search, test: Test) -> list[Case]:
    taken = {case.id for each in search.locked.values() for case in each.public + each.hidden}
    is_built = any(entry.strategies for entry in search.maker.entries(test))
    # An entry with no public cases may give an answer away.
    shown = (each for each in search.candidates(test) if each.draw.entry.public)
    draws = itertools.islice(shown, _MOST_BUILT if is_built else _MOST_DRAWS)
    spares: list[Case] = []
    bytes_left = _MOST_BYTES
    for case in filter(None, map(search.fair, within(draws, _MOST_STEPS))):
        if case.id not in taken and (bytes_left := bytes_left - case.size) >= 0:
            taken.add(case.id)
            spares.append(case)
    return sorted(spares, key=lambda case: case.size)
