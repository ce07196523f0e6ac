"""Run the statements that the graded names need, one by one, and note those that fail."""

import re
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from grader.sandbox import limits
from grader.sandbox.loading import Load, Loading, LoadProblem, Origin, Place, State
from grader.sandbox.seeding import seed_randomness, was_drawn_on
from grader.sandbox.worker.calls import describe_exception
from grader.sandbox.worker.imports import Forbidden, Importer, Staff
from grader.sandbox.worker.own_tests import KERNEL, Kernel
from grader.source.execution import Namespace, Step, remember
from grader.source.plan import plan_for, thaw
from grader.source.program import LOADING_SEED


class Loader:
    """Loads one program once.

    ``announce`` hears of each statement that could stop the worker, before it runs. Exceptions
    of the ``fatal`` kinds are not a statement's own affair, and propagate.
    """

    def __init__(
        self,
        request: Load,
        packages: Sequence[str],
        staff: Staff,
        announce: Callable[[Place], None],
        fatal: tuple[type[BaseException], ...],
    ) -> None:
        program = request.program
        self._files = [*program.modules.values(), *program.main]
        self.sources = {source.label: source.text for source in self._files}
        self.forbidden = Forbidden(request.forbidden)
        self._request = request
        self._names = (request.only,) if request.only else request.functions
        self._announce = announce
        self._fatal = fatal
        self._skipped = dict(request.skipped)
        self._spares_the_rest = program.whole and request.sparing
        self._is_cut_short = False
        self._running: list[Place] = []
        self._problems: dict[Place, LoadProblem] = {}
        self._namespaces: dict[str, Namespace] = {}
        own_names = [request.module_name, *program.modules]
        self.importer = Importer(own_names, self._run_module, packages, staff, self.forbidden)
        if request.compiled:
            self.plan = thaw(request.compiled)
        else:
            self.plan = plan_for(
                program,
                request.module_name,
                request.functions,
                staff.source,
                sparing=request.sparing,
            )

    def load(self) -> Loading:
        remember(self._files)
        # What is only deprecated here may be an error where the work is graded.
        own = "|".join(map(re.escape, [*self.plan.steps, "__main__"]))
        warnings.filterwarnings("default", category=DeprecationWarning, module=f"({own})$")
        seed_randomness(LOADING_SEED)
        self.importer.load(self._request.module_name)
        self.forbidden.enforced = True
        reused = {
            name: f"{step.label}, line {step.line}"
            for namespace in self._namespaces.values()
            for name, step in namespace.reused.items()
        }
        steps = {name: self._defining_step(name) for name in self._request.functions}
        return Loading(
            functions={name: self._state(name, step) for name, step in steps.items()},
            problems=tuple(self._problems.values())[: limits.LOAD_PROBLEMS],
            used_randomness=was_drawn_on(LOADING_SEED),
            origins={name: self._origin(name, step) for name, step in steps.items()},
            reused=reused | self.plan.reused,
            other_errors=tuple(self.plan.other_errors[: limits.LOAD_PROBLEMS]),
            is_plain=self.plan.is_plain and not (reused or self.plan.reused or self._problems),
            skipped=tuple(filter(self._is_uncertain, self._request.functions)),
        )

    def _is_uncertain(self, name: str) -> bool:
        """Python keeps a name's earlier value where a later definition fails."""
        has_lost_a_draft = name in self.plan.earlier and name not in self._main.values
        return name in self.plan.uncertain or has_lost_a_draft

    @property
    def _main(self) -> Namespace:
        return self._namespaces[self._request.module_name]

    @cached_property
    def _kernel(self) -> Kernel:
        return Kernel(self._main.values, self.sources)

    def function(self, name: str) -> Any:
        """Return what ``name`` is bound to, or something that raises as a call of it would."""

        def missing(*arguments: object, **keywords: object) -> None:
            raise NameError(f"name {name!r} is not defined", name=name)

        return self._kernel if name == KERNEL else self._main.values.get(name, missing)

    def run_authors(self, source: str, label: str) -> dict[str, Any]:
        """Run the author's own code, which may import the staff's modules. Return its globals."""
        values = {"__name__": __name__, "__builtins__": self.importer.staff_builtins}
        exec(compile(source, label, "exec"), values)
        return values

    def _defining_step(self, name: str) -> Step | None:
        """The statement that made the name's value, or else the last that should have."""
        main = self._main
        if name not in main.values:
            steps = self.plan.steps[self._request.module_name]
            return next((steps[p] for p in sorted(steps)[::-1] if name in steps[p].defines), None)
        if name not in self._request.program.variables:
            for namespace in self._namespaces.values():
                for other, step in namespace.origins.items():
                    if other in step.defines and namespace.values.get(other) is main.values[name]:
                        return step
        return main.origins.get(name)

    def _state(self, name: str, step: Step | None) -> State:
        values = self._main.values
        if step and step.stubs:
            return "stub"
        if name not in values:
            return "missing"
        if name in self._request.program.variables:
            return "stub" if values[name] is None or values[name] is ... else "defined"
        return "defined" if callable(values[name]) else "not callable"

    def _origin(self, name: str, step: Step | None) -> Origin:
        plan = self.plan
        return Origin(
            *((step.label, step.first_line, step.last_line) if step else ("", 0, 0)),
            uses=tuple(plan.uses[name]),
            earlier=plan.earlier.get(name, ""),
            out_of_reach=plan.out_of_reach.get(name, ""),
        )

    def _run_module(self, module: ModuleType) -> None:
        name, plan = module.__name__, self.plan
        is_whole = self._request.program.whole
        if is_whole and name == self._request.module_name:
            self.importer.make_main(module)
        namespace = self._namespaces[name] = Namespace(vars(module), plan.functions.get(name, ()))
        positions = sorted(set[int]().union(*(plan.needs[n].get(name, ()) for n in self._names)))
        steps = [plan.steps[name][position] for position in positions]
        missed: dict[int, str] = {}
        # The last step that gave each name a value.
        bound_at: dict[str, int] = {}
        for index in namespace.in_order(steps, missed):
            place, step = (name, positions[index]), steps[index]
            self._problems.pop(place, None)
            if problem := self._run(step, place, namespace):
                self._problems[place] = problem
                missed[index] = "" if is_whole else problem.missing_name
            else:
                bound_at.update((n, index) for n in step.binds if namespace.origins.get(n) is step)
        namespace.finish()
        for index in missed:
            place, names = (name, positions[index]), steps[index].binds
            if names and all(bound_at.get(each, -1) > index for each in names):
                self._problems[place] = replace(self._problems[place], is_optional=True)

    def _run(self, step: Step, place: Place, namespace: Namespace) -> LoadProblem | None:
        self._is_cut_short |= place in self._skipped and self._spares_the_rest
        if step.error or place in self._skipped:
            namespace.abandon(step)
            reason = f"has a syntax error: {step.error}" if step.error else self._skipped[place]
            return _problem(step, reason)
        if self._is_cut_short and step.may_take_long and not step.is_declaration:
            return None
        self._running.append(place)
        if step.may_take_long:
            self._announce(place)
        problem = None
        try:
            namespace.run(step)
        except self._fatal:
            raise
        except BaseException as error:
            problem = _problem(step, self._reason(error), _missing_name(error, step))
        self._running.pop()
        if self._running and step.may_take_long:
            # The import statement that led here goes on.
            self._announce(self._running[-1])
        return problem

    def _reason(self, error: BaseException) -> str:
        if isinstance(error, SystemExit):
            return "exits the program"
        if isinstance(error, EOFError):
            return "waits for input"
        raised = describe_exception(error, self.sources)
        return f"raised {raised.type_name}" + (f": {raised.message}" if raised.message else "")


def _problem(step: Step, reason: str, missing_name: str = "") -> LoadProblem:
    return LoadProblem(
        step.label,
        step.line,
        step.text,
        reason,
        step.binds,
        missing_name,
        is_optional=step.is_optional,
        is_guess=step.star is not None,
    )


def _missing_name(error: BaseException, step: Step) -> str:
    """The name whose absence, here or in an imported module, made the step fail."""
    if isinstance(error, NameError | AttributeError) and isinstance(error.name, str):
        return error.name
    if type(error) is ImportError and step.code:
        # The code of `from module import name` spells the module, and then the name.
        return "".join(step.code.co_names[1:2])
    return ""
