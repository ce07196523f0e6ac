"""Put scores into a gradebook, and list everyone whose cell did not get one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal

from grader.intake.entry import Entry
from grader.reports.gradebook.matching import Directory
from grader.reports.gradebook.sheet import Gradebook, Person
from grader.reports.names import label
from grader.reports.sheets import as_text
from grader.reports.table import number

Scores = Sequence[tuple[Entry, float | None]]
# Names under the heading that says what happened to them.
Lists = dict[str, list[str]]

CANVAS_GROUPS = (
    "Groups, it seems, of which the download names one member. Canvas gives the imported score "
    "to the others too, unless the assignment grades them individually"
)


def fill(
    gradebook: Gradebook, scores: Scores, max_score: float, *, overwrite: bool
) -> tuple[bytes, list[str]]:
    """Return the sheet to import and the notices that go with it."""
    lists: Lists = defaultdict(list)
    claims = _claims(gradebook, scores, lists)
    unclaimed = "Sent nothing" + (", or are in one of those groups" * (CANVAS_GROUPS in lists))
    rows = [gradebook.table.header, *gradebook.rows_under_header]
    filled, mark = 0, _decimal_mark(gradebook)
    for position, person in enumerate(gradebook.people):
        cells, name = list(person.cells), label(person.name, person.id)
        score = _sole_score(person, claims[position] or [unclaimed])
        if isinstance(score, str):
            lists[score].append(name)
        else:
            old = cells[gradebook.column].strip()
            new = _scaled(score, max_score, gradebook.maximum).replace(".", mark)
            if gradebook.platform == "moodle" and score > max_score:
                lists["Above the maximum, which Moodle would skip"].append(f"{name}: {new}")
            elif not old or overwrite or number(old) == number(new):
                cells[gradebook.column] = new
                filled += 1
                if old and number(old) != number(new):
                    lists["Overwritten"].append(f"{name}: {old} is now {new}")
            else:
                heading = "Already graded, and kept without --overwrite"
                lists[heading].append(f"{name}: {old}, not {new}")
        for index in gradebook.name_columns:
            cells[index] = as_text(cells[index])
        if gradebook.keeps_blank_rows or cells[gradebook.column].strip():
            rows.append(cells)

    notices = [
        f'gradebook.csv: filled in "{gradebook.title}" for {filled} of {len(gradebook.people)}.',
        *(f"{heading} ({len(names)}): {'; '.join(names)}" for heading, names in lists.items()),
    ]
    kept = ([row[index] for index in gradebook.kept_columns] for row in rows)
    return gradebook.table.encode(kept), notices


def _claims(gradebook: Gradebook, scores: Scores, lists: Lists) -> dict[int, list[float | str]]:
    """For each row, the scores that may be its own, or why there is none."""
    directory = Directory(gradebook, [entry for entry, _ in scores])
    claims: dict[int, list[float | str]] = defaultdict(list)
    for entry, score in scores:
        for name, positions in directory.find(entry):
            if not positions:
                lists["Matched nobody in the gradebook"].append(name)
            for position in positions:
                if directory.is_canvas_group(entry, position):
                    member = gradebook.people[position].name
                    lists[CANVAS_GROUPS].append(f"{entry.student}, by {member}")
                if len(positions) > 1:
                    claims[position].append(f"Not filled in, as any could be {name}")
                else:
                    claims[position].append("Have no score yet" if score is None else score)
    return claims


def _sole_score(person: Person, claims: list[float | str]) -> float | str:
    """The row's score, or the heading under which to list it."""
    if person.closed:
        return f"{person.closed}, and left alone"
    return claims[0] if len(claims) == 1 else "Not filled in, as several submissions match"


def _scaled(score: float, ours: float, theirs: float) -> str:
    scaled = score * theirs / ours if ours else score
    return str(Decimal(f"{scaled:.6f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def _decimal_mark(gradebook: Gradebook) -> str:
    grades = (person.cells[gradebook.column] for person in gradebook.people)
    for text in (gradebook.maximum_text, *grades):
        if found := re.search(r"([.,])\d+\s*$", text):
            return found[1]
    return "," if gradebook.table.delimiter == ";" else "."
