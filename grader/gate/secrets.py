"""The list of an assignment's secrets, each with the way to know it in a document."""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import decode_source
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from grader.assignment.assignment import Assignment
from grader.assignment.modules import imported_names
from grader.assignment.spec import python_names
from grader.assignment.staleness import answer_files
from grader.gate import likeness
from grader.gate.documents import OpenedFile
from grader.gate.likeness import is_telling, without_comments, wording
from grader.source.lab.lab import (
    Definition,
    Lab,
    assigned_names,
    is_marked,
    last_line,
    top_level_nodes,
)
from grader.source.lab.markers import SOLUTIONS, Cell, Role
from grader.source.lab.placeholders import runs_of

# In backticks or in lower case, these words are about a marker and are not one.
MARKER = re.compile(
    r"(?<![`A-Z])(?:BEGIN|END) (?:SOLUTION|HIDDEN TESTS?|MARK SCHEME)(?![`A-Z])"
    r"|[^\s`][ \t]*# ?SOLUTION\b(?!`)"
)
# A shorter seed, such as 42 or 2026, is known only by the key before it.
_SHORTEST_SEED = 8
_FIRST_ENTRIES = 6

Sign = Callable[[OpenedFile], object]


@dataclass(frozen=True)
class Secret:
    """``name`` is what ``allow_in_kit`` calls it. Any one of the ``signs`` gives it away."""

    what: str
    name: str
    signs: list[Sign]

    def is_in(self, document: OpenedFile) -> bool:
        return any(sign(document) for sign in self.signs)


@dataclass(frozen=True)
class _PlacedNode:
    """A statement, with the lines of the file or cell that it stands in."""

    node: ast.stmt
    lines: list[str]

    def text(self, nodes: list[ast.stmt]) -> str:
        if not nodes:
            return ""
        lines = self.lines[nodes[0].lineno - 1 : last_line(nodes[-1])]
        lines[0] = lines[0].encode()[nodes[0].col_offset :].decode()
        return without_comments("\n".join(lines))


def secrets_of(assignment: Assignment, *, whole_files: bool = True) -> list[Secret]:
    """List them from the assignment's text and lock. None of its Python is run.

    There are hundreds of ``whole_files``, which are known only as copies, and so in no hint.
    """
    _statements.cache_clear()
    return [
        *_answers(assignment),
        *_secret_variables(assignment),
        *_seeds_and_hidden_cases(assignment),
        *(_private_files(assignment) if whole_files else []),
        *_passages(assignment),
        Secret("text that is marked for the staff", "", [lambda each: MARKER.search(each.text)]),
    ]


def marked_files(assignment: Assignment) -> list[Lab]:
    """The source, and the modules that its starter imports and that students write too."""
    lab, modules = assignment.modules.lab, assignment.modules
    if lab is None:
        return []
    paths = {path for name in imported_names(lab.given_imports()) for path in modules.files(name)}
    return [lab, *map(Lab, filter(is_marked, sorted(paths - set(assignment.files.values()))))]


def _answers(assignment: Assignment) -> Iterator[Secret]:
    lab = assignment.modules.lab
    for name, function in assignment.spec.functions.items():
        code = _definition(assignment, function.reference) if function.reference else None
        if code is None:
            continue
        if isinstance(code.node, Definition):
            signs = _signs_of_function(code)
            signs.append(_defined_in_a_module(code.node, assignment.files))
            others = sorted(assignment.folder.glob(f"alternatives/{name}/*.py"))
            for other in filter(None, (_last_binding([path], name) for path in others)):
                signs += _signs_of_function(other)
        else:
            signs = [_on_a_line_of_its_own(code.text([code.node]))]
        if lab and lab.definition(name):
            signs.append(_word_for_word(solution_pieces(lab, name)))
        yield Secret(f"the answer to {name}", name, signs)


def _definition(assignment: Assignment, python_name: str) -> _PlacedNode | None:
    home, module, attribute = assignment.modules.resolve(python_name)
    path, lab = home.path(module), home.lab
    if lab and path == lab.path:
        passage = lab.definition(attribute)
        node = passage.statement.node if passage else None
        if passage and node and not isinstance(node, ast.ImportFrom):
            return _PlacedNode(node, passage.statement.source.text.split("\n"))
    elif path and (own := _last_binding([path], attribute)):
        return own
    # The module may only pass on a function from one that it imports.
    paths = sorted(home.files(module))
    return _last_binding((each for each in paths if not lab or each != lab.path), attribute)


def _last_binding(paths: Iterable[Path], name: str) -> _PlacedNode | None:
    found = None
    for code in (code for path in paths for code in _statements(path)):
        node = code.node
        if name in ([node.name] if isinstance(node, Definition) else assigned_names(node)):
            found = code
    return found


@cache
def _statements(path: Path) -> list[_PlacedNode]:
    text = decode_source(path.read_bytes())
    try:
        tree = ast.parse(text)
    except SyntaxError:
        # An alternative is written as students write. It is still known as a copy.
        return []
    lines = text.split("\n")
    return [_PlacedNode(node, lines) for node in top_level_nodes(tree.body)]


def _signs_of_function(code: _PlacedNode) -> list[Sign]:
    node = code.node
    if not isinstance(node, Definition):
        return []
    body = code.text(node.body[1:] if ast.get_docstring(node) is not None else node.body)
    signs = [_word_for_word([body]), _under_its_name(node.name, body)]
    if likeness.has_many_terms(body):
        signs.append(_with_other_names(node, body))
    return signs


def _word_for_word(pieces: list[str]) -> Sign:
    """Find all of the pieces in one document, if together they are more than chance would give."""
    wanted = [wording(re.sub(r"^\s*return\b", "", piece)) for piece in pieces]
    words = {word for piece in wanted for word in piece.split()}
    can_tell = is_telling("\n".join(pieces))

    def sign(document: OpenedFile) -> bool:
        if not (can_tell and _has_all(document, words)):
            return False
        return any(all(piece in text for piece in wanted) for text in document.wordings)

    return sign


def _under_its_name(name: str, body: str) -> Sign:
    """Find the body under the ``def`` of its own name, where even a short one is no chance."""
    pattern = rf" def {name}(?: (?!def )\S+){{0,400}}?{re.escape(wording(body))}"
    words = {name, *wording(body).split()}
    # Where a body does not end in `return`, any line after the starter's `def` could match it.
    can_tell = "return" in words
    return lambda each: (
        can_tell and _has_all(each, words) and any(re.search(pattern, t) for t in each.wordings)
    )


def _with_other_names(node: Definition, body: str) -> Sign:
    parts = list(ast.walk(node))
    parameters = {part.arg for part in parts if isinstance(part, ast.arg)}
    stored = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    words = set(wording(body).split())
    pattern = likeness.under_any_names(body, parameters | stored)

    def is_a_function_of_them(match: re.Match[str]) -> bool:
        """Whether the match takes the same arguments, and has not fixed one of them."""
        header = match.string[: match.start()].rpartition(" def ")[2].split()
        return all(match[name] in header for name in (parameters & words) - stored - inner)

    lambdas = [part for part in parts[1:] if isinstance(part, ast.Lambda | ast.FunctionDef)]
    inner = {argument.arg for part in lambdas for argument in part.args.args}
    return lambda each: (
        _has_all(each, words - parameters - stored)
        and any(
            is_a_function_of_them(m) for text in each.wordings for m in re.finditer(pattern, text)
        )
    )


def _defined_in_a_module(node: Definition, files: Collection[str]) -> Sign:
    """Find a function of this name and arity in a module, which students could just import."""
    header = re.compile(rf"(?m)^def {node.name}\(([^)]*)")
    commas = len(node.args.args) - 1 if isinstance(node, ast.FunctionDef) else -1
    return lambda each: (
        each.place in files
        and each.place.endswith(".py")
        and any(found.strip(", \n").count(",") == commas for found in header.findall(each.text))
    )


def _on_a_line_of_its_own(statement: str) -> Sign:
    tokens = re.findall(r"\w+|\S", statement)
    spelled = (r"""['"]""" if token in "'\"" else re.escape(token) for token in tokens)
    pattern = re.compile(r"(?m)^(?:# ?)?" + r"\s*".join(spelled) + r"[ \t]*(?:#.*)?$")
    return lambda document: pattern.search(document.text)


def _has_all(document: OpenedFile, words: Iterable[str]) -> bool:
    """A quick test, which spares most documents from being split into words."""
    return all(word in document.text for word in words)


def solution_pieces(lab: Lab, name: str) -> list[str]:
    """The marked pieces of a name's definition, or of whatever else fills a variable."""
    passages = lab.needed(name) if lab.variables([name]) else [lab.definition(name)]
    pieces = [""]
    for passage in passages:
        if passage and (name in passage.statement.binds or name in passage.statement.reads):
            for line, role in passage.lines:
                if role in SOLUTIONS:
                    pieces[-1] += f"{without_comments(line)}\n"
                elif role is Role.GIVEN:
                    pieces.append("")
    return [piece for piece in pieces if piece.strip()]


def _secret_variables(assignment: Assignment) -> Iterator[Secret]:
    functions = assignment.generated.spec.functions
    public_rules = python_names([each for each in functions.values() if not each.secret])
    for name, function in functions.items():
        if not function.secret:
            continue
        cases = [case for test in assignment.lock.tests[name].values() for case in test.hidden]
        values = [array for case in cases for array in _arrays(case.expected)]
        telling = [each for each in values if likeness.are_telling(each[:_FIRST_ENTRIES].tolist())]
        inputs = _text_that_names_files(assignment)
        signs: list[Sign] = [partial(_shows_value, name, each, inputs) for each in telling]
        yield Secret(f"the value of the secret variable {name}", name, signs)
        for rule in sorted(python_names([function.expect, function.hints]) - public_rules):
            if code := _definition(assignment, rule):
                yield Secret(f"{rule}, which judges the secret {name}", name, _signs_of_rule(code))


def _signs_of_rule(code: _PlacedNode) -> list[Sign]:
    whole = wording(code.text([code.node]))
    return [lambda each: _has_all(each, whole.split()) and any(whole in t for t in each.wordings)]


def _arrays(value: object) -> Iterator[NDArray[np.float64]]:
    """Yield each number and each array of a value, flat."""
    if isinstance(value, dict):
        value = tuple(value.values())
    is_row = isinstance(value, list) and all(isinstance(item, int | float) for item in value)
    if is_row or isinstance(value, int | float | np.ndarray):
        if (array := np.ravel(np.asarray(value))).dtype.kind in "iuf":
            yield array.astype(float)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _arrays(item)


def _text_that_names_files(assignment: Assignment) -> str:
    lab = assignment.modules.lab
    texts = [function.prompt for function in assignment.spec.functions.values()]
    texts += [line for cell in (lab.cells if lab else []) for line in cell.lines]
    return "\n".join([assignment.spec.introduction, *texts])


def _shows_value(name: str, value: NDArray[np.float64], inputs: str, document: OpenedFile) -> bool:
    # "Load the data" has the data for its answer, so a file that the task names is no leak.
    is_input = document.is_data and any(part in inputs for part in _file_names(document.place))
    for array in [] if is_input else document.arrays:
        can_compare = array.size and value.size in (1, array.size)
        if can_compare and np.allclose(abs(array.ravel()), abs(value), rtol=1e-6, atol=0):
            return True
    first = value[:_FIRST_ENTRIES].tolist()
    if not document.is_data:
        return likeness.shows(document.numerals, first)
    lines = (line for line in document.text.splitlines() if name in line)
    named = "\n".join(line for line in lines if re.search(rf"\b{re.escape(name)}\b", line))
    with_decimal_commas = re.sub(r"(?<=\d),(?=\d)", ".", named)
    return likeness.shows(likeness.numerals(f"{named}\n{with_decimal_commas}"), first)


def _file_names(place: str) -> list[str]:
    return [part for part in place.split("/") if "." in part]


def _seeds_and_hidden_cases(assignment: Assignment) -> Iterator[Secret]:
    own_tests, lab = assignment.spec.own_tests, assignment.modules.lab
    seeds = [assignment.spec.seed, own_tests and own_tests.seed]
    otters = lab.settings.get("seed") if lab else None
    if isinstance(otters, dict):
        seeds.append(otters.get("autograder_value"))
        seeds = [seed for seed in seeds if seed != otters.get("student_value")]
    signs = [_in_our_own_format(r"^seed:")]
    for seed in filter(lambda text: len(text) >= _SHORTEST_SEED, map(str, seeds)):
        signs.append(partial(_has_word, seed))
    yield Secret("the seed", "seed", signs)
    yield Secret("a rubric", "", [_in_our_own_format(r"(?:^|[{,]) *rubric:")])
    hidden = r"(?:^|[{,])[- ]*hidden_cases:|^hidden: c[0-9a-f]{7}$"
    yield Secret("hidden cases", "", [_in_our_own_format(hidden)])


def _has_word(word: str, document: OpenedFile) -> bool:
    return not document.is_data and bool(re.search(rf"\b{re.escape(word)}\b", document.text))


def _in_our_own_format(key: str) -> Sign:
    """Find a key in any version of an assignment's YAML or lock."""
    ours = re.compile(r"(?m)^grader: *\d|\Aformat: \d+\nchecksum")
    return lambda each: ours.search(each.text) and re.search(key, each.text, re.M)


def _private_files(assignment: Assignment) -> Iterator[Secret]:
    """Mistakes, alternatives, and the reference's modules but for those that students are given."""
    folder = assignment.folder
    paths = {*answer_files(folder), *folder.glob("reference.py"), *folder.glob("reference/**/*.py")}
    for function in assignment.spec.functions.values():
        if function.reference:
            modules, module, _ = assignment.modules.resolve(function.reference)
            paths |= modules.files(module) - set(assignment.files.values())
    for path in sorted(paths):
        if words := path.read_bytes().decode("utf-8-sig", "ignore").split():
            name = path.relative_to(folder).as_posix() if folder in path.parents else path.name
            yield Secret(f"a copy of {name}", name, [partial(_is_copy, words)])


def _is_copy(words: list[str], document: OpenedFile) -> bool:
    return document.text.split(maxsplit=len(words)) == words


def _passages(assignment: Assignment) -> Iterator[Secret]:
    """Whatever else is marked or hidden, unless the source itself also shows it to students."""
    cells = [cell for lab in marked_files(assignment) for cell in lab.cells]
    pieces = assignment.spec.own_tests.pieces if assignment.spec.own_tests else []
    public = [cell.text(Role.GIVEN, Role.TEST) for cell in cells]
    public += [line for cell in cells for line in cell.template.values()]
    shown = OpenedFile("", "\n".join([*public, *(piece.public for piece in pieces)]))
    passages = [passage for cell in cells for passage in _marked_runs(cell)]
    # These may come from a notebook's metadata, or from files beside it.
    passages += [("the hidden test", piece.test, without_comments(piece.whole)) for piece in pieces]
    for kind, name, text in passages:
        if not (sign := _word_for_word([text]))(shown):
            yield Secret(f"{kind} at {name}", name, [sign])


def _marked_runs(cell: Cell) -> Iterator[tuple[str, str, str]]:
    """Yield the kind, place and text of each run of lines that the starter lacks."""
    kinds = {Role.HIDDEN_TEST: "the hidden test", Role.STAFF: "the staff's text"}
    for role, run in runs_of(cell):
        lines = cell.lines[run.start - 1 : run.stop - 1]
        if cell.kind == "code":
            text = without_comments("\n".join(lines))
        else:
            text = "\n".join(line for line in lines if not re.search("BEGIN |END ", line))
        if role not in (Role.GIVEN, Role.TEST):
            yield kinds.get(role, "the solution"), f"{cell.label}, line {run.start}", text
