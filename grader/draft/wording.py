"""The parts of a draft that people read: its title, prompts, promises, points and questions."""

import ast
import inspect
import re
from collections.abc import Collection, Iterator, Sequence

from grader.cases.drawing.ranges import Values
from grader.source.bindings import Definition
from grader.source.lab.lab import Lab, Passage, last_line
from grader.source.lab.markers import Cell, Role
from grader.source.lab.placeholders import stripped_prose
from grader.submission.writing import heading

_POINTS = 10
_UNPROMPTED = "Answer in the notebook."
# A question's name, and the text up to the next heading.
QUESTION = re.compile(rf"(?ms)^{heading('')}(\S[^\n]*?)[ \t]*$(.*?)(?=^##|\Z)")


def title_of(lab: Lab) -> str:
    for cell in lab.cells:
        if cell.kind == "code":
            break
        if found := re.search(r"(?m)^# +(\S.*)", stripped_prose(cell, "")):
            return found[1].strip()
    return lab.path.stem


def prompt_of(lab: Lab, name: str, definition: Passage) -> str:
    """Return the docstring that students see, or else the text or comment above the name."""
    return (
        _docstring(definition)
        or _text_above(lab, definition.cell)
        or _comment_above(definition)
        or f"Complete `{name}`."
    )


def _docstring(definition: Passage) -> str:
    node, cell = definition.statement.node, definition.cell
    if not (isinstance(node, Definition) and ast.get_docstring(node)):
        return ""
    span = slice(node.body[0].lineno - 1, last_line(node.body[0]))
    if set(cell.roles[span]) != {Role.GIVEN}:
        return ""
    # As it was typed, since Python reads the \f of \frac as one character.
    typed = re.search(r"""(?s)("{3}|'{3}|"|')(.*)\1""", "\n".join(cell.lines[span]))
    return _tidy(inspect.cleandoc(typed[2])) if typed else ""


def _comment_above(definition: Passage) -> str:
    cell, comments = definition.cell, []
    for position in reversed(range(definition.statement.first_line - 1)):
        if not cell.lines[position].startswith("#"):
            break
        if cell.roles[position] is Role.GIVEN:
            comments.append(cell.lines[position].lstrip("# "))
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
    headed = (each for each in _headed_questions(lab) if each[0] not in lab.asked_for)
    for name, points, prompt in [*_manual_questions(lab), *headed]:
        if name not in taken:
            questions.setdefault(name, {"points": points, "prompt": prompt or _UNPROMPTED})
    return questions


def _manual_questions(lab: Lab) -> Iterator[tuple[str, float, str]]:
    """Yield the name, points and prompt for each cell that otter or nbgrader leaves to a person."""
    for cell in lab.cells:
        part = cell.part
        if part and part.by_hand and part.name:
            is_prompt = cell.kind == "markdown" and not cell.has_solution
            own = _tidy(stripped_prose(cell, "")) if is_prompt else ""
            points = 1 if part.points is None else _number(part.points)
            yield part.name, points, own or _text_above(lab, cell)


def _headed_questions(lab: Lab) -> Iterator[tuple[str, float, str]]:
    for cell in lab.cells:
        text = stripped_prose(cell, "")
        if cell.kind == "code":
            # A script asks in comments, and any other line ends the prompt.
            lines = (line[2:] if line.startswith("#") else "##" for line in text.split("\n"))
            text = "\n".join(lines)
        for name, prompt in QUESTION.findall(text):
            yield name, _POINTS, _tidy(prompt)


def promises_of(entries: Sequence[Values]) -> str:
    """Tell students the shapes that the cases have, which may not be the notebook's own."""
    shapes = ", ".join(dict.fromkeys(phrase for entry in entries for phrase in _shapes(entry)))
    if not shapes:
        return ""
    sizes: dict[str, list[int]] = {}
    for entry in entries:
        for name, kind in entry.items():
            if re.search(rf"[( ]{name}[,)]", shapes):
                sizes.setdefault(name, []).extend(_ends(kind))
    spans = [f"{name} is {_span(ends)}" for name, ends in sizes.items() if ends]
    where = f", where {' and '.join(spans)}" if spans else ""
    return f"{shapes}{where}. The tests use other data than the notebook's."


def _span(ends: list[int]) -> str:
    return f"{min(ends)} to {max(ends)}" if max(ends) > min(ends) else str(ends[0])


def _shapes(entry: Values) -> Iterator[str]:
    for name, kind in entry.items():
        if isinstance(kind, dict) and "array" in kind:
            shape = list(map(str, kind["array"]["shape"]))
            yield f"`{name}` has shape ({', '.join(shape)}{',' if len(shape) == 1 else ''})"


def _ends(kind: object) -> list[int]:
    if isinstance(kind, dict):
        return list(kind.get("int") or kind.get("choice") or [])
    return [kind] if isinstance(kind, int) else []
