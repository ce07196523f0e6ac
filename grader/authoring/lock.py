"""``grader lock``: generate every test's cases, and keep those of tests that were not edited."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.assignment.case import Case, make_case
from grader.assignment.document import Document, read_document
from grader.assignment.loading import Assignment
from grader.assignment.locate import LOCK_FILE, SPEC_FILE
from grader.assignment.lockfile import DamagedLock, Lock, LockedTest, lock_text, read_lock
from grader.assignment.modules import Modules
from grader.assignment.reading import spec_of
from grader.assignment.schema import Closeness, Spec, Test, python_names
from grader.assignment.staleness import answer_files, file_digest, recipe
from grader.authoring.answers import answers
from grader.authoring.cases import CaseMaker
from grader.authoring.drawing import draw_cases, seed_of, strategy_code
from grader.authoring.rules import blaming, check_names, check_passable
from grader.authoring.seal import refuse_sealed
from grader.authoring.sharpening import Sharpener
from grader.errors import UserError
from grader.judge.attempt import Task
from grader.judge.checks import compare
from grader.judge.wrong import Wrong
from grader.reports.files import write_atomically
from grader.sandbox.sandbox import Sandbox


def lock_assignment(folder: Path, say: Callable[[str], None]) -> None:
    document = read_document(folder / SPEC_FILE)
    spec, old = spec_of(document), _previous(folder / LOCK_FILE)
    draft = Assignment(folder, spec, Lock({}, {}), Modules(folder))
    with Sandbox(confined=False, packages=spec.packages) as sandbox:
        for name in spec.functions:
            _lock_function(document, draft, name, old, sandbox, say)
            tests, before = draft.lock.tests[name], old.tests.get(name, {})
            public = sum(len(test.public) for test in tests.values())
            hidden = sum(len(test.hidden) for test in tests.values())
            kept = sum(_ids(test) == _ids(before.get(title)) for title, test in tests.items())
            say(f"{name}: {public} public, {hidden} hidden cases; {kept}/{len(tests)} tests kept")
    # Fails now, and not when a kit is built, if a check or a symptom imports the reference.
    draft.judging_files()
    lock = replace(draft.lock, files=_own_files(draft))
    write_atomically(folder / LOCK_FILE, lock_text(lock).encode())
    say(f"Wrote {folder / LOCK_FILE}")


def _previous(path: Path) -> Lock:
    try:
        lock = read_lock(path) if path.exists() else Lock({}, {})
    except DamagedLock as error:
        raise UserError(f"{error}; restore it, or delete it to draw all cases anew") from None
    refuse_sealed(path.parent, lock)
    return lock


def _ids(test: LockedTest | None) -> list[str]:
    return [case.id for case in test.public + test.hidden] if test else []


def _lock_function(
    document: Document,
    draft: Assignment,
    name: str,
    old: Lock,
    sandbox: Sandbox,
    say: Callable[[str], None],
) -> None:
    """Add a function's tests to the draft's lock."""
    function, at = draft.spec.functions[name], ("functions", name)
    with blaming(document, (*at, "reference")):
        maker = CaseMaker(Task(name, function, draft.modules))
    check_names(document, maker.task)
    tests = draft.lock.tests[name] = {}
    drawn = []
    for position, test in enumerate(function.tests):
        with blaming(document, (*at, "tests", position, "given")):
            tests[test.name], is_new = _lock_test(draft.spec, maker, test, old.tests.get(name, {}))
            drawn += [test] * is_new
    check_passable(document, draft, name, maker.reference)
    sharpener = Sharpener(draft, maker, tests)
    with blaming(document, at):
        for test in drawn:
            if not sharpener.against_constants(test):
                say(f"{name}: one constant answer passes every public case of {test.name!r}")
        # A kept test gains a case only for a new or edited mistake that nothing else catches.
        kept = [test for test in function.tests if test not in drawn]
        for mistake in answers(draft.folder, "mistakes", name, function):
            file = f"mistakes/{name}/{mistake.name}.py"
            is_new = old.files.get(file, "") != file_digest(draft.folder / file)
            if not sharpener.against(mistake, sandbox, drawn + kept * is_new):
                say(f"{name}: no public case catches the mistake {mistake.name} with its hint")


def _lock_test(
    spec: Spec, maker: CaseMaker, test: Test, before: dict[str, LockedTest]
) -> tuple[LockedTest, bool]:
    """The test's cases, and whether they are newly drawn."""
    function = maker.task.spec
    origin = recipe(spec, function, test), strategy_code(test, maker.task.modules)
    current = {other.name for other in function.tests}
    renamed = [old for title, old in before.items() if title not in current]
    for old in [before[test.name]] if test.name in before else renamed:
        if (old.recipe, old.code) == origin:
            public, hidden = (
                [_answered_again(maker, c) for c in part] for part in (old.public, old.hidden)
            )
            return LockedTest(*origin, function.reference, public, hidden), False
    public, hidden = draw_cases(maker, test, seed_of(spec.seed, maker.task.name, test.name))
    for cases in (public, hidden):
        cases.sort(key=lambda case: case.size)
    return LockedTest(*origin, function.reference, public, hidden), True


def _answered_again(maker: CaseMaker, case: Case) -> Case:
    """The case, under its old id, with a mended reference's answer and facts."""
    function = maker.task.spec
    if case.id in function.withdraw:
        return case
    facts = make_case(maker.with_facts(case.values)).values if function.facts else {}
    values = case.values | {
        name: _updated(case.values[name], facts[name]) for name in function.facts
    }
    fresh = maker.answered(Case(case.id, values))
    return Case(case.id, values, _updated(case.expected, fresh.expected))


def _updated(old: Any, new: Any) -> Any:
    """Another machine's rounding is no change."""
    try:
        compare(new, old, Closeness(rtol=1e-12))
    except Wrong:
        return new
    return old if type(new) is type(old) else new


def _own_files(draft: Assignment) -> dict[str, str]:
    """Digest the assignment's own Python, and mark where a file would shadow the bundled one."""
    folder = draft.folder
    paths = set(answer_files(folder))
    for path in draft.modules.own_files(python_names(draft.spec)):
        if path.is_relative_to(folder):
            paths.add(path)
        else:
            paths |= {folder / "reference.py", folder / "reference" / path.name}
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in sorted(paths)}
