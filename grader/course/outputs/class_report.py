"""The class's page: what several got wrong, who needs a person, and how the class did."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

from grader.assignment.spec import Spec, Test
from grader.course.outputs.concerns import concerns
from grader.course.outputs.failure_groups import Group, failure_groups
from grader.course.outputs.rendering import templates
from grader.course.outputs.student_row import FailedTest, StudentRow
from grader.judge.grade import total
from grader.judge.score import max_score_of, maxima

# Fewer students than this say nothing about an assignment.
_FEWEST_TO_DOUBT = 3


class Spread(NamedTuple):
    """How some scores are spread. ``bands`` counts each tenth of the maximum, then full marks."""

    title: str
    figures: dict[str, float]
    bands: list[int]


class PassRate(NamedTuple):
    function: str
    test: str
    waived: bool
    passed: int
    failed_by: list[StudentRow]


class CommonMistake(NamedTuple):
    function: str
    name: str
    hint: str
    made_by: list[StudentRow]


class DoubtfulTest(NamedTuple):
    """A test that most of those who wrote any code fail in the same way."""

    failure: FailedTest
    failed_by: list[StudentRow]
    out_of: int


def class_report(
    spec: Spec,
    revision: str,
    rows: Sequence[StudentRow],
    *,
    news: Sequence[str] = (),
    warnings: Sequence[str] = (),
    absent: Sequence[str] = (),
) -> str:
    """Return index.html. Students without a score are listed, but are in no statistic."""
    tested = [row for row in rows if row.passed]
    groups = [group for group in failure_groups(rows) if len(group.members) > 1]
    mistakes = _mistakes_outside(groups, rows)
    return templates().render(
        "class.html",
        spec=spec,
        revision=revision,
        rows=rows,
        news=news,
        warnings=warnings,
        absent=absent,
        concerns=concerns(rows),
        unmarked=_unmarked(spec, rows),
        maxima=maxima(spec),
        spreads=list(_spreads(spec, rows)),
        tested=len(tested),
        pass_rates=list(_pass_rates(spec, tested)),
        doubtful=list(_doubtful_tests(spec, rows)),
        groups=groups,
        mistakes=[mistake for mistake in mistakes if len(mistake.made_by) > 1],
        lone_mistakes=[mistake for mistake in mistakes if len(mistake.made_by) == 1],
        only_own_tests=list(_only_own_tests(spec, rows)),
        only_public=list(_only_public(spec, rows)),
        alike=_alike(rows),
        namesakes={name for name, n in Counter(row.student for row in rows).items() if n > 1},
        script_hash=templates().script_hash("class.js"),
    )


def _unmarked(spec: Spec, rows: Sequence[StudentRow]) -> dict[str, int]:
    """Count, for each question, the students whose score waits for its mark."""
    waiting = [row for row in rows if row.score is None]
    counts = {name: sum(row.parts.get(name) is None for row in waiting) for name in spec.questions}
    return {name: count for name, count in counts.items() if count}


def _spreads(spec: Spec, rows: Sequence[StudentRow]) -> Iterator[Spread]:
    most = maxima(spec)
    scores = [row.score for row in rows if row.score is not None]
    if scores:
        yield _spread("Scores", scores, max_score_of(spec))
    # Until the marking is done, the code is all that can be said about the class.
    if _unmarked(spec, rows):
        parts = [[row.parts.get(name) for name in spec.functions] for row in rows if row.passed]
        code = [total(points or 0 for points in each) for each in parts if None not in each]
        if code:
            yield _spread("Points for code", code, total(most[name] for name in spec.functions))


def _spread(title: str, scores: list[float], max_score: float) -> Spread:
    counts = Counter(_band(score, max_score) for score in scores)
    figures = {
        "Students": len(scores),
        "Median": median(scores),
        "Mean": round(fmean(scores), 2),
        "Lowest": min(scores),
        "Highest": max(scores),
        "Out of": max_score,
    }
    return Spread(title, figures, [counts[band] for band in range(11)])


def _band(score: float, max_score: float) -> int:
    if score >= max_score:
        return 10
    if score <= 0:
        return 0
    return int(round(10 * score / max_score, 9))


def _tests(spec: Spec) -> list[tuple[str, Test]]:
    """Return each test with its function's name, in the order of ``StudentRow.passed``."""
    return [(name, test) for name, function in spec.functions.items() for test in function.tests]


def _pass_rates(spec: Spec, rows: list[StudentRow]) -> Iterator[PassRate]:
    for position, (name, test) in enumerate(_tests(spec)):
        failed_by = [row for row in rows if not row.passed[position]]
        yield PassRate(name, test.name, test.waive, len(rows) - len(failed_by), failed_by)


def _doubtful_tests(spec: Spec, rows: Sequence[StudentRow]) -> Iterator[DoubtfulTest]:
    writers = [row for row in rows if row.findings.fingerprint]
    failed_by = defaultdict(list)
    for row in writers:
        for failure in row.findings.failed_tests:
            failed_by[failure].append(row)
    waived = {(name, test.name) for name, test in _tests(spec) if test.waive}
    for failure, students in failed_by.items():
        is_most = len(students) >= _FEWEST_TO_DOUBT and 2 * len(students) > len(writers)
        if is_most and (failure.function, failure.test) not in waived:
            yield DoubtfulTest(failure, students, len(writers))


def _mistakes_outside(groups: Sequence[Group], rows: Sequence[StudentRow]) -> list[CommonMistake]:
    """Count hints, crashes and timeouts among the answers that are in none of these groups."""
    grouped = {(group.function, row.folder) for group in groups for row in group.members}
    made_by: defaultdict[tuple[str, str], list[StudentRow]] = defaultdict(list)
    hints = {}
    for row in rows:
        for function, name, hint in row.findings.mistakes:
            if (function, row.folder) not in grouped:
                made_by[function, name].append(row)
                hints[function, name] = hint
    mistakes = [CommonMistake(*key, hints[key], students) for key, students in made_by.items()]
    return sorted(mistakes, key=lambda mistake: -len(mistake.made_by))


def _only_public(spec: Spec, rows: Sequence[StudentRow]) -> Iterator[tuple[StudentRow, list[str]]]:
    # A secret value has no public case but that of its type.
    called = {name for name, function in spec.functions.items() if not function.variable}
    for row in rows:
        if functions := [name for name in row.findings.only_public if name in called]:
            yield row, functions


def _only_own_tests(
    spec: Spec, rows: Sequence[StudentRow]
) -> Iterator[tuple[StudentRow, list[str]]]:
    """Yield who passes all of the notebook's own tests of a function, but not its other tests."""
    tests = _tests(spec)
    with_own = {name for name, test in tests if test.own}
    for row in filter(lambda row: row.passed, rows):
        failed = [each for each, passed in zip(tests, row.passed, strict=True) if not passed]
        only_others = {name for name, _ in failed} - {name for name, test in failed if test.own}
        if functions := sorted(only_others & with_own):
            yield row, functions


def _alike(rows: Sequence[StudentRow]) -> list[list[StudentRow]]:
    by_fingerprint = defaultdict(list)
    for row in rows:
        if row.findings.fingerprint:
            by_fingerprint[row.findings.fingerprint].append(row)
    return [group for group in by_fingerprint.values() if len(group) > 1]
