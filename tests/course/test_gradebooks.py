"""Gradebooks and sheets as they really come, through `grader grade`. Everyone here is made up."""

import ast
import csv
import io
import tarfile
import zipfile
from datetime import date

import nbformat
import openpyxl
import pytest

CANVAS = """\
Student,ID,SIS Login ID,Section,Homework (7)
    Points Possible,,,,100.00
"Sample, Hal",4001,hs,A,
"Exämple, Zoë",4002,ze,A,
"Madeup, Cy",4003,cm,A,55.00
"Absent, Di",4004,da,A,EX
"Absent, Ed",4005,ea,A,70.00
"""
BLACKBOARD = """\
Last Name\tFirst Name\tUsername\tStudent ID\tTotal [Total Pts: up to 100 Score] |11\t\
Homework [Total Pts: 100 Score] |12
Sample\tHal\ths\t0071\t\tNeeds Grading
Exämple\tZoë\tze\t0072\t\tNeeds Grading(40.00)
Sample\tHal\ths2\t0073\t\t
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Homework Points Grade <Numeric MaxPoints:100 Weight:5>,\
End-of-Line Indicator
#N0100001,#hs,Sample,Hal,,#
#N0100002,#hs2,Sample,Hal,,#
#N0100003,#el,Lund,Ed,,#
#N0100004,#cs,Stone,Cy,,#
#N0100005,#da,Absent,Di,70,#
"""


def sheet_lines(course):
    return (course.out / "gradebook.csv").read_text("utf-8-sig").splitlines()


def column(course, title):
    return [row[title] for row in course.rows("gradebook.csv")]


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Remarks", 0).append(["Nothing here is a table."])
    book.save(path)
    return path


def test_a_moodle_team_is_found_by_its_exact_name_in_any_language(course, answers):
    course.download(
        {
            # Its number is Cy's too, and Moodle leaves the colon out of a file's name.
            "Gruppe 1-2_103_assignsubmission_file/solution.py": answers.one,
            "RD A_8_assignsubmission_file/solution.py": answers.two,
            "Aufgelöst_105_assignsubmission_file/solution.py": answers.one,
        }
    )
    people = [
        ("Ada Example", "Gruppe 1-2", "", "Ja"),
        ("Bo Sample", "Gruppe 1-2", "9,00", "Nein"),
        ("Cy Madeup", "Gruppe 12", "", "Ja"),
        ("Di Invented", "R:D_A", "1,00", "Ja"),
        ("Ed Absent", "Gruppe 3", "", "Ja"),
    ]
    sheet = "ID,Name,Status,Gruppe,Bewerter/in,Bewertung,Bestwertung,Workflow,Änderbar\n" + "".join(
        f'Teilnehmer/in{number},{name},Abgegeben,{team},Tu Tor,"{grade}","100,00",Neu,{free}\n'
        for number, (name, team, grade, free) in enumerate(people, 101)
    )
    printed = course.grade("--gradebook", course.sheet(sheet), "--overwrite")
    one, two = (f"{score},00" for score in (answers.one_score, answers.two_score))
    assert column(course, "Bewertung") == [one, "9,00", "", two, ""]
    assert "Locked in Moodle, and left alone (1): Bo Sample" in printed
    assert "Matched nobody in the gradebook (1): Aufgelöst" in printed
    assert "Sent nothing" not in printed


def test_a_participants_number_decides_and_the_worksheet_names_them(course, answers):
    names = {
        "Team A-Ada Example": "Ada Example",
        "Sample Bo": "Bo Sample",
        "Cy Maiden": "Celia Married",
        # As zipfile reads what Windows writes.
        "Łucja Šimić".encode("cp852").decode("cp437"): "Łucja Šimić",
    }
    course.download(
        {
            f"{name}_{number}_assignsubmission_file/solution.py": answers.one
            for number, name in enumerate(names, 101)
        }
    )
    rows = [["Identifier", "Full name", "Status", "Grade", "Maximum grade"]]
    rows += [
        [f"Participant {n}", name, "", None, 100] for n, name in enumerate(names.values(), 101)
    ]
    course.grade("--gradebook", workbook(course.folder / "sheet.xlsx", rows))
    assert column(course, "Grade") == [f"{answers.one_score}.00"] * 4
    assert set(course.scores()) == set(names.values())


def test_a_canvas_column_without_points_is_not_passed_over_for_another(course, answers):
    course.hand_in({"samplehal_4001_9001_solution.py": answers.one})
    sheet = course.sheet("Student,ID,Section,HW (7),Quiz (8)\nPoints Possible,,,,100\nHal,4001,A,,")
    assert "Give --column" in course.refusal("--gradebook", sheet)
    assert "no clear maximum" in course.refusal("--gradebook", sheet, "--column", "HW")


def test_a_canvas_quiz_fills_only_its_rows_and_is_named_as_the_gradebook(course, answers):
    course.download(
        {
            "sample_hal4001_question_77001_9001_solution.py": answers.one,
            "exmple_zo4002_question_77001_9002_solution.py": answers.two,
            "madeup_cy4003_question_77001_9003_solution.py": answers.one,
        }
    )
    # Excel's "Unicode Text" has tabs, which Canvas does not import.
    with open(course.folder / "sheet.txt", "w", encoding="utf-16", newline="") as sheet:
        csv.writer(sheet, delimiter="\t").writerows(csv.reader(CANVAS.splitlines()))
    printed = course.grade("--gradebook", course.folder / "sheet.txt")
    assert sheet_lines(course)[2:] == [
        f'"Sample, Hal",4001,hs,A,{answers.one_score}.00',
        f'"Exämple, Zoë",4002,ze,A,{answers.two_score}.00',
    ]
    assert "Sent nothing (1): Absent, Ed (4005)" in printed
    assert set(course.scores()) == {"Sample, Hal", "Exämple, Zoë", "Madeup, Cy"}
    assert "Sample, Hal" in course.read("sample_hal", "report.html")


def test_feedback_files_that_canvas_skips_are_named(week_course, week):
    skipped = ["a_4001_text.html", "b_4002_9002_hw_linked.py"]
    taken = ["c_4003_9003_linked.py", "c_4003_9004_work.py", "d_4004_9005_linked_list.py"]
    week_course.download(dict.fromkeys([*skipped, *taken], week.huber))
    printed = week_course.grade()
    assert f"their names (2): a (4001): {skipped[0]}; b (4002): {skipped[1]}." in printed
    assert taken[1] in week_course.feedback()


def test_a_report_opens_under_the_name_that_canvas_gives_it(course, answers):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(answers.wrong)])
    uploads = {
        "a_4001_9001_essay.pdf": "%PDF",
        "a_4001_9002_solution.py": answers.wrong + '# """ ```\rraise SystemExit\n',
        "b_4002_9003_solution.ipynb": nbformat.writes(notebook),
        "c_4003_9004_work.zip": "damaged",
        "d_4004_9005_work.tar.gz": "damaged",
        "e_4005_9006_essay.pdf": "%PDF",
    }
    course.download(uploads)
    course.grade()
    with zipfile.ZipFile(course.out / "feedback.zip") as feedback:
        assert sorted(feedback.namelist()) == list(uploads)[1:5]
        script, returned, zipped, tarred = map(feedback.read, sorted(feedback.namelist()))
    assert ast.parse(script).body == []
    returned = nbformat.reads(returned.decode(), 4)
    nbformat.validate(returned)
    for text in (script.decode(), returned.cells[0].source):
        assert "Expected" in text and "    return -1.0" in text
        assert "<div" not in text and "font-family" not in text
    assert b"<html" in zipfile.ZipFile(io.BytesIO(zipped)).read("report.html")
    with tarfile.open(fileobj=io.BytesIO(tarred), mode="r:gz") as archive:
        assert b"<html" in archive.extractfile("report.html").read()


def test_blackboards_gradebook(course, answers):
    attempt = "HW_{}_attempt_2030-03-15-10-00-00_solution.py"
    course.download({attempt.format(login): answers.one for login in ("hs", "ze")})
    (course.folder / "gc.xls").write_text(BLACKBOARD, "utf-16")
    printed = course.grade("--gradebook", course.folder / "gc.xls")
    assert sheet_lines(course) == [
        '"Last Name","First Name","Username","Homework [Total Pts: 100 Score] |12"',
        f'"Sample","Hal","hs","{answers.one_score}.00"',
    ]
    assert "kept without --overwrite (1): Exämple, Zoë" in printed
    assert "Sent nothing (1): Sample, Hal (hs2)" in printed


def test_brightspaces_gradebook_and_latest_attempts(own_course, answers):
    course = own_course
    course.download(
        {
            "11-5 - N0100002 - Hal Sample- Mar 9, 2030 529 PM - solution.py": answers.wrong,
            "11-5 - N0100002 - Hal Sample- Mar 16, 2030 529 PM - solution.py": answers.two,
            "13-5 - N0100004_Cy_Stone_Mar 15, 2030 529 PM_my_helpers.py": answers.one,
            "13-5 - N0100004_Cy_Stone_Mar 15, 2030 529 PM_a.py": "from my_helpers import *",
            "15-5 - Ed Lund - 28 februari 2030 1729/solution.py": answers.wrong,
            "15-5 - Ed Lund - 17 maart 2030 1729/solution.py": answers.one,
        }
    )
    course.grade("--gradebook", course.sheet(BRIGHTSPACE))
    assert sheet_lines(course) == [
        "OrgDefinedId,Username,Homework Points Grade <Numeric MaxPoints:100 Weight:5>,"
        "End-of-Line Indicator",
        f"#N0100002,#hs2,{answers.two_score * 0.9:.2f},#",
        f"#N0100003,#el,{answers.one_score * 0.8:.2f},#",
        f"#N0100004,#cs,{answers.one_score:.2f},#",
    ]


def test_one_file_out_of_a_download_is_that_student(course, answers):
    course.hand_in(
        {
            "samplehal_4001_9001_helpers.py": answers.one,
            "samplehal_4001_9002_solution.py": "from helpers import step_size\n",
            "madeupcy_4003_9003_helpers.py": answers.wrong,
        }
    )
    course.submissions /= "samplehal_4001_9002_solution.py"
    course.grade()
    assert course.scores("id") == {"4001": answers.one_score}


@pytest.mark.parametrize("saved_as", ["cp1252", "utf-16", "xlsx"])
def test_adjustments_as_excel_saves_them(own_course, answers, saved_as):
    course = own_course
    course.hand_in({"1-5 - Zoë Núñez - Mar 16, 2030 529 PM - solution.py": answers.one})
    header = ["student", "points", "due", "note"]
    path = course.folder / "sheet"
    if saved_as == "xlsx":
        # A day without a time lasts to its end, and a number has no thousands to be mistaken.
        workbook(path, [header, ["Zoë Núñez", -1.125, date(2030, 3, 16), "Congrès"]])
    else:
        rows = [header, ["Zoë Núñez", "-1,1250", "2030-03-16", "Congrès"]]
        path.write_text("".join("\t".join(row) + "\n" for row in rows), saved_as)
    course.grade("--adjust", path)
    assert course.scores() == {"Zoë Núñez": answers.one_score - 1.125}
    assert "Congrès" in course.read("Zoë Núñez", "report.html")
