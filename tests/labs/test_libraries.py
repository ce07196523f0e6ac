"""Drafts of labs on the field's libraries accept other right methods, and catch slips."""

from importlib.util import find_spec

import pytest


def skip_without(library):
    """Only the commands import it, which takes seconds."""
    if not find_spec(library):
        pytest.skip(f"needs {library}")


def with_changes(lab, changes):
    assert all(old in lab for old, _ in changes.values())
    return {student: lab.replace(old, new) for student, (old, new) in changes.items()}


CVXPY = '''"""You may use SciPy too."""
import cvxpy as cp
import numpy as np

def buy(price, stock, demand):
    """Return the cheapest amounts, from 0 to stock, that add up to demand. Prices can tie."""
    # BEGIN SOLUTION
    x = cp.Variable(len(price))
    cp.Problem(cp.Minimize(price @ x), [cp.sum(x) == demand, x >= 0, x <= stock]).solve()
    return x.value
    # END SOLUTION

for demand in (3.0, 8.0):
    buy(np.array([2.0, 3.0, 3.0, 7.0]), np.array([4.0, 5.0, 2.0, 6.0]), demand)
'''
BY_VERTEX = """
from scipy.optimize import linprog
def buy(price, stock, demand):
    bounds = [(0, most) for most in stock]
    return linprog(price, A_eq=[[1] * len(price)], b_eq=[demand], bounds=bounds).x
"""


def test_a_solvers_cases_have_one_answer(draft):
    skip_without("cvxpy")
    made = draft(CVXPY)
    answers = with_changes(
        CVXPY, {"scs": ("solve()", "solve('SCS')"), "unbounded": (", x <= stock", "")}
    )
    assert made.lost({"vertex": BY_VERTEX, **answers}, ["buy"]) == {
        "vertex": set(),
        "scs": set(),
        "unbounded": {"buy"},
    }
    assert "it calls a solver" in made.said


TORCH = '''
import torch

def gradient(X, w):
    """Return the gradient in w of the mean of softplus(X w)."""
    # BEGIN SOLUTION
    w = w.clone().requires_grad_()
    torch.nn.functional.softplus(X @ w).mean().backward()
    return w.grad
    # END SOLUTION

torch.manual_seed(0)
gradient(torch.randn(40, 5), torch.randn(5))
'''
JAX = '''
import jax
import jax.numpy as jnp

def gradient(X, w):
    """Return the gradient in w of the mean of softplus(X w)."""
    return jax.grad(lambda w: jax.nn.softplus(X @ w).mean())(w)  # SOLUTION

key = jax.random.key(0)
gradient(jax.random.normal(key, (40, 5)), jax.random.normal(key, (5,)))
'''


@pytest.mark.parametrize(
    ("library", "lab", "by_hand"),
    [
        ("torch", TORCH, "X.double().T @ (X @ w).sigmoid().double() / len(X)"),
        ("jax", JAX, "X.T @ jax.nn.sigmoid(X @ w.at[0].add(0)) / len(X)"),
    ],
    ids=["torch", "jax"],
)
def test_tensors_arrive_as_tensors_and_are_judged_in_their_precision(draft, library, lab, by_hand):
    skip_without(library)
    answers = {
        "by_hand": f"import {library}\ndef gradient(X, w): return {by_hand}",
        "sums": lab.replace(".mean()", ".sum()"),
    }
    assert draft(lab).lost(answers, ["gradient"]) == {"by_hand": set(), "sums": {"gradient"}}


PANDAS = '''
import pandas as pd

runs = pd.DataFrame({"method": ["gd", "sgd", "gd", "adam", "sgd"], "loss": [3.0, 2.5, 1.0, 0.5, 9]})

def best_losses(runs):
    """Return a Series of each method's least loss, in the alphabet's order."""
    return runs.groupby("method")["loss"].min()  # SOLUTION

best_losses(runs), best_losses(runs.iloc[1:])
good = runs[runs["loss"] < 2]  # SOLUTION
'''


def test_tables_keep_their_labels(draft):
    skip_without("pandas")
    least = 'runs.groupby("method")["loss"].min()'
    sorts = (
        'runs.sort_values(["method", "loss"]).drop_duplicates("method").set_index("method").loss'
    )
    changes = {
        "sorts": (least, sorts),
        "means": (".min()", ".mean()"),
        "unlabelled": (".min()", ".min().reset_index(drop=True)"),
        "other_rows": ("< 2", "< 3"),
    }
    assert draft(PANDAS).lost(with_changes(PANDAS, changes), ["best_losses", "good"]) == {
        "sorts": set(),
        "means": {"best_losses"},
        "unlabelled": {"best_losses"},
        "other_rows": {"good"},
    }


@pytest.mark.parametrize(
    ("example", "library"), [("cvxpy-modelling", "cvxpy"), ("autograd-descent", "torch")]
)
def test_the_examples_grade_their_mistakes_and_alternatives(grader, root, example, library):
    skip_without(library)
    done = grader("verify", root / "examples" / example)
    assert done.returncode == 0, done.stdout + done.stderr
