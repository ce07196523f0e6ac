"""Turn a failed attempt into what a teaching assistant would say about it."""

import re
from collections.abc import Sequence

from grader.assignment.case import Case, digest
from grader.assignment.spec import Hint
from grader.judge.attempt import Attempt, Task
from grader.judge.examples import example
from grader.judge.figures import failure_figure
from grader.judge.grade import Failure
from grader.judge.load_failures import cause_detail, definition_details, first_cause
from grader.judge.return_types import Wrong, show
from grader.sandbox.loading import Loading
from grader.sandbox.outcome import BrokenRule, Outcome, Raised, Stopped

MOST_LINES = 25
WIDEST_EXAMPLE = 110
_MOST_FRAMES = 3


def explain(
    task: Task,
    failed: Attempt,
    hint: Hint | None,
    earlier: Sequence[Attempt],
    *,
    label: str,
    module: str,
    loading: Loading,
) -> Failure:
    """``label`` names the script that holds the example, should it be too large to print."""
    assert failed.wrong
    details = [*_details_of(failed.wrong, failed.case), *definition_details(task.name, loading)]
    broken_rule = BrokenRule()
    if isinstance(failed.outcome, Raised):
        broken_rule = failed.outcome.broken_rule
        if cause := first_cause(loading, failed.outcome.missing_name):
            details.append(cause_detail(cause))
            broken_rule, hint = cause.broken_rule, None
    traceback = _traceback_of(failed.outcome)
    code = example(task, failed, earlier, module, loading)
    say = " ".join(hint.say.split()) if hint else ""
    # A line each for the headline and the example's title, and the hint wrapped at about 90.
    room = MOST_LINES - 2 - len(details) - len(traceback) - (len(say) // 85 + 1)
    lines = code.splitlines()
    printable = len(lines) <= room and max(map(len, lines)) <= WIDEST_EXAMPLE
    return Failure(
        headline=" ".join(failed.wrong.headline.split())[:400],
        details=details,
        case_id=failed.case.id,
        example=code,
        script="" if printable else _script_name(label),
        in_notebook=not module,
        traceback=traceback,
        mistake=hint.name if hint else "",
        hint=say,
        printed=failed.outcome.printed if failed.outcome else "",
        figure=failure_figure(task, failed),
        problem="timeout" if failed.timed_out else failed.wrong.problem,
        package=broken_rule.name_if("package"),
        missing_module=broken_rule.name_if("module"),
    )


def _details_of(wrong: Wrong, case: Case) -> list[tuple[str, str]]:
    details = []
    for name, value in wrong.details.items():
        text = value[:300] if isinstance(value, str) else show(value)
        details.append((name.replace("_", " ").capitalize(), text))
    if wrong.problem == "value" and "because" in case.values:
        details.append(("Because", str(case.values["because"])))
    return details


def _traceback_of(outcome: Outcome | None) -> list[str]:
    if not isinstance(outcome, Raised | Stopped):
        return []
    frames = list(dict.fromkeys(outcome.frames))[-_MOST_FRAMES:]
    return [" ".join(frame.described.split())[:200] for frame in frames]


def _script_name(label: str) -> str:
    """The digest keeps apart tests whose names differ only in signs, as "v > 0" and "v < 0" do."""
    words = re.sub(r"[^A-Za-z0-9]+", "_", label)[:80]
    return f"failed/{words}_{digest(label)[:4]}.py"
