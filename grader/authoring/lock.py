"""``grader lock``: draw every test's cases, and keep those of tests that were not edited."""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from grader.assignment.assignment import Assignment, check_calls
from grader.assignment.borrowing import lent_credit, lent_points
from grader.assignment.case import Case, make_case
from grader.assignment.folder import LOCK_FILE
from grader.assignment.lockfile import (
    DamagedLock,
    Findings,
    Lock,
    LockedTest,
    read_lock,
    refuse_sealed,
    write_lock,
)
from grader.assignment.modules import Modules
from grader.assignment.own_tests import without_own_tests
from grader.assignment.reader import spec_of
from grader.assignment.spec import Closeness, Expect, Test, python_names
from grader.assignment.staleness import answer_files, file_digest, recipe
from grader.authoring.dependencies import (
    code_digest,
    code_files,
    files_opened,
    function_digest,
    rules_digest,
)
from grader.authoring.earned_credit import with_mistakes_results
from grader.authoring.function_jobs import (
    FunctionJob,
    blaming,
    check_names,
    check_passable,
    counted,
    for_each,
)
from grader.cases.added_cases import add_cases
from grader.cases.case_maker import CaseMaker, seed_of
from grader.cases.drawing.entries import named_value
from grader.cases.first_cases import first_cases
from grader.cases.guesses import table_passes
from grader.cases.known_answers import answers
from grader.cases.search import Search, search_seed
from grader.cases.trusted_calls import trying
from grader.errors import UserError
from grader.judge.checks import is_close
from grader.sandbox.in_process import InProcess


@dataclass(frozen=True)
class _Locked:
    """One function's tests, the data files that were read for them, and what to tell the author."""

    tests: dict[str, LockedTest]
    findings: Findings
    data: set[Path]
    summary: str
    notes: list[str]


class _TestOrigin(NamedTuple):
    """What a test's cases come from: digests of its YAML and its Python, and the reference."""

    recipe: str
    code: str
    reference: str


def lock_assignment(folder: Path, say: Callable[[str], None]) -> None:
    locker = _Locker(folder)
    assignment, spec = locker.assignment, locker.assignment.spec
    with files_opened(assignment.folder) as data, trying():
        check_calls(assignment)
    say(f"Locking {spec.title}")
    results = {}
    for name, locked in for_each(locker, list(spec.functions)):
        results[name] = locked
        data |= locked.data
        say(f"[{len(results)}/{len(spec.functions)}] {name}: {locked.summary}")
        for note in locked.notes:
            say(f"  {name}: {note}")
    # Fails now, and not when a kit is built, if a check or a symptom imports the reference.
    assignment.judging_files()
    for path in sorted(path for path in data if not path.is_relative_to(assignment.folder)):
        say(f"{path} was read, but is outside the folder: delete the lock if you change it")
    lent = {name: function for name, function in spec.functions.items() if function.origin}
    lock = Lock(
        {name: results[name].tests for name in spec.functions},
        _own_files(assignment, data),
        borrowed={
            name: lent_points(function.origin, name)
            for name, function in lent.items()
            if "tests" not in function.overrides
        },
        borrowed_credit={name: lent_credit(each.origin, name) for name, each in lent.items()},
        findings={name: results[name].findings for name in spec.functions},
    )
    write_lock(folder, lock)
    say(f"Wrote {folder / LOCK_FILE}")


class _Locker(FunctionJob[_Locked]):
    """Its assignment begins with an empty lock, which each function's tests are put into."""

    def load(self, folder: Path) -> Assignment:
        spec = without_own_tests(spec_of(self.document))
        path = folder / LOCK_FILE
        try:
            self.old = read_lock(path) if path.exists() else Lock({}, {})
        except DamagedLock as error:
            raise UserError(f"{error}; restore it, or delete it to draw all cases anew") from None
        refuse_sealed(folder, self.old)
        modules = Modules(folder, spec.source, spec.packages)
        return Assignment(modules.folder, spec, Lock({}, {}), modules)

    def run(self, name: str) -> _Locked:
        return _FunctionLocker(self, name).run()


class _FunctionLocker:
    def __init__(self, locker: _Locker, name: str) -> None:
        self._locker, self._old = locker, locker.old
        self._document, self._assignment = locker.document, locker.assignment
        self._name, self._task, self._at = name, locker.task(name), ("functions", name)
        self._function, self._before = self._task.spec, self._old.tests.get(name, {})
        self._tests = self._assignment.lock.tests[name] = {}
        self._drawn: list[Test] = []
        self._notes: list[str] = []
        with (
            blaming(self._document, (*self._at, "reference")),
            files_opened(self._assignment.folder) as data,
        ):
            self._maker = CaseMaker(self._task)
        self._data = data

    def run(self) -> _Locked:
        with files_opened(self._assignment.folder) as data:
            check_names(self._document, self._task)
            self._for_each_test(self._keep_or_draw)
            findings = self._old.findings.get(self._name)
            is_as_it_was = findings and findings.inputs == function_digest(
                self._assignment, self._name
            )
            if findings and is_as_it_was and not self._changed(self._recorded_data):
                self._data |= self._recorded_data
            else:
                self._for_each_test(self._drop_unfair)
                check_passable(self._document, self._assignment, self._name, self._maker.reference)
                with blaming(self._document, self._at):
                    findings = self._complete()
            self._for_each_test(self._refuse_a_table)
        for alternative, call in self._maker.refusals.items():
            self._notes.append(
                f"draws that the alternative {alternative} fails were left out, such as {call}"
            )
        return _Locked(self._tests, findings, self._data | data, self._summary(), self._notes)

    def _for_each_test(self, step: Callable[[Test], None]) -> None:
        for position, test in enumerate(self._function.tests):
            with blaming(self._document, (*self._at, "tests", position, "given")):
                step(test)

    def _summary(self) -> str:
        public = sum(len(test.public) for test in self._tests.values())
        hidden = sum(len(test.hidden) for test in self._tests.values())
        counts = f"{public} public and {hidden} hidden cases"
        now, before = _ids(self._tests), _ids(self._before)
        if not before:
            return counts
        if now == before:
            return f"{counts}, as before"
        return f"{counts}, with {len(now - before)} new and {len(before - now)} gone"

    @property
    def _recorded_data(self) -> set[Path]:
        files = (file for file in self._old.files if file != self._assignment.spec.source)
        return {self._assignment.folder / file for file in files if not file.endswith(".py")}

    def _origin(self, test: Test) -> _TestOrigin:
        drawn_from = recipe(self._assignment.spec, self._function, test)
        return _TestOrigin(
            drawn_from, code_digest(test, self._assignment.modules), self._function.reference
        )

    def _keep_or_draw(self, test: Test) -> None:
        """Take over the test's old cases if nothing that they were drawn from has changed."""
        origin, expect = self._origin(test), self._function.expect_of(test)
        for old in self._earlier_versions(test):
            if self._is_unchanged(test, old, origin):
                public = [_answered_again(self._maker, expect, case) for case in old.public]
                hidden = [_answered_again(self._maker, expect, case) for case in old.hidden]
                seed, asks = search_seed(old), old.reference_asks
                self._tests[test.name] = LockedTest(*origin, public, hidden, seed, asks)
                return
        self._draw(test)

    def _earlier_versions(self, test: Test) -> list[LockedTest]:
        """Return the old lock's test of this name, or else those that may have been renamed."""
        if test.name in self._before:
            return [self._before[test.name]]
        # The tests of a borrowed function all have one recipe, so none can be told by it.
        if self._function.origin and "tests" not in self._function.overrides:
            return []
        current = {other.name for other in self._function.tests}
        return [old for title, old in self._before.items() if title not in current]

    def _is_unchanged(self, test: Test, old: LockedTest, origin: _TestOrigin) -> bool:
        if old.recipe != origin.recipe:
            return False
        # Another release may digest the same files differently, so the files have the last word.
        if old.code != origin.code and self._changed(code_files(test, self._assignment.modules)):
            return False
        return not self._reads_changed_data(test)

    def _draw(self, test: Test) -> None:
        seed = seed_of(self._assignment.spec.seed, self._name, test.name)
        first = first_cases(self._maker, test, seed)
        public = sorted(first.public, key=lambda case: case.size)
        # Hidden cases run in an order that says nothing of their answers.
        hidden = sorted(first.hidden, key=lambda case: seed_of(seed, case.id))
        self._tests[test.name] = LockedTest(*self._origin(test), public, hidden, seed)
        self._drawn.append(test)
        self._notes += first.notes

    def _drop_unfair(self, test: Test) -> None:
        """Drop kept cases that an earlier release, or an earlier tolerance, took for fair."""
        if test in self._drawn or test.waive or not test.entries:
            return
        locked, expect = self._tests[test.name], self._function.expect_of(test)
        exempt = {self._maker.bare(values, expect).id for values in test.cases + test.hidden_cases}
        exempt |= set(self._function.withdraw)
        drawn = (case for case in locked.public + locked.hidden if case.id not in exempt)
        unfair = {case.id: why for case in drawn if (why := self._maker.why_unfair(case, test))}
        if not unfair:
            return
        public = [case for case in locked.public if case.id not in unfair]
        hidden = [case for case in locked.hidden if case.id not in unfair]
        if not {case.id for case in public} - set(self._function.withdraw):
            try:
                public += first_cases(self._maker, test, seed_of(locked.seed, "again")).public
            except ValueError as error:
                self._notes.append(f"warning: {test.name!r} keeps unfair cases, because {error}")
                return
        self._tests[test.name] = replace(locked, public=public, hidden=hidden)
        reasons = ", ".join(f"{count} {why}" for why, count in Counter(unfair.values()).items())
        self._notes.append(
            f"dropped {counted(len(unfair), 'unfair case')} of {test.name!r}: {reasons}"
        )

    def _changed(self, paths: set[Path]) -> bool:
        folder = self._assignment.folder
        inside = [path for path in paths if path.is_relative_to(folder)]
        return any(
            self._old.files.get(p.relative_to(folder).as_posix()) != file_digest(p) for p in inside
        )

    def _reads_changed_data(self, test: Test) -> bool:
        """Draw the test with its modules loaded anew, to see whether it opens a changed file."""
        spec, folder = self._assignment.spec, self._assignment.folder
        changed = {path for path in self._recorded_data if self._changed({path})}
        if not changed:
            return False
        task = replace(self._task, modules=Modules(folder, spec.source, spec.packages))
        maker = CaseMaker(task)
        with files_opened(folder) as opened:
            for entry in maker.entries(test):
                list(itertools.islice(entry.draws(0), 50))
            for values in test.cases + test.hidden_cases:
                for name, value in values.items():
                    named_value(value, task.signature.kinds.get(name, ""), task.modules)
            for name in python_names(test.entries):
                task.modules.value(name)
        return bool(opened & changed)

    def _complete(self) -> Findings:
        assignment, name, findings = self._assignment, self._name, Findings()
        mistakes = answers(assignment.folder, "mistakes", name, self._function)
        # Only mistakes are run by the host, and a sandbox is slow to start.
        host = self._locker.sandbox if mistakes else InProcess()
        if not self._function.variable:
            added = add_cases(Search(assignment, self._maker), self._drawn, host)
            findings = added.findings
            self._notes += added.notes
        for test in self._function.tests:
            asks = self._all_ask_an_oracle(test)
            self._tests[test.name] = replace(self._tests[test.name], reference_asks=asks)
        programs = {mistake.name: mistake.program for mistake in mistakes}
        self._tests |= with_mistakes_results(assignment, name, programs, host)
        inputs = function_digest(assignment, name)
        return replace(findings, inputs=inputs, rules=rules_digest(self._function))

    def _all_ask_an_oracle(self, test: Test) -> bool:
        """Whether every right answer that we know calls an oracle in some hidden case."""
        maker, expect = self._maker, self._function.expect_of(test)
        hidden = self._assignment.cases(self._name, test, hidden=True)

        def asks(subject: object) -> bool:
            attempts = (maker.caller.attempt(subject, expect, case) for case in hidden)
            return any(made and made.asked_an_oracle for made in attempts)

        return all(map(asks, [maker.reference, *maker.alternatives.values()]))

    def _refuse_a_table(self, test: Test) -> None:
        if not table_passes(self._assignment, self._name, test):
            return
        fault = (
            f"a table of the public cases would pass {test.name!r}. Give it a case that students "
            "cannot see: move one to `hidden_cases`, or draw some with `given` and `hidden`"
        )
        if test in self._drawn and test.name not in self._before:
            raise ValueError(fault)
        self._notes.append(f"warning: {fault}")


def _ids(tests: dict[str, LockedTest]) -> set[str]:
    return {case.id for test in tests.values() for case in test.public + test.hidden}


def _answered_again(maker: CaseMaker, expect: Expect, case: Case) -> Case:
    """Return the case, under its old id, with a mended reference's answer and facts."""
    function = maker.task.spec
    if case.id in function.withdraw:
        return case
    facts = make_case(maker.with_facts(case.values)).values if function.facts else {}
    values = case.values | {
        name: _updated(case.values.get(name), facts[name]) for name in function.facts
    }
    fresh = maker.answered(Case(case.id, values), expect)
    return replace(case, values=values, expected=_updated(case.expected, fresh.expected))


def _updated(old: object, new: object) -> object:
    """Return the new value, or the old one if they differ only by another machine's rounding."""
    return old if type(new) is type(old) and is_close(new, old, Closeness(rtol=1e-12)) else new


def _own_files(assignment: Assignment, data: set[Path]) -> dict[str, str]:
    """Digest what the lock depends on, and mark where a file would shadow the bundled reference."""
    folder = assignment.folder
    paths = {*answer_files(folder), *assignment.files.values()}
    paths |= {folder / assignment.spec.source} if assignment.spec.source else set()
    paths |= {path for path in data if path.is_relative_to(folder)}
    for path in assignment.modules.own_files(python_names(assignment.spec)):
        if path.is_relative_to(folder):
            paths.add(path)
        else:
            paths |= {folder / "reference.py", folder / "reference" / path.name}
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in sorted(paths)}
