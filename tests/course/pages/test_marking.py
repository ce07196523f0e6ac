"""`grader mark`, as markers use it: a real server, in real browsers.

Most tests share a server, and each has a question or a student of its own there.
"""

import base64
import csv
import http.client
import io
import json
import re
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

LATE = "late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}\n"
INVERSE = """questions:
  inverse:
    points: 10
    prompt: Show that $d(e(t)) = t$.
    rubric: {Base case: 4, Inductive step: 6, Assumes the claim: -3}
"""
WITH_RUBRIC = ("moved", "edited", "extra", "disputed", "overtaken")
WITHOUT_RUBRIC = ("typed", "slow")
MORE_QUESTIONS = "".join(
    [
        *(
            f"  {q}: {{points: 10, prompt: Why?, rubric: {{A: 4, B: 3, C: 3}}}}\n"
            for q in WITH_RUBRIC
        ),
        *(f"  {q}: {{points: 20, prompt: Why?}}\n" for q in WITHOUT_RUBRIC),
    ]
)
ENCODE = """import re
def encode(text):
    return [(run[0][0], len(run[0])) for run in re.finditer(r"(.)\\1*", text)]
"""
DECODE = """def decode(characters, lengths):
    return "".join(c * n for c, n in zip(characters, lengths))
"""
WRONG_DECODE = "def decode(characters, lengths):\n    return ''.join(characters)\n"
# Each would set the title, or ask for an address, if the page obeyed it.
SCRIPTS = r"""<script>document.title = "run"</script> <img src=x onerror="document.title = 'run'">
![](http://pictures.invalid/a.png) [a link](javascript:document.title='run')
$\text{<img src=x onerror=alert(1)>}$ $\href{http://links.invalid}{x}$ and $\frac{1}{2$"""
SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"
onload="top.document.title = 'run'"><image href="http://pictures.invalid/b.png"/></svg>"""


def picture(format, colour="blue", size=(60, 40)):
    stream = io.BytesIO()
    Image.new("RGB", size, colour).save(stream, format)
    return stream.getvalue()


def photo(colour):
    """As large a file as a phone takes. A decoder ignores what follows the picture."""
    return picture("JPEG", colour, (1500, 2000)) + bytes(6_000_000)


def notebook(proof, code=ENCODE + DECODE, output=None):
    def cell(kind, source, **more):
        return {"cell_type": kind, "metadata": {}, "source": source, **more}

    outputs = [{"output_type": "display_data", "metadata": {}, "data": output}] if output else []
    cells = [
        cell("markdown", r"Ada Example's $\newcommand{\half}{\frac12}$"),
        cell("code", code, outputs=[]),
        cell("markdown", f"## Question: inverse\n\n{proof}"),
        cell("code", "pass", outputs=outputs),
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def gradebook(names, most):
    rows = [f'"{", ".join(name.split()[::-1])}",{id},A,' for id, name in enumerate(names, 1)]
    head = ["Student,ID,Section,Run-length coding (7)", f"    Points Possible,,,{most}"]
    return "\n".join([*head, *rows, ""])


def grade(grader, folder, *options, out="out"):
    run = grader("grade", "homework", "class", "--out", out, "--jobs", 1, *options, cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.fixture(scope="session")
def graded(grader, root, tmp_path_factory):
    def make(more_yaml, files, *options):
        folder = tmp_path_factory.mktemp("marking")
        shutil.copytree(root / "examples" / "run-length", folder / "homework")
        with open(folder / "homework" / "assignment.yaml", "a", encoding="utf-8") as spec:
            spec.write(more_yaml)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        grade(grader, folder, *options)
        return folder

    return make


@contextmanager
def serving(folder):
    command = [Path(sys.executable).with_name("grader"), "mark", "out", "--name", "Tia"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()


def column(path, key, value):
    with open(path, encoding="utf-8-sig", newline="") as sheet:
        return {row[key].strip(): row[value] for row in csv.DictReader(sheet)}


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def begin(page, address, question):
    page.goto(address)
    page.click(f"#progress-{question} .button")
    page.wait_for_selector("#mark")


def open_answer(page, address, question, name):
    page.goto(f"{address}questions/{question}/")
    page.click(f"tbody >> text={name}")
    page.wait_for_selector("#mark")


def open_student(page, address, name):
    page.goto(address)
    page.click(f"#students >> text={name}")
    page.wait_for_selector("#decisions")


def keys(page, *pressed):
    page.bring_to_front()
    for key in pressed:
        page.keyboard.press(key)


def shows(page, selector, text):
    expect(page.locator(selector).first).to_contain_text(text)


def decide(page, form, what, value, reason):
    page.select_option(f"{form} select", what)
    page.fill(f"{form} [name=value]", value)
    page.fill(f"{form} [name=note]", reason)
    page.click(f"{form} button")


def is_drawn(picture):
    return picture.evaluate("image => image.decode().then(() => image.naturalWidth > 0)")


def get(address, path="", form=None, **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc)
    if form:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("POST" if form else "GET", parts.path + path, form, headers)
    response = connection.getresponse()
    with response:
        return response.status, response.read(), str(response.headers)


# One class, marked from start to finish, through a kill and a resubmission.


@pytest.fixture(scope="session")
def small_class(graded):
    plot = {"image/png": base64.b64encode(picture("PNG")).decode()}
    svg = {"image/svg+xml": SVG.decode()}
    files = {
        "class/Ada Example/hw.ipynb": notebook(r"Induct on $\half n$: ![](a.png)", output=plot),
        "class/Ada Example/a.png": picture("PNG", "red"),
        "class/Bo Instance/hw.ipynb": notebook(SCRIPTS, ENCODE + WRONG_DECODE, svg),
        "class/Cy Madeup/solution.py": ENCODE + DECODE,
        "class/Cy Madeup/proofs.pdf": picture("PDF"),
        "class/Cy Madeup/torn.pdf": picture("PDF")[:40],
        "class/Di Sample/solution.py": ENCODE + DECODE,
        "canvas.csv": gradebook(["Ada Example", "Bo Instance", "Cy Madeup", "Di Sample"], 20),
    }
    return graded(INVERSE, files, "--gradebook", "canvas.csv")


def two_markers_share_the_answers(tia, uma, address):
    begin(tia, address, "inverse")
    shows(tia, "h1", "Example, Ada")
    assert tia.locator("#answer .maths rect").count() == 1
    assert all(map(is_drawn, tia.locator("#answer img").all()))
    uma.goto(address)
    uma.fill("#marker [name=name]", "Uma")
    with uma.expect_response(address):
        keys(uma, "Enter")
    begin(uma, address, "inverse")
    shows(uma, "h1", "Instance, Bo")

    # Scripts and broken LaTeX are shown as typed, and do nothing.
    shows(uma, "#answer", '<script>document.title = "run"</script>')
    assert uma.inner_text("#answer .latex") == r"$\frac{1}{2$"
    assert uma.locator("#answer :is(script, a, [href], [onerror])").count() == 0
    assert is_drawn(uma.locator("#answer img"))
    assert uma.title() == "inverse · Run-length coding"

    # Two keys mark an answer, and the next one is not the other marker's.
    keys(tia, "f", "Enter")
    shows(tia, "h1", "Madeup, Cy")
    shows(tia, "#work", "No answer was found")
    assert is_drawn(tia.locator(".paper"))
    shows(tia, "#work", "This PDF cannot be shown. Failed to load")
    keys(uma, "1", "c", *"Why $n+1$?", "Enter")
    shows(uma, "h1", "Sample, Di")
    keys(tia, "1", "ArrowRight")
    shows(tia, "#work", "Uma has this answer open too")

    # A comment is found by a word of it, and alone it marks nothing.
    keys(tia, "c", *"why", "Tab", "Enter")
    expect(tia.locator("#comment")).to_have_value("Why $n+1$?")
    shows(tia, "#marks", "Saved by Tia")
    shows(tia, "#marks", "1 of 4 left")


def changed_answers_are_shown_beside_the_earlier_ones(page, address):
    page.goto(address)
    shows(page, "#progress-inverse", "4 of 4 left")
    begin(page, address, "inverse")
    shows(page, "#changed", "The answer has changed")
    now, then = (page.locator(f"{part} img").first for part in ("#answer", "#earlier"))
    assert now.get_attribute("src") != then.get_attribute("src")
    keys(page, "k", "Enter")
    shows(page, "#answer", "Now with an inductive step.")
    shows(page, "#earlier", "<script>")
    now, then = (page.locator(part).bounding_box() for part in ("#answer", "#earlier"))
    assert now["y"] == pytest.approx(then["y"], abs=5)
    shows(page, "#marks", "Saved by Uma")

    keys(page, "2", "3", "Enter")
    now, then = (page.locator(f".candidates > :{n}-child .paper") for n in ("first", "last"))
    assert now.get_attribute("src") != then.get_attribute("src")
    keys(page, "k", "Enter", "0", "Enter")
    shows(page, "#answers", "Every answer to this question is marked")
    assert page.locator("tbody .number").all_inner_texts() == ["10", "7", "4", "0"]


def test_a_class_is_marked_from_start_to_gradebook(
    grader, small_class, tmp_path, page, second_page
):
    tia, uma, folder = page, second_page, shutil.copytree(small_class, tmp_path / "course")
    with serving(folder) as (server, address):
        two_markers_share_the_answers(tia, uma, address)

        # With names hidden, none is on the page or in its address.
        open_answer(uma, address, "inverse", "Example, Ada")
        uma.check("#marker [name=hide]")
        shows(uma, "h1", "Answer")
        uma.click("#panel-whole summary")
        shows(uma, "#panel-whole", "█████'s")
        assert not re.search("Ada|Example", uma.inner_html("#view") + uma.url)

    # What was saved survives a kill, and a mark that cannot be saved says so and stays.
    keys(tia, "0", "Enter")
    shows(tia, "#problem", "Not saved. grader mark is not running")
    shows(tia, "h1", "Sample, Di")
    tia.click("#yield")

    resubmission = notebook("Now with an inductive step.", ENCODE + WRONG_DECODE)
    (folder / "class/Bo Instance/hw.ipynb").write_text(resubmission, "utf-8")
    (folder / "class/Ada Example/a.png").write_bytes(picture("PNG", "green"))
    (folder / "class/Cy Madeup/proofs.pdf").write_bytes(picture("PDF", "green"))
    grade(grader, folder)
    with serving(folder) as (server, address):
        uma.goto(address)
        assert uma.input_value("#marker [name=name]") == "Uma"
        assert not re.search("Ada|Example", uma.inner_html("#view"))
        changed_answers_are_shown_beside_the_earlier_ones(tia, address)
        (folder / "saved.csv").write_bytes(get(address, "marks.csv")[1])
        server.terminate()
        assert server.wait() == 0

    filled = column(folder / "out/gradebook.csv", "ID", "Run-length coding (7)")
    assert [float(filled[id]) for id in "1234"] == [20, 13, 14, 10]
    with zipfile.ZipFile(folder / "out/feedback.zip") as feedback:
        tia.goto(Path(feedback.extract("Ada Example.html", folder)).as_uri())
    assert tia.locator(".rubric td").all_inner_texts() == ["+4", "+6"]
    assert tia.locator(".answer .maths rect").count() == 1
    assert tia.locator("script, .back").count() == 0

    # The saved sheet carries all of it to another folder.
    grade(grader, folder, "--gradebook", "canvas.csv", "--adjust", "saved.csv", out="elsewhere")
    scores = [
        column(folder / out / "grades.csv", "folder", "score") for out in ("out", "elsewhere")
    ]
    assert scores[0] == scores[1]


def test_only_this_machine_with_the_token_is_served(small_class, tmp_path):
    with serving(shutil.copytree(small_class, tmp_path / "course")) as (server, address):
        origin, token = address.rstrip("/").rsplit("/", 1)
        listening = [c for c in psutil.net_connections() if c.pid == server.pid and not c.raddr]
        assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
        item = "questions/inverse/rubric", "new+item=Neat&new+points=1"
        for refused in [
            get(f"{origin}/"),
            get(f"{origin}/{token[:-1]}/", "marks.csv"),
            get(f"{origin}/%C3%A9/", *item),
            get(address, Host="marks.invalid"),
            get(address, *item, Origin="http://marks.invalid"),
            get(address, *item, Origin="null"),
        ]:
            assert refused[0] == 403
            assert token not in str(refused)
        assert b"Neat" not in get(address, "marks.csv")[1]
        assert get(address, *item, Origin=origin)[0] == 200
        assert b"Neat" in get(address, "marks.csv")[1]


def test_a_folder_without_results_is_refused(grader, tmp_path):
    run = grader("mark", tmp_path)
    assert run.returncode == 1
    assert "grader grade" in run.stderr


# Marks and rubrics.


@pytest.fixture(scope="session")
def writers(graded):
    files = {
        "class/Ada Example/hw.ipynb": notebook("By induction."),
        "class/Bo Instance/first.ipynb": notebook("A draft.", ENCODE + WRONG_DECODE),
        "class/Bo Instance/second.ipynb": notebook("The proof."),
        "class/Cy Madeup/hw.ipynb": notebook("By cases."),
        "class/Di Sample/solution.py": ENCODE + DECODE + "# A remark.\n\n" * 300,
    }
    return graded(INVERSE + MORE_QUESTIONS, files)


@pytest.fixture(scope="module")
def desk(writers, browser, tmp_path_factory):
    """The address of a server, and the results folder that it keeps."""
    folder = shutil.copytree(writers, tmp_path_factory.mktemp("desk") / "course")
    with serving(folder) as (_, address):
        yield address, folder / "out"


def edit_rubric(page, new=None, **worths):
    page.locator("#panel-rubric").evaluate("panel => panel.open = true")
    for item, worth in worths.items():
        page.fill(f"#rubric label:has([value={item}]) [name=points]", worth)
    for name, text in zip(("new item", "new points"), new or ("", ""), strict=True):
        page.fill(f"#rubric [name='{name}']", text)
    page.click("#rubric button")


def rubric_is(page, *items):
    expect(page.locator(".item")).to_have_text([re.compile(rf"^{each}\s*$") for each in items])


def test_a_rubric_keeps_its_keys_and_every_edit_and_refuses_what_cannot_be(desk, page):
    open_answer(page, desk[0], "edited", "Ada")
    keys(page, "f")
    shows(page, "#score", "10 / 10")
    edit_rubric(page, new=("D", "-1"))
    shows(page, ".item >> nth=3", "D")
    edit_rubric(page, new=("E", "-2"))
    shows(page, ".item >> nth=4", "E")
    edit_rubric(page, D="-4", A="5", B="1")
    rubric_is(page, r"1A\+5", r"2B\+1", r"3C\+3", "4D-4", "5E-2")
    shows(page, "#score", "9 / 10")
    edit_rubric(page, new=("a", "1"))
    shows(page, "#problem", 'already has "A"')
    edit_rubric(page, A="7")
    shows(page, "#problem", "the maximum is 10")
    page.click("#yield")
    expect(page.locator("#problem")).to_be_hidden()
    rubric_is(page, r"1A\+5", r"2B\+1", r"3C\+3", "4D-4", "5E-2")


def test_full_marks_are_full_after_another_marker_lowers_an_item(desk, page, second_page):
    open_answer(page, desk[0], "moved", "Ada")
    open_answer(second_page, desk[0], "moved", "Di")
    edit_rubric(second_page, A="3")
    rubric_is(second_page, r"1A\+3", r"2B\+3", r"3C\+3")
    keys(page, "f")
    shows(page, "#score", "10 / 10")
    rubric_is(page, r"1A\+3", r"2B\+3", r"3C\+3")
    assert page.input_value("#mark [name=points]") == "1"


def test_the_report_has_a_line_for_typed_points_and_the_breaks_of_a_comment(desk, page):
    address, out = desk
    open_answer(page, address, "extra", "Ada")
    keys(page, "1", "2", "p", *"-0.5", "c", *"One", "Shift+Enter", *"Two", "ArrowLeft", "Enter")
    shows(page, "h1", "Bo Instance")
    report = out / "students/Ada Example/report.html"
    eventually(lambda: "Two" in report.read_text("utf-8"))
    page.goto(report.as_uri())
    assert page.locator("#question-extra .rubric td").all_inner_texts() == ["+4", "+3", "-0.5"]
    assert page.inner_text("#question-extra .comment p") == "One\nTwo"


def test_a_letter_leaves_the_points_and_too_many_are_refused(desk, page):
    open_answer(page, desk[0], "typed", "Ada")
    keys(page, "1", "2", "c", *"Fair")
    shows(page, "#score", "12 / 20")
    assert page.input_value("#comment") == "Fair"
    keys(page, "Escape", "2", "1", "Enter")
    shows(page, "#problem", "21 is above the maximum")
    keys(page, "f")
    shows(page, "#score", "20 / 20")
    shows(page, "#marks", "Saved by Tia")


def test_keys_typed_ahead_of_a_slow_server_edit_as_they_would_in_time(desk, second_page):
    page = second_page
    open_answer(page, desk[0], "slow", "Ada")
    page.evaluate(
        """() => {
        const send = fetch;
        const gate = new Promise((resolve) => (window.letThrough = resolve));
        window.fetch = (...request) => gate.then(() => send(...request));
    }"""
    )
    fine = [*"Fone", *["Backspace"] * 3, *"ine"]
    keys(page, "f", "c", *fine, "Enter", "1", "2", "c", *fine, "Home", *"a ", "Enter")
    page.evaluate("letThrough()")
    shows(page, "h1", "Cy Madeup")
    for points, comment in [("12", "a Fine"), ("20", "Fine")]:
        keys(page, "ArrowLeft")
        shows(page, "#score", f"{points} / 20")
        assert page.input_value("#comment") == comment


def test_a_marker_sees_the_mark_that_theirs_would_replace(desk, page, second_page):
    for each in (page, second_page):
        open_answer(each, desk[0], "disputed", "Ada")
    keys(second_page, "2", "c", *"Unclear", "Enter")
    shows(second_page, "h1", "Bo Instance")
    keys(page, "1")
    shows(page, "#problem", "has changed this")
    assert page.inner_text("#theirs") == "Theirs: B\nTheir comment: Unclear"
    page.click("#insist")
    shows(page, "#score", "4 / 10")


def test_a_mark_says_so_while_a_score_set_by_hand_overrides_it(desk, page, second_page):
    open_answer(page, desk[0], "overtaken", "Di")
    open_student(second_page, desk[0], "Di")
    decide(second_page, "#override", "score", "50", "Oral exam")
    shows(second_page, "#decisions .notice", "have no effect")
    keys(page, "1")
    shows(page, "#marks", "no effect on the score, which was set by hand to 50")


def test_proofs_in_two_files_stand_under_their_names_until_one_is_chosen(desk, page):
    open_answer(page, desk[0], "inverse", "Bo")
    lines = page.locator("#answer :is(h3, p)").all_inner_texts()
    assert lines == ["first.ipynb", "A draft.", "second.ipynb", "The proof."]
    page.click("h1 a")
    page.click("[aria-label='Choose second.ipynb']")
    shows(page, "#candidates .verdict", "chosen")
    open_answer(page, desk[0], "inverse", "Bo")
    assert page.locator("#answer :is(h3, p)").all_inner_texts() == ["The proof."]


@pytest.fixture(scope="session")
def photographer(graded):
    photos = {f"class/Cy/{colour}.jpg": photo(colour) for colour in ("red", "green", "blue")}
    others = {"class/Di/solution.py": ENCODE + DECODE}
    return graded(INVERSE, {"class/Cy/hw.ipynb": notebook("See my photos."), **photos, **others})


def test_three_phone_photos_are_all_shown(photographer, page):
    with serving(photographer) as (_, address):
        open_answer(page, address, "inverse", "Cy")
        expect(page.locator("#panel-photos img:visible")).to_have_count(3)
        assert all(map(is_drawn, page.locator("#panel-photos img").all()))


def test_on_a_phone_the_controls_are_in_reach_however_long_the_work(desk, page):
    page.set_viewport_size({"width": 390, "height": 700})
    open_answer(page, desk[0], "inverse", "Di")
    assert page.locator("#work").bounding_box()["height"] > 7000
    for control in (".item", "#next"):
        box = page.locator(control).first.bounding_box()
        assert 350 < box["y"] < 700 - box["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


# Decisions for one student, and for a group.

ONE_TOO_MANY = DECODE.replace("c * n", "c * (n + 1)")
# Right, but for a habit of its own.
BACKWARDS = DECODE.replace("))\n", "))[::-1]\n")
FAILING = {
    **dict.fromkeys(["Al Long", "Bea Long", "Cal Long"], ONE_TOO_MANY),
    "Dot Long": "def decode(cs, ns):\n    return ''.join(cs[i] * ns[i] + cs[i] for i in range(3))",
    **dict.fromkeys(["Eve Short", "Fay Short", "Gus Short"], WRONG_DECODE),
    **dict.fromkeys(["Hal Back", "Ida Back"], BACKWARDS),
    **dict.fromkeys(["Jo Crash", "Kim Crash"], "def decode(a, b):\n    return a[9]"),
}
RIGHT = dict.fromkeys(["Lee Added", "Max Sheet", "Nan Twice", "Oz Early"], DECODE)


@pytest.fixture(scope="session")
def coders(graded):
    files = {f"class/{name}.py": ENCODE + code for name, code in (FAILING | RIGHT).items()}
    files["canvas.csv"] = gradebook([*FAILING, *RIGHT, "Pat Absent"], 10)
    files["sheet.csv"] = "student,points,note\nMax Sheet,-5,Copied\nMax Sheet,3,Neat\n"
    return graded(LATE, files, "--gradebook", "canvas.csv", "--adjust", "sheet.csv")


@pytest.fixture(scope="module")
def office(coders, browser, tmp_path_factory):
    folder = shutil.copytree(coders, tmp_path_factory.mktemp("office") / "course")
    with serving(folder) as (_, address):
        yield address, folder / "out"


def test_points_add_up_and_each_has_its_reason(office, page):
    open_student(page, office[0], "Added")
    decide(page, "#override", "points", "-6", "Copied")
    shows(page, "#score", "4 / 10")
    decide(page, "#override", "points", "+2", "Owned up")
    shows(page, "#score", "6 / 10")
    for reason in ("Copied", "Owned up"):
        shows(page, "#adjustments", reason)


def test_one_row_of_a_sheet_is_withdrawn_alone(office, page):
    open_student(page, office[0], "Sheet")
    assert page.locator("#rulings strong").all_inner_texts() == ["-5", "3"]
    page.click("#rulings tr:has-text('Neat') button")
    shows(page, "#score", "5 / 10")
    assert page.locator("#rulings strong").all_inner_texts() == ["-5"]


def test_a_decision_does_not_replace_another_markers_unseen(office, page, second_page):
    for each in (page, second_page):
        open_student(each, office[0], "Twice")
    decide(second_page, "#override", "decode", "5", "Nearly")
    shows(second_page, "#problem", "5 is above the maximum")
    decide(second_page, "#override", "decode", "2,5", "Nearly")
    shows(second_page, "#score", "8.5 / 10")
    decide(page, "#override", "decode", "1", "Copied")
    shows(page, "#theirs", "Theirs: 2.5\nTheir comment: Nearly")
    page.click("#insist")
    shows(page, "#score", "7 / 10")
    decide(page, "#override", "decode", "3", "Not copied after all")
    shows(page, "#score", "9 / 10")


def test_an_unlikely_time_is_queried(office, page):
    open_student(page, office[0], "Early")
    decide(page, "#extension", "due", "2030-03-01", "Travel")
    shows(page, "#problem", "before everyone's")
    decide(page, "#extension", "due", "2030-03-18", "Travel")
    shows(page, "#adjustments", "Your deadline is 2030-03-18 23:59:59 -0500: Travel")
    decide(page, "#extension", "submitted", "2031-03-16", "")
    shows(page, "#insist", "Yes, I mean it")
    shows(page, "#score", "10 / 10")
    page.click("#insist")
    expect(page.locator("#score")).to_have_text("0 / 10")


def test_who_sent_nothing_can_be_given_an_extension(office, page):
    page.goto(office[0])
    page.click("#students tr:has-text('sent nothing') >> text=Absent, Pat")
    decide(page, ".person:has-text('Absent, Pat') .decision", "days", "3", "Ill")
    shows(page, ".person .who", "3 Ill")
    page.fill("#unlisted [name=name]", "Quin Unlisted")
    decide(page, "#unlisted", "days", "2", "Joined late")
    expect(page.locator(".person .who")).to_have_count(2)
    page.click(".person:has-text('Quin') .who button")
    expect(page.locator(".person .who")).to_have_count(1)
    page.goto(office[0])
    shows(page, "#students tr:has-text('Absent')", "has an extension")


def test_each_group_of_failures_takes_one_decision_by_keyboard(office, page):
    address, out = office
    page.goto(address)
    shows(page, "#failures", "3 of 3 left")
    keys(page, "g")
    shows(page, "h1", "decode: 4 students")
    shows(page, "#evidence .definition", "c * (n + 1)")
    shows(page, "#evidence .example", "decode(")
    shows(page, "#score", "0 / 4")
    keys(page, "n", "n", "n")
    shows(page, "#evidence .definition", "cs[i] * ns[i]")
    keys(page, "3", "c", *"One too many.", "Enter", "k", "Enter", "a", "Enter")
    shows(page, "#groups", "Every group is decided")
    assert page.locator("tbody td:last-child").all_inner_texts() == ["3 / 4", "0 / 4", "4 / 4"]

    # It can be overruled for one student.
    open_student(page, address, "Long, Dot")
    shows(page, "#decisions", "One too many.")
    decide(page, "#override", "decode", "1", "Only for three runs")
    shows(page, "#decisions", "overruled here")

    def scores():
        filled = column(out / "gradebook.csv", "Student", "Run-length coding (7)")
        return [float(score) for score in list(filled.values())[1 : 1 + len(FAILING)]]

    eventually(lambda: scores() == [9, 9, 9, 7, 6, 6, 6, 10, 10, 6, 6])
    assert "One too many." in (out / "students/Al Long/report.html").read_text("utf-8")
    eventually(lambda: "accepted as right" in (out / "index.html").read_text("utf-8"))


def test_hidden_names_are_in_no_group(office, second_page):
    page = second_page
    page.goto(f"{office[0]}groups/")
    page.click("tbody a >> nth=0")
    shows(page, "#work", "Al Long.py")
    page.check("#marker [name=hide]")
    shows(page, "#work", "Answer 1")
    assert "Long" not in page.inner_html("#view") + page.url
