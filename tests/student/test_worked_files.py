"""A lab with staff files, a variable and a question, and what students are told of their files."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

YAML = """
grader: 1
title: Lab
seed: 1
files: [tools.py, data]
functions:
  double:
    signature: "(x: float) -> float"
    prompt: Twice x.
    reference: reference:double
    tests: [{name: any, points: 1, cases: [{x: 1.0}], hidden_cases: [{x: 3.0}]}]
  quadruple:
    signature: "(x: float) -> float"
    prompt: Four times x.
    reference: reference:quadruple
    tests: [{name: any, points: 1, cases: [{x: 1.0}], hidden_cases: [{x: 3.0}]}]
variables:
  total: {type: float, points: 1, prompt: The sum of the data., reference: "reference:total"}
questions:
  why: {points: 1, prompt: Say why.}
"""
TOOLS = """import matplotlib.pyplot as plt
import numpy as np

def load():
    plt.figure()
    return np.loadtxt("data/x.txt")
"""
DOUBLE = "def double(x):\n    return 2 * x\n"
QUADRUPLE = "def quadruple(x):\n    return double(double(x))\n"
TOTAL = "from tools import *\ntotal = load().sum()\n"
RIGHT = DOUBLE + QUADRUPLE + TOTAL

CLASS = {
    "own_tools/solution.py": RIGHT + "for total in range(3):\n    print(total)\ndouble = 2\n",
    "own_tools/tools.py": "def load():\n    raise SystemExit\n",
    "broken.py": RIGHT + "def double(x)\n    return x\n",
    "right_draft.ipynb": json.dumps(
        {"cells": [{"cell_type": "code", "source": text} for text in (RIGHT, "def double(x) 2")]}
    ),
    "wrong_part.py": RIGHT.replace("2 * x", "3 * x"),
    "package.py": "import scipy\nTWO = scipy.two\nfrom helpers import *\n"
    + RIGHT.replace("2 * x", "TWO * x"),
    "misnamed.py": "def Double(x):\n    return 2 * x\nfrom mine import quadruple\ntotals = 3.0\n",
    "nested.py": "class Mine:\n    def double(x):\n        return 2 * x\ntotal = ...\n",
    "many.py": "".join(f"x{n} = 1 / 0\ny{n} = {{}}[{n}]\n" for n in range(12))
    + "def double(x):\n    return 2 * x or ["
    + ", ".join(f"x{n}, y{n}" for n in range(12))
    + "]\n",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def lab(grader, tmp_path_factory):
    files = {"assignment.yaml": YAML, "tools.py": TOOLS, "data/x.txt": "1\n2\n"}
    reference = f"{DOUBLE}{QUADRUPLE}total = 3.0\n"
    folder = write(tmp_path_factory.mktemp("lab"), files | {"reference.py": reference})
    locked = grader("lock", folder)
    assert locked.returncode == 0, locked.stderr
    return folder


@pytest.fixture(scope="module")
def told(grader, lab, tmp_path_factory):
    """All the words in a student's results.json, and the functions that got their point."""
    folder = tmp_path_factory.mktemp("class")
    run = grader("grade", lab, write(folder / "class", CLASS), "--out", folder / "out")
    assert run.returncode == 0, run.stderr

    def of(student):
        results = json.loads((folder / "out/students" / student / "results.json").read_text())
        tests = results["tests"]
        words = "\n".join([results.get("output", ""), *(test.get("output", "") for test in tests)])
        passed = {tag for test in tests if test.get("score") for tag in test["tags"]}
        return " ".join(words.split()), passed & {"double", "quadruple", "total"}

    return of


def test_the_staffs_module_wins_and_reuses_take_one_line(told):
    words, passed = told("own_tools")
    assert passed == {"double", "quadruple", "total"}
    assert "name: double (solution.py, line 9); total (solution.py, line 7)." in words


def test_a_broken_last_definition_is_the_failure(told):
    words, passed = told("broken")
    assert passed == {"total"}
    assert "First cause broken.py, line 7 has a syntax error" in words
    assert "Not graded the earlier definition at broken.py, line 1" in words


def test_a_notebook_keeps_a_right_definition_before_a_broken_one_as_its_kernel_does(told):
    assert told("right_draft")[1] == {"double", "quadruple", "total"}


def test_a_name_that_is_nearly_right_and_a_module_that_was_left_out_are_said(told):
    words, _ = told("misnamed")
    assert "the function must be called double: if your Double is meant, rename it" in words
    assert "the variable must be called total: if your totals is meant" in words
    assert "mine.py was not handed in" in words


def test_a_failure_names_its_definition_and_the_failing_function_that_it_uses(told):
    words, _ = told("wrong_part")
    assert "Defined wrong_part.py, line 3 Uses your double, which fails its own tests" in words
    assert words.count("Uses") == 1


def test_the_first_cause_is_not_a_later_star_import(told):
    words, passed = told("package")
    assert passed == {"total"}
    assert "First cause package.py, line 1 raised ModuleNotFoundError: scipy" in words
    assert "helpers" not in words


def test_a_written_function_is_never_not_started(told):
    words, _ = told("nested")
    assert "double: it is written at nested.py, line 2, where the grader cannot reach it." in words
    assert "total: not started." in words


def test_notes_are_grouped_and_counted(told):
    words, _ = told("many")
    assert words.count("ZeroDivisionError") == 1
    assert "(11 more failed for this reason)" in words
    assert "Statements failed for 3 more reasons." in words


@pytest.fixture(scope="module")
def built(grader, lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    made = grader("kit", lab, "--out", folder)
    assert made.returncode == 0, made.stderr
    return folder


@pytest.fixture
def kit(built, tmp_path):
    return shutil.copytree(built, tmp_path / "kit")


def test_bare_pytest_finds_the_worked_notebook_and_the_unanswered_question(run_pytest, kit):
    path = kit / "solution.ipynb"
    notebook = json.loads(path.read_text("utf-8"))
    notebook["cells"].append({"cell_type": "code", "source": RIGHT})
    path.write_text(json.dumps(notebook))
    done = run_pytest(cwd=kit)
    assert done.returncode == 0, done.stdout
    assert "There is no work in solution.py, so this graded solution.ipynb." in done.stdout
    assert "Not answered in your saved files: why." in done.stdout


WRONG = "def double(x):\n    return 7 * x\n"
UNLIKE_AN_IMPORT = {
    "name reused": WRONG + "double = 0.1\n",
    "name reused by a loop": WRONG + "for double in range(2):\n    pass\n",
    "starter pasted after": WRONG + "def double(x):\n    raise NotImplementedError\n",
    "missing data": "data = open('absent.csv')\n" + WRONG,
    "experiment that exits": WRONG + "raise SystemExit\n",
    "magic": "%matplotlib inline\n" + WRONG,
    "syntax error elsewhere": WRONG + "def other(:\n",
    "absent package": "import absent\n" + WRONG,
    "unknown annotation": WRONG.replace("(x)", "(x: Number)"),
    "constant further down": "N = M\nM = 7\n" + WRONG.replace("7", "N"),
    "guarded import": WRONG.replace("7", "abs(-7 * cos(0))")
    + "if __name__ == '__main__':\n    from math import cos\n",
    "staff's module": "from tools import load\n" + WRONG.replace("7", "(4 + load().sum())"),
}


def printed_example(output):
    return re.search(r"(?ms)and run:\n(.*?^print\(.*?\)$)", output)[1]


def pasted(example, folder):
    command = [sys.executable, "-c", example]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.mark.parametrize("text", UNLIKE_AN_IMPORT.values(), ids=UNLIKE_AN_IMPORT)
def test_an_example_shows_its_failure_where_an_import_would_not(run_pytest, kit, text):
    output = run_pytest("-k", "double", cwd=write(kit, {"solution.py": text})).stdout
    assert pasted(printed_example(output), kit) == "7.0\n"


def test_such_an_example_runs_without_a_kit(run_pytest, lab, tmp_path):
    write(tmp_path, {"solution.py": UNLIKE_AN_IMPORT["name reused"]})
    output = run_pytest(lab, "--submission", "solution.py", "-k", "double", cwd=tmp_path).stdout
    assert pasted(printed_example(output), tmp_path) == "7.0\n"


def test_an_example_shows_a_refused_package(run_pytest, kit):
    write(kit, {"solution.py": "import pytest\n" + WRONG.replace("7", "pytest and 2")})
    example = printed_example(run_pytest("-k", "double", cwd=kit).stdout)
    assert "NameError: name 'pytest' is not defined" in pasted(example, kit)


def test_a_plain_file_gets_a_plain_import(run_pytest, kit):
    starter = (kit / "solution.py").read_text("utf-8")
    write(kit, {"solution.py": f"{starter}\n{WRONG}if __name__ == '__main__':\n    print(1)\n"})
    example = printed_example(run_pytest("-k", "double", cwd=kit).stdout)
    assert example.startswith("from solution import double\n")


def test_the_kit_says_what_may_fail_where_it_is_graded(run_pytest, kit):
    graders = [{"where": "the server", "python": "3.10", "numpy": "99.0.0"}]
    newer = "try:\n    pass\nexcept* ValueError:\n    double = None\n"
    deprecated = "import warnings\ndef double(x):\n"
    deprecated += "    warnings.warn('It will go.', DeprecationWarning)\n    return 2 * x\n"
    answer = "# Question: why\n# Because.\n"
    files = {"solution.py": deprecated + newer + answer}
    write(kit, files | {"tests/graded_with.json": json.dumps(graders)})
    output = run_pytest("-k", "double", cwd=kit).stdout
    assert "solution.py, line 3 may fail with NumPy 99.0.0 on the server: It will go." in output
    is_warned = "line 5 has syntax that Python 3.10 cannot read" in output
    assert is_warned == (sys.version_info >= (3, 11))
    assert "the server has Python 3.10 and NumPy 99.0.0" in output
    assert "Every question has a written answer" in output


def test_check_grades_the_latest_run_and_names_the_unanswered_question(kit, tmp_path):
    draft = DOUBLE.replace("2 * x", "x")
    cells = ["from grader.student.notebook import check", draft, "def double(x) 2", "check()"]
    shell = (
        "from IPython import InteractiveShell\n"
        f"for cell in {cells!r}: InteractiveShell.instance().run_cell(cell, store_history=True)"
    )
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    output = subprocess.check_output(
        [sys.executable, "-c", shell], cwd=kit, env=environment, encoding="utf-8"
    )
    assert "double: its definition did not load." in output
    assert "the earlier definition at this notebook, cell 2, line 1" in output
    assert "Not answered in your saved files: why." in output
