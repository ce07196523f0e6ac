"""Other libraries' values reach a confined worker as they were, and come back as plain data."""

import pickle
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from grader.confinement.probe import Confinement
from grader.sandbox import limits
from grader.sandbox.host import Sandbox

FRAME = """pandas.DataFrame(
    {"x": np.float32([0.5, np.nan]), "n": pandas.array([1, None]), "name": ["a", "b"],
     "day": pandas.to_datetime(["2020-01-01", None]), "kind": pandas.Categorical(["u", "v"])},
    pandas.Index(["p", "q"], name="row"))"""
# By package: Python for some of its values, and a statement that changes `x` in place.
VALUES = {
    "torch": (
        [
            "torch.tensor([[0.1, 2.0]], requires_grad=True)",
            "torch.tensor([3, 1])",
            "torch.tensor(0.5, dtype=torch.bfloat16)",
            "torch.tensor([1 + 2j])",
        ],
        "x.detach().add_(1)",
    ),
    "jax": (["jax.numpy.array([[0.1, 2.0]])", "jax.numpy.arange(3)"], None),
    "scipy": (
        ["scipy.sparse.csr_matrix(np.eye(2))", "scipy.sparse.coo_array([[0, 3]])"],
        "x *= 2",
    ),
    "pandas": (
        [
            FRAME,
            "pandas.Series([1.5, 2], pandas.to_datetime(['2020-01-01', '2021-01-01']), name='y')",
            "pandas.Series([1], pandas.MultiIndex.from_tuples([('a', 1)], names=['k', 'n']))",
        ],
        "x.index = range(len(x))",
    ),
}
# Runs in a process of its own: once JAX has started its threads, it warns at every later fork.
MAKE_VALUES = """
import {module}, pickle, sys, numpy as np
from grader.assignment.foreign import Foreign
pickle.dump([(Foreign.of(value), repr(value)) for value in [{values}]], sys.stdout.buffer)
"""


@pytest.fixture(scope="module", params=VALUES)
def library(request, bench_for):
    """The package's name, each of its values as an argument and as text, and a sandbox with it."""
    name = request.param
    if not find_spec(name):
        pytest.skip(f"needs {name}")
    module = "scipy.sparse" if name == "scipy" else name
    script = MAKE_VALUES.format(module=module, values=", ".join(VALUES[name][0]))
    values = pickle.loads(subprocess.check_output([sys.executable, "-c", script]))
    confinement = Confinement() if sys.platform == "linux" else None
    with Sandbox(confinement, packages=[name]) as sandbox:
        yield name, values, bench_for(sandbox)


def test_an_argument_keeps_its_type_and_a_result_its_values(library):
    _, values, bench = library
    for argument, text in values:
        outcome = bench.call("def run(x): return repr(x[0]), x[0]", [argument])
        assert outcome.value[0] == text
        np.testing.assert_equal(outcome.value[1], argument.data)
        assert not outcome.modified


def test_a_change_to_an_argument_is_seen(library):
    name, values, bench = library
    change = VALUES[name][1]
    for argument, _ in values if change else ():
        assert bench.call(f"def run(x): {change}", argument).modified == (0,)


def test_the_library_is_not_the_students_memory(library):
    name, _, bench = library
    entries = int(0.9 * limits.MEMORY_BYTES) // 8
    source = f"import {name}, numpy, time\ndef run(n):\n x = numpy.ones(n)\n time.sleep(0.2)"
    assert bench.call(source, entries).value is None


@pytest.mark.parametrize("library", ["torch"], indirect=True, scope="module")
def test_torch_draws_by_the_cases_seed_and_has_met_an_optimiser(library):
    bench = library[2]
    source = """
        import sys, torch
        def run():
            before = len(sys.modules)
            torch.optim.Adam([torch.ones(1, requires_grad=True)]).step()
            return torch.rand(()), len(sys.modules) - before
    """
    first, again, other = (bench.call(source, seed=seed) for seed in (1, 1, 2))
    assert first.used_randomness and first.value[1] == 0
    assert first.value == again.value != other.value


def test_complex_numbers_go_both_ways(anywhere):
    source = "def run(z, zs): return z * 1j, zs * 1j, zs, str(zs.dtype)"
    outcome = anywhere.call(source, 1 + 2j, np.array([2 + 0j]))
    np.testing.assert_equal(outcome.value, (-2 + 1j, [2j], [2.0], "complex128"))
    assert not outcome.modified and outcome.value[2].dtype == float
