"""An assignment whose reference and starter are one notebook, with the staff's files."""

import csv
import re
import shutil

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner

from grader.cli import main

SCRIPT = """
import numpy as np
import helpers

def shrink(v, weight):
    # BEGIN SOLUTION
    return np.sign(v) * np.maximum(abs(v) - weight, 0)
    # END SOLUTION

choice = "b"  # SOLUTION
"""
SPEC = """
grader: 1
seed: 5
title: Shrinking
source: lab.py
files: [helpers.py, data]
functions:
  shrink:
    signature: "(v: float, weight: float) -> float"
    prompt: Shrink it.
    tests: [{name: two, points: 1, cases: [{v: 3, weight: 1}], hidden_cases: [{v: -3, weight: 1}]}]
variables:
  choice: {type: str, points: 1, prompt: Choose., secret: true, expect: {check: result in "bB"}}
"""
MODULE = "def square(x):\n    return x * x  # SOLUTION\n"
RENAMED = "def soft(x, t):\n    return np.sign(x) * np.maximum(abs(x) - t, 0)\n"


def test_the_starter_keeps_what_is_not_a_solution(lab_kit):
    notebook = nbformat.read(lab_kit / "solution.ipynb", as_version=4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    for kept in ["%matplotlib", "return x + self.velocity", "assert gamma > 0", "experiment ="]:
        assert kept in text
    assert text.count("## Question: proof") == 1
    assert "task+picture" in str(notebook)
    script = (lab_kit / "solution.py").read_text("utf-8")
    assert "from helpers import load, residual\n" in script
    assert "experiment" not in script
    assert "matplotlib>=3" in (lab_kit / "requirements.txt").read_text().split()


def test_no_solution_test_scheme_output_or_secret_is_in_the_kit(lab_kit, everything_in):
    files = {name: text for name, text in everything_in(lab_kit).items() if ".whl/" not in name}
    gamma = 1 / np.linalg.norm([[1, 2], [3, 4.5], [5, 7]], 2) ** 2
    for words in [
        *("A.T @", "self.beta * self", "linalg.norm", "0.00933", "solution printed", "induction"),
        *("proof+picture", "base case", "Telescopes", f"{gamma:.12f}"[:8], "lab2.ipynb"),
    ]:
        assert not [name for name, content in files.items() if words.encode() in content], words
    assert files["colab.zip/data/points.csv"] == files["data/points.csv"]


def test_the_kit_grades_with_the_staffs_copy_of_its_files(lab_kit, lab_answer, student, tmp_path):
    kit = shutil.copytree(lab_kit, tmp_path / "kit")
    untouched = student.run("-m", "pytest", cwd=kit).stdout
    assert re.search(r"total +0 / 25", untouched)
    assert untouched.count("not started") >= 3
    (kit / "solution.py").write_text("\n".join(lab_answer), "utf-8")
    (kit / "helpers.py").write_text("raise SystemExit('the student edited this')")
    (kit / "data" / "points.csv").unlink()
    run = student.run("-m", "pytest", cwd=kit)
    assert re.search(r"total +25 / 25", run.stdout), run.stdout + run.stderr


def test_a_class_is_graded(grader, locked_lab, lab_kit, lab_answer, tmp_path):
    ada = tmp_path / "class" / "ada"
    ada.mkdir(parents=True)
    # She worked in the notebook, and handed in the untouched script too.
    shutil.copy(lab_kit / "solution.py", ada)
    cells = list(map(nbformat.v4.new_code_cell, lab_answer))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), ada / "solution.ipynb")
    shutil.copy(lab_kit / "solution.ipynb", ada.with_name("ben.ipynb"))
    done = grader("grade", locked_lab, ada.parent, "--out", tmp_path / "results")
    assert done.returncode == 0, done.stdout + done.stderr
    with (tmp_path / "results" / "grades.csv").open(encoding="utf-8-sig") as sheet:
        rows = list(csv.DictReader(sheet))
    points = [[float(row[name]) for name in ("gradient", "Momentum", "gamma")] for row in rows]
    assert points == [[10, 10, 5], [0, 0, 0]]
    assert {float(row["max_score"]) for row in rows} == {55}


def test_a_copy_has_the_source_and_files(grader, locked_lab, tmp_path):
    done = grader("new", tmp_path / "next", "--from", locked_lab)
    assert done.returncode == 0, done.stderr
    assert all((tmp_path / "next" / name).exists() for name in ("lab2.ipynb", "data/points.csv"))


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Lock a small lab with some files changed, and ask for its kit, without a new process."""
    monkeypatch.chdir(tmp_path)

    def run(changes):
        files = {"assignment.yaml": SPEC, "lab.py": SCRIPT, "helpers.py": "", "data/a.csv": "1"}
        for name, content in (files | changes).items():
            path = tmp_path / "lab" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        locked = CliRunner().invoke(main, ["lock", "lab"])
        assert locked.exit_code == 0, locked.output
        return CliRunner().invoke(main, ["kit", "lab", "--out", "kit"]).output

    return run


def test_a_script_is_a_source_too(build, tmp_path):
    assert "Wrote the kit" in build({})
    assert "choice = ..." in (tmp_path / "kit" / "solution.py").read_text("utf-8")
    cells = nbformat.read(tmp_path / "kit" / "solution.ipynb", as_version=4).cells
    assert [cell.source[:9] for cell in cells if cell.cell_type == "code"][1:4] == [
        *("import nu", "def shrin", 'check("sh')
    ]
    assert "bB" not in (tmp_path / "kit" / "tests" / "assignment.yaml").read_text("utf-8")


def test_a_marked_module_is_a_starter_too(build, run_pytest, tmp_path):
    changes = {
        "assignment.yaml": SPEC.replace("helpers.py", "test_tools.py"),
        "lab.py": SCRIPT.replace("abs(v)", "helpers.square(v) ** 0.5"),
        "helpers.py": MODULE,
        "test_tools.py": "def test(value):\n    print(value)\n",
    }
    assert "Wrote the kit" in build(changes)
    kit = tmp_path / "kit"
    assert "x * x" not in (kit / "helpers.py").read_text("utf-8")
    assert "with `helpers.py`, which you also fill in" in (kit / "README.md").read_text("utf-8")
    (kit / "solution.py").write_text(changes["lab.py"])
    (kit / "helpers.py").write_text(MODULE)
    assert "Kept kit/helpers.py" in build(changes).replace("\\", "/")
    graded = run_pytest(cwd=kit)
    assert graded.returncode == 0, graded.stdout


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"lab.py": re.sub("# .* SOLUTION", "", SCRIPT)},
            "the answer to shrink, at lab.py, line 5",
        ),
        ({"lab.py": SCRIPT + RENAMED}, "the answer to shrink, in lab.py"),
        ({"lab.py": f'choice = "b"\n{SCRIPT}'}, "the answer to choice, in lab.py"),
        ({"lab.py": f"{SCRIPT}# see BEGIN MARK SCHEME: two for b\n"}, "marked for the staff"),
        (
            {"lab.py": SCRIPT.replace("    # BEGIN", "    return v * 2 / 3\n    # BEGIN")},
            "passes all",
        ),
        ({"helpers.py": RENAMED}, "the answer to shrink, in helpers.py"),
        ({"helpers.py": "def shrink(a, b):\n    return a - b\n"}, "shrink, in helpers.py"),
        ({"helpers.py": MODULE}, "helpers.py has solutions in it"),
        ({"assignment.yaml": SPEC.replace("data]", "lab.py]")}, "shrink, in lab.py"),
        ({"assignment.yaml": SPEC.replace("data]", "assignment.yaml]")}, "its own assignment.yaml"),
        (
            {"assignment.yaml": SPEC.replace("data]", "README.md]"), "README.md": "!"},
            "its own README",
        ),
        ({"assignment.yaml": SPEC.replace("helpers.py, ", "")}, "imports helpers.py. Add it"),
        (
            {"lab.py": SCRIPT.replace('"b"', "open('b.txt').read()"), "b.txt": "b"},
            "would lose points",
        ),
    ],
)
def test_a_kit_that_would_leak_or_not_work_is_not_written(build, tmp_path, changes, words):
    assert words in build(changes)
    assert not (tmp_path / "kit").exists()


def test_a_task_keeps_its_picture_and_its_place(build, tmp_path):
    sketch = "Sketch it. ![](attachment:axes.png)"
    scheme = "BEGIN MARK SCHEME\n![](attachment:line.png)\nEND MARK SCHEME"
    task = nbformat.v4.new_markdown_cell(
        f"{sketch}\n{scheme}",
        metadata={"nbgrader": {"task": True, "grade_id": "sketch"}},
        attachments={"axes.png": {"image/png": "AXES"}, "line.png": {"image/png": "LINE"}},
    )
    flags = {"grade": True, "solution": True, "grade_id": "why"}
    why = nbformat.v4.new_markdown_cell("It is linear.", metadata={"nbgrader": flags})
    lab = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SCRIPT), task, why])
    asked = "".join(f"  {name}: {{points: 1, prompt: '{sketch}'}}\n" for name in ("sketch", "why"))
    spec = f"{SPEC.replace('lab.py', 'lab.ipynb')}questions:\n{asked}"
    assert "Wrote the kit" in build({"lab.ipynb": nbformat.writes(lab), "assignment.yaml": spec})
    for name in ("solution.ipynb", "handout.html"):
        text = (tmp_path / "kit" / name).read_text("utf-8")
        assert "AXES" in text and "LINE" not in text
        assert re.findall(r"Question: (\w+)", text)[-2:] == ["sketch", "why"]
