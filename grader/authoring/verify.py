"""``grader verify``: show that an assignment grades rightly before a student sees it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.case import digest
from grader.assignment.document import nearest
from grader.assignment.lockfile import refuse_sealed
from grader.assignment.staleness import ANSWER_FOLDERS, answer_files
from grader.atomic import write_atomically
from grader.authoring.dependencies import function_digest
from grader.authoring.function_jobs import FunctionJob, blaming, check_names, counted, for_each
from grader.authoring.verdict import Verdict, Verifier
from grader.cases.faults import MOST_SURVIVORS
from grader.reports.text import printable

# Each function's last verdict, in a folder that version control and kits already leave out.
_VERDICTS = Path("__pycache__", "verified.json")


def verify_assignment(folder: Path, say: Callable[[str], None], *, details: bool = False) -> bool:
    """The report begins with the verdict, so progress goes to the stream for errors."""
    job = _VerifyJob(folder.absolute())
    assignment, verdicts = job.assignment, {}
    refuse_sealed(folder, assignment.lock)
    names = list(assignment.spec.functions)
    for name, verdict in for_each(job, names):
        verdicts[name] = verdict
        state = counted(len(verdict.faults), "fault") if verdict.faults else "ok"
        print(f"[{len(verdicts)}/{len(names)}] {name}: {state}", file=sys.stderr, flush=True)
    # A bundled assignment's folder may be read-only.
    with suppress(OSError):
        (assignment.folder / _VERDICTS).parent.mkdir(exist_ok=True)
        write_atomically(assignment.folder / _VERDICTS, msgspec.json.encode(verdicts))
    verdicts = {name: verdicts[name] for name in names}
    faults = list(_misplaced(assignment))
    faults += [f"{name}: {fault}" for name, each in verdicts.items() for fault in each.faults]
    say(printable("\n".join(_report(assignment, faults, verdicts, details))))
    return not faults


class _VerifyJob(FunctionJob[Verdict]):
    def load(self, folder: Path) -> Assignment:
        try:
            stored = (folder / _VERDICTS).read_bytes()
            self._earlier = msgspec.json.decode(stored, type=dict[str, Verdict])
        except (OSError, msgspec.DecodeError):
            self._earlier = {}
        return load_assignment(folder).generated

    def run(self, name: str) -> Verdict:
        assignment, task, inputs = self.assignment, self.task(name), self._inputs(name)
        earlier = self._earlier.get(name)
        # A fault may have come from the machine, so only a clean verdict is taken over.
        if earlier and earlier.inputs == inputs and not earlier.faults:
            return earlier
        check_names(self.document, task)
        with blaming(self.document, ("functions", name)):
            verdict = Verifier(assignment, task, self.sandbox).verdict()
        verdict.inputs = inputs
        return verdict

    def _inputs(self, name: str) -> str:
        assignment, spec = self.assignment, self.assignment.spec
        data = {file: key for file, key in assignment.lock.files.items() if file != spec.source}
        return digest(
            [
                function_digest(assignment, name),
                msgspec.to_builtins([spec.functions[name], assignment.lock.findings.get(name)]),
                [key for file, key in data.items() if not file.endswith(".py")],
                [sys.version, np.__version__],
                [spec.slips, assignment.modules.starter(list(spec.functions))],
            ]
        )


def _misplaced(assignment: Assignment) -> Iterator[str]:
    functions = assignment.spec.functions
    for path in answer_files(assignment.folder):
        if path.parent.name not in functions:
            yield f"{path} is for no function{nearest(path.parent.name, functions)}"
    for kind in ANSWER_FOLDERS:
        for path in sorted(assignment.folder.glob(f"{kind}/[!_]*.py")):
            yield f"{path} is never run; move it to {kind}/FUNCTION/{path.name}"


def _report(
    assignment: Assignment, faults: list[str], verdicts: dict[str, Verdict], details: bool
) -> Iterator[str]:
    title = assignment.spec.title
    if faults:
        yield f"{counted(len(faults), 'fault')} in {title}:"
    else:
        yield f"Everything holds in {title}: the reference gets full marks, and the starter none."
    yield from (f"  FAULT: {fault}" for fault in faults)
    for name, verdict in verdicts.items():
        yield from (f"  warning: {name}: {warning}" for warning in verdict.warnings)
    yield ""
    yield from _table(assignment, verdicts)
    yield from _survivors(assignment, details)
    for name, verdict in verdicts.items():
        if details and verdict.mistakes:
            yield f"\nThe mistakes of {name}:"
            yield from (f"  {mistake}: {fate}" for mistake, fate in verdict.mistakes.items())


def _table(assignment: Assignment, verdicts: dict[str, Verdict]) -> Iterator[str]:
    def share(part: int, whole: int) -> str:
        return f"{part} of {whole}" if whole else "-"

    columns: dict[str, list[str]] = {
        "alternatives passed": [],
        "known mistakes caught": [],
        "mutants caught": [],
    }
    for name, verdict in verdicts.items():
        findings = assignment.lock.findings.get(name)
        alternatives = share(verdict.alternatives_passed, verdict.alternatives)
        mistakes = share(verdict.mistakes_caught, len(verdict.mistakes))
        mutants = share(findings.caught, findings.mutants) if findings else "lock again"
        for column, cell in zip(columns.values(), (alternatives, mistakes, mutants), strict=True):
            column.append(cell)
    filled = [[title, *cells] for title, cells in columns.items() if set(cells) - {"-"}]
    width = max(map(len, verdicts), default=0)
    for name, *cells in zip(["", *verdicts], *filled, strict=True) if filled else ():
        yield f"  {name:{width}}" + "".join(f"{cell:>23}" for cell in cells)


def _survivors(assignment: Assignment, details: bool) -> Iterator[str]:
    found = [
        (survivor.weight, f"  {name}: {survivor.edit}")
        for name, findings in assignment.lock.findings.items()
        for survivor in findings.survivors
    ]
    found.sort(key=lambda pair: -pair[0])
    if found:
        yield (
            "\nA mutant is a right answer with one small change, and many are still right. These "
            "pass every\ncase. If one of them is wrong, widen the ranges under `given`, and lock "
            "again:"
        )
        yield from (line for _, line in found[: None if details else MOST_SURVIVORS])
