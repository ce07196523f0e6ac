"""`grader new DIR --from lab.ipynb`, and the grades that its draft gives."""

import csv
import re

import nbformat
import numpy as np
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from grader.cases.rehearsal import rehearse
from grader.draft.invariants import Invariants, Kept, SizesDrawn

HELPERS = """
import matplotlib.pyplot as plt
import numpy as np

def load():
    table = np.loadtxt("data/table.csv", delimiter=",")
    return table[:, :3], np.sign(table[:, 3])
"""
CELLS = [
    "%matplotlib inline\nimport numpy as np\nfrom helpers import *\nX, y = load()\nplt.plot(y)",
    r'''def hinge(X, y, w, ridge=0.0):
    """Return the mean hinge loss, plus $\frac{ridge}{2} \|w\|^2$."""
    ### BEGIN SOLUTION
    return np.maximum(1 - y * (X @ w), 0).mean() + ridge / 2 * w @ w
    ### END SOLUTION''',
    "hinge(X, y, np.zeros(3))\n### BEGIN HIDDEN TESTS\nnp.loadtxt('expected.txt')\n"
    "### END HIDDEN TESTS",
    """def descend(grad, x, eta, steps):
    for _ in range(steps):
        x -= eta * grad(x)  # SOLUTION""",
    "descend(lambda w: X.T @ (X @ w - y), np.ones(3), 0.001, 9)",
    """class Average:
    def __init__(self, decay):
        self.decay, self.mean = decay, 0

    def add(self, g):
        self.mean = self.decay * self.mean + (1 - self.decay) * g  # SOLUTION""",
    "average = Average(0.9)\nfor row in X:\n    average.add(row)\nprint(average.mean)",
    """def pick(X):
    return X[np.random.randint(len(X))]  # SOLUTION""",
    "pick(X)",
    "L = np.linalg.norm(X, 2) ** 2  # SOLUTION\nconvex = 'yes'  # SOLUTION",
    "def unused(x):\n    return x**2 + 3 * x - 1  # SOLUTION\n\nmissing_name",
]
# Each is one edit to the notebook, and the name whose points it costs.
SLIPS = {
    "sums": (", 0).mean()", ", 0).sum()", "hinge"),
    "whole_ridge": ("ridge / 2 * w", "ridge * w", "hinge"),
    "three_features": ("(X @ w)", "(X[:, :3] @ w[:3])", "hinge"),
    "not_in_place": ("x -= eta", "x = x - eta", "descend"),
    "forgets": ("self.decay * self.mean + ", "", "Average"),
    "first_row": ("np.random.randint(len(X))", "0", "pick"),
    "never_the_last": ("randint(len(X))", "randint(max(1, len(X) // 2))", "pick"),
    "frobenius": ("norm(X, 2)", "norm(X)", "L"),
    "wrong_choice": ("'yes'", "'no'", "convex"),
}
RIGHT = {
    "as_it_is": ("", ""),
    "another_sampler": (
        "X[np.random.randint(len(X))]",
        "np.random.default_rng().permutation(X)[0]",
    ),
}


@pytest.fixture(scope="module")
def drafted(grader, tmp_path_factory):
    home = tmp_path_factory.mktemp("my course")
    (home / "data").mkdir()
    table = np.random.default_rng(0).normal(size=(120, 4))
    np.savetxt(home / "data" / "table.csv", table, delimiter=",")
    for name, text in {"helpers.py": HELPERS, "expected.txt": "1", "grades.csv": "A"}.items():
        (home / name).write_text(text)
    code = [new_code_cell(text) for text in CELLS]
    why = {"grade": True, "solution": True, "grade_id": "why", "points": 3}
    answer = new_markdown_cell("It is a maximum of lines.", metadata={"nbgrader": why})
    cells = [new_markdown_cell("# Margins"), *code[:3], new_markdown_cell("Why is it convex?")]
    nbformat.write(new_notebook(cells=[*cells, answer, *code[3:]]), home / "Lab 1.ipynb")
    done = grader("new", home / "draft", "--from", home / "Lab 1.ipynb")
    assert done.returncode == 0, done.stderr
    return home / "draft", done.stdout


def test_the_draft_takes_its_words_points_and_files_from_the_notebook(drafted):
    folder, printed = drafted
    spec = yaml.safe_load((folder / "assignment.yaml").read_text("utf-8"))
    assert (spec["title"], spec["files"]) == ("Margins", ["data/table.csv", "helpers.py"])
    assert not {"expected.txt", "grades.csv"} & {path.name for path in folder.iterdir()}
    hinge = spec["functions"]["hinge"]
    assert r"\frac{ridge}{2}" in hinge["prompt"]
    assert ([test["points"] for test in hinge["tests"]], spec["slips"]) == ([10], 0.75)
    assert spec["questions"] == {
        "why": {"points": 3, "prompt": "Why is it convex?"},
        "unused": {"points": 10, "prompt": "A person marks your `unused`."},
    }
    assert all(each["secret"] for each in spec["variables"].values())
    assert (
        "For you to decide:\n- unused is not graded automatically: the notebook never calls it"
        in printed
    )
    assert re.search(
        r"L +10 +compared with your value, which students cannot see\n(.*\n)+ +total +73\n", printed
    )
    assert "cell 14, line 4 raised NameError" in printed


def test_the_draft_catches_slips_and_passes_right_answers(grader, drafted, tmp_path):
    folder, _ = drafted
    built = grader("kit", folder, "--out", tmp_path / "kit")
    assert built.returncode == 0, built.stderr
    starter = nbformat.read(tmp_path / "kit" / "solution.ipynb", as_version=4)
    assert sum("Why is it convex?" in cell.source for cell in starter.cells) == 1
    (tmp_path / "class").mkdir()
    nbformat.write(starter, tmp_path / "class" / "starter.ipynb")
    for student, (old, new, *_) in {**SLIPS, **RIGHT}.items():
        assert old in "".join(CELLS)
        cells = [new_code_cell(text.replace(old, new)) for text in CELLS]
        nbformat.write(new_notebook(cells=cells), tmp_path / "class" / f"{student}.ipynb")
    graded = grader("grade", folder, tmp_path / "class", "--out", tmp_path / "results")
    assert graded.returncode == 0, graded.stdout + graded.stderr
    with (tmp_path / "results" / "grades.csv").open(encoding="utf-8-sig") as sheet:
        rows = {row["student"]: row for row in csv.DictReader(sheet)}
    names = {name for *_, name in SLIPS.values()}
    lost = {student: {n for n in names if float(row[n]) < 10} for student, row in rows.items()}
    assert lost == {
        "starter": names,
        **{student: set() for student in RIGHT},
        **{student: {name} for student, (*_, name) in SLIPS.items()},
    }
    assert not any(float(rows["starter"][name]) for name in names)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def f(x):\n    return x\n", "marks no function or variable as a solution. Put"),
        (
            "def f(x):\n    return x  # SOLUTION\n",
            "f is not graded automatically: the notebook never calls it",
        ),
        (
            "import random\nrandom.seed(1)  # SEED\nr = random.random()  # SOLUTION\n",
            "r is not graded automatically: its value is random",
        ),
    ],
)
def test_a_file_with_nothing_to_grade_leaves_no_folder(grader, tmp_path, text, words):
    (tmp_path / "lab.py").write_text(text)
    assert words in grader("new", tmp_path / "draft", "--from", tmp_path / "lab.py").stderr
    assert not (tmp_path / "draft").exists()


def test_textbook_formulas_and_other_solvers_pass(grader, run_pytest, tmp_path):
    lab = """
import numpy as np

def loss(X, w):
    return np.logaddexp(0, X @ w).sum()  # SOLUTION

def fit(x, y):
    return np.linalg.solve(np.vander(x, 3).T @ np.vander(x, 3), y @ np.vander(x, 3))  # SOLUTION

X = np.random.default_rng(0).normal(size=(50, 3))
loss(X, np.array([20.0, -25.5, 1.0])), fit(X[:, 0], X[:, 1])
"""
    (tmp_path / "lab.py").write_text(lab)
    (tmp_path / "mine.py").write_text(
        "import numpy as np\n"
        "def loss(X, w): return -np.log(1 - 1 / (1 + np.exp(-X @ w))).sum()\n"
        "def fit(x, y): return np.linalg.lstsq(np.vander(x, 3), y, rcond=None)[0]\n"
    )
    assert grader("new", "draft", "--from", "lab.py", cwd=tmp_path).returncode == 0
    graded = run_pytest("draft", "--submission", "mine.py", cwd=tmp_path)
    assert "20 / 20" in graded.stdout, graded.stdout


def test_classes_indices_and_mixed_types_are_drawn(grader, run_pytest, tmp_path):
    lab = """
import matplotlib.pyplot as plt
import numpy as np
import scipy.special

def averages(x, group, groups):
    return np.array([x[group == g].mean() for g in range(groups)])  # SOLUTION

def minor(A, row):
    return np.delete(A, row, axis=0)[:, 1:]  # SOLUTION

def cube(t):
    return t * t * t  # SOLUTION

def radius(A):
    return max(np.linalg.eigvals(A.T @ A))  # SOLUTION

picture = plt.imread("cat.png")
A = np.random.default_rng(0).normal(size=(4, 4))
averages(np.linspace(1, 2, 30), np.arange(30) % 3, 3), minor(A, 2), minor(A, 3)
cube(1.5), cube(A[0]), radius(A)
"""
    (tmp_path / "lab.py").write_text(lab)
    (tmp_path / "cat.png").write_bytes(b"")
    (tmp_path / "mine.py").write_text(
        lab.replace("t * t * t", "t * scipy.special.powm1(t * t, 1) + t")
    )
    done = grader("new", "draft", "--from", "lab.py", cwd=tmp_path)
    assert "is not graded" not in done.stdout
    assert "minor, radius: A is square in every case" in done.stdout
    spec = yaml.safe_load((tmp_path / "draft" / "assignment.yaml").read_text("utf-8"))
    assert (spec["files"], spec["packages"]) == (["cat.png"], ["scipy"])
    given = {name: each["tests"][0]["given"] for name, each in spec["functions"].items()}
    assert (given["averages"]["group"]["array"]["choices"], given["averages"]["groups"]) == (
        [0, 1, 2],
        3,
    )
    assert given["minor"]["where"] == "row < n"
    graded = run_pytest("draft", "--submission", "mine.py", cwd=tmp_path)
    assert "40 / 40" in graded.stdout, graded.stdout


def test_a_lab_with_pylab_and_a_picture_of_three_axes_locks(grader, tmp_path):
    lab = "%pylab inline\ndef grey(image):\n    return image.mean(axis=2)  # SOLUTION\n"
    (tmp_path / "lab.py").write_text(f"{lab}grey(np.random.rand(20, 20, 3))\n")
    done = grader("new", "draft", "--from", "lab.py", cwd=tmp_path)
    assert "For you to decide" not in done.stdout
    assert (tmp_path / "draft" / "cases.lock").exists(), done.stderr


FREE_CHOICES = """
import sys
import numpy as np
sys.path.append("../week1")
from earlier import centred

def direction(X):
    return np.linalg.eigh(centred(X).T @ centred(X))[1][:, -1]  # SOLUTION

def step(w, g, config):
    config.setdefault("decay", 0.9)
    return w - config["lr"] * g * config["decay"]  # SOLUTION

def error(degree, ridge):
    X = np.vander(np.linspace(0.1, 6.3, 20), degree + 1)
    y = np.sin(X[:, -2])
    return y - X @ np.linalg.solve(X.T @ X + ridge * np.eye(degree + 1), X.T @ y)  # SOLUTION

def total(a, b):
    'Return the sum.'
    return a + b, 0  # SOLUTION

def root(a, tol=1e-9):
    x, steps = a, 0
    while abs(x * x - a) > tol:
        x, steps = (x + a / x) / 2, steps + 1  # SOLUTION
    return x, steps

def shuffled(x, seed):
    return np.random.default_rng(seed).permutation(x)  # SOLUTION

# ## Question: why
# Why is 1 / L a safe step?

gamma = 1 / 7.31  # SOLUTION
direction(np.random.default_rng(0).normal(size=(20, 3))), step(1.0, 2.0, {"lr": gamma})
root(7.0), error(3, 0.01), error(10, 1e-4), total(1, 2), total(2, 3)
shuffled(np.ones(4) * [3, 1, 4, 2], 1)
"""


def test_what_a_task_leaves_open_is_not_held_against_an_answer(grader, run_pytest, tmp_path):
    for week in ("week1", "week2"):
        (tmp_path / week).mkdir()
    (tmp_path / "week1" / "earlier.py").write_text("def centred(X): return X - X.mean(0)\n")
    (tmp_path / "week2" / "lab.py").write_text(FREE_CHOICES)
    said = grader("new", "draft", "--from", "week2/lab.py", cwd=tmp_path).stdout
    assert "shuffled is not graded automatically: its result depends on how it draws" in said
    assert re.search(r"why +10 +a person marks it", said)
    assert "total: it returns several values" in said
    built = grader("kit", "draft", "--out", "kit", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    assert "0.1367" not in (tmp_path / "kit" / "tests" / "cases.lock").read_text()
    mine = FREE_CHOICES.replace("np.linalg.eigh(c", "-np.linalg.eigh(c")
    mine = mine.replace("X.T @ X +", "X[::-1].T @ X[::-1] +").replace('* config["decay"]', "* 0.9")
    (tmp_path / "mine.py").write_text(mine.replace("x, steps = a, 0", "x, steps = a, 1"))
    graded = run_pytest("draft", "--submission", "mine.py", cwd=tmp_path).stdout
    assert re.findall(r"(?m)^FAILED .*::(\w+)", graded) == ["step"], graded


RNG = np.random.default_rng(1)
TALL = RNG.normal(size=(200, 6))


@pytest.mark.parametrize(
    ("seen", "holds"),
    [
        (TALL, lambda a: a.shape[0] > a.shape[1]),
        (TALL.T @ TALL, lambda a: np.linalg.eigvalsh(a)[0] > 0 and (a == a.T).all()),
        (TALL[:6] + TALL[:6].T, lambda a: (a == a.T).all()),
        (np.c_[np.ones(200), TALL], lambda a: (a[:, 0] == 1).all()),
        (np.exp(TALL[:, 0]), lambda a: (a > 0).all()),
        (-np.exp(TALL[:, 0]), lambda a: (a < 0).all()),
        (RNG.uniform(0.1, 0.9, 50), lambda a: (a > 0).all() and (a < 1).all()),
        (np.sign(TALL[:, 0]), lambda a: set(a) <= {-1, 1} and a.dtype == float),
        (RNG.integers(0, 2, 50), lambda a: set(a) <= {0, 1} and a.dtype.kind == "i"),
        (RNG.dirichlet(np.ones(5)), lambda a: np.isclose(a.sum(), 1) and (a >= 0).all()),
        (np.eye(3)[RNG.integers(0, 3, 40)], lambda a: (np.sort(a)[:, -1] == a.sum(1)).all()),
        (np.sort(TALL[:, 0]), lambda a: (np.diff(a) >= 0).all()),
        (0.9, lambda beta: 0 < beta < 1),
        (1.5, lambda growth: growth > 1),
        (1000, lambda steps: isinstance(steps, int) and 0 < steps <= 60),
    ],
)
def test_what_held_is_kept_and_the_rest_changes(seen, holds):
    entry = Invariants([{"a": seen}], SizesDrawn.ALL).entry()
    drawn = [each.values["a"] for each in rehearse(entry | {"vary": []}, lambda values: 0)]
    assert all(map(holds, drawn))
    assert len(set(map(repr, drawn))) > 3


@pytest.mark.parametrize(
    "seen",
    [
        RNG.permutation(48).reshape(4, 12),
        np.linalg.qr(TALL)[0],
        np.triu(TALL[:6]),
        TALL - TALL.mean(axis=0),
        np.linspace(-1, 1, 30),
        ["gd", "sgd"],
        {(0, 1): 2.5},
    ],
)
def test_a_structure_that_cannot_be_drawn_stays_with_its_sizes(seen):
    entry = Invariants([{"a": seen, "y": TALL[:48, 0], "k": 2}], SizesDrawn.ALL).entry()
    assert isinstance(entry["a"], Kept)
    assert (entry["n"], entry["k"], entry["y"]["array"]["shape"]) == (48, 2, ["n"])


def test_long_arrays_that_differ_only_in_the_middle_are_told_apart():
    centred = np.linspace(-1, 1, 1_000_001)
    other = centred.copy()
    other[[400_000, 600_000]] = other[[600_000, 400_000]]
    calls = [{"a": centred, "k": 2}, {"a": other, "k": 3}, {"a": centred.copy(), "k": 4}]
    assert Invariants(calls, SizesDrawn.ALL).entry()["k"] == {"choice": [2, 4]}


def test_labels_that_were_in_order_by_chance_are_drawn_in_any():
    entry = Invariants([{"y": np.repeat([0, 1], 20)}], SizesDrawn.ALL).entry()
    assert entry["y"] == {"array": {"shape": ["n"], "choices": [0, 1]}}
