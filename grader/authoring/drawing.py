"""Draw a test's public and hidden cases from its ``given``."""

import ast
import random
import secrets
from typing import Any

from hypothesis import strategies as st

from grader.assignment.case import Case, digest
from grader.assignment.given import values_strategy
from grader.assignment.modules import Modules
from grader.assignment.schema import Test, python_names
from grader.authoring.cases import CaseMaker
from grader.judge.search import draw
from grader.problems.plain import Values

# Each round draws this many times as many values as are wanted.
_ROUNDS = (4, 20, 100)


def seed_of(seed: int | str | None, *parts: Any) -> int:
    """A default seed would let anyone with the grader draw the same hidden cases."""
    return secrets.randbits(64) if seed is None else int(digest((seed, *parts)), 16)


def strategy_of(maker: CaseMaker, entry: dict[str, Any]) -> st.SearchStrategy[Values]:
    return values_strategy(entry, maker.task.signature.parameters, maker.task.modules)


def draw_cases(maker: CaseMaker, test: Test, seed: int) -> tuple[list[Case], list[Case]]:
    public, hidden = (
        [_listed(maker, values) for values in listed] for listed in (test.cases, test.hidden_cases)
    )
    for position, entry in enumerate(test.entries):
        shown, secret = entry.get("public", test.public), entry.get("hidden", test.hidden)
        if not all(isinstance(count, int) and 0 <= count <= 500 for count in (shown, secret)):
            raise ValueError("public and hidden are counts from 0 to 500")
        taken = {case.id for case in public + hidden}
        cases = _sample(maker, entry, shown + secret, taken, seed_of(seed, position))
        cases.sort(key=lambda case: case.size)
        public += cases[:shown]
        hidden += cases[shown:]
    if not public:
        raise ValueError("a test needs a public case: give it `given` or `cases`")
    return public, hidden


def _listed(maker: CaseMaker, values: Values) -> Case:
    case = maker.bare(values)
    if rule := maker.broken_promise(case):
        raise ValueError(f"the listed case {values} breaks {rule}")
    return maker.answered(case)


def _sample(
    maker: CaseMaker, entry: dict[str, Any], wanted: int, taken: set[str], seed: int
) -> list[Case]:
    """Fewer than ``wanted`` only if the strategy has no more to give."""
    cases: list[Case] = []
    broken = ""
    for times in _ROUNDS:
        drawn = draw(strategy_of(maker, entry), 8 + times * wanted, seed + times)
        # Neighbouring draws are often variations of one another, and the first is degenerate.
        simplest, rest = drawn[:1], drawn[1:]
        random.Random(seed).shuffle(rest)
        for values in rest + simplest:
            if len(cases) == wanted:
                return cases
            case = maker.bare(values)
            if case.id not in taken:
                taken.add(case.id)
                if rule := maker.broken_promise(case, entry.get("where", "")):
                    broken = rule
                else:
                    cases.append(maker.answered(case))
    if len(cases) < wanted and broken:
        raise ValueError(f"only {len(cases)} of {wanted} cases were found that meet {broken}")
    return cases


def strategy_code(test: Test, modules: Modules) -> str:
    """Digest the assignment's own Python that a test's cases come from, and no other.

    Editing one strategy then leaves alone the cases of its neighbours in the same file.
    """
    texts = []
    for name in sorted(python_names([test.entries, test.cases, test.hidden_cases])):
        home, module, attribute = modules.resolve(name)
        if home is modules and (path := home.path(module)):
            # The reference is left out: mending it must keep the cases and change their answers.
            others = {
                p for p in home.files(module) - {path} if "reference" not in (p.stem, p.parent.name)
            }
            texts += _reachable(path.read_text("utf-8-sig"), attribute)
            texts += [other.read_text("utf-8-sig") for other in sorted(others)]
    return digest(texts)


def _reachable(source: str, name: str) -> list[str]:
    """The text of the top-level statements that ``name`` depends on."""
    statements = ast.parse(source).body
    lines, needed, used = source.splitlines(), {name}, set[int]()
    while more := {i for i, node in enumerate(statements) if _defines(node) & needed} - used:
        used |= more
        needed |= {n.id for i in more for n in ast.walk(statements[i]) if isinstance(n, ast.Name)}
    return [
        "\n".join(lines[statements[i].lineno - 1 : statements[i].end_lineno]) for i in sorted(used)
    ]


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Store)}
