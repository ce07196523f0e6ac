"""Write a draft's folder: the source, its files, assignment.yaml, and the Python that it names."""

import ast
import inspect
import math
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from grader.assignment.folder import SPEC_FILE
from grader.assignment.modules import Modules
from grader.assignment.nested import leaves
from grader.cases.drawing.ranges import Values
from grader.cases.trusted_calls import trying
from grader.draft.call_patterns import CALLS_OPENING, call_patterns
from grader.draft.invariants import ArgumentLimits, Kept
from grader.draft.lab_files import copy_files
from grader.draft.lab_packages import imported_packages, named_packages
from grader.draft.notes import failure_notes, function_notes, unmarked_answers
from grader.draft.oracles import OraclesModule
from grader.draft.own_tests import OwnTestsTrial
from grader.draft.proposal import DraftTest, Proposal, Proposer
from grader.draft.recording import Recording, record
from grader.draft.reference_profile import ReferenceProfile, profile_reference
from grader.draft.seen_values import CasesModule, Unjudgeable, checked_result, is_foreign, snapshot
from grader.draft.signatures import kind_of, signature_text, stopping_tolerance
from grader.draft.wording import points_of, promises_of, prompt_of, questions_of, title_of
from grader.draft.yaml_text import DraftYaml, yaml_text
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
_DRAWS_AT_RANDOM = re.compile(r"\brandom\.|manual_seed")
_CHECKS = '''"""Checks of the results. Students can read them."""

import numpy as np

from grader.api import same_mean


def as_random_as_the_reference(result, expected):
    """object sampler with the right mean passes, unless it never varies."""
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
    """``parts`` maps each question that the lab itself tests to its name among the functions.

    If there are any, they give all the points, and the drafted cases give none.
    """

    def __init__(self, lab: Lab, recording: Recording, folder: Path, parts: dict[str, str]) -> None:
        self._lab, self._recording, self._folder, self._parts = lab, recording, folder, parts
        files = copy_files(lab, recording, folder, has_own_tests=bool(parts))
        self._notes = [*([] if parts else failure_notes(recording.failures)), *files.notes]
        self._notes += unmarked_answers(lab)
        self.modules = Modules(folder, lab.path.name)
        self._oracles = OraclesModule(self._free_name("oracles"))
        self._cases = CasesModule(self._free_name("cases"))
        self._calls_module, self._checks_module = map(self._free_name, ("calls", "checks"))
        self._calls: list[str] = []
        self._shown = "\n".join(each.text for each in lab.sources(Role.GIVEN, Role.TEST))
        self._points = points_of(lab, lab.asked_for)
        # Why each name is left to the marker.
        self._left: dict[str, str] = {}
        # The functions that each remark is about.
        self._remarks: dict[str, list[str]] = {}
        self._imported = imported_packages(lab, self.modules)
        packages = {name for name in self._imported if not inert_module(name)}
        self._data: DraftYaml = {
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
        self._notes[:0] = trial.adjust(self._recording, self._imported)

    def names(self) -> list[str]:
        """Return what to draft cases for: no variable that the lab's own tests already judge."""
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

    def _function(self, name: str, reference: Callable[..., object], definition: Passage) -> Values:
        node = definition.statement.node
        assert node
        proposal, stops_at = self._propose(name, reference, definition, node)
        prompt = prompt_of(self._lab, name, definition)
        entry = _without_empty(
            signature=signature_text(inspect.signature(reference), node, proposal),
            prompt=prompt,
            promises=promises_of(proposal.entries),
            seconds=_seconds(proposal),
            tests=self._tests(name, proposal, stops_at),
        )
        self._calls += proposal.calls.values()
        if not self._parts:
            for note in function_notes(proposal, stops_at, prompt):
                self._remarks.setdefault(note, []).append(name)
        return entry

    def _propose(
        self, name: str, reference: object, definition: Passage, node: ast.AST
    ) -> tuple[Proposal, float]:
        """Return the function's tests, and the tolerance at which it stops, or 0."""
        given = _lines(definition, Role.GIVEN)
        uses = self._recording.uses[name]
        patterns = call_patterns(name, uses, self._oracles, self._shown, given)
        stops_at = stopping_tolerance(patterns, node)
        if stops_at:
            patterns = [pattern.without_counts() for pattern in patterns]
        reach = _UNSATURATED_REACH if _SATURATING.search(definition.statement.text) else math.inf
        limits = ArgumentLimits(reach, has_caps=stops_at > 0)
        proposer = Proposer(name, reference, limits, self._oracles, self._is_secret)
        proposal = proposer.propose(patterns)
        if not proposal.is_random and _DRAWS_AT_RANDOM.search(_lines(definition, *SOLUTIONS)):
            raise Unjudgeable("its result depends on how it draws from a seed")
        if self._parts:
            proposal.tests = [test for test in proposal.tests if test.given][:1]
            if not proposal.tests:
                raise Unjudgeable("no ranges could be found to go with its own tests")
        return proposal, stops_at

    def _tests(self, name: str, proposal: Proposal, stops_at: float) -> list[Values]:
        """Share the name's points among its tests. The first gets what does not divide."""
        points, count = 0 if self._parts else self._points[name], len(proposal.tests)
        share = points // count
        written = [self._test(test, share, stops_at) for test in proposal.tests]
        written[0]["points"] = points - share * (count - 1)
        for number, test in enumerate(written[1:], 2):
            test["name"] += f" {number}"
        return written

    def _test(self, test: DraftTest, points: float, stops_at: float) -> Values:
        if test.profile.is_random:
            title = "the mean of many runs"
            expect = {"check": f"{self._checks_module}:as_random_as_the_reference"}
        else:
            title = "generated cases" if test.is_generated else "the notebook's calls"
            expect = _expect(test.profile, stops_at)
        given = [{key: self._range(key, kind) for key, kind in each.items()} for each in test.given]
        return {"name": title, "points": points} | _without_empty(
            call=test.call and f"{self._calls_module}:{test.call}",
            expect=expect,
            given=given[0] if len(given) == 1 else given,
            cases=self._listed(test.public),
            hidden_cases=self._listed(test.hidden),
        )

    def _listed(self, cases: list[Values]) -> list[Values]:
        if self._parts:
            return []
        return [{name: self._cases.written(name, v) for name, v in case.items()} for case in cases]

    def _range(self, name: str, kind: object) -> object:
        if not isinstance(kind, Kept):
            return kind
        written = self._cases.written(name, kind.value)
        return {"value": written} if isinstance(written, list | dict) else written

    def _variable(self, name: str, value: object, definition: Passage) -> Values:
        def run(_: Values) -> object:
            anew = Modules(self._folder, self._lab.path.name)
            return checked_result(anew.value(f"reference:{name}"))

        profile = profile_reference(run, [{}], {}, value)
        if profile.is_random:
            raise Unjudgeable("its value is random")
        return {"points": self._points[name]} | _without_empty(
            type=kind_of([value], is_result=True) or "Any",
            prompt=prompt_of(self._lab, name, definition),
            expect=_expect(profile),
            secret=not self._is_shown(name, value),
        )

    def _is_shown(self, name: str, value: object) -> bool:
        """Whether a line that students see has the name beside its value, as a test of it would."""
        literal = re.escape(repr(value.tolist() if isinstance(value, np.ndarray) else value))
        lines = (line for line in self._shown.replace('"', "'").split("\n") if "==" in line)
        patterns = (rf"\b{name}\b", rf"(?<![\w.]){literal}(?![\w.])")
        return any(all(re.search(each, line) for each in patterns) for line in lines)

    def _is_secret(self, values: object) -> bool:
        """Whether the values hold that of a variable which students work out."""
        return any(
            isinstance(leaf, float | np.ndarray) and np.array_equal(leaf, secret)
            for leaf in leaves(values)
            for secret in self._secret_values
        )

    @cached_property
    def _secret_values(self) -> list[ArrayLike]:
        """A whole number is no secret, since any case might hold it by chance."""
        values = map(self._recording.names.get, self._lab.variables(self._lab.asked_for))
        return [v for v in values if isinstance(v, np.ndarray) or (isinstance(v, float) and v % 1)]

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
        always = {"own_tests"} if self._parts else set()
        text = yaml_text({key: v for key, v in data.items() if v or key in always}, notes)
        (self._folder / SPEC_FILE).write_text(text, "utf-8")
        self._write_modules(text)
        return notes

    def _write_modules(self, text: str) -> None:
        """Write the Python that the YAML's text names."""
        modules = {
            self._oracles.module: self._oracles.text(text),
            self._calls_module: "\n\n".join([CALLS_OPENING, *(f"{c}\n" for c in self._calls)]),
            self._checks_module: _CHECKS,
        }
        for module, code in modules.items():
            if re.search(rf"\b{module}:\w", text):
                (self._folder / f"{module}.py").write_text(code, "utf-8")
        self._cases.write(self._folder)


def _without_empty(**settings: object) -> Values:
    return {key: value for key, value in settings.items() if value}


def _lines(passage: Passage, *roles: Role) -> str:
    return "\n".join(line for line, role in passage.lines if role in roles)


def _seconds(proposal: Proposal) -> int | None:
    """Return a case's time, unless the default will do."""
    slowest = max(test.profile.seconds for test in proposal.tests)
    has_tensors = any(is_foreign([test.public, test.hidden]) for test in proposal.tests)
    least = _LONGER_SECONDS if proposal.is_random or has_tensors else 0
    seconds = min(max(round(_PATIENCE * slowest), least), 600)
    return seconds if seconds > _DEFAULT_SECONDS else None


def _expect(profile: ReferenceProfile, stops_at: float = 0.0) -> Values:
    closeness = profile.closeness
    if stops_at:
        # Right answers that stop a step apart differ by more than the tolerance that stops them.
        loose = min(max(float(f"{100 * stops_at:.1g}"), profile.tolerance), 0.01)
        closeness = msgspec.structs.replace(closeness, rtol=loose, atol=loose)
    settings = msgspec.to_builtins(closeness)
    return {"reference": settings} if settings else {}
