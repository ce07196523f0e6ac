"""Made-up classes of distinct files, in several styles."""

import json
import pickle
import re
from pathlib import Path

from grader.assignment.assignment import load_assignment
from grader.assignment.folder import bundled_folder
from grader.assignment.spec import parse_signature
from grader.authoring.kit.starter import starter_script
from grader.problems.oracle import Oracle

CORE = bundled_folder("convex-gd")
PEERS = Path(__file__).with_name("peers")
MODEL = (PEERS / "model.py").read_text()
STARTER = starter_script(load_assignment(CORE))


def answer(path: str) -> str:
    return (CORE / f"{path}.py").read_text()


STYLES = {
    "arrays, 500 chords": MODEL,
    "lists, 700 chords": MODEL
    # The peer's functions take only arrays.
    + re.sub(
        r"\bf\((\w)\)", r"f(np.array(\1))", answer("alternatives/is_convex/random_module_lists")
    )
    + answer("alternatives/gd/nested_lists")
    + answer("alternatives/minimize/pure_python_lists"),
    "batched draws, 800 chords": MODEL + answer("alternatives/is_convex/batched_numpy_bool"),
    "arrays, 1,500 chords": MODEL.replace("range(500)", "range(1500)"),
}
# What a worked notebook holds beside its answers.
EXPERIMENTS = """

import matplotlib.pyplot as plt


np.random.seed(1)
A, b = np.random.randn(200, 20), np.random.randn(200)


def loss(x):
    return np.abs(A @ x - b).mean()


def slope(x):
    return A.T @ np.sign(A @ x - b) / len(b)


for eta in (0.001, 0.01, 0.1):
    path = gd(slope, np.zeros(20), eta, 2000)
    plt.semilogy([loss(x) for x in path], label=f"eta = {eta}")
plt.legend()
plt.savefig("steps.png")


horizons = [10, 100, 1000, 10000]
errors = [loss(minimize(loss, slope, np.zeros(20), 2.0, 5.0, T)) for T in horizons]
plt.figure()
plt.loglog(horizons, errors)
plt.savefig("rates.png")


print(is_convex(loss, -np.ones(20), np.ones(20)))
"""
# An instructor's script, from which an assignment is drafted.
LAB = """
import numpy as np

rng = np.random.default_rng(0)
A, b = rng.normal(size=({rows}, {columns})), rng.normal(size={rows})

def loss(A, b, x):
    return np.mean(np.abs(A @ x - b))  # SOLUTION

def subgradient(A, b, x):
    return A.T @ np.sign(A @ x - b) / len(b)  # SOLUTION

x = np.zeros({columns})
for step in range(100):
    x = x - 0.01 * subgradient(A, b, x)
print(loss(A, b, x))
"""
# One small function, so that the time is the library's and not the student's.
LIBRARY_LAB = """
grader: 1
title: A heavy library
seed: 1
packages: [{package}]
functions:
  shrink:
    signature: "(y: float) -> float"
    prompt: Minimise (x - y)^2 + x^2.
    reference: reference:shrink
    expect: {{reference: {{atol: 1.0e-4}}}}
    tests: [{{name: any, points: 1, cases: [{{y: 1.0}}], hidden_cases: [{{y: 3.0}}]}}]
"""
LIBRARY_ANSWERS = {
    "torch": """
import torch

def shrink(y):
    x = torch.zeros((), requires_grad=True)
    optimiser = torch.optim.SGD([x], lr=0.25)
    ((x - y) ** 2 + x**2).backward()
    optimiser.step()
    return x.item()

print(shrink(1.0))
""",
    "cvxpy": """
import cvxpy as cp

def shrink(y):
    x = cp.Variable()
    cp.Problem(cp.Minimize((x - y) ** 2 + x**2)).solve()
    return float(x.value)

print(shrink(1.0))
""",
}
WRONG = [
    MODEL + "".join(answer(f"mistakes/{name}") for name in names)
    for names in (
        ["minimize/last_iterate", "is_psd/no_tolerance", "step_size/no_root"],
        ["gd/aliased_rows", "regret/subtracts_once", "is_convex/along_the_axes"],
        ["is_convex/quasiconvex", "iterations_needed/truncates", "minimize/decaying_steps"],
        ["gd/omits_x0", "is_convex/no_tolerance", "regret_bound/precedence"],
    )
]


def right_answer(assignment: str) -> str:
    """Each function's first alternative."""
    folders = sorted((bundled_folder(assignment) / "alternatives").iterdir())
    return "\n".join(min(folder.glob("*.py")).read_text() for folder in folders)


def pickled_cases() -> bytes:
    """Every case of convex-gd, for a peer that does not import the grader."""
    assignment, cases = load_assignment(CORE), []

    def plain(value: object) -> object:
        if isinstance(value, Oracle):
            return {"name": value.name, "source": value.source, "constants": value.constants}
        return value

    for name, function in assignment.spec.functions.items():
        parameters = parse_signature(function.signature).parameters
        for test in assignment.lock.tests[name].values():
            for case in test.public + test.hidden:
                values = [plain(case.values[parameter]) for parameter in parameters]
                cases.append((name, values, case.expected, case.values.get("f_star")))
    return pickle.dumps(cases)


def write_class(folder: Path, sources: list[str], size: int, *, notebooks: bool = False) -> Path:
    folder.mkdir()
    for number in range(size):
        source = f"{sources[number % len(sources)]}\n\n\nSTUDENT = {number}\n"
        if notebooks:
            cells = [{"cell_type": "code", "source": part} for part in source.split("\n\n\n")]
            notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
            (folder / f"s{number}.ipynb").write_text(json.dumps(notebook))
        else:
            (folder / f"s{number}.py").write_text(source)
    return folder
