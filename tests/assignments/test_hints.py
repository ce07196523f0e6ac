"""Wrong answers that are in no ``mistakes`` folder get a true hint, and a fair share."""

import csv
import json

import pytest

# For each assignment and student: the function, its source, its points, and words of its hint.
ANSWERS = {
    "convex-gd": {
        "star_import": (
            "iterations_needed",
            "from numpy import ceil, max  # As NumPy 2's `import *` does.\n"
            "def iterations_needed(B, L, eps):\n"
            "    return max(1, int(ceil((L * B / eps) ** 2)))",
            0,
            "After from numpy import *, those names are NumPy's",
        ),
        "no_chords": (
            "is_convex",
            "def is_convex(f, lo, hi):\n"
            "    centre, h = (lo + hi) / 2, (hi - lo) / 100\n"
            "    return f(centre + h) + f(centre - h) - 2 * f(centre) >= -1e-9",
            None,
            "at most six times",
        ),
        "loose_tolerance": (
            "is_psd",
            "def is_psd(H):\n    return np.linalg.eigvalsh(H)[0] >= -0.1",
            9,
            "more than rounding can cause",
        ),
        "last_iterate": (
            "minimize",
            "def minimize(f, grad, x, B, L, T):\n"
            "    for _ in range(T - 1):\n"
            "        x = x - B / L / T**0.5 * grad(x)\n"
            "    return x",
            7,
            "You return the iterate at which you stop",
        ),
        "step_zero": (
            "minimize",
            "def minimize(f, grad, x0, B, L, T):\n"
            "    xs = [x0]\n"
            "    for t in range(T):\n"
            "        xs.append(xs[-1] - B / (L * np.sqrt(t)) * grad(xs[-1]))\n"
            "    return sum(xs[1:]) / T",
            None,
            "a count that starts at 0",
        ),
    },
    "methods": {
        "old_signs": (
            "proximal_descent",
            "def proximal_descent(grad, x, L, weight, T):\n"
            "    xs = [x]\n"
            "    for _ in range(T):\n"
            "        x = np.sign(x) * (abs(L * x - grad(x)) - weight).clip(0) / L\n"
            "        xs.append(x)\n"
            "    return xs",
            7.8,
            "the signs that they had before",
        ),
        "no_start": (
            "descend",
            "def descend(grad, x, L, T):\n"
            "    return np.array([x := x - grad(x) / L for _ in range(T)])",
            7.5,
            "first row",
        ),
    },
}


@pytest.mark.parametrize("assignment", ANSWERS)
def test_hints_and_points(grader, tmp_path, assignment):
    work, out = tmp_path / "class", tmp_path / "out"
    work.mkdir()
    for student, (_, source, _, _) in ANSWERS[assignment].items():
        (work / f"{student}.py").write_text(f"import numpy as np\n{source}\n")
    grader("grade", assignment, work, "--out", out, check=True)
    with open(out / "grades.csv", encoding="utf-8-sig") as sheet:
        rows = {row["student"]: row for row in csv.DictReader(sheet)}

    for student, (function, _, points, words) in ANSWERS[assignment].items():
        results = out / "students" / rows[student]["folder"] / "results.json"
        tests = json.loads(results.read_text("utf-8"))["tests"]
        assert words in " ".join(" ".join(test["output"] for test in tests).split()), student
        assert points is None or float(rows[student][function]) == points, student
