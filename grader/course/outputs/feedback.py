"""feedback.zip: each student's report, as their LMS takes it back, less what they may not read."""

from collections.abc import Callable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.atomic import replacing, write_atomically
from grader.course.outputs.sheets import Notices
from grader.course.record.folder import FEEDBACK, REPORT, Course, ResultsFolder
from grader.course.record.log import Log
from grader.course.record.roster import shown
from grader.course.record.rulings import now
from grader.judge.score import may_earn_points, own_deadline
from grader.platforms.canvas import skips_feedback
from grader.platforms.feedback import feedback_file
from grader.reports.report import StudentReport
from grader.reports.withholding import without_hidden_cases
from grader.submission.student import Student


class Feedback:
    """Each student's file is kept in the folder's memory, so that only the zip is made again."""

    def __init__(self, results: ResultsFolder, course: Course, log: Log) -> None:
        self._results, self._course = results, course
        self.shows_hidden_cases = _may_reveal(course, log)

    def path(self, student: Student) -> Path:
        return self._results.memory / "feedback" / student.folder

    def write(
        self, student: Student, report: StudentReport, page_of: Callable[[StudentReport], str]
    ) -> str:
        """Write a student's file. Return its name in the zip, or "" if they can have none."""
        if not self.shows_hidden_cases:
            report = without_hidden_cases(report, self._course.spec)
        file = feedback_file(student, report, page_of)
        if file is None:
            return ""
        name, content = file
        write_atomically(self.path(student), content)
        return name

    def write_zip(self, names: Mapping[Student, str], notices: Notices) -> None:
        """Pack these students' files under the names that ``write`` gave."""
        course, path = self._course, self._results.out / FEEDBACK
        if course.leaks and not (self.shows_hidden_cases or course.reveal):
            path.unlink(missing_ok=True)
            notices.warnings += [f"There is no {FEEDBACK}. {leak}" for leak in course.leaks]
            return
        with (
            replacing(path) as stream,
            ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
        ):
            for student, name in names.items():
                if name:
                    archive.write(self.path(student), name)
        notices.warnings += _who_gets_none(names)
        notices.news += self._what_it_shows()

    def _what_it_shows(self) -> list[str]:
        spec = self._course.spec
        if self.shows_hidden_cases:
            return [f"{FEEDBACK} shows students the hidden cases that they failed."]
        if spec.visibility == "hidden":
            return []
        when = "late work earns nothing, or with" if spec.late else "all work is in, with"
        return [
            f"{FEEDBACK} does not show students the hidden cases that they failed. "
            f"To show them, grade again once {when} --reveal."
        ]


def _may_reveal(course: Course, log: Log) -> bool:
    """Whether feedback may show hidden cases: with --reveal, or once no work can earn points."""
    policy = course.spec.late
    if course.spec.visibility == "hidden":
        return False
    if course.reveal or policy is None:
        return course.reveal
    extensions = (own_deadline(ruling, policy) for ruling in log.standing())
    return not may_earn_points(policy, now(), filter(None, extensions))


def _who_gets_none(names: Mapping[Student, str]) -> list[str]:
    """Return warnings about the students whom uploading the zip will not reach."""
    warnings = []
    if left_out := [shown(student) for student, name in names.items() if not name]:
        warnings.append(
            f"Not in {FEEDBACK}, as the LMS takes feedback only in the kind of file that was "
            f"handed in, and theirs cannot hold a report ({len(left_out)}): {'; '.join(left_out)}. "
            f"Send them their {REPORT} yourself once all work is in, as it shows hidden cases."
        )
    skipped = [
        f"{shown(student)}: {name}"
        for student, name in names.items()
        if student.platform == "canvas" and skips_feedback(name)
    ]
    if skipped:
        warnings.append(
            f"Canvas skips these files of {FEEDBACK}, because of their names "
            f"({len(skipped)}): {'; '.join(skipped)}. Attach each to a comment yourself."
        )
    return warnings
