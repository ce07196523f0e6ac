"""Write a draft's folder: the source, its files, assignment.yaml, and the Python that it names."""

import inspect
import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from grader.assignment.folder import SPEC_FILE
from grader.assignment.modules import Modules
from grader.assignment.spec import Closeness
from grader.cases.drawing.ranges import Values
from grader.cases.running import leaves, trying
from grader.draft.forms import CALLS_OPENING, Oracles, forms_of
from grader.draft.invariants import Care, Kept
from grader.draft.layout import yaml_text
from grader.draft.needs import copy_files, imported_packages, named_packages
from grader.draft.own_tests import OwnTestsTrial
from grader.draft.proposal import DraftTest, Proposal, Proposer
from grader.draft.recording import Recording, record
from grader.draft.signatures import kind_of, signature_text, stopping_tolerance
from grader.draft.standard import standard_for
from grader.draft.values import Seen, Unjudgeable, checked_result, is_foreign, snapshot
from grader.draft.wording import (
    failure_notes,
    points_of,
    promises_of,
    prompt_of,
    questions_of,
    title_of,
    unannounced_values,
    unmarked_answers,
)
from grader.errors import UserError
from grader.sandbox.seeding import seed_randomness
from grader.source.inert import inert_module
from grader.source.lab.lab import Lab, Passage
from grader.source.lab.markers import SOLUTIONS, Role
from grader.source.lab.read_own_tests import part_names, read_questions

_HOW_TO_MARK = (
    "Put what students write between the lines # BEGIN SOLUTION and # END SOLUTION, "
    "or end a single line with # SOLUTION."
)
_ABOUT_WHAT_IS_LEFT = (
    "Each such name is now a question that you mark by hand. To have it graded, write its tests, "
    "or change your notebook, delete this folder and run `grader new` again."
)
# The longer limit is for many random runs, and for libraries that compile for each new shape.
_DEFAULT_SECONDS, _LONGER_SECONDS = 2, 10
# A right answer may be so many times slower than the reference.
_PATIENCE = 20
# Textbook formulas, such as log(1 - sigmoid(z)), lose their digits where z is large.
_SATURATING = re.compile(r"exp\b|expit|sigmoid|softmax|softplus|tanh")
_UNSATURATED_REACH = 1.5
_CHECKS = '''"""Checks of the results. Students can read them."""

import numpy as np

from grader.api import same_mean


def as_random_as_the_reference(result, expected):
    """Any sampler with the right mean passes, unless it never varies."""
    same_mean(result, expected)
    varies = np.ptp(expected, axis=0) > 1e-6 * np.abs(expected).max()
    # An entry that is nearly always the same might be so in all of a right answer's runs.
    varies &= np.mean(expected == np.median(expected, axis=0), axis=0) < 0.8
    assert not varies.any() or np.ptp(result, axis=0).any(), "your result is the same in every run"
'''


def write_draft(source: Path, folder: Path, say: Callable[[str], None]) -> list[str]:
    """Fill an empty folder, and return what needs the author's decision, most urgent first."""
    lab = Lab(source.resolve())
    parts = part_names(lab, read_questions(lab))
    if not lab.asked_for and not parts:
        raise UserError(f"{source} marks no function or variable as a solution. {_HOW_TO_MARK}")
    say(f"Running {source.name}")
    with trying():
        seed_randomness(0)
        recording = record(lab, lab.asked_for)
    draft = _Draft(lab, recording, folder, parts)
    if parts:
        say("Trying its own tests on your solutions, and on the starter")
        draft.try_own_tests()
    names = draft.names()
    for number, name in enumerate(names, 1):
        say(f"[{number}/{len(names)}] {name}: drafting")
        with trying(), draft.modules.inside():
            draft.add(name)
    return draft.write()


class _Draft:
    """``parts`` names the points of the lab's own tests. If it has any, those are all there are."""

    def __init__(self, lab: Lab, recording: Recording, folder: Path, parts: dict[str, str]) -> None:
        self._lab, self._recording, self._folder, self._parts = lab, recording, folder, parts
        files = copy_files(lab, recording, folder, has_own_tests=bool(parts))
        self._notes = [*([] if parts else failure_notes(recording.failures)), *files.notes]
        self._notes += unmarked_answers(lab)
        self.modules = Modules(folder, lab.path.name)
        self._oracles = Oracles(self._free_name("oracles"))
        self._seen = Seen(self._free_name("cases"))
        self._calls_module, self._checks_module = map(self._free_name, ("calls", "checks"))
        self._calls: list[str] = []
        self._shown = "\n".join(each.text for each in lab.sources(Role.GIVEN, Role.TEST))
        self._points = points_of(lab, lab.asked_for)
        # Why each name is left to the marker.
        self._left: dict[str, str] = {}
        # The functions that each remark is about.
        self._remarks: dict[str, list[str]] = {}
        nodes = filter(None, (passage.statement.node for passage in lab.passages))
        self._imported = imported_packages(nodes, self.modules)
        packages = {name for name in self._imported if not inert_module(name)}
        self._data: Values = {
            "grader": 1,
            "title": title_of(lab),
            "source": lab.path.name,
            "files": files.for_students,
            "packages": sorted(packages | named_packages(lab)),
            "allow_in_kit": [],
            "own_tests": {"files": files.for_grading} if files.for_grading else {},
            "functions": {},
            "variables": {},
            "questions": questions_of(lab, taken={*parts, *parts.values()}),
        }

    def _free_name(self, name: str) -> str:
        is_taken = (self._folder / f"{name}.py").exists() or (self._folder / name).exists()
        return f"graders_{name}" if is_taken else name

    def try_own_tests(self) -> None:
        trial = OwnTestsTrial(self._lab, self._folder, self._data)
        self._notes[:0] = trial.settle(self._recording, self._imported)

    def names(self) -> list[str]:
        """What to draft cases for. Where the lab has tests, any value that passes them is right."""
        asked = self._lab.asked_for
        if self._parts:
            tested = set(self._parts.values()).difference(self._lab.variables(asked))
            return [name for name in asked if name in tested]
        return [name for name in asked if not self._is_marked_by_hand(name)]

    def _is_marked_by_hand(self, name: str) -> bool:
        definition = self._lab.definition(name)
        return bool(definition and definition.cell.part and definition.cell.part.by_hand)

    def add(self, name: str) -> None:
        definition = self._lab.definition(name)
        try:
            if definition is None:
                raise Unjudgeable("it is set only inside a loop")
            if not definition.has(*SOLUTIONS):
                raise Unjudgeable(f"{definition.place} sets it again, outside a solution")
            value = self.modules.value(f"reference:{name}")
            if callable(value):
                self._data["functions"][name] = self._function(name, value, definition)
            else:
                self._data["variables"][name] = self._variable(name, snapshot(value), definition)
        except (Unjudgeable, UserError) as error:
            if not self._parts:
                self._left[name] = str(error)
                prompt = f"A person marks your `{name}`."
                self._data["questions"][name] = {"points": self._points[name], "prompt": prompt}

    def _function(self, name: str, reference: Any, definition: Passage) -> Values:
        code, node = definition.statement.text, definition.statement.node
        assert node
        given = "\n".join(line for line, role in definition.lines if role is Role.GIVEN)
        forms = forms_of(name, self._recording.uses[name], self._oracles, self._shown, given)
        if stops_at := stopping_tolerance(forms, node):
            forms = [form.without_counts() for form in forms]
        reach = _UNSATURATED_REACH if _SATURATING.search(code) else math.inf
        care = Care(reach, has_caps=stops_at > 0)
        proposal = Proposer(name, reference, care, self._oracles, self._is_secret).propose(forms)
        solution = "\n".join(line for line, role in definition.lines if role in SOLUTIONS)
        if not proposal.is_random and re.search(r"\brandom\.|manual_seed", solution):
            raise Unjudgeable("its result depends on how it draws from a seed")
        if self._parts:
            proposal.tests = [test for test in proposal.tests if test.given][:1]
            if not proposal.tests:
                raise Unjudgeable("its own tests are all that it can have")
        prompt = prompt_of(self._lab, name, definition)
        entry = {
            "signature": signature_text(inspect.signature(reference), node, proposal),
            "prompt": prompt,
            "promises": promises_of(proposal.entries),
            "seconds": _seconds(proposal),
            "tests": self._tests(name, proposal, stops_at),
        }
        self._calls += proposal.calls.values()
        for remark in [] if self._parts else _remarks(proposal, stops_at, prompt):
            self._remarks.setdefault(remark, []).append(name)
        return {key: value for key, value in entry.items() if value}

    def _tests(self, name: str, proposal: Proposal, stops_at: float) -> list[Values]:
        tests = proposal.tests
        share = 0 if self._parts else self._points[name] // len(tests)
        written = [self._test(test, share, stops_at) for test in tests]
        written[0]["points"] = 0 if self._parts else self._points[name] - share * (len(tests) - 1)
        for number, test in enumerate(written[1:], 2):
            test["name"] += f" {number}"
        return written

    def _test(self, test: DraftTest, points: float, stops_at: float) -> Values:
        closeness = test.standard.closeness
        if stops_at:
            loose = min(max(float(f"{100 * stops_at:.1g}"), closeness.rtol or 1e-7), 0.01)
            closeness = msgspec.structs.replace(closeness, rtol=loose, atol=loose)
        expect = _expect(closeness)
        title = "generated cases" if test.given or test.has_drawn_cases else "the notebook's calls"
        if test.standard.is_random:
            title = "the mean of many runs"
            expect = {"check": f"{self._checks_module}:as_random_as_the_reference"}
        given = [{key: self._range(key, kind) for key, kind in each.items()} for each in test.given]
        listed = {} if self._parts else {"cases": test.public, "hidden_cases": test.hidden}
        rest = {
            "call": test.call and f"{self._calls_module}:{test.call}",
            "expect": expect,
            "given": given[0] if len(given) == 1 else given,
            **{
                key: [{n: self._seen.written(n, v) for n, v in case.items()} for case in cases]
                for key, cases in listed.items()
            },
        }
        return {"name": title, "points": points, **{key: v for key, v in rest.items() if v}}

    def _range(self, name: str, kind: Any) -> Any:
        if not isinstance(kind, Kept):
            return kind
        written = self._seen.written(name, kind.value)
        return {"value": written} if isinstance(written, list | dict) else written

    def _variable(self, name: str, value: Any, definition: Passage) -> Values:
        def run(_: Values) -> Any:
            anew = Modules(self._folder, self._lab.path.name)
            return checked_result(anew.value(f"reference:{name}"))

        standard = standard_for(run, [{}], {}, value)
        if standard.is_random:
            raise Unjudgeable("its value is random")
        entry = {
            "points": self._points[name],
            "type": kind_of([value], is_result=True) or "Any",
            "prompt": prompt_of(self._lab, name, definition),
            "expect": _expect(standard.closeness),
            "secret": not self._is_shown(name, value),
        }
        return {key: value for key, value in entry.items() if value or key == "points"}

    def _is_shown(self, name: str, value: Any) -> bool:
        """Whether a line that students see has the name beside its value, as a test of it would."""
        literal = re.escape(repr(value.tolist() if isinstance(value, np.ndarray) else value))
        lines = (line for line in self._shown.replace('"', "'").split("\n") if "==" in line)
        patterns = (rf"\b{name}\b", rf"(?<![\w.]){literal}(?![\w.])")
        return any(all(re.search(each, line) for each in patterns) for line in lines)

    def _is_secret(self, values: Any) -> bool:
        """Whether the values hold that of a variable which students work out."""
        names = self._lab.variables(self._lab.asked_for)
        secrets = [self._recording.names.get(name) for name in names]
        telling = [
            s for s in secrets if isinstance(s, np.ndarray) or (isinstance(s, float) and s % 1)
        ]
        return any(
            isinstance(leaf, float | np.ndarray) and np.array_equal(leaf, secret)
            for leaf in leaves(values)
            for secret in telling
        )

    def write(self) -> list[str]:
        data = self._data
        left = [f"{name} is not graded automatically: {why}." for name, why in self._left.items()]
        remarks = [f"{', '.join(names)}: {remark}" for remark, names in self._remarks.items()]
        notes = [*left, *self._notes, *remarks]
        if not (self._parts or data["functions"] or data["variables"]):
            raise UserError(
                "\n  ".join([f"Nothing in {self._lab.path.name} can be graded:", *notes])
            )
        if left:
            notes.insert(len(left), _ABOUT_WHAT_IS_LEFT)
        # The key `own_tests` says something even when it is empty.
        keys = [key for key in data if data[key] or (key == "own_tests" and self._parts)]
        text = yaml_text({key: data[key] for key in keys}, notes)
        (self._folder / SPEC_FILE).write_text(text, "utf-8")
        modules = {
            self._oracles.module: self._oracles.text(text),
            self._calls_module: "\n\n".join([CALLS_OPENING, *(f"{c}\n" for c in self._calls)]),
            self._checks_module: _CHECKS,
        }
        for module, code in modules.items():
            if re.search(rf"\b{module}:\w", text):
                (self._folder / f"{module}.py").write_text(code, "utf-8")
        self._seen.write(self._folder)
        return notes


def _seconds(proposal: Proposal) -> int | None:
    """Return a case's time, unless the default will do."""
    slowest = max(test.standard.seconds for test in proposal.tests)
    has_tensors = any(is_foreign([test.public, test.hidden]) for test in proposal.tests)
    least = _LONGER_SECONDS if proposal.is_random or has_tensors else 0
    seconds = min(max(round(_PATIENCE * slowest), least), 600)
    return seconds if seconds > _DEFAULT_SECONDS else None


def _expect(closeness: Closeness) -> Values:
    settings = msgspec.to_builtins(closeness)
    return {"reference": settings} if settings else {}


def _remarks(proposal: Proposal, stops_at: float, prompt: str) -> Iterator[str]:
    standards = [test.standard for test in proposal.tests]
    if not proposal.entries:
        yield "its only cases are the notebook's own calls. Add `given`, or more calls."
    if proposal.is_random:
        yield "it is random, so its mean is compared, and not its spread."
    if any(standard.uses_a_solver for standard in standards):
        yield (
            "it calls a solver, so results may be off by 1%, and only cases with one answer are "
            "kept. To accept any optimum, `check` the objective and the constraints."
        )
    if stops_at:
        yield (
            "it stops at a tolerance, so it is compared loosely, and without any count or list of "
            "its steps. If any method is right, use `error` and `at_most`."
        )
    for name in dict.fromkeys(name for each in proposal.entries for name in _square(each)):
        yield (
            f"{name} is square in every case, as it was in the notebook. If it need not be, give "
            "its sizes two names under `given`."
        )
    if unannounced_values(prompt, proposal.results):
        yield "it returns several values, and its prompt seems to ask for one."
    for freedom in {standard.closeness.up_to for standard in standards} - {None}:
        yield f"its result is accepted up to its {freedom}."


def _square(entry: Values) -> Iterator[str]:
    """The matrices whose two sizes may have been equal only by chance."""
    for name, kind in entry.items():
        match kind:
            case {"array": {"shape": [str(rows), columns], **options}} if rows == columns:
                if not options.keys() & {"symmetric", "definite"}:
                    yield name
