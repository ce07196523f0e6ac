"""Run the statements that the graded names need, one by one, and note those that fail."""

import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from types import ModuleType
from typing import Any

from grader.sandbox import limits
from grader.sandbox.loading import Load, Loading, LoadProblem, Origin, Place, State
from grader.sandbox.outcome import BrokenRule
from grader.sandbox.seeding import seed_randomness, was_drawn_on
from grader.sandbox.worker.calls import describe_exception
from grader.sandbox.worker.imports import Forbidden, Importer, Staff
from grader.sandbox.worker.own_tests import KERNEL, Kernel
from grader.source.execution import Namespace, NotRun, Step, missing_name, remember
from grader.source.needs import Doubt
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
        self._is_cut_short = False
        self._running: Place | None = None
        self._problems: list[LoadProblem] = []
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
        states = {name: self._state(name, step) for name, step in steps.items()}
        is_complete = all(state == "defined" for state in states.values())
        return Loading(
            functions=states,
            other_names={} if is_complete else self.plan.other_names,
            problems=tuple(self._problems[: limits.LOAD_PROBLEMS]),
            used_randomness=was_drawn_on(LOADING_SEED),
            origins={name: self._origin(name, step) for name, step in steps.items()},
            reused=reused | self.plan.reused,
            other_errors=tuple(self.plan.other_errors[: limits.LOAD_PROBLEMS]),
            is_plain=self.plan.is_plain and not (reused or self.plan.reused or self._problems),
            is_whole=self._request.program.whole,
            may_differ=self.plan.may_differ,
        )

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
        looked_up = plan.looked_up.get(name, {})
        used = set[str]().union(*looked_up.values()) - {name}
        helpers = [
            (each.label, each.first_line, each.last_line)
            for module, namespace in self._namespaces.items()
            for other, each in namespace.origins.items()
            if other in looked_up.get(module, ()) and other in each.defines
            if other not in self._request.functions
        ]
        return Origin(
            *((step.label, step.first_line, step.last_line) if step else ("", 0, 0)),
            uses=tuple(other for other in self._request.functions if other in used),
            helpers=tuple(helpers[: limits.HELPERS_SHOWN]),
            earlier=plan.earlier.get(name, ""),
            out_of_reach=plan.out_of_reach.get(name, ""),
        )

    def _run_module(self, module: ModuleType) -> None:
        name, is_whole = module.__name__, self._request.program.whole
        if is_whole and name == self._request.module_name:
            self.importer.make_main(module)
        namespace = self._namespaces[name] = self.plan.namespace(name, vars(module))
        steps = self.plan.steps_for(self._names, name)
        guard = partial(self._guard, name, steps)
        errors = namespace.load(steps, guard, self._fatal, as_written=is_whole)
        # The last step that gave each name a value.
        bound_at = {
            bound: position
            for position, step in steps.items()
            for bound in step.binds
            if position not in errors and namespace.origins.get(bound) is step
        }
        for position, error in errors.items():
            step = steps[position]
            is_replaced = all(bound_at.get(each, -1) > position for each in step.binds)
            is_idle = step.doubt == Doubt.MUCH or bool(step.binds and is_replaced)
            problem = LoadProblem(
                step.label,
                step.line,
                step.text,
                self._reason(step, error),
                step.binds,
                missing_name(error, step),
                is_optional=step.is_optional or is_idle,
                is_guess=step.star is not None,
                is_syntax_error=bool(step.error),
                broken_rule=BrokenRule.of(error),
            )
            self._problems.append(problem)

    @contextmanager
    def _guard(self, module: str, steps: Mapping[int, Step], position: int) -> Iterator[None]:
        place, step = (module, position), steps[position]
        if place in self._skipped:
            self._is_cut_short = self._request.program.whole and self._request.sparing
            raise NotRun(self._skipped[place])
        if self._is_cut_short and step.may_take_long and not step.is_declaration:
            raise NotRun("was not run, because an earlier statement ran out of time")
        importing, self._running = self._running, place
        if step.may_take_long:
            self._announce(place)
        try:
            yield
        except self._fatal:
            importing = None
            raise
        finally:
            self._running = importing
            if importing and step.may_take_long:
                # The import statement that led here goes on.
                self._announce(importing)

    def _reason(self, step: Step, error: BaseException) -> str:
        if step.error:
            return f"has a syntax error: {step.error}"
        if isinstance(error, NotRun):
            return str(error)
        if isinstance(error, SystemExit):
            return "exits the program"
        if isinstance(error, EOFError):
            return "waits for input"
        raised = describe_exception(error, self.sources)
        return f"raised {raised.type_name}" + (f": {raised.message}" if raised.message else "")
