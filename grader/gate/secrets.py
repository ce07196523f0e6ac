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
from grader.assignment.spec import python_names
from grader.assignment.staleness import answer_files
from grader.gate import likeness
from grader.gate.documents import OpenedFile
from grader.gate.likeness import is_telling, spaced_tokens, without_comments
from grader.source.bindings import Definition
from grader.source.imports import imported_names
from grader.source.lab.lab import Lab, assigned_names, is_marked, last_line, top_level_nodes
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

# Returns something true if a document gives the secret away.
Detector = Callable[[OpenedFile], object]


@dataclass(frozen=True)
class Secret:
    """``what`` describes it in a message, and ``name`` is its entry for ``allow_in_kit``."""

    what: str
    name: str
    detectors: list[Detector]

    def is_in(self, document: OpenedFile) -> bool:
        return any(detector(document) for detector in self.detectors)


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

    ``whole_files`` adds the reference's files, the mistakes and the alternatives. There may be
    hundreds, and only an exact copy of one counts, so a search of hints can do without them.
    """
    _statements.cache_clear()
    return [
        *_answers(assignment),
        *_secret_variables(assignment),
        *_seeds_and_hidden_cases(assignment),
        *(_private_files(assignment) if whole_files else []),
        *_marked_passages(assignment),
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
            detectors = _function_detectors(code)
            detectors.append(_defined_in_a_module(code.node, assignment.files))
            others = sorted(assignment.folder.glob(f"alternatives/{name}/*.py"))
            for other in filter(None, (_last_binding([path], name) for path in others)):
                detectors += _function_detectors(other)
        else:
            detectors = [_on_a_line_of_its_own(code.text([code.node]))]
        if lab and lab.definition(name):
            detectors.append(_word_for_word(solution_pieces(lab, name)))
        yield Secret(f"the answer to {name}", name, detectors)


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


def _function_detectors(code: _PlacedNode) -> list[Detector]:
    node = code.node
    if not isinstance(node, Definition):
        return []
    body = code.text(node.body[1:] if ast.get_docstring(node) is not None else node.body)
    detectors = [_word_for_word([body]), _under_its_name(node.name, body)]
    if likeness.has_many_terms(body):
        detectors.append(_with_other_names(node, body))
    return detectors


def _word_for_word(pieces: list[str]) -> Detector:
    """Find all of the pieces in one document, if together they are more than chance would give."""
    wanted = [spaced_tokens(re.sub(r"^\s*return\b", "", piece)) for piece in pieces]
    words = {word for piece in wanted for word in piece.split()}
    can_tell = is_telling("\n".join(pieces))

    def detector(document: OpenedFile) -> bool:
        if not (can_tell and _has_all(document, words)):
            return False
        return any(all(piece in text for piece in wanted) for text in document.readings)

    return detector


def _under_its_name(name: str, body: str) -> Detector:
    """Find the body under the ``def`` of its own name, where even a short one is no chance."""
    pattern = rf" def {name}(?: (?!def )\S+){{0,400}}?{re.escape(spaced_tokens(body))}"
    words = {name, *spaced_tokens(body).split()}
    # Where a body does not end in `return`, any line after the starter's `def` could match it.
    can_tell = "return" in words

    def detector(document: OpenedFile) -> bool:
        if not (can_tell and _has_all(document, words)):
            return False
        return any(re.search(pattern, text) for text in document.readings)

    return detector


def _with_other_names(node: Definition, body: str) -> Detector:
    """Find the body with its parameters and local variables renamed."""
    parts = list(ast.walk(node))
    parameters = {part.arg for part in parts if isinstance(part, ast.arg)}
    stored = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    nested = [part for part in parts[1:] if isinstance(part, ast.Lambda | ast.FunctionDef)]
    nested_parameters = {argument.arg for part in nested for argument in part.args.args}
    words = set(spaced_tokens(body).split())
    inputs = (parameters & words) - stored - nested_parameters
    pattern = likeness.under_any_names(body, parameters | stored)

    def has_the_same_inputs(match: re.Match[str]) -> bool:
        """The same formula with one input fixed, such as a loss on given data, is no answer."""
        header = match.string[: match.start()].rpartition(" def ")[2].split()
        return all(match[name] in header for name in inputs)

    def detector(document: OpenedFile) -> bool:
        if not _has_all(document, words - parameters - stored):
            return False
        matches = (match for text in document.readings for match in re.finditer(pattern, text))
        return any(map(has_the_same_inputs, matches))

    return detector


def _defined_in_a_module(node: Definition, files: Collection[str]) -> Detector:
    """Find a function of this name and arity in a module, which students could just import."""
    header = re.compile(rf"(?m)^def {node.name}\(([^)]*)")
    commas = len(node.args.args) - 1 if isinstance(node, ast.FunctionDef) else -1

    def detector(document: OpenedFile) -> bool:
        if not (document.place in files and document.place.endswith(".py")):
            return False
        return any(
            each.strip(", \n").count(",") == commas for each in header.findall(document.text)
        )

    return detector


def _on_a_line_of_its_own(statement: str) -> Detector:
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
        task = _text_of_the_tasks(assignment)
        detectors: list[Detector] = [partial(_shows_value, name, each, task) for each in telling]
        yield Secret(f"the value of the secret variable {name}", name, detectors)
        for rule in sorted(python_names([function.expect, function.hints]) - public_rules):
            if code := _definition(assignment, rule):
                yield Secret(f"{rule}, which judges the secret {name}", name, _rule_detectors(code))


def _rule_detectors(code: _PlacedNode) -> list[Detector]:
    whole = spaced_tokens(code.text([code.node]))
    return [lambda each: _has_all(each, whole.split()) and any(whole in t for t in each.readings)]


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


def _text_of_the_tasks(assignment: Assignment) -> str:
    lab = assignment.modules.lab
    texts = [function.prompt for function in assignment.spec.functions.values()]
    texts += [line for cell in (lab.cells if lab else []) for line in cell.lines]
    return "\n".join([assignment.spec.introduction, *texts])


def _shows_value(name: str, value: NDArray[np.float64], task: str, document: OpenedFile) -> bool:
    """Whether a document has the value: as an array, in its text, or in a row with its name."""
    # "Load the data" has the data for its answer, so a file that the task names is no leak.
    is_input = document.is_data and any(part in task for part in _file_names(document.place))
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
    detectors = [_key_of_an_assignment(r"^seed:")]
    for seed in filter(lambda text: len(text) >= _SHORTEST_SEED, map(str, seeds)):
        detectors.append(partial(_has_word, seed))
    yield Secret("the seed", "seed", detectors)
    yield Secret("a rubric", "", [_key_of_an_assignment(r"(?:^|[{,]) *rubric:")])
    hidden = r"(?:^|[{,])[- ]*hidden_cases:|^hidden: c[0-9a-f]{7}$"
    yield Secret("hidden cases", "", [_key_of_an_assignment(hidden)])


def _has_word(word: str, document: OpenedFile) -> bool:
    return not document.is_data and bool(re.search(rf"\b{re.escape(word)}\b", document.text))


def _key_of_an_assignment(key: str) -> Detector:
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


def _marked_passages(assignment: Assignment) -> Iterator[Secret]:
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
        if not (detector := _word_for_word([text]))(shown):
            yield Secret(f"{kind} at {name}", name, [detector])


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
