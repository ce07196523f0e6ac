"""One student's result: who they are, their work, their grade and what changed it."""

from msgspec import Struct
from msgspec.structs import replace

from grader.judge.grade import Grade
from grader.judge.score import Adjustment, Flag, Mark, Score
from grader.source.program import Source
from grader.submission.writing import Block


class StudentReport(Struct, frozen=True):
    """Everything that a student's report shows."""

    student: str
    status: str = "graded"
    id: str = ""
    # The name of the student's folder under ``students/``, unique in the class.
    folder: str = ""
    # Why the status is not "graded". Then ``grade`` and ``score`` are None.
    reason: str = ""
    grade: Grade | None = None
    adjustments: list[Adjustment] = []
    # The grade's score after the adjustments.
    score: float | None = None
    attention: list[Flag] = []
    code: list[Source] = []
    # These four are copied from a Score. A maximum of None means the grade's.
    max_score: float | None = None
    parts: dict[str, float | None] = {}
    questions: list[Mark] = []
    overrides: list[Mark] = []
    # By question.
    prompts: dict[str, str] = {}
    answers: dict[str, list[Block]] = {}
    # The rest of their writing, as far as it may define the answers' LaTeX macros.
    preamble: list[Block] = []
    # The names of the student's PDFs.
    documents: list[str] = []
    # The code of each file that could be the answer, by its path.
    candidates: dict[str, list[Source]] = {}
    # Any total would tell whether a secret value is right, so none may be shown yet.
    provisional: bool = False

    def scored(self, score: Score) -> "StudentReport":
        return replace(
            self,
            score=score.total,
            max_score=score.max_score,
            parts=score.parts,
            questions=score.questions,
            overrides=score.overrides,
            adjustments=score.adjustments,
            attention=score.flags,
        )
