"""Tables, sparse matrices and complex arrays, from the lock to a grade and its example."""

import csv
import json
import subprocess
import sys

import pytest

pytest.importorskip("pandas")
pytest.importorskip("scipy")

SPEC = """
grader: 1
title: The field's values
seed: 1
packages: [pandas, scipy]
functions:
  means:
    signature: "(table)"
    prompt: Each group's mean.
    reference: reference:means
    tests:
      - {name: t, points: 1, cases: [{table: values:small}], hidden_cases: [{table: values:large}]}
  gram:
    signature: "(A) -> Matrix"
    prompt: A'A, of a sparse matrix.
    reference: reference:gram
    expect: {check: 'close(result, A.T @ A)'}
    tests: [{name: t, points: 1, cases: [{A: values:sparse}]}]
  spectrum:
    signature: "(z)"
    prompt: The Fourier transform.
    reference: reference:spectrum
    tests: [{name: t, points: 1, cases: [{z: values:signal}]}]
  total:
    signature: "(v) -> float"
    prompt: The sum, in single precision.
    reference: reference:total
    tests: [{name: t, points: 1, cases: [{v: values:single}]}]
"""
VALUES = """
import numpy as np, pandas as pd, scipy.sparse
small = pd.DataFrame({"group": ["a", "b", "a", "c"], "x": [1.0, 2.0, 4.0, np.nan]})
large = pd.DataFrame({"group": [*"uvw" * 9], "x": np.arange(27.0)})
sparse = scipy.sparse.csr_array([[1.0, 2.0], [0.0, 3.0]])
single = pd.Series(np.float32(1) / np.arange(1, 3000, dtype=np.float32))
signal = np.array([1 + 2j, 3, 0])
"""
RIGHT = """
import numpy as np
def means(table): return table.groupby("group").x.mean()
def gram(A): return A.T.tocsr() @ A
def total(v): return v.sum()
def spectrum(z): return np.fft.fft(z)
"""
CLASS = {
    "right": RIGHT.replace("np.fft.fft(z)", "list(np.fft.ifft(z.conj()).conj() * len(z))")
    + "def total(v): return v.cumsum().iloc[-1]",
    "wrong": RIGHT.replace("mean()", "sum()")
    .replace(") @ A", ") * A")
    .replace("fft(z)", "ifft(z)"),
    "unlabelled": RIGHT.replace("mean()", "mean().reset_index(drop=True)"),
    "array": RIGHT.replace("mean()", "mean().to_numpy()"),
}


@pytest.fixture(scope="module")
def results(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    (folder / "class").mkdir()
    files = {"assignment.yaml": SPEC, "values.py": VALUES, "reference.py": RIGHT}
    for name, text in (files | {f"class/{name}.py": text for name, text in CLASS.items()}).items():
        (folder / name).write_text(text)
    for command in ["lock", "."], ["grade", ".", "class", "--out", "results", "--jobs", "1"]:
        run = grader(*command, cwd=folder)
        assert run.returncode == 0, run.stdout + run.stderr
    return folder / "results"


def test_values_and_labels_count(results):
    with open(results / "grades.csv", encoding="utf-8-sig") as sheet:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(sheet)}
    assert scores == {"right": 4, "wrong": 1, "unlabelled": 3, "array": 3}
    assert (
        "your answer should be a pandas Series"
        in (results / "students/array/grade.json").read_text()
    )


def test_an_example_builds_the_table(results, tmp_path):
    (tmp_path / "solution.py").write_text(CLASS["wrong"])
    stored = json.loads((results / "students/wrong/grade.json").read_text())
    example = stored["grade"]["functions"][0]["tests"][0]["public"]["example"]
    printed = subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True)
    assert "a    5.0" in printed
