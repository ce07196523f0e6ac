"""A notebook's own tests give the points that otter and nbgrader give."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest


def cell(kind, source, output=None, **metadata):
    outputs = [{"output_type": "stream", "name": "stdout", "text": output}] if output else []
    count = None if output is None else 1
    made = {"cell_type": kind, "source": source, "metadata": metadata}
    return made | ({"outputs": outputs, "execution_count": count} if kind == "code" else {})


def code(source, output=None, **metadata):
    return cell("code", source, output, **metadata)


def question(settings, solution, *tests):
    def block(name, *cells):
        return [cell("raw", f"# BEGIN {name}"), *cells, cell("raw", f"# END {name}")]

    return [
        cell("raw", f"# BEGIN QUESTION\n{settings}"),
        *block("SOLUTION", code(solution)),
        *block("TESTS", *tests),
        cell("raw", "# END QUESTION"),
    ]


def configured(settings, source, output):
    return code(f'""" # BEGIN TEST CONFIG\n{settings}\n""" # END TEST CONFIG\n{source}', output)


def edited(cells, *changes):
    text = json.dumps(cells)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return json.loads(text)


def points(rows, *columns):
    return {student: tuple(float(row[each]) for each in columns) for student, row in rows.items()}


OTTER = [
    cell(
        "raw",
        "# ASSIGNMENT CONFIG\nfiles: [notes.txt, README.md]\nautograder_files: [key.txt]\n"
        "generate: {seed: 918273}",
    ),
    code("import numpy as np"),
    *question(
        "name: q1\npoints: 6",
        "def halve(x):\n    return x / 2  # SOLUTION\n\nhalve(3.0), halve(8.5)",
        configured("points: 1\nfailure_message: Divide.", "print(halve(3))", "1.5\n"),
        code("np.isclose(halve(1), 0.5)", "True"),
        code("# HIDDEN\nhalve(2 * 31337.5) == float(open('key.txt').read())", "True"),
    ),
    *question(
        "name: q2\npoints: 4\nall_or_nothing: true",
        "answer = [1, 2]  # SOLUTION",
        code("len(answer)", "2"),
        code("# HIDDEN\nsorted(answer)", "[1, 2]"),
    ),
    *question(
        "name: q3",
        "answer = np.random.rand()  # SOLUTION",
        code("# HIDDEN\nanswer == np.random.RandomState(918273).rand()", "True"),
    ),
]
# As `otter assign` hands it out, and a student fills it in.
FROM_OTTER = [
    code("import otter\ngrader = otter.Notebook('lab.ipynb')"),
    code("import numpy as np"),
    code("def halve(x):\n    return 0.5 * x"),
    code('grader.check("q1")'),
    code("answer = [2, 1]", otter={"tests": ["q2"]}),
    code("np.random.rand()"),
    code("answer = np.random.rand()"),
    code('grader.check("q3")'),
    code("grader.export()"),
]


@pytest.fixture(scope="module")
def otter(draft):
    made = draft(OTTER, {"notes.txt": "Halve it.", "README.md": "", "key.txt": "31337.5"})
    made.run("kit", "hw", "--out", "kit")
    return made


def test_otters_rules_give_the_points(otter):
    starter = json.loads((otter.home / "kit" / "solution.ipynb").read_text("utf-8"))["cells"]
    solutions = [
        *("raise NotImplementedError", "return x / 2"),
        *("answer = ...", "answer = [1, 2]"),
        *("answer = ...", "answer = np.random.rand()"),
    ]
    script = (otter.home / "kit" / "solution.py").read_text("utf-8")
    for old, new in zip(solutions[::2], solutions[1::2], strict=True):
        script = script.replace(old, new, 1)
    rows = otter.grade(
        {
            "otters_version": FROM_OTTER,
            "our_notebook": edited(starter, *solutions),
            "our_script": script,
            "blank": starter,
            "floors": edited(FROM_OTTER, "0.5 * x", "x // 2 if x < 2 else x / 2"),
            "table": edited(FROM_OTTER, "0.5 * x", "{3: 1.5, 1: 0.5}.get(x, 0)"),
            "half_of_q2": edited(FROM_OTTER, "[2, 1]", "[2, 3]"),
            "crashes_elsewhere": edited(FROM_OTTER, "np.random.rand()", "import os; os._exit(1)"),
        }
    )
    assert points(rows, "halve", "q2", "q3") == {
        "otters_version": (6, 4, 1),
        "our_notebook": (6, 4, 1),
        "our_script": (6, 4, 1),
        "blank": (0, 0, 0),
        "floors": (3.5, 4, 1),
        "table": (3.5, 4, 1),
        "half_of_q2": (6, 0, 1),
        "crashes_elsewhere": (6, 4, 1),
    }
    with zipfile.ZipFile(otter.home / "results" / "feedback.zip") as feedback:
        assert not any(b"31337" in feedback.read(name) for name in feedback.namelist())


def test_a_kit_runs_the_public_tests_and_holds_no_others(otter, run_pytest):
    kit = otter.home / "kit"
    files = b"".join(path.read_bytes() for path in kit.rglob("*") if path.is_file())
    assert not any(secret in files for secret in (b"31337", b"918273", b"sorted(answer)"))
    assert (kit / "notes.txt").exists()
    (kit / "mine.py").write_text("import numpy as np\ndef halve(x): return x\nanswer = [7, 8]\n")
    said = run_pytest("--submission", "mine.py", cwd=kit).stdout
    assert all(words in said for words in ("Expected  1.5", "Hint: Divide.", "2 skipped")), said


def test_check_runs_the_public_tests_on_the_cells_as_they_stand(otter):
    cells = ["answer = [0]", "# Graded here: q2", "answer = [5, 6]", "check('q2')"]
    script = (
        "from IPython import InteractiveShell\n"
        f"for cell in {['from grader.student.notebook import check', *cells]}:\n"
        "    InteractiveShell.instance().run_cell(cell, store_history=True)"
    )
    environment = {**os.environ, "IPYTHONDIR": str(otter.home / "ipython")}
    command = [sys.executable, "-c", script]
    said = subprocess.check_output(command, cwd=otter.home / "kit", env=environment, text=True)
    assert re.search(r"q2 +4 / 4", said), said


def test_gradescope_scores_the_hidden_tests_and_shows_none(otter, tmp_path):
    otter.run("gradescope", "hw", "--out", "hw.zip")
    zipfile.ZipFile(otter.home / "hw.zip").extractall(tmp_path / "source")
    (tmp_path / "submission").mkdir()
    cells = edited(FROM_OTTER, "0.5 * x", "x / 2 if x < 9 else print(x)")
    (tmp_path / "submission" / "lab.ipynb").write_text(json.dumps({"cells": cells}))
    subprocess.run([sys.executable, "-m", "grader.platforms.gradescope", tmp_path], check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text("utf-8"))
    assert results["score"] == 8.5
    shown = [results["output"], *(t for t in results["tests"] if t["visibility"] == "visible")]
    assert not re.search("31337|62675", json.dumps(shown))


def test_functions_as_tests_get_their_parameters_by_name(draft):
    lab = [
        cell("raw", "# ASSIGNMENT CONFIG\ntests: {ok_format: false}"),
        *question(
            "name: q1\npoints: [1, 2]",
            "size = 3  # SOLUTION",
            code("def test(size):\n    assert size > 0\n\ntest(size)  # IGNORE"),
            code("# HIDDEN\ndef test(env, absent):\n    assert (env['size'], absent) == (3, None)"),
        ),
    ]
    rows = draft(lab).grade({"right": "size = 3", "positive": "size = 4", "text": "size = 'a'"})
    assert points(rows, "size") == {"right": (3,), "positive": (1,), "text": (0,)}


def test_tests_in_the_metadata_and_in_files_count(draft):
    cases = [{"code": ">>> a\n1", "hidden": False}, {"code": ">>> a + 1\n2"}]
    metadata = {"otter": {"tests": {"q1": {"points": 4, "suites": [{"cases": cases}]}}}}
    file = (
        "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'q2'\nLIMIT = 2\n"
        "@test_case(points=5, hidden=True)\ndef test_b(b):\n    assert b == LIMIT\n"
    )
    lab = [code("a = 1  # SOLUTION"), code('grader.check("q1")'), code("b = 2  # SOLUTION")]
    made = draft(lab, {"tests/q2.py": file}, metadata)
    rows = made.grade({"right": "a, b = 1, 2", "wrong": "a, b = 1, 3"})
    assert points(rows, "a", "b") == {"right": (4, 5), "wrong": (4, 0)}


def graded(name, worth, source):
    return code(source, nbgrader={"grade_id": name, "grade": True, "points": worth})


def answer(name, source):
    return code(source, nbgrader={"grade_id": name, "solution": True})


HIDE = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
LOCKED = {"grade_id": "data", "locked": True}
NBGRADER = [
    code("stack = [1, 2, 3]", nbgrader=LOCKED),
    answer(
        "a", "def top(items):\n    ### BEGIN SOLUTION\n    return items[-1]\n    ### END SOLUTION"
    ),
    graded("t1", 2, "assert top(stack) == 3\nstack.pop();"),
    graded("t2", 3, "assert top(stack) == 2\n" + HIDE.format("assert top([9, 4]) == 4")),
    answer("b", "### BEGIN SOLUTION\ntop = {'a', 'b', 'c', 'd'}\n### END SOLUTION"),
    graded("t3", 4, "len(top & set('abcd'))"),
    graded("free", 1, "assert stack"),
]
FROM_NBGRADER = [
    code("stack = [1, 2, 3]", nbgrader=LOCKED),
    answer("a", "def top(items):\n    return items[len(items) - 1]"),
    graded("t1", 2, "assert top(stack) == 3\nstack.pop();"),
    graded("t2", 3, "assert top(stack) == 2"),
    answer("b", "top = set('dcba')"),
    graded("t3", 4, "len(top & set('abcd'))"),
]


def test_nbgraders_cells_share_state_and_keep_their_place(draft, edit):
    made = draft(NBGRADER)
    assert "An untouched starter earns 1 of 10 points, by free." in made.said
    made.run("kit", "hw", "--out", "kit")
    edit(made.folder / "assignment.yaml", "own_tests: {}", "own_tests: {seconds: 0.3}")
    wrong = ("items[len(items) - 1]", "max(items)")
    rows = made.grade(
        {
            "right": FROM_NBGRADER,
            "largest": edited(FROM_NBGRADER, *wrong),
            "edits_the_test": edited(FROM_NBGRADER, *wrong, "assert top(stack) == 2", "pass"),
            "edits_the_data": edited(FROM_NBGRADER, "[1, 2, 3]", "[]"),
            "three_letters": edited(FROM_NBGRADER, "'dcba'", "'abc'"),
            "never_ends": edited(FROM_NBGRADER, "set('dcba')", "set(iter(int, 1))"),
            "unwritten": edited(FROM_NBGRADER, "top = s", r"raise NotImplementedError\ntop = s"),
        }
    )
    assert points(rows, "t1", "t2", "t3", "score") == {
        "right": (2, 3, 4, 10),
        "largest": (2, 0, 4, 7),
        "edits_the_test": (2, 0, 4, 7),
        "edits_the_data": (2, 3, 4, 10),
        "three_letters": (2, 3, 3, 9),
        "never_ends": (2, 3, 0, 6),
        "unwritten": (2, 3, 0, 6),
    }


def test_a_test_of_a_drawing_gets_the_real_library(draft):
    pytest.importorskip("matplotlib")
    lab = [
        code("import matplotlib.pyplot as plt\nfigure, axes = plt.subplots()"),
        answer("a", "### BEGIN SOLUTION\naxes.set_xlabel('steps')\n### END SOLUTION"),
        graded("labelled", 2, "assert axes.get_xlabel() != ''"),
    ]
    rows = draft(lab).grade({"right": lab, "unlabelled": edited(lab, "set_xlabel", "set_ylabel")})
    assert points(rows, "labelled") == {"right": (2,), "unlabelled": (0,)}


@pytest.mark.parametrize(
    ("lab", "words"),
    [
        ([answer("a", "x = 1"), graded("t", 1, "### AUTOTEST x")], "--source_with_tests"),
        (
            question("name: q\npoints: 1", "x = 1  # SOLUTION", configured("points: 2", "x", "1")),
            "its tests have 2 points, and it has only 1",
        ),
        (OTTER, "the files for grading alone must be under 16 MB"),
    ],
)
def test_tests_that_cannot_be_kept_are_refused(grader, tmp_path, lab, words):
    (tmp_path / "lab.ipynb").write_text(json.dumps({"cells": lab}))
    (tmp_path / "key.txt").write_text("0" * 2**24)
    assert words in grader("new", "hw", "--from", "lab.ipynb", cwd=tmp_path).stderr
    assert not (tmp_path / "hw").exists()
