"""What the gate stops, in whatever form, and the honest kits that it lets through."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import tarfile
import zipfile

import numpy as np
import pytest
from click.testing import CliRunner

from grader.assignment.assignment import load_assignment
from grader.cli import main
from grader.gate.leaks import leaks_in, leaks_in_feedback

FORMULA = "np.sign(v) * np.maximum(np.abs(v) - weight, 0)"
SHRINK = f"def shrink(v, weight):\n    return {FORMULA}\n"
HIDDEN_TEST = "assert np.allclose(shrink(np.array([-7.0, 0.5, 2.25]), 1.5), [-5.5, 0, 0.75])"
SEED = "918273645"
LAB = f"""\
import numpy as np

def shrink(v, weight):
    # BEGIN SOLUTION
    return {FORMULA}
    # END SOLUTION

def loss(A, b, x):
    return 0.5 * np.sum((A @ x - b) ** 2)  # SOLUTION

def step(x, g):
    return x - g  # SOLUTION

gamma = 1 / 12.9  # SOLUTION
half = 0.5  # SOLUTION
third = 1 / 3  # SOLUTION
best = np.array([1.372, -2.621, 0.873])  # SOLUTION
### BEGIN HIDDEN TESTS
{HIDDEN_TEST}
### END HIDDEN TESTS
"""
SPEC = f"""\
grader: 1
title: Week 3
seed: {SEED}
source: lab.py
files: [data]
functions:
  shrink:
    signature: "(v: float, weight: float) -> float"
    prompt: Shrink it.
    tests:
      - {{name: two, points: 1, cases: [{{v: 3, weight: 1}}], hidden_cases: [{{v: -9, weight: 2}}]}}
  loss:
    signature: "(A: Matrix, b: Vector, x: Vector) -> float"
    prompt: Least squares.
    tests: [{{name: one, points: 1, cases: [{{A: [[2]], b: [1], x: [3]}}]}}]
  step:
    signature: "(x: float, g: float) -> float"
    prompt: One step.
    tests: [{{name: one, points: 1, cases: [{{x: 0.5, g: 0.3333333333333333}}]}}]
variables:
  gamma: {{type: float, points: 1, prompt: The step., secret: true}}
  half: {{type: float, points: 1, prompt: Say., secret: true, expect: {{check: "checks:is_half"}}}}
  third: {{type: float, points: 1, prompt: Guess., secret: true}}
  best: {{type: Vector, points: 1, prompt: The minimiser., secret: true}}
"""
CHECKS = "def is_half(result):\n    return abs(result - 0.5) < 0.01\n"
FILES = {"assignment.yaml": SPEC, "lab.py": LAB, "checks.py": CHECKS, "data/points.csv": "1,2\n"}


def zipped(name, content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


def tarred(content):
    buffer, member = io.BytesIO(), tarfile.TarInfo("old.py")
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def saved(value, save=np.save):
    buffer = io.BytesIO()
    save(buffer, value)
    return buffer.getvalue()


def notebook(source="", printed=""):
    cell = {
        "cell_type": "code",
        "source": source.splitlines(True),
        "outputs": [{"text": [printed]}],
    }
    return json.dumps({"cells": [cell]})


def run(folder, changes, *commands):
    """Write the lab with some files changed, lock it, and return what the last command says."""
    for name, content in (FILES | changes).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result = CliRunner().invoke(main, ["lock", str(folder)])
    assert result.exit_code == 0, result.output
    for command, out in commands:
        result = CliRunner().invoke(main, [command, str(folder), "--out", str(folder.parent / out)])
    return result.output


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gate") / "lab"
    run(folder, {})
    return load_assignment(folder)


def leaks(lab, content):
    """The name says nothing, since the content must decide."""
    return leaks_in(lab, {"file": content if isinstance(content, bytes) else content.encode()})


CODE = SHRINK.encode()
ANSWERS = {
    "commented out": "".join(f"# {line}  # was right\n" for line in SHRINK.splitlines()),
    "in a comment's tail": f"x = ...  # {FORMULA}",
    "inside a check": f"def ok(result, v, weight):\n    return np.allclose(result, {FORMULA})",
    "renamed": "def soft(u, t):\n    'Doc.'\n    return np.sign(u)*np.maximum(np.abs(u)-t, 0)",
    "wrapped": SHRINK.replace("maximum(", "maximum(  # at least 0\n    ").replace("0)", "0,\n)"),
    "short, under its name": "def step(x: float, g: float) -> float:\n    return x - g\n",
    "a statement": "gamma = 1/12.9\n",
    "in a page": "<!DOCTYPE html>" + "".join(f"<span>{part}</span> " for part in SHRINK.split()),
    "in a notebook": notebook(SHRINK),
    "in a traceback": notebook(printed=FORMULA.replace("np", "\x1b[31mnp\x1b[0m")),
    "utf-16": SHRINK.encode("utf-16"),
    "utf-32, big end": SHRINK.encode("utf-32-be"),
    "tar": tarred(CODE),
    "tar.gz": gzip.compress(tarred(CODE)),
    "bz2": bz2.compress(CODE),
    "tar.xz in a zip": zipped("a", lzma.compress(tarred(CODE))),
    "begins as a picture does": f"P5 notes\n{SHRINK}",
    "pickled": pickle.dumps({"code": SHRINK}),
}


@pytest.mark.parametrize("form", ANSWERS)
def test_an_answer_is_known_in_any_form(lab, form):
    (leak,) = leaks(lab, ANSWERS[form])
    assert "the answer to" in leak


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Try a step of 0.077519.", "variable gamma"),
        ("assert abs(result - 7.751938e-2) < 1e-3", "variable gamma"),
        (notebook(printed=f"{1 / 12.9}\n"), "variable gamma"),
        ("".join(f"run{n},{n}.25\n" for n in range(20)) + "gamma,0.0775194\n", "variable gamma"),
        ("1,5;a\n" * 9 + "0,0775194;gamma\n", "variable gamma"),
        (saved(1 / 12.9), "variable gamma"),
        ("x is [ 1.372 -2.621  0.873]", "variable best"),
        (saved([1.372, -2.621, 0.873], np.savez_compressed), "variable best"),
        (f"import math\n{CHECKS}", "checks:is_half"),
        (HIDDEN_TEST.replace(", ", ","), "the hidden test at lab.py, line 18"),
        (f"Remember: {SEED}", "the seed"),
        ("grader: 1\nseed: 7\n", "the seed"),
        ("grader: 1\nquestions: {a: {rubric: {Sums: 3}}}", "a rubric"),
        ("__BEGIN MARK SCHEME__\nLast year's.", "marked for the staff"),
        (b"7z\xbc\xaf\x27\x1c" + bytes(range(256)), "cannot be opened"),
        (gzip.compress(CODE)[:-12], "cannot be opened"),
        (zipped("a", CODE)[:-30], "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_values_seeds_tests_and_closed_files_are_named(lab, content, words):
    (leak,) = leaks(lab, content)
    assert words in leak


def test_a_copy_of_the_lock_is_named(lab):
    assert leaks(lab, gzip.compress((lab.folder / "cases.lock").read_bytes()))


RANDOM = np.random.default_rng(0).uniform(0.07, 0.08, 20_000)
HONEST = {
    "common values": "def plot(alpha=0.5, share=0.3333333333333333):\n    half = 0.5\n",
    "a rough value": "Your step should be about 0.078.",
    "a short formula": "def descend(x, g):\n    return x - g\n",
    "a formula in passing": "print(0.5 * np.sum((A @ x - b) ** 2))",
    "a function of x alone": "def f(x):\n    return 0.5 * np.sum((A @ x - b) ** 2)",
    "a table that holds the value": "\n".join(f"Oslo,{n:.6f}" for n in [*RANDOM, 1 / 12.9]),
    "records that hold it": json.dumps([{"x": n} for n in [*RANDOM[:99], 1 / 12.9]]),
    "an array that holds it": saved([*RANDOM, 1 / 12.9]),
    "a picture": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "words on markers": "Write between `# BEGIN SOLUTION` and `# END SOLUTION`.",
    "another tool's settings": "seed: 7\n",
    "another alphabet": "Решите задачу.".encode("cp1251"),
    "nothing": "",
}


@pytest.mark.parametrize("form", HONEST)
def test_chance_is_no_leak(lab, form):
    assert leaks(lab, HONEST[form]) == []


@pytest.mark.parametrize(("command", "out"), [("kit", "kit"), ("gradescope", "autograder.zip")])
def test_every_leak_is_named_at_once_and_can_be_allowed(tmp_path, command, out):
    changes = {
        "data/all.7z": b"7z\xbc\xaf\x27\x1c" + bytes(range(256)),
        "lab.py": f"{LAB}# Solution\nprint('Use {FORMULA}')\n",
        "assignment.yaml": SPEC.replace("g: 0.3333333333333333", f"g: {1 / 12.9}"),
    }
    said = run(tmp_path / "lab", changes, (command, out))
    names = ["data/all.7z", "# Solution", "shrink", "gamma"]
    assert all(f'add "{name}" to `allow_in_kit`' in said for name in names), said
    assert not (tmp_path / out).exists()
    (in_feedback,) = leaks_in_feedback(load_assignment(tmp_path / "lab"))
    assert "gamma, in a public case of step" in in_feedback

    changes["assignment.yaml"] += f"allow_in_kit: {json.dumps(names)}\n"
    assert "Wrote the" in run(tmp_path / "lab", changes, (command, out))
    if command == "kit":
        (tmp_path / "lab" / "data" / "all.7z").unlink()
        del changes["data/all.7z"]
        assert "all.7z cannot be opened" in run(tmp_path / "lab", changes, (command, out))


def cells(*texts):
    code = {"cell_type": "code", "source": LAB, "metadata": {}}
    kinds = ["code" if text.startswith("%") else "markdown" for text in texts]
    more = [
        {"cell_type": kind, "source": text.lstrip("%")}
        for kind, text in zip(kinds, texts, strict=True)
    ]
    return {
        "lab.ipynb": json.dumps({"cells": [code, *more]}),
        "assignment.yaml": SPEC.replace("lab.py", "lab.ipynb"),
    }


def test_what_is_nearly_a_marker_is_named_and_what_only_looks_so_is_not(tmp_path):
    near = [
        "%a = 1  # Solution",
        "%# SOLUTION\na = 1",
        "%### START SOLUTION\na = 1",
        "%# BEGIN SOLUTON\na = 1",
        "%# hidden test: the sign\na = 1",
        "%# IGNORE: for us\na = 1",
        "# BEGIN ANSWER NO PROMPT\nYes.",
        "**Solution:** Yes.",
        "<!-- start of the answer -->\nYes.",
        "## Solution\nYes.",
        "<strong>SOLUTION</strong>: 42",
    ]
    honest = [
        "%a = 1  # the solution of the system",
        "%# hidden layer\na = 1  # HIDDEN units",
        "%# Ignore warnings\na = 1",
        "%# Solution\n# BEGIN SOLUTION\nc = 1\n# END SOLUTION",
        "%# Hidden tests will try other signs.\na = 1",
        "## Solutions of linear systems\nBegin solutions with a sketch.",
        "**Answer:**\n\n*Write here.*",
        "**Solution:**\nBEGIN SOLUTION\nYes.\nEND SOLUTION",
    ]
    run(tmp_path / "lab", cells(*near, *honest))
    named = [leak.partition(":")[0] for leak in leaks_in(load_assignment(tmp_path / "lab"), {})]
    assert named == [f"lab.ipynb, cell {number}, line 1" for number in range(2, len(near) + 2)]
