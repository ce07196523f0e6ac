"""The edits that make mutants: each is one small change to a function's syntax tree.

An edit is written as the text that replaces a node. There ``_habits`` is ``runtime``.
"""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

# What takes a node's place, and what ``verify`` calls that. Without a name it shows both texts.
Edit = tuple[str, str]

_OPERATORS: dict[type, list[str]] = {
    ast.Add: ["-"],
    ast.Sub: ["+"],
    ast.Mult: ["/", "+"],
    ast.Div: ["*", "//"],
    ast.FloorDiv: ["/"],
    ast.Mod: ["//"],
    ast.Pow: ["*"],
    ast.MatMult: ["*"],
    ast.BitAnd: ["|"],
    ast.BitOr: ["&"],
}
_COMPARISONS: dict[type, list[str]] = {
    ast.Lt: ["<=", ">", "!="],
    ast.LtE: ["<", ">=", "=="],
    ast.Gt: [">=", "<", "!="],
    ast.GtE: [">", "<=", "=="],
    ast.Eq: ["!=", "<=", ">="],
    ast.NotEq: ["==", "<", ">"],
    ast.In: ["not in"],
    ast.NotIn: ["in"],
}
_CONFUSED = [
    {"min", "max"},
    {"minimum", "maximum"},
    {"argmin", "argmax"},
    {"any", "all"},
    {"sum", "mean"},
    {"mean", "median"},
    {"floor", "ceil"},
    {"int", "round"},
    {"zeros", "ones"},
    {"zeros_like", "ones_like"},
    {"std", "var"},
    {"log", "log2"},
    {"triu", "tril"},
    {"find", "rfind"},
    {"permutations", "combinations"},
]
# Calls that can be forgotten and leave a value of the same kind.
_FORGOTTEN = {"abs", "fabs", "sqrt", "sorted", "sort", "reversed", "unique", "set", "sign", "clip"}
_FORGOTTEN |= {"min", "max", "minimum", "maximum", "floor", "ceil", "round", "lower", "strip"}
_THRESHOLDS = ("1e-8", "1e-3")
_LOOP_CAPS = (1, 3, 10, 30, 100, 1000)

_OF_ANY_FLOAT: list[Edit] = [
    ("_habits.rounded({}, 6)", "rounded to 6 places"),
    ("_habits.snapped({}, 1e-4)", "entries under 1e-4 taken for 0"),
    ("_habits.negligible({}, 1e-6)", "taken for 0 if under 1e-6"),
    ("_habits.clipped({}, -10, 10)", "clipped to 10 in size"),
    ("_habits.clipped({}, -1e3, 1e3)", "clipped to 1000 in size"),
    ("_habits.absolute({})", "without its sign"),
]
_OF_ANY_VECTOR: list[Edit] = [
    ("_habits.zero_if_an_entry_is({})", "taken for 0 if one entry is"),
    ("_habits.zero_if_entries_cancel({})", "taken for 0 if its entries cancel"),
    ("_habits.zero_if_none_is_positive({})", "taken for 0 if no entry is positive"),
]
# By the kind of value, for arguments and results.
_HABITS: dict[str, list[Edit]] = {
    "floats": [
        *_OF_ANY_FLOAT,
        ("_habits.rounded({}, 2)", "rounded to 2 places"),
        ("_habits.single_precision({})", "in float32"),
        ("_habits.clipped({}, -100, 100)", "clipped to 100 in size"),
        ("_habits.zeros_replaced({})", "with 1 for 0"),
    ],
    "whole": [("_habits.zeros_replaced({})", "with 1 for 0"), ("abs({})", "")],
    "items": [
        ("_habits.without_repeats({})", "without repeats"),
        ("_habits.in_order({})", "sorted"),
        ("({})[::-1]", "reversed"),
    ],
    "numbers": [("_habits.without_zeros({})", "without zeros")],
    "text": [("({}).lower()", "in lower case"), ("({}).strip()", "stripped")],
    "vector": _OF_ANY_VECTOR,
}
_INNER_HABITS = {"floats": _OF_ANY_FLOAT, "items": _HABITS["items"][:1], "vector": _OF_ANY_VECTOR}


def habits_of(text: str, kinds: set[str], most: int, *, is_inner: bool) -> Iterator[Edit]:
    """Yield habits for a value of these kinds, which has had at ``most`` so many items.

    One that ``is_inner`` is no argument or result.
    """
    if not is_inner:
        yield from ((f"({text})[:{cap}]", f"cut to {cap} items") for cap in _caps(most))
    for kind in sorted(kinds):
        for template, name in _INNER_HABITS.get(kind, []) if is_inner else _HABITS[kind]:
            yield template.format(text), name


def _caps(most: int) -> list[int]:
    """Return limits that only long inputs pass."""
    return sorted({cap for cap in (most // 3, most * 3 // 4) if cap > 1})


def loop_edits(items: str, most: int) -> Iterator[Edit]:
    yield f"_habits.but_first({items})", "skips the first"
    yield f"_habits.but_last({items})", "skips the last"
    for cap in _caps(most):
        yield f"_habits.first_items({items}, {cap})", f"at most {cap} passes"


def condition_edits(condition: str, *, of_a_loop: bool) -> Iterator[Edit]:
    if of_a_loop:
        for cap in _LOOP_CAPS:
            yield f"({condition}) and _habits.within_passes({cap})", f"at most {cap} passes"
    else:
        yield from [("True", ""), ("False", "")]


def edits_of(node: ast.AST, names: list[str], constants: Mapping[str, Any]) -> Iterator[Edit]:
    """``names`` are the function's parameters, and ``constants`` its module's values."""
    match node:
        case ast.Constant(value=bool(truth)):
            yield str(not truth), ""
        case ast.Constant(value=int() | float() as number):
            yield from _other_numbers(number)
        case ast.Name(id=name, ctx=ast.Load()) if name in names:
            yield names[names.index(name) - 1], ""
        case ast.Name(id=name, ctx=ast.Load()) if type(constants.get(name)) in (int, float):
            yield from _other_numbers(constants[name])
        case ast.UnaryOp(operand=operand) | ast.Attribute(attr="T", value=operand, ctx=ast.Load()):
            yield ast.unparse(operand), ""
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.BoolOp(op=op, values=operands):
            other = " or " if isinstance(op, ast.And) else " and "
            yield other.join(map(_bracketed, operands)), ""
            yield from ((ast.unparse(operand), "") for operand in operands)
        case ast.Compare():
            yield from _comparisons(node)
        case ast.Call():
            yield from _calls(node)
        case ast.Subscript(value=value, slice=ast.Name(id=index), ctx=ast.Load()):
            yield f"{_bracketed(value)}[{index} - 1]", ""
        case ast.AugAssign(target=target, op=op, value=value):
            for symbol in ["", *_OPERATORS.get(type(op), [])[:1]]:
                yield f"{ast.unparse(target)} {symbol}= {ast.unparse(value)}", ""
            yield "pass", "left out"
        case ast.Break() | ast.Continue():
            yield "continue" if isinstance(node, ast.Break) else "break", ""
        case ast.Expr(value=ast.Call()) | ast.Assign():
            yield "pass", "left out"


def _bracketed(node: ast.expr) -> str:
    return f"({ast.unparse(node)})"


def _other_numbers(number: float) -> Iterator[Edit]:
    others = [number + 1, number - 1]
    if number == 0:
        others += [1e-6]
    elif abs(number) < 1e-3:
        others = [0, number * 1e3, number * 1e6, number / 1e6]
    elif abs(number) >= 50:
        others += [number // 5, number // 25]
    elif isinstance(number, float):
        others += [number * 2]
    return ((repr(other), "") for other in others)


def _arithmetic(node: ast.BinOp) -> Iterator[Edit]:
    left, right = _bracketed(node.left), _bracketed(node.right)
    for symbol in _OPERATORS.get(type(node.op), []):
        yield f"{left} {symbol} {right}", ""
    yield left, ""
    if isinstance(node.op, ast.Add | ast.Mult):
        yield right, ""
    if isinstance(node.op, ast.Sub):
        yield f"abs({left} - {right})", ""
        yield f"_habits.if_close({left}, {right}) - {right}", "0 if the two are close"
    if isinstance(node.op, ast.Add | ast.Sub) and not isinstance(node.right, ast.Constant):
        yield f"_habits.if_close({ast.unparse(node)}, {left})", "with a small change dropped"
    if isinstance(node.op, ast.Div) and not isinstance(node.right, ast.Constant):
        for epsilon in ("1e-8", "1e-12"):
            yield f"{left} / ({right} + {epsilon})", f"{epsilon} added to the denominator"
        yield f"{left} / abs{right}", ""


def _comparisons(node: ast.Compare) -> Iterator[Edit]:
    operands = [node.left, *node.comparators]
    pairs = zip(operands, node.ops, operands[1:], strict=False)
    links = [ast.Compare(left, [op], [right]) for left, op, right in pairs]
    for link in links:
        others = "".join(f" and {ast.unparse(other)}" for other in links if other is not link)
        left, op, right = _bracketed(link.left), type(link.ops[0]), _bracketed(link.comparators[0])
        for symbol in _COMPARISONS.get(op, []):
            yield f"{left} {symbol} {right}{others}", ""
        if op in (ast.Eq, ast.NotEq):
            outcome = op is ast.Eq
            yield f"(_habits.isclose({left}, {right}) == {outcome}){others}", "with isclose"
        elif op in (ast.Lt, ast.LtE, ast.Gt, ast.GtE):
            for shift in (f"{sign} {size}" for size in _THRESHOLDS for sign in "+-"):
                yield f"{ast.unparse(link)} {shift}{others}", ""


def _calls(node: ast.Call) -> Iterator[Edit]:
    callee = ast.unparse(node.func)
    owner, dot, name = callee.rpartition(".")
    arguments = [ast.unparse(each) for each in (*node.args, *node.keywords)]
    for pair in _CONFUSED:
        if name in pair:
            (other,) = pair - {name}
            yield f"{owner}{dot}{other}({', '.join(arguments)})", ""
    if name in _FORGOTTEN:
        is_method = bool(owner) and owner not in ("np", "numpy", "math")
        yield from ((kept, "") for kept in ([owner] if is_method else arguments[:2]))
    for at in range(len(node.args), len(arguments)):
        yield f"{callee}({', '.join(arguments[:at] + arguments[at + 1 :])})", ""
    yield from _numerical_slips(node, callee, arguments)


def _numerical_slips(node: ast.Call, callee: str, arguments: list[str]) -> Iterator[Edit]:
    """Yield needless guards, formulas that overflow or cancel, and counts that are off by one."""
    owner, dot, name = callee.rpartition(".")
    if name in ("log", "log2", "log10", "sqrt") and len(arguments) == 1:
        yield f"{callee}(({arguments[0]}) + 1e-8)", ""
    if name in ("exp", "logaddexp") and node.args:
        last = f"_habits.clipped({arguments[-1]}, -12, 12)"
        yield f"{callee}({', '.join([*arguments[:-1], last])})", "with its exponent clipped"
    if name == "logaddexp" and len(arguments) == 2:
        yield f"{owner}.log({owner}.exp({arguments[0]}) + {owner}.exp({arguments[1]}))", ""
    if name == "log1p":
        yield f"{owner}{dot}log(1 + ({arguments[0]}))", ""
    if name in ("len", "range") and len(arguments) == 1:
        yield f"len({arguments[0]}) - 1" if name == "len" else f"range(({arguments[0]}) + 1)", ""
