"""Each kind of edit makes the mutant that it describes, and leaves the original as it was."""

import textwrap

import numpy as np
import pytest

from grader.assignment.modules import Modules
from grader.cases.mutants.mutant import Mutable
from grader.cases.trusted_calls import Exhausted, watch

V = np.array([3.0, -0.123456789, 3.0])


def results(folder, body, *arguments):
    """Return what each mutant of ``f(x, y)`` gives, by its description."""
    source = "import numpy as np\ndef half(z):\n    return z / 2\ndef f(x, y=None):\n"
    (folder / "reference.py").write_text(source + textwrap.indent(body, "    "))
    f = Modules(folder).value("reference:f")
    before, found = f(*arguments), {}
    for mutant in Mutable(f).mutants(lambda: f(*arguments)):
        if mutant.code:
            try:
                with mutant as subject, watch.limited(1000, 10), np.errstate(all="ignore"):
                    result = subject(*arguments)
            except (Exception, Exhausted) as error:
                result = type(error)
            found[str(mutant).partition(": ")[2]] = result
    assert np.array_equal(f(*arguments), before)
    return found


COUNT = "n = 0\nwhile n < x:\n    n += 1\nreturn n"
TOTAL = "t = 0\nfor item in x:\n    t += item\nreturn t"


@pytest.mark.parametrize(
    ("body", "arguments", "mutant", "result"),
    [
        ("return x + y", (5, 2), "`x + y` to `x - y`", 3),
        ("return x / y", (5, 2), "`x / y` to `x // y`", 2),
        ("return x - y", (2, 5), "`x - y` to `abs(x - y)`", 3),
        ("return 2 * x", (5, 7), "`x` to `y` in `2 * x`", 14),
        ("return x + 3", (5,), "`3` to `4` in `x + 3`", 9),
        ("return -x", (5,), "`-x` to `x`", 5),
        ("return x < y", (2, 2), "`x < y` to `x <= y`", True),
        ("return x == y", (1.0, 1.000001), "`x == y` with isclose", True),
        ("return x and y", (0, 2), "`x and y` to `x or y`", 2),
        ("return min(x, y)", (5, 2), "`min(x, y)` to `max(x, y)`", 5),
        ("return abs(x)", (-5,), "`abs(x)` to `x`", -5),
        ("return x[y]", ([4, 5], 1), "`x[y]` to `x[y - 1]`", 4),
        ("return x.sum(axis=0)", (np.eye(2),), "`x.sum(axis=0)` to `x.sum()`", 2),
        ("return x / y", (1.0, 1e-8), "`x / y` 1e-8 added to the denominator", 5e7),
        ("return half(x)", (6,), "`z / 2` to `z * 2`", 12),
        ("return 1 if x else 2", (0,), "`x` to `True` in `1 if x else 2`", 1),
        (COUNT, (20,), "`n < x` at most 10 passes", 10),
        (COUNT, (20,), "`n += 1` left out", Exhausted),
        (TOTAL, ([1, 2, 4],), "`x` skips the first", 6),
        (TOTAL, ([1, 2, 4],), "`x` skips the last", 3),
        (TOTAL, ([1, 2, 4],), "`x` at most 2 passes", 3),
        ("return 1 * x", (V,), "`x` rounded to 2 places", [3, -0.12, 3]),
        ("return 1 * x", (V,), "`x` in float32", V.astype(np.float32)),
        ("return 1 * x", (V,), "`x` without its sign", abs(V)),
        ("return 1 * x", (V,), "`x` without repeats", V[:2]),
        ("return 1 * x", (V,), "`x` sorted", np.sort(V)),
        ("return 1 * x", (9 * V,), "`x` clipped to 10 in size", (9 * V).clip(-10, 10)),
        ("return 1 * x", (V / 1e4,), "`x` entries under 1e-4 taken for 0", [3e-4, 0, 3e-4]),
        ("return 1 * x", (V - 3,), "`x` taken for 0 if one entry is", [0, 0, 0]),
        ("return x * 2", ("Ab",), "`x` in lower case", "abab"),
    ],
)
def test_an_edit(tmp_path, body, arguments, mutant, result):
    assert np.array_equal(results(tmp_path, body, *arguments)[mutant], result)


def test_messages_and_prints_are_left_alone(tmp_path):
    found = results(tmp_path, "print(x + 1)\nassert x < 9\nreturn y", 1, 2)
    assert found and not any("x + 1" in name or "x < 9" in name for name in found)
