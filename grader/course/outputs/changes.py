"""changes.csv: whose points have moved since the last finished run, and each cause of that."""

from collections.abc import Iterator, Mapping

from grader.course.outputs.dossier import Dossier
from grader.course.outputs.student_row import GRADER_ERROR, UNMARKED
from grader.course.record.folder import Inputs, LastScore, digest
from grader.course.record.rulings import TIME_COLUMNS
from grader.judge.grade import total
from grader.platforms.spreadsheet import SheetCell
from grader.reports.text import points

CHANGES_HEADER = ["student", "id", "before", "after", "change", "status", "why"]


def last_score_of(dossier: Dossier) -> LastScore:
    report = dossier.report
    functions = report.grade.functions if report.grade else []
    by_hand = [r for r in dossier.rulings if r.column not in TIME_COLUMNS]
    marks = [mark.points for mark in report.questions]
    return LastScore(
        report.student,
        report.id,
        report.status,
        report.score,
        dossier.stored.inputs if dossier.stored else Inputs(),
        tested={function.name: function.score for function in functions},
        lateness=dossier.score.lateness,
        rulings=digest([[each.value for each in by_hand if not each.is_empty], marks]),
    )


def changes(
    before: Mapping[str, LastScore], after: Mapping[str, LastScore]
) -> Iterator[list[SheetCell]]:
    """Yield a line for each student whose score, status or points for code have moved."""
    for folder, new in after.items():
        old = before.get(folder)
        if old is None:
            why = "sent nothing, but has a ruling" if new.status == "missing" else "new submission"
            yield [new.student, new.id, None, new.score, None, new.status, why]
        elif (old.score, old.status) != (new.score, new.status) or _moved(old, new):
            change = None
            if old.score is not None and new.score is not None:
                change = total([new.score, -old.score])
            yield [new.student, new.id, old.score, new.score, change, new.status, _why(old, new)]
    for folder, old in before.items():
        if folder not in after:
            yield [old.student, old.id, old.score, None, None, "absent", "no longer in the class"]


def _moved(old: LastScore, new: LastScore) -> list[str]:
    before, after = old.tested or {}, new.tested or {}
    return [
        f"{name} from {points(before[name])} to {points(after[name])}"
        for name in after
        if name in before and before[name] != after[name]
    ]


def _why(old: LastScore, new: LastScore) -> str:
    if GRADER_ERROR in (old.status, new.status):
        return "the grader failed in one of the runs"
    inputs = [
        f"the {name} changed"
        for name in Inputs.__struct_fields__
        if getattr(old.inputs, name) != getattr(new.inputs, name)
    ]
    if old.tested is None:
        marking = ["marking"] if UNMARKED in (old.status, new.status) else []
        return "; ".join([*marking, *inputs]) or "lateness, a mark or a ruling changed"
    causes = inputs if old.tested != new.tested else []
    if old.lateness != new.lateness:
        causes = [*causes, "the late penalty changed"]
    if old.rulings != new.rulings:
        causes = [*causes, "a mark or ruling changed"]
    # Where the score shows nothing, as while a question is unmarked, the functions tell.
    details = _moved(old, new) if old.score == new.score else []
    return "; ".join([*(causes or inputs), *details])
