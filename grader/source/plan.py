"""What to run of a whole program for each graded name. It is worked out once a submission."""

import ast
import marshal
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.source.bindings import How, assigned_values, is_scalar
from grader.source.execution import Namespace, Step, plain_step, remember, sliced_step
from grader.source.importable import imports_cleanly, keeps_its_bindings
from grader.source.module import Module, Use
from grader.source.needs import Doubt, Needs
from grader.source.outline import mark_untouched, starter_names
from grader.source.program import Program, Source
from grader.source.statements import Statement, constants_apart, imported_roots, statements_of


@dataclass
class Plan:
    """Modules go by their dotted names, and statements by their positions in them."""

    steps: dict[str, dict[int, Step]]
    # For each graded name: the statements that it needs, each with its doubt.
    needs: dict[str, dict[str, dict[int, int]]] = field(default_factory=dict)
    # For each graded name: the globals that the grader's calls look up in each module.
    looked_up: dict[str, dict[str, set[str]]] = field(default_factory=dict)
    # The names that each module's functions call, and those that they fill.
    functions: dict[str, set[str]] = field(default_factory=dict)
    containers: dict[str, set[str]] = field(default_factory=dict)
    # By name, the place of: a later reuse; a definition before the last; one that is out of reach.
    reused: dict[str, str] = field(default_factory=dict)
    earlier: dict[str, str] = field(default_factory=dict)
    out_of_reach: dict[str, str] = field(default_factory=dict)
    # The places of the syntax errors in scripts that no graded name needs.
    other_errors: list[str] = field(default_factory=list)
    # Whether a run from top to bottom might give a graded name another value.
    may_differ: bool = False
    # The main module's other names, each with its parameters if it is a function.
    other_names: dict[str, tuple[str, ...] | None] = field(default_factory=dict)
    # Whether Python's own `import`, or the notebook's kernel, gives the same values.
    is_plain: bool = False

    def steps_for(self, names: Collection[str], module: str) -> dict[int, Step]:
        """Return, in order, the steps of one module that these graded names need."""
        doubts: dict[int, int] = {}
        for name in names:
            for position, doubt in self.needs[name].get(module, {}).items():
                doubts[position] = min(doubt, doubts.get(position, doubt))
        return {p: self.steps[module][p]._replace(doubt=doubts[p]) for p in sorted(doubts)}

    def namespace(self, module: str, values: dict[str, Any]) -> Namespace:
        return Namespace(values, self.functions.get(module, ()), self.containers.get(module, ()))


def freeze(plan: Plan) -> bytes:
    """Return the plan as bytes, which spare the submission's later workers the analysis."""
    steps = {name: {p: tuple(s) for p, s in each.items()} for name, each in plan.steps.items()}
    return marshal.dumps(vars(plan) | {"steps": steps})


def thaw(data: bytes) -> Plan:
    plan = Plan(**marshal.loads(data))
    plan.steps = {name: {p: Step(*s) for p, s in each.items()} for name, each in plan.steps.items()}
    return plan


def plan_for(
    program: Program,
    main_name: str,
    graded: Sequence[str],
    staff_source: Callable[[str], Source | None],
    *,
    sparing: bool = False,
) -> Plan:
    """Work out which statements to run, and compile them.

    ``staff_source`` gives the staff's module of a name, which replaces the student's.
    With ``sparing``, experiments that only might matter stay out.
    """
    own = _own_statements(program, main_name, graded, staff_source)
    if program.whole:
        return _whole_plan(own, graded, main_name if program.is_notebook else "")
    modules = _modules(own, main_name, graded, program.variables, staff_source)
    most = Doubt.SOME if sparing else Doubt.MUCH
    needs = {name: _needs(modules, main_name, name, most) for name in graded}
    plan = Plan({}, may_differ=not all(map(_only_declares, own.values())), is_plain=True)
    for name, module in modules.items():
        _add_module(plan, name, module, {each: needs[each][name] for each in graded})
        looked_up = set[str]().union(*(plan.looked_up[each][name] for each in graded))
        run = plan.steps[name]
        if not keeps_its_bindings(module, run, looked_up):
            plan.is_plain = False
        elif plan.is_plain and not program.is_notebook:
            plan.is_plain = imports_cleanly(module, run, modules)
    _add_remarks(plan, program, modules[main_name], plan.steps[main_name])
    return plan


def _own_statements(
    program: Program,
    main_name: str,
    graded: Sequence[str],
    staff_source: Callable[[str], Source | None],
) -> dict[str, list[Statement]]:
    """Each module's statements, but for the modules that the staff's replace."""
    files = {
        name: [source]
        for name, source in program.modules.items()
        if not staff_source(name.partition(".")[0])
    }
    own = {}
    for name, sources in {**files, main_name: program.main}.items():
        own[name] = statements_of(sources, as_written=program.whole)
        mark_untouched(own[name], program.starter, graded)
    return own


def _only_declares(statements: Sequence[Statement]) -> bool:
    """Whether a file holds only imports, functions and constants, each under a name of its own.

    Nothing cleverer is tried: a wrong guess would cost points, and a doubt costs only time.
    """
    names = [name for statement in statements for name in statement.binds]
    return len(names) == len(set(names)) and all(map(_is_a_declaration, statements))


def _is_a_declaration(statement: Statement) -> bool:
    match statement.node:
        case ast.Import() | ast.ImportFrom():
            return not statement.is_star
        case ast.FunctionDef(decorator_list=[], args=arguments):
            return all(map(is_scalar, filter(None, arguments.defaults + arguments.kw_defaults)))
        case ast.Expr(value=remark):
            return is_scalar(remark)
        case ast.Assign([ast.Name(), *_] as targets, ast.Attribute(ast.Name())):
            return all(isinstance(target, ast.Name) for target in targets)
    values = assigned_values(statement.node)
    is_assignment = bool(values) and values.keys() == statement.binds.keys()
    return is_assignment and not statement.scope.stores and all(map(is_scalar, values.values()))


def _whole_plan(own: Mapping[str, list[Statement]], graded: Sequence[str], notebook: str) -> Plan:
    """Plan to run every statement, as Python would.

    Python runs nothing of a script with a syntax error. So outside the module ``notebook``, a
    definition that does not parse leaves its name without a value, and no earlier draft counts.
    """
    steps: dict[str, dict[int, Step]] = {name: {} for name in own}
    for name, statements in own.items():
        for position, step in enumerate(map(plain_step, statements)):
            undoes_drafts = step.error and name != notebook
            steps[name][position] = step._replace(defines=step.binds) if undoes_drafts else step
    everything = {name: dict.fromkeys(each, int(Doubt.NONE)) for name, each in steps.items()}
    return Plan(steps, dict.fromkeys(graded, everything))


def _modules(
    own: Mapping[str, list[Statement]],
    main_name: str,
    graded: Sequence[str],
    variables: Sequence[str],
    staff_source: Callable[[str], Source | None],
) -> dict[str, Module]:
    helpers: dict[str, list[Statement]] = defaultdict(list)
    for name, statements in own.items():
        statements[:] = [part for each in statements for part in constants_apart(each)]
        if name != main_name:
            helpers[name.partition(".")[0]] += statements
    for root in set().union(*map(imported_roots, own.values())) - {main_name}:
        if source := staff_source(root):
            helpers[root] = statements_of([source])
    return {name: Module(each, graded, variables, helpers) for name, each in own.items()}


def _needs(
    modules: Mapping[str, Module], main_name: str, name: str, most: Doubt
) -> dict[str, Needs]:
    """Return what one graded name needs of each module.

    Another module is needed for each of its names that a needed statement mentions.
    """
    needs = {each: Needs(module, name, most) for each, module in modules.items()}
    needs[main_name].want([name])
    seen: dict[str, set[int]] = {each: set() for each in modules}
    offered: dict[str, set[str]] = {each: set() for each in modules}
    has_grown = len(modules) > 1
    while has_grown:
        has_grown = False
        for importer, module in modules.items():
            positions = set(needs[importer].positions)
            fresh = [module.statements[position] for position in positions - seen[importer]]
            seen[importer] = positions
            mentions = set[str]().union(
                *(statement.scope.mentions for statement in fresh),
                *needs[importer].starred.values(),
            )
            looks_up_by_text = any("getattr" in statement.reads for statement in fresh)
            for other in modules.keys() - {importer}:
                if other == main_name and main_name not in imported_roots(fresh):
                    continue
                names = mentions | set(modules[other].binders) if looks_up_by_text else mentions
                if names := names - offered[other]:
                    offered[other] |= names
                    needs[other].want(names)
                    has_grown = True
    return needs


def _add_module(plan: Plan, name: str, module: Module, needs: Mapping[str, Needs]) -> None:
    """Add one module, of which ``needs`` has what each graded name needs."""
    uses: set[Use] = set()
    # By the position of every needed statement, the names to take from it if it is `import *`.
    starred: dict[int, set[str]] = defaultdict(set)
    for graded, each in needs.items():
        doubts = {position: int(doubt) for position, doubt in each.positions.items()}
        plan.needs.setdefault(graded, {})[name] = doubts
        plan.looked_up.setdefault(graded, {})[name] = {use.name for use in each.final_uses}
        plan.reused.update({n: module.statements[p].place for n, p in each.reused.items()})
        uses |= each.final_uses
        for position in each.positions:
            starred[position].update(each.starred.get(position, ()))
    plan.functions[name] = {use.name for use in uses if use.as_function}
    plan.containers[name] = {use.name for use in uses if use.as_container} - {*module.variables}
    plan.steps[name] = {p: sliced_step(module, p, names) for p, names in starred.items()}


def _add_remarks(plan: Plan, program: Program, main: Module, run: Collection[int]) -> None:
    """Note what a report may have to say of the code that is not run."""
    for name in main.graded:
        definitions = _definitions(main, name)
        if loadable := [statement for statement in definitions[:-1] if not statement.error]:
            plan.earlier[name] = loadable[-1].place
        if not definitions and (place := _out_of_reach(program.main, main, name)):
            plan.out_of_reach[name] = place
    not_the_students = {*main.graded, *starter_names(program.starter)}
    for position, statement in enumerate(main.statements):
        if statement.error and position not in run and not program.is_notebook:
            plan.other_errors.append(f"{statement.source.label}, line {statement.error_line}")
        for name, how in statement.binds.items():
            if how >= How.ASSIGNED and name not in not_the_students | statement.stubs:
                plan.other_names[name] = statement.parameters


def _definitions(module: Module, name: str) -> list[Statement]:
    wanted = How.ASSIGNED if name in module.variables else How.DEFINED
    statements = (module.statements[position] for position in module.binders.get(name, ()))
    return [each for each in statements if each.binds[name] == wanted and name not in each.stubs]


def _out_of_reach(sources: Sequence[Source], module: Module, name: str) -> str:
    """Where a name that the top level never defines is written: in a class, say, or a string."""
    stubs = [module.statements[position] for position in module.binders.get(name, ())]
    taken = {(each.source.label, each.first_line) for each in stubs if name in each.stubs}
    for source in sources:
        for found in re.finditer(rf"(?m)^[ \t]*(?:def|class) +{re.escape(name)}\b", source.text):
            line = source.text.count("\n", 0, found.start()) + 1
            if (source.label, line) not in taken:
                return f"{source.label}, line {line}"
    return ""


def load_trusted(program: Program, name: str, values: dict[str, Any]) -> None:
    """Run in ``values`` what one name of the staff's program needs, as a student's would be.

    If a statement fails and a needed name is then missing, the first error is raised.
    """
    plan = plan_for(program, "reference", [name], lambda module: None)
    steps = plan.steps_for([name], "reference")
    remember(program.main)
    errors = plan.namespace("reference", values).load(steps)
    missing = plan.looked_up[name]["reference"] - values.keys()
    for position, error in errors.items():
        step = steps[position]
        lost = () if step.star else missing.intersection(step.binds)
        if lost or (name in missing and step.doubt < Doubt.MUCH):
            raise error
