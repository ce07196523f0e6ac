"""What is left of a marked notebook or script for students."""

import json
from textwrap import dedent

import pytest

from grader.errors import UserError
from grader.source.lab.lab import Lab
from grader.source.lab.placeholders import starter_cells, stripped_prose

HERE = "# YOUR CODE HERE"


def script(tmp_path, text):
    (tmp_path / "lab.py").write_text(dedent(text), "utf-8")
    return Lab(tmp_path / "lab.py")


def notebook(tmp_path, *cells):
    """Each cell is its kind, its text and perhaps its metadata."""
    saved = [{"cell_type": c[0], "source": c[1], "metadata": c[2] if c[2:] else {}} for c in cells]
    (tmp_path / "lab.ipynb").write_text(json.dumps({"cells": saved}), "utf-8")
    return Lab(tmp_path / "lab.ipynb")


def shown(lab):
    code = {cell.label: text for cell, text in starter_cells(lab, [])}
    texts = [code[c.label] if c.kind == "code" else stripped_prose(c, "ANSWER") for c in lab.cells]
    return [text for text in texts if text.strip()]


@pytest.mark.parametrize(
    ("marked", "starter"),
    [
        (
            "def f(x):\n    y = 1\n    ### BEGIN SOLUTION\n    y += x\n"
            "    ### END SOLUTION\n    return y",
            f"def f(x):\n    y = 1\n    {HERE}\n    raise NotImplementedError\n    return y",
        ),
        (
            "def f(x):\n#begin solution\n\treturn x\n#end solution",
            f"def f(x):\n\t{HERE}\n\traise NotImplementedError",
        ),
        (
            "def f(x):\n    return 2 * x # SOLUTION",
            f"def f(x):\n    raise NotImplementedError  {HERE}",
        ),
        ("a, b = (\n    1,\n    2,\n)  # SOLUTION", f"a, b = ...  {HERE}"),
        ("a = max(1,  # SOLUTION\n    2)", f"a = ...  {HERE}"),
        ("a = 1\nif a > 2:  # SOLUTION\n    a = 3", f"a = 1\nif ...:  {HERE}\n    a = 3"),
        ("a = [\n    1,\n    2,\n] # SOLUTION NO PROMPT\nb = 3", "b = 3"),
        (
            "# BEGIN SOLUTION\nscratch = 2\nrate = 1 / scratch\n# END SOLUTION\nprint(rate)",
            f"rate = ...  {HERE}\nprint(rate)",
        ),
        (
            "# BEGIN SOLUTION\ndef helper(): pass\ndef f(x, k=2):\n"
            '    "Use helper."\n# END SOLUTION\nf(1)',
            f"def f(x, k=2):\n    {HERE}\n    raise NotImplementedError\nf(1)",
        ),
        (
            "class A:\n    # BEGIN SOLUTION\n    def go(self): pass\n"
            "    def _own(self): pass\n    # END SOLUTION",
            f"class A:\n    def go(self):\n        {HERE}\n        raise NotImplementedError",
        ),
        (
            "# BEGIN SOLUTION NO PROMPT\na = 3\n# END SOLUTION\n"
            '""" # BEGIN PROMPT\na = ...\n"""; # END PROMPT',
            "a = ...",
        ),
        (
            "for a in [1]:\n    ### BEGIN HIDDEN TESTS\n    assert a\n"
            "    ### END HIDDEN TESTS\nb = 1",
            "for a in [1]:\n    pass\nb = 1",
        ),
        ("a = 2  # SOLUTION: one and one\n# so it is even # SOLUTION", f"a = ...  {HERE}"),
        (
            "def f(x):\n    ### SOLUTION\n    return x\n    ### TEMPLATE\n    # # Think.\n"
            "    # return 0\n    ### END SOLUTION\nf(1)",
            "def f(x):\n    # Think.\n    return 0\nf(1)",
        ),
        (
            "def f(x):\n    ### SOLUTION\n    return x\n    ### TEMPLATE\n    # # Think.\n"
            "    ### END SOLUTION",
            f"def f(x):\n    {HERE}\n    raise NotImplementedError\n    # Think.",
        ),
        ("### SOLUTION\na = 1\n### END SOLUTION\nprint(a)", f"a = ...  {HERE}\nprint(a)"),
        ("seed(1) # SEED\na = 1 # IGNORE\n# begin test\nb = 2", "# begin test\nb = 2"),
    ],
)
def test_solutions_give_way_to_placeholders(tmp_path, marked, starter):
    assert shown(script(tmp_path, marked)) == [starter]


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("# BEGIN SOLUTION\na = 1", "line 1: BEGIN SOLUTION has no END"),
        ("# BEGIN SOLUTON\na = 1\n# END SOLUTION", "line 3: END SOLUTION has no BEGIN"),
        ("# BEGIN SOLUTION\n# BEGIN SOLUTION\n# END SOLUTION", "line 1: BEGIN SOLUTION has no END"),
        ("# BEGIN HIDDEN TESTS\n# END SOLUTION", "line 2: END SOLUTION has no BEGIN"),
        ("a = = 1 # SOLUTION", "line 1: invalid syntax"),
    ],
)
def test_markers_that_could_leak_are_refused(tmp_path, marked, words):
    with pytest.raises(UserError, match=words):
        shown(script(tmp_path, marked))


def test_otters_blocks(tmp_path):
    lab = notebook(
        tmp_path,
        ("raw", "# ASSIGNMENT CONFIG\nseed: 4"),
        ("markdown", "```otter\n# BEGIN QUESTION\nname: q1\npoints: [1, 2]\n```\nHalve it."),
        ("raw", "# BEGIN SOLUTION"),
        ("code", "%time half = 0.5"),
        ("markdown", "Since one is two halves."),
        ("raw", "# END SOLUTION"),
        ("raw", "# BEGIN TESTS"),
        ("code", "# HIDDEN\ndef test(half): assert half == 0.5\ntest(half)  # IGNORE"),
        ("raw", "# END TESTS"),
        ("raw", "# END QUESTION"),
        ("code", "## Ignore ##\nprint('staff')"),
    )
    assert [text.strip() for text in shown(lab)] == ["Halve it.", f"half = ...  {HERE}", "ANSWER"]
    assert lab.asked_for == ["half"]
    assert lab.passages[-1].statement.text.startswith("test(half)")
    assert lab.definition("half").cell.part.points == 3


def test_otters_first_format(tmp_path):
    lab = notebook(
        tmp_path,
        ("markdown", "Why?\n```\nBEGIN QUESTION\nname: q1\nmanual: true\n```"),
        ("markdown", "**SOLUTION:** Because."),
        ("code", "## Hidden Test ##\nassert True"),
    )
    assert shown(lab) == ["Why?\n", "ANSWER"]


def test_nbgraders_cells(tmp_path):
    answer = {"nbgrader": {"solution": True}}
    lab = notebook(
        tmp_path,
        ("code", "def f(x):\n    return x", answer),
        ("code", "### BEGIN HIDDEN TESTS\nassert f(1) == 1\n### END HIDDEN TESTS"),
        ("markdown", "It is convex.", answer),
        ("markdown", "Plot it.\n=== BEGIN MARK SCHEME ===\nAxes: 1\n=== END MARK SCHEME ==="),
    )
    assert shown(lab) == [
        f"def f(x):\n    {HERE}\n    raise NotImplementedError",
        "ANSWER",
        "Plot it.",
    ]


def test_a_name_that_a_template_shows_is_asked_for(tmp_path):
    lab = script(tmp_path, "### SOLUTION\nb = 2\na = b\n### TEMPLATE\na = None\n### END SOLUTION")
    assert (lab.asked_for, shown(lab)) == (["a"], ["a = None"])
    assert "None" not in lab.solved[0].text


OTTER = [("raw", "# BEGIN QUESTION\nname: q"), ("raw", "# END QUESTION")]
OLD_OTTER = [("markdown", "```\nBEGIN QUESTION\nname: q\n```")]
TASK, ANSWER, REMOVED = ({"nbgrader": {key: True}} for key in ("task", "solution", "remove"))


@pytest.mark.parametrize(
    "cells",
    [
        [*OTTER, ("code", "# IGNORE: for us\nstaff = 1")],
        [*OTTER, ("markdown", "# Ignore (notes)\nstaff")],
        [*OTTER, ("markdown", "Why?\nstaff # IGNORE")],
        [*OTTER, ("code", "# BEGIN PLUGIN\nplugin: staff\n# END PLUGIN")],
        [("markdown", "### Answer\n**Solution:** staff"), *OLD_OTTER],
        [*OLD_OTTER, ("code", "# hidden test: negative\nstaff == 1")],
        [("code", '""" # BEGIN TEST CONFIG\nhidden: true\n""" # END TEST CONFIG\nstaff == 1')],
        [("markdown", "`BEGIN MARK SCHEME`\nstaff\n__END MARK SCHEME__", TASK)],
        [("markdown", "So BEGIN SOLUTION\nstaff\nand END SOLUTION", ANSWER)],
        [("code", "def f():\n    staff = 1\n    return 2  # SOLUTION", ANSWER)],
        [("markdown", "staff", {"tags": ["otter_assign_solution_cell"]})],
        [("code", "staff = 1", REMOVED), ("markdown", "staff", REMOVED)],
    ],
)
def test_what_the_other_tools_strip_is_stripped(tmp_path, cells):
    assert "staff" not in "".join(shown(notebook(tmp_path, *cells)))


def test_otters_loose_markers_are_ordinary_comments_in_other_notebooks(tmp_path):
    texts = ["# Ignore warnings\nimport warnings", "# Test it\nprint(1)"]
    assert shown(notebook(tmp_path, *(("code", text) for text in texts))) == texts


def test_students_and_the_reference_get_otters_seed_for_students(tmp_path):
    settings = "seed: {variable: rng_seed, autograder_value: 42, student_value: 713}"
    lab = notebook(tmp_path, ("raw", f"# ASSIGNMENT CONFIG\n{settings}"), ("code", "rng_seed=42"))
    assert shown(lab) == [lab.solved[0].text.strip()] == ["rng_seed = 713"]
    assert lab.settings["seed"]["autograder_value"] == 42
