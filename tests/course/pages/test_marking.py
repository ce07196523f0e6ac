"""`grader mark`, as markers use it: a real server, in real browsers."""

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
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from PIL import Image
from playwright.sync_api import expect

QUESTIONS = """
late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}
questions:
  inverse:
    points: 10
    prompt: Show that $d(e(t)) = t$.
    rubric: {Base case: 4, Inductive step: 6, Assumes the claim: -3}
  length: {points: 5, prompt: When is the code shorter than the text?}
"""
GRADEBOOK = """Student,ID,Section,Run-length coding (7)
    Points Possible,,,25
"Example, Ada",1,A,
"Instance, Bo",2,A,
"Madeup, Cy",3,A,
"Sample, Di",4,A,
"Absent, Eli",5,A,
"""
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


def picture(format):
    stream = io.BytesIO()
    Image.new("RGB", (60, 40), "blue").save(stream, format)
    return stream.getvalue()


def notebook(proof, code=ENCODE + DECODE, output=None):
    def cell(kind, source, **more):
        return {"cell_type": kind, "metadata": {}, "source": source, **more}

    outputs = [{"output_type": "display_data", "metadata": {}, "data": output}] if output else []
    cells = [
        cell("markdown", r"Ada Example's $\newcommand{\half}{\frac12}$"),
        cell("code", code, outputs=[]),
        cell("markdown", f"## Question: inverse\n\n{proof}"),
        cell("code", "pass", outputs=outputs),
        cell("markdown", "## Question: length\n\nWhen runs are long."),
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


@pytest.fixture(scope="session")
def graded_class(grader, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    shutil.copytree(root / "examples" / "run-length", folder / "homework")
    with open(folder / "homework" / "assignment.yaml", "a", encoding="utf-8") as spec:
        spec.write(QUESTIONS)
    plot = {"image/png": base64.b64encode(picture("PNG")).decode()}
    files = {
        "class/Ada Example/hw.ipynb": notebook(r"Induct on $\half n$.", output=plot).encode(),
        "class/Bo Instance/hw.ipynb": notebook(
            SCRIPTS, ENCODE + WRONG_DECODE, {"image/svg+xml": SVG.decode()}
        ).encode(),
        "class/Cy Madeup/solution.py": (ENCODE + DECODE).encode(),
        "class/Cy Madeup/proofs.pdf": picture("PDF"),
        "class/Cy Madeup/torn.pdf": picture("PDF")[:40],
        "class/Di Sample/first.py": (ENCODE + WRONG_DECODE).encode(),
        "class/Di Sample/second.py": (ENCODE + DECODE).encode(),
        "canvas.csv": GRADEBOOK.encode(),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    grade(grader, folder, "--gradebook", "canvas.csv")
    return folder


def grade(grader, folder, *options, out="out"):
    run = grader("grade", "homework", "class", "--out", out, "--jobs", 1, *options, cwd=folder)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.fixture
def folder(graded_class, tmp_path):
    return shutil.copytree(graded_class, tmp_path / "course")


@pytest.fixture
def serve(folder):
    servers = []

    def start():
        command = [Path(sys.executable).with_name("grader"), "mark", "out", "--name", "Tia"]
        server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
        servers.append(server)
        return server, re.search(r"http://\S+", server.stdout.readline())[0]

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def column(path, key, value):
    with open(path, encoding="utf-8-sig", newline="") as sheet:
        return {row[key].strip(): row[value] for row in csv.DictReader(sheet)}


def begin(page, address, question):
    page.goto(address)
    page.click(f"#progress-{question} .button")
    page.wait_for_selector("#mark")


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


def test_a_class_is_marked_from_start_to_gradebook(grader, folder, serve, page, second_page):
    tia, uma = page, second_page
    assert set(column(folder / "out/grades.csv", "student", "score").values()) == {""}
    server, address = serve()

    # Two markers are handed different answers.
    begin(tia, address, "inverse")
    shows(tia, "h1", "Example, Ada")
    assert tia.locator("#answer .maths").count() == 1
    assert is_drawn(tia.locator("#answer img"))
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

    # Neither overwrites the other in silence.
    keys(uma, "ArrowLeft")
    shows(uma, "#work", "Tia has this answer open too")
    keys(uma, "2")
    shows(uma, "#marks", "Saved by Uma")
    keys(tia, "1")
    shows(tia, "#problem", "Uma has changed this mark")
    tia.click("#insist")
    shows(tia, "#marks", "Saved by Tia")
    keys(tia, "Enter")
    shows(tia, "h1", "Sample, Di")

    # A comment is found by a word of it, and alone it marks nothing.
    keys(tia, "c", *"why", "Tab", "Enter")
    expect(tia.locator("#comment")).to_have_value("Why $n+1$?")
    shows(tia, "#marks", "Saved by Tia")
    shows(tia, "#marks", "1 of 4 left")

    # What was saved survives a kill, and a mark that cannot be saved says so and stays.
    server.kill()
    server.wait()
    keys(tia, "0", "Enter")
    shows(tia, "#problem", "Not saved. grader mark is not running")
    shows(tia, "h1", "Sample, Di")
    tia.click("#yield")

    resubmission = notebook("Now with an inductive step.", ENCODE + WRONG_DECODE)
    (folder / "class/Bo Instance/hw.ipynb").write_text(resubmission, "utf-8")
    grade(grader, folder)
    server, address = serve()
    tia.goto(address)
    shows(tia, "#progress-inverse", "2 of 4 left")
    begin(tia, address, "inverse")
    shows(tia, "#changed", "The answer has changed")
    shows(tia, "#answer", "Now with an inductive step.")
    shows(tia, "#marks", "Saved by Uma")

    # Keys typed ahead of the page reach the right answers.
    keys(tia, "2", "3", "Enter", "0", "Enter")
    shows(tia, "#answers", "Every answer to this question is marked")
    assert tia.locator("tbody .number").all_inner_texts() == ["10", "7", "4", "0"]

    # An item's new points reach everyone who has it.
    tia.click("tbody a >> nth=0")
    tia.click("#panel-rubric summary")
    tia.fill("#panel-rubric [name=points] >> nth=0", "3")
    keys(tia, "Enter")
    shows(tia, "#score", "9 / 10")

    # With names hidden, none is on the page or in its address.
    tia.check("#marker [name=hide]")
    shows(tia, "h1", "Answer")
    tia.click("#panel-whole summary")
    shows(tia, "#panel-whole", "█████'s")
    assert not re.search("Ada|Example", tia.inner_html("#view") + tia.url)
    begin(tia, address, "length")
    keys(tia, "6", "Enter")
    shows(tia, "#problem", "6 is above the maximum")
    keys(tia, "p", "4", "Enter", "4", "Enter", "4", "Enter", "4", "Enter")
    shows(tia, "#answers", "0 of 4 left")

    # The decisions that used to need a sheet.
    uma.goto(address)
    uma.click("#attention a >> text=Sample, Di")
    uma.click("[aria-label='Choose second.py']")
    shows(uma, "#score", "14 / 25")
    decide(uma, "#extension", "due", "2030-03-18", "Conference travel")
    shows(uma, "#adjustments", "Your deadline is 2030-03-18 23:59:59 -0500: Conference travel")
    uma.goto(address)
    uma.click("#students >> text=Instance, Bo")
    decide(uma, "#override", "decode", "5", "Nearly right")
    shows(uma, "#problem", "5 is above the maximum")
    decide(uma, "#override", "decode", "2,5", "Nearly right")
    shows(uma, "#score", "18.5 / 25")

    (folder / "saved.csv").write_bytes(get(address, "marks.csv")[1])
    server.terminate()
    assert server.wait() == 0
    scores = {"Ada Example": "23", "Bo Instance": "18.5", "Cy Madeup": "17", "Di Sample": "14"}
    assert column(folder / "out/grades.csv", "folder", "score") == scores
    gradebook = column(folder / "out/gradebook.csv", "ID", "Run-length coding (7)")
    assert [float(gradebook[id]) for id in "1234"] == [23, 18.5, 17, 14]
    with zipfile.ZipFile(folder / "out/feedback.zip") as feedback:
        tia.goto(Path(feedback.extract("Bo Instance.html", folder)).as_uri())
    assert tia.locator(".rubric td").all_inner_texts() == ["+3", "+6", "-3"]
    shows(tia, "#question-inverse .comment", "Why")
    shows(tia, "#function-decode", "where the tests gave 0. Nearly right")
    assert tia.locator(".back").count() == 0

    # The saved sheet carries all of it to another folder.
    grade(grader, folder, "--gradebook", "canvas.csv", "--adjust", "saved.csv", out="elsewhere")
    assert column(folder / "elsewhere/grades.csv", "folder", "score") == scores


def get(address, path="", form=None, **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc)
    if form:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("POST" if form else "GET", parts.path + path, form, headers)
    response = connection.getresponse()
    with response:
        return response.status, response.read(), str(response.headers)


def test_only_this_machine_with_the_token_is_served(serve):
    server, address = serve()
    origin, token = address.rstrip("/").rsplit("/", 1)
    listening = [each for each in psutil.Process(server.pid).net_connections() if not each.raddr]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
    item = "questions/inverse/rubric", "item=Neat&points=1"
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


def test_the_sheets_follow_while_it_runs(folder, serve):
    address = serve()[1]
    ada = re.search(rb'(students/\w+)"><bdi>Example, Ada', get(address)[1])[1].decode()
    assert get(address, f"{ada}/rule", "column=score&value=21&note=")[0] == 422
    assert get(address, f"{ada}/rule", "column=score&value=21&note=By+hand")[0] == 200
    deadline = time.monotonic() + 120
    while column(folder / "out/grades.csv", "folder", "score")["Ada Example"] != "21":
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_folder_without_results_is_refused(grader, tmp_path):
    run = grader("mark", tmp_path)
    assert run.returncode == 1
    assert "grader grade" in run.stderr
