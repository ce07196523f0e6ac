"""Every assignment that we ship verifies, and the core gives nothing for nothing."""

import ast
import csv
import re

import numpy as np
import pytest

from grader.assignment.assignment import load_assignment
from grader.assignment.folder import bundled_names
from grader.assignment.spec import Closeness
from grader.authoring.kit.starter import starter_script
from grader.judge.checks import compare

EQUAL = """
class Equal(float):
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __hash__ = float.__hash__

class Anything:
    __eq__ = __le__ = __ge__ = __lt__ = __gt__ = lambda self, other: True
    __bool__ = lambda self: True
"""


@pytest.mark.parametrize("name", [*bundled_names(), "examples/accelerated", "examples/run-length"])
def test_verify(grader, root, name):
    done = grader("verify", name, cwd=root)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", bundled_names())
def test_empty_answers_score_nothing(grader, tmp_path, name):
    assignment = load_assignment(name)
    spec = assignment.spec
    values = ["True", "False", "0", "1", "None", "np.nan", "np.inf", "Equal(1)", "Anything()"]
    values += ["np.zeros(2)", "np.full(2, np.nan)", "(0.0, 0.0)", "'convex'"]
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "starter.py").write_text(starter_script(assignment))
    for number, value in enumerate(values):
        functions = "".join(f"def {f}(*arguments):\n    return {value}\n" for f in spec.functions)
        (tmp_path / "class" / f"s{number}.py").write_text(f"import numpy as np\n{EQUAL}{functions}")
    assert grader("grade", name, tmp_path / "class", "--out", tmp_path / "out").returncode == 0
    with open(tmp_path / "out" / "grades.csv", encoding="utf-8-sig") as sheet:
        rows = list(csv.DictReader(sheet))
    assert (assignment.code_score, len(rows)) == (100, len(values) + 1)
    for row in rows:
        assert row["status"] == ("unmarked" if spec.questions else "graded")
        assert {row[function] for function in spec.functions} == {"0"}


@pytest.mark.parametrize("name", ["convex-gd", "convexity", "curvature", "learning"])
def test_the_handout_has_true_examples_and_needs_no_lecture(name):
    assignment = load_assignment(name)
    for function, spec in assignment.spec.functions.items():
        text = " ".join(spec.prompt.split())
        assert "Example:" in text, function
        assert "lecture" not in f"{text} {spec.promises} {spec.erratum} {spec.hints}", function
        if example := re.search(r"Example: `(.+?)` returns `(.+?)`", text):
            names = {"np": np, function: assignment.modules.function(spec.reference)}
            returned, shown = eval(example[1], names), ast.literal_eval(example[2])
            compare(returned, _as_arrays(shown), Closeness(atol=5e-4))


def _as_arrays(value):
    if isinstance(value, tuple):
        return tuple(map(_as_arrays, value))
    return np.array(value) if isinstance(value, list) else value
