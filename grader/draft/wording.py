"""The parts of a draft that people read: its title, prompts, promises, points and questions."""

import ast
import inspect
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from grader.cases.drawing.ranges import Values
from grader.source.lab.lab import Definition, Lab, Passage, last_line
from grader.source.lab.markers import Cell, Role
from grader.source.lab.placeholders import stripped_prose
from grader.submission.writing import heading

_POINTS = 10
_MOST_FAILURES = 5
_UNPROMPTED = "Answer in the notebook."
# A question's name, and the text up to the next heading.
_ASKED = re.compile(rf"(?ms)^{heading('')}(\S[^\n]*?)[ \t]*$(.*?)(?=^##|\Z)")
# A tuple by name, a list of names, or several lines.
_SEVERAL = re.compile(r"(?i)tuple|pair|both|\band\b|\(\w+, *[a-z]|^\w+, *\w+\W*$|\n")


def title_of(lab: Lab) -> str:
    for cell in lab.cells:
        if cell.kind == "code":
            break
        if found := re.search(r"(?m)^# +(\S.*)", stripped_prose(cell, "")):
            return found[1].strip()
    return lab.path.stem


def prompt_of(lab: Lab, name: str, definition: Passage) -> str:
    """Return the docstring that students see, or else the text or comment above the name."""
    node, cell = definition.statement.node, definition.cell
    if isinstance(node, Definition) and ast.get_docstring(node):
        span = slice(node.body[0].lineno - 1, last_line(node.body[0]))
        if set(cell.roles[span]) == {Role.GIVEN}:
            # As it was typed, since Python reads the \f of \frac as one character.
            typed = re.search(r"""(?s)("{3}|'{3}|"|')(.*)\1""", "\n".join(cell.lines[span]))
            if typed and typed[2].strip():
                return _tidy(inspect.cleandoc(typed[2]))
    return _text_above(lab, cell) or _comment_above(definition) or f"Complete `{name}`."


def _comment_above(definition: Passage) -> str:
    cell, comments = definition.cell, []
    for position in reversed(range(definition.statement.first_line - 1)):
        if cell.roles[position] is Role.GIVEN:
            if not cell.lines[position].startswith("#"):
                break
            comments.append(cell.lines[position].lstrip("# "))
        elif not cell.lines[position].startswith("#"):
            break
    return " ".join(reversed(comments)).strip()


def _text_above(lab: Lab, cell: Cell) -> str:
    above = lab.cells[: next(n for n, each in enumerate(lab.cells) if each is cell)]
    for each in reversed(above):
        if each.has_solution or (each.part and each.part.by_hand and each.part != cell.part):
            break
        if each.kind == "markdown" and (text := _tidy(stripped_prose(each, ""))):
            return text
    return ""


def _tidy(text: str) -> str:
    """The handout has headings of its own, so those of a prompt become bold lines."""
    text = re.sub(r"(?m)[ \t]+$", "", text.expandtabs(4))
    return re.sub(r"(?m)^#{1,6} +([^*\n]+)$", r"**\1**", text).strip()


def points_of(lab: Lab, names: Sequence[str]) -> dict[str, float]:
    """Share the points of an otter question among its names. Other names get the least share."""
    parts = {name: passage.cell.part for name in names if (passage := lab.definition(name))}
    points = {
        name: round(part.points / list(parts.values()).count(part), 2)
        for name, part in parts.items()
        if part and part.points
    }
    usual = min(points.values(), default=_POINTS)
    return {name: _number(points.get(name, usual)) for name in names}


def _number(points: float) -> float:
    return int(points) if float(points).is_integer() else points


def questions_of(lab: Lab, taken: Collection[str]) -> dict[str, Values]:
    """Return what otter or nbgrader leaves to a person, and what stands under our own heading."""
    questions: dict[str, Values] = {}
    for cell in lab.cells:
        part = cell.part
        if part and part.by_hand and part.name and part.name not in {*questions, *taken}:
            is_prompt = cell.kind == "markdown" and not cell.has_solution
            own = _tidy(stripped_prose(cell, "")) if is_prompt else ""
            questions[part.name] = {
                "points": 1 if part.points is None else _number(part.points),
                "prompt": own or _text_above(lab, cell) or _UNPROMPTED,
            }
    for cell in lab.cells:
        text = stripped_prose(cell, "")
        if cell.kind == "code":
            # A script asks in comments, and any other line ends the prompt.
            text = "\n".join(
                line[2:] if line.startswith("#") else "##" for line in text.split("\n")
            )
        for name, prompt in _ASKED.findall(text):
            if name not in {*questions, *taken, *lab.asked_for}:
                questions[name] = {"points": _POINTS, "prompt": _tidy(prompt) or _UNPROMPTED}
    return questions


def unmarked_answers(lab: Lab) -> Iterator[str]:
    """Yield a note for each written answer that belongs to no question."""
    is_asked = False
    for cell in lab.cells:
        is_asked = cell.kind == "markdown" and (
            is_asked or bool(_ASKED.search(cell.text(Role.GIVEN)))
        )
        is_by_hand = cell.part and cell.part.by_hand
        if cell.kind == "markdown" and cell.has_solution and not (is_asked or is_by_hand):
            yield (
                f"Nobody marks the written answer in {cell.label}. To have it marked, put the "
                f"heading `{heading('NAME')}` above it, and add NAME to `questions`."
            )


def unannounced_values(prompt: str, results: Sequence[Any]) -> bool:
    """Whether the results are tuples, and what the prompt says of returning has no sign of it."""
    promise = re.split(r"(?i)\breturns?\b:?", prompt)[1:]
    are_tuples = bool(results) and all(isinstance(result, tuple) for result in results)
    return are_tuples and bool(promise) and not _SEVERAL.search(" ".join(promise).strip())


def failure_notes(failures: list[str]) -> list[str]:
    # A missing name mostly follows from an earlier failure.
    causes = failures[:1] + [each for each in failures[1:] if "raised NameError" not in each]
    notes = [f"{failure}, and the run went on." for failure in causes[:_MOST_FAILURES]]
    if len(failures) > len(notes):
        notes.append(f"In all, {len(failures)} statements failed.")
    return notes


def promises_of(entries: Sequence[Values]) -> str:
    """Tell students the shapes that the cases have, which may not be the notebook's own."""
    shapes = dict.fromkeys(phrase for entry in entries for phrase in _shapes(entry))
    sizes: dict[str, list[int]] = {}
    for entry in entries:
        for name, kind in entry.items():
            if any(re.search(rf"[( ]{name}[,)]", shape) for shape in shapes):
                sizes.setdefault(name, []).extend(_ends(kind))
    spans = [
        f"{name} is {min(ends)}" + (f" to {max(ends)}" if max(ends) > min(ends) else "")
        for name, ends in sizes.items()
        if ends
    ]
    where = f", where {' and '.join(spans)}" if spans else ""
    return (
        f"{', '.join(shapes)}{where}. The tests use other data than the notebook's."
        if shapes
        else ""
    )


def _shapes(entry: Values) -> Iterator[str]:
    for name, kind in entry.items():
        if isinstance(kind, dict) and "array" in kind:
            shape = list(map(str, kind["array"]["shape"]))
            yield f"`{name}` has shape ({', '.join(shape)}{',' if len(shape) == 1 else ''})"


def _ends(kind: Any) -> list[int]:
    if isinstance(kind, dict):
        return list(kind.get("int") or kind.get("choice") or [])
    return [kind] if isinstance(kind, int) else []
