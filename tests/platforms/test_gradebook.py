"""Filling in Canvas's and Moodle's sheets. Everyone here is made up."""

import openpyxl
import pytest

from grader.errors import UserError
from grader.platforms.download import read_gradebook
from grader.platforms.people import same_student
from grader.platforms.spreadsheet import MOST_BYTES, number
from grader.submission.student import DownloadEntry, Member

CANVAS_TOP = "Student,ID,SIS Login ID,Section,HW (7)\n    Points Possible,,,,100.00\n"
MOODLE_TOP = "Identifier,Full name,Group,Grade,Maximum grade,Grade can be changed\n"


def canvas(identifier):
    return DownloadEntry("somebody", str(identifier), platform="canvas")


def moodle(name, identifier):
    return DownloadEntry(name, str(identifier), platform="moodle")


@pytest.fixture
def filled(tmp_path):
    def filled(text, scores=(), *, column=None, overwrite=False):
        (tmp_path / "sheet.csv").write_text(text, "utf-8")
        gradebook = read_gradebook(tmp_path / "sheet.csv", column, "Convexity")
        gradebook.check_maximum(100, scale=True)
        filled = gradebook.fill(scores, 100, overwrite=overwrite)
        absent = [f"Sent nothing: {name}" for name in filled.sent_nothing]
        notices = "\n".join([filled.summary, *filled.warnings, *absent])
        return filled.content.decode().splitlines(), notices

    return filled


@pytest.mark.parametrize(("overwrite", "changed"), [(False, []), (True, ["B,2,b,S,80.00"])])
def test_only_overwrite_changes_a_grade_and_nothing_blanks_one(filled, overwrite, changed):
    sheet = CANVAS_TOP + "A,1,a,S,\nB,2,b,S,55.00\nC,3,c,S,EX\nD,4,d,S,60.00\nE,5,e,S,\nF,6,f,S,N/A"
    scores = [(canvas(n), None if n in (4, 5) else 80) for n in range(1, 7)]
    lines, notices = filled(sheet, scores, overwrite=overwrite)
    assert lines[2:] == ["A,1,a,S,80.00", *changed]
    assert "B (2): 55.00" in notices
    assert "Excused, and left alone (1): C (3)" in notices


def test_the_sheet_keeps_its_separator_decimal_mark_and_bom(filled):
    sheet = (
        "\ufeffExported on Monday\n\n"
        "LastName;FirstName;ID;Section;Quiz (6);Convexity (7);Final Score\n"
        "    Points Possible;;;;5,00;1.000,00;(read only)\n;;;;;;\n=Example;Zoë;1;S;4,00;;80,00\n"
    )
    lines, _ = filled(sheet, [(canvas(1), 12.3455)])
    assert lines == [
        "\ufeffLastName;FirstName;ID;Section;Convexity (7)",
        "    Points Possible;;;;1.000,00",
        "'=Example;Zoë;1;S;123,46",
    ]


def test_work_from_elsewhere_matches_by_login_or_by_a_name_that_one_student_has(filled):
    sheet = CANVAS_TOP + (
        '"Example, Zoë",1,z,S,\n"Sample, Bo",2,b1,S,\n"Sample, Bo",3,b2,S,\n'
        "C,4,c@x.edu,S,\nD,5,d,S,"
    )
    group = DownloadEntry(
        "C & D", platform="gradescope", members=(Member("?", "", "C@x.edu"), Member("D"))
    )
    scores = [
        (DownloadEntry("zoe_example"), 1),
        (DownloadEntry("Bo Sample"), 2),
        (group, 3),
        (moodle("X", 1), 4),
    ]
    lines, notices = filled(sheet, scores)
    assert lines[2:] == ['"Example, Zoë",1,z,S,1.00', "C,4,c@x.edu,S,3.00", "D,5,d,S,3.00"]
    assert "as any could be Bo Sample (2)" in notices
    assert "Matched nobody in the gradebook (1): X (1)" in notices


def test_a_canvas_id_that_is_not_in_the_sheet_never_falls_to_a_namesake(filled):
    lines, notices = filled(CANVAS_TOP + "somebody,1,a,S,", [(canvas(2), 80)])
    assert lines[2:] == []
    assert "Matched nobody" in notices


@pytest.mark.parametrize(("known", "grades"), [("a", ["1.00"]), ("other", ["1.00", "2.00"])])
def test_a_name_yields_to_another_id_where_the_sheet_has_such_ids(filled, known, grades):
    sheet = CANVAS_TOP + "Ada Example,1,a,S,\nBo Sample,2,b,S,"
    ada, stranger = Member("Ada Example", known), Member("Bo Sample", "b99")
    for entries in (
        [DownloadEntry(m.name, m.id, platform="gradescope", members=(m,)) for m in (ada, stranger)],
        [DownloadEntry(m.name, m.id, platform="blackboard", members=(m,)) for m in (ada, stranger)],
    ):
        lines, notices = filled(sheet, list(zip(entries, (1, 2), strict=True)))
        assert [line.split(",")[-1] for line in lines[2:]] == grades
        assert ("Matched nobody in the gradebook (1): Bo Sample" in notices) == (len(grades) == 1)


def test_a_moodle_team_is_not_taken_for_the_participant_with_its_number(filled):
    rows = [
        "Participant 1,A,Red,,100,Yes",
        "Participant 2,B,Blue,,100,Yes",
        "Participant 3,C,Blue,,100,Yes",
    ]
    lines, _ = filled(MOODLE_TOP + "\n".join(rows), [(moodle("Blue", 1), 80)])
    assert [line.split(",")[3] for line in lines[1:]] == ["", "80.00", "80.00"]


@pytest.mark.parametrize(
    ("top", "time"),
    [
        (
            "Identifier,Name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments",
            '"Monday, 4 March 2030, 9:00 AM"',
        ),
        ("ID,Name,Status,Bewertung,Bestwertung,Zuletzt geändert,Kommentar", "04.03.30 09:00"),
        ("ID,氏名,状態,評点,最大評点,最終更新日時,コメント", "2030年 03月 4日(月曜日) 09:00"),
    ],
)
def test_moodles_worksheet_goes_back_without_its_comments(filled, top, time):
    titles = top.rpartition(",")[0]
    rows = ["Participant 1,A,Sent,,100,-", f"Participant 2,B,Sent,70,100,{time}"]
    for sheet in (f"{top}\n{rows[0]},\n{rows[1]},See step 2.", "\n".join([titles, *rows])):
        lines, _ = filled(sheet, [(moodle("A", 1), 80)])
        assert lines == [titles, "Participant 1,A,Sent,80.00,100,-", rows[1]]


def test_what_moodle_would_skip_is_listed(filled):
    sheet = MOODLE_TOP + "Participant 1,A,,,100,No\nParticipant 2,B,,,100,Yes\n"
    lines, notices = filled(sheet, [(moodle("A", 1), 80), (moodle("B", 2), 105)])
    assert lines == sheet.splitlines()
    assert "Locked in Moodle, and left alone (1): A (1)" in notices
    assert "Above the maximum, which Moodle would skip (1): B (2)" in notices


@pytest.mark.parametrize(
    ("sheet", "name", "line"),
    [
        (
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Geändert\n"
            'Teilnehmer/in7,Zoë,Da,,"100,00",-',
            "Zoë",
            'Teilnehmer/in7,Zoë,Da,"80,00","100,00",-',
        ),
        (
            "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted,,100.00",
            "Participant",
            "Participant 7,Submitted,80.00,100.00",
        ),
    ],
)
def test_moodle_in_another_language_or_marked_blind(filled, sheet, name, line):
    assert filled(sheet, [(moodle(name, 7), 80)])[0][1] == line


@pytest.mark.parametrize(
    ("sheet", "column", "complaint"),
    [
        ("", None, "not a Canvas gradebook"),
        ("name,mark\nA,1", None, "not a Canvas gradebook"),
        ("Student,ID,Section,HW (7)\nA,1,S,", None, "Points Possible"),
        (CANVAS_TOP, "Section", r'no column "Section".*"HW \(7\)"'),
        ("Student,ID,HW (7),HW (8)\nPoints Possible,,5,5", "HW", "several columns"),
        ("Student,ID,A (7),B (8)\nPoints Possible,,5,5", None, "Give --column"),
        ("Student,ID,HW (7)\nPoints Possible,,0.00", None, "cannot be scaled"),
        ("Identifier,Grade,Scale\nParticipant 1,,Pass", None, "no maximum grade"),
        (MOODLE_TOP + "Participant 1,A,,,100,Yes\nParticipant 2,B,,,,Yes", None, "line 3"),
        ("Username,HW [Total Pts: 100 Percentage] |7\na,", None, "display to Score"),
        ("Usuario,HW [Puntos totales: 100 Puntuación] |7\na,", None, "set to English"),
        ("Username,HW Points Grade,End-of-Line Indicator\n#a,,#", None, "no clear maximum"),
        ("Username,HW Scheme Symbol,End-of-Line Indicator\n#a,,#", None, "Points grade"),
        (MOODLE_TOP + "A,A,,,100,Yes", None, "line 2"),
    ],
)
def test_a_doubtful_sheet_is_refused(filled, sheet, column, complaint):
    with pytest.raises(UserError, match=complaint):
        filled(sheet, column=column)


def test_a_file_that_is_missing_huge_or_not_text_is_refused(tmp_path):
    path = tmp_path / "sheet.csv"
    with pytest.raises(UserError, match="no file"):
        read_gradebook(path, None, "")
    path.write_bytes(bytes(range(256)))
    with pytest.raises(UserError, match="CSV UTF-8"):
        read_gradebook(path, None, "")
    path.write_bytes(bytes(MOST_BYTES + 1))
    with pytest.raises(UserError, match="larger than"):
        read_gradebook(path, None, "")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("7", 7), (" -2,5 ", -2.5), (".5", 0.5), ("0.125", 0.125), ("1,000.50", 1000.5)],
        *[(text, None) for text in ("", "-", "1,000", "1.000", "1,2,3", "inf", "1e3", "5%")],
    ],
)
def test_a_number_has_one_reading_or_none(text, value):
    assert number(text) == value


@pytest.mark.parametrize(
    ("listed", "sent_as", "is_theirs"),
    [
        ("O'Neil, Ada", "ada_oneil", True),
        ("王小明", "王小明".encode("gbk").decode("cp437"), True),
        ("李华", "王小明".encode("gbk").decode("cp437"), False),
        ("Ann Ali", "Anna Li", False),
        ("Pair 12", "Pair 1-2", False),
        # These differ only in their vowel signs.
        ("रमा", "रीमा", False),
    ],
)
def test_a_name_matches_however_it_is_typed_and_no_other_does(filled, listed, sent_as, is_theirs):
    lines, notices = filled(CANVAS_TOP + f'"{listed}",1,x,S,', [(DownloadEntry(sent_as), 80)])
    assert len(lines[2:]) == is_theirs
    assert "Sent nothing" not in notices


def test_a_grade_that_canvas_has_already_is_not_sent_back(filled):
    lines, notices = filled(CANVAS_TOP + "somebody,1,a,S,80", [(canvas(1), 80)])
    assert lines[2:] == []
    assert "1 had that grade already" in notices


def test_a_canvas_group_gets_one_score_whichever_member_each_download_named(filled):
    old, new = (DownloadEntry("team", str(n), platform="canvas", attempt=900 + n) for n in (1, 2))
    lines, notices = filled(CANVAS_TOP + "A,1,a,S,\nB,2,b,S,", [(new, 80), (old, 10)])
    assert lines[2:] == ["B,2,b,S,80.00"]
    assert "team (1), since this group handed in again" in notices


def test_teams_that_moodle_writes_alike_get_no_grade(filled):
    sheet = MOODLE_TOP + "Participant 1,A,1/2,,100,Yes\nParticipant 2,B,12,,100,Yes\n"
    lines, notices = filled(sheet, [(moodle("12", 1), 80)])
    assert lines == sheet.splitlines()
    assert "as any could be 12 (1) (2)" in notices


@pytest.mark.parametrize(
    ("top", "row", "no", "yes"),
    [
        (
            "Identifiant,Nom,Courriel,Statut,Groupe",
            "Participant{0},N{0},n{0}@x.fr,Remis",
            "Non",
            "Oui",
        ),
        ("Идентификатор,Статус,Группа", "Участник {0},Отправлено", "Нет", "Да"),
        ("识别码,全名,学号,状态,小组", "参与者{0},名{0},20{0},已提交", "否", "是"),
    ],
    ids=["French", "Russian, marked blind", "Chinese"],
)
def test_moodles_teams_and_locks_are_found_by_their_place(filled, top, row, no, yes):
    ends = [f"Blue,,100,{yes}", f"Blue,5,100,{no}", f"Red,,100,{yes}"]
    rows = [f"{row.format(number)},{end}" for number, end in enumerate(ends, 1)]
    sheet = "\n".join([f"{top},x,y,z", *rows])
    lines, _ = filled(sheet, [(moodle("Blue", 3), 80)], overwrite=True)
    assert [line.split(",")[-3] for line in lines[1:]] == ["80.00", "5", ""]


def test_somebody_who_sent_nothing_can_be_given_a_score_and_hand_in_later(tmp_path):
    (tmp_path / "sheet.csv").write_text(CANVAS_TOP + '"Sample, Hal",1,h,S,\n"Sample, Hal",2,i,S,')
    gradebook = read_gradebook(tmp_path / "sheet.csv", None, "HW")
    first, second = gradebook.absent([])
    assert first.folder != second.folder
    content = gradebook.fill([(second, 5)], 100, overwrite=False).content
    assert content.decode().splitlines()[2:] == ['"Sample, Hal",2,i,S,5.00']
    later = DownloadEntry("samplehal", "2", platform="canvas")
    assert [same_student(each, later) for each in (first, second)] == [False, True]


def test_a_workbook_that_is_damaged_or_doubtful_is_refused(tmp_path):
    path, book = tmp_path / "sheet.xlsx", openpyxl.Workbook()
    for row in (["Student", "ID", "HW (7)"], ["Points Possible", None, 1]):
        book.active.append(row)
    book.active["C2"].number_format = "0%"
    book.save(path)
    with pytest.raises(UserError, match="no clear maximum"):
        read_gradebook(path, None, "").check_maximum(1, scale=False)
    book.copy_worksheet(book.active)
    book.save(path)
    with pytest.raises(UserError, match="several sheets"):
        read_gradebook(path, None, "")
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(UserError, match="cannot be read"):
        read_gradebook(path, None, "")
