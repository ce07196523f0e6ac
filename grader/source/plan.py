"""What to run of a whole program for each graded name. It is worked out once a submission."""

import marshal
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.source.bindings import How
from grader.source.certainty import is_certain
from grader.source.execution import Step, compile_step, plain_step
from grader.source.importable import imports_cleanly, keeps_its_bindings
from grader.source.needs import Module, Needs
from grader.source.outline import mark_untouched
from grader.source.program import Program, Source
from grader.source.statements import Statement, constants_apart, imported_roots, statements_of


class Plan(NamedTuple):
    """Modules go by their dotted names, and statements by their positions in them."""

    steps: dict[str, dict[int, Step]]
    # For each graded name: the statements that it needs, and the other graded names that it uses.
    needs: dict[str, dict[str, set[int]]]
    uses: dict[str, list[str]]
    # The names that each module's functions use as functions.
    functions: dict[str, set[str]]
    # By name, the place of: a later reuse; a definition before the last; one that is out of reach.
    reused: dict[str, str]
    earlier: dict[str, str]
    out_of_reach: dict[str, str]
    # The places of the syntax errors in scripts that no graded name needs.
    other_errors: list[str]
    # The graded names to which a run from top to bottom might give another value.
    uncertain: list[str]
    # Whether Python's own `import`, or the notebook's kernel, gives the same values.
    is_plain: bool = False


def freeze(plan: Plan) -> bytes:
    steps = {name: {p: tuple(s) for p, s in each.items()} for name, each in plan.steps.items()}
    return marshal.dumps((steps, *plan[1:]))


def thaw(data: bytes) -> Plan:
    steps, *rest = marshal.loads(data)
    return Plan(
        {name: {p: Step(*s) for p, s in each.items()} for name, each in steps.items()}, *rest
    )


def plan_for(
    program: Program,
    main_name: str,
    graded: Sequence[str],
    staff_source: Callable[[str], Source | None],
    *,
    sparing: bool = False,
) -> Plan:
    """``staff_source`` gives the staff's module of a name, which replaces the student's."""
    if program.whole:
        return _whole_plan(program, main_name, graded)
    modules = _modules(program, main_name, graded, staff_source)
    main = modules[main_name]
    functions = {name: set[str]() for name in modules}
    plan = Plan({name: {} for name in modules}, {}, {}, functions, {}, {}, {}, [], [])
    starred: dict[tuple[str, int], set[str]] = defaultdict(set)
    looked_up: dict[str, set[str]] = defaultdict(set)
    for name in graded:
        needs = _needs(modules, main_name, name, sparing)
        plan.needs[name] = {module: each.positions for module, each in needs.items()}
        used = {use.name for each in needs.values() for use in each.final_uses}
        plan.uses[name] = [other for other in graded if other != name and other in used]
        for module, each in needs.items():
            statements = modules[module].statements
            plan.functions[module].update(use.name for use in each.final_uses if use.as_function)
            looked_up[module].update(use.name for use in each.final_uses)
            plan.reused.update({n: statements[p].place for n, p in each.reused.items()})
            for position, names in each.starred.items():
                starred[module, position] |= names
        if not is_certain(modules, needs):
            plan.uncertain.append(name)
        if earlier := _earlier_definition(main, name):
            plan.earlier[name] = earlier
        if hidden := _out_of_reach(program.main, main, name):
            plan.out_of_reach[name] = hidden
    for module, steps in plan.steps.items():
        for position in set[int]().union(*(needed[module] for needed in plan.needs.values())):
            steps[position] = compile_step(modules[module], position, starred[module, position])
    if not program.is_notebook:
        plan.other_errors.extend(
            f"{statement.source.label}, line {statement.error_line}"
            for position, statement in enumerate(main.statements)
            if statement.error and position not in plan.steps[main_name]
        )
    is_plain = all(
        keeps_its_bindings(module, plan.steps[name], looked_up[name])
        and (program.is_notebook or imports_cleanly(module, plan.steps[name], modules))
        for name, module in modules.items()
    )
    return plan._replace(is_plain=is_plain)


def _whole_plan(program: Program, main_name: str, graded: Sequence[str]) -> Plan:
    files = {name: (source,) for name, source in program.modules.items()}
    steps = {}
    for name, sources in {**files, main_name: program.main}.items():
        statements = statements_of(sources, as_written=True)
        mark_untouched(statements, program.starter, graded)
        steps[name] = dict(enumerate(map(plain_step, statements)))
    everything = {name: set(each) for name, each in steps.items()}
    needs, uses = dict.fromkeys(graded, everything), {name: list[str]() for name in graded}
    return Plan(steps, needs, uses, {}, {}, {}, {}, [], [])


def _modules(
    program: Program,
    main_name: str,
    graded: Sequence[str],
    staff_source: Callable[[str], Source | None],
) -> dict[str, Module]:
    own = {
        name: statements_of([source])
        for name, source in program.modules.items()
        if not staff_source(name.partition(".")[0])
    }
    own[main_name] = statements_of(program.main)
    helpers: dict[str, list[Statement]] = defaultdict(list)
    for name, statements in own.items():
        mark_untouched(statements, program.starter, graded)
        statements[:] = [part for each in statements for part in constants_apart(each)]
        if name != main_name:
            helpers[name.partition(".")[0]] += statements
    for root in set().union(*map(imported_roots, own.values())) - {main_name}:
        if source := staff_source(root):
            helpers[root] = statements_of([source])
    return {name: Module(each, graded, program.variables, helpers) for name, each in own.items()}


def _needs(
    modules: Mapping[str, Module], main_name: str, name: str, sparing: bool
) -> dict[str, Needs]:
    """Another module is needed for each of its names that a needed statement mentions."""
    needs = {each: Needs(module, sparing=sparing) for each, module in modules.items()}
    needs[main_name].want([name])
    seen: dict[str, set[int]] = {each: set() for each in modules}
    offered: dict[str, set[str]] = {each: set() for each in modules}
    while len(modules) > 1:
        has_grown = False
        for importer, module in modules.items():
            fresh = [module.statements[p] for p in needs[importer].positions - seen[importer]]
            seen[importer] = set(needs[importer].positions)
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
        if not has_grown:
            break
    return needs


def _definitions(module: Module, name: str) -> list[Statement]:
    wanted = How.ASSIGNED if name in module.variables else How.DEFINED
    statements = (module.statements[position] for position in module.binders.get(name, ()))
    return [each for each in statements if each.binds[name] == wanted and name not in each.stubs]


def _earlier_definition(module: Module, name: str) -> str:
    definitions = _definitions(module, name)
    loadable = [statement for statement in definitions[:-1] if not statement.error]
    return loadable[-1].place if loadable else ""


def _out_of_reach(sources: Sequence[Source], module: Module, name: str) -> str:
    """Where a name that the top level never defines is written: in a class, say, or a string."""
    if _definitions(module, name):
        return ""
    stubs = [module.statements[position] for position in module.binders.get(name, ())]
    taken = {(each.source.label, each.first_line) for each in stubs if name in each.stubs}
    for source in sources:
        for found in re.finditer(rf"(?m)^[ \t]*(?:def|class) +{re.escape(name)}\b", source.text):
            line = source.text.count("\n", 0, found.start()) + 1
            if (source.label, line) not in taken:
                return f"{source.label}, line {line}"
    return ""
