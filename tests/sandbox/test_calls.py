"""Calls: values, oracles, exceptions, prints, seeds and forbidden names."""

import random
import sys

import numpy as np
import pytest

from grader.sandbox import limits
from grader.sandbox.in_process import InProcess, InProcessWorker
from grader.sandbox.outcome import Frame, Opaque, Returned
from grader.sandbox.traces import Refused, Served


def served(function, dimension=2, shape=()):
    def answer(data):
        return np.asarray(function(np.frombuffer(data)), float).tobytes()

    return Served("f", answer, lambda: 0, dimension, shape)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("np.float32(0.5)", 0.5),
        ("np.longdouble(0.5)", 0.5),
        ("np.array(3)", 3),
        ("np.True_", True),
        ("fractions.Fraction(1, 4)", 0.25),
        ("collections.deque([1, (2, None)])", [1, (2, None)]),
        ("np.array([1, None], dtype=object)", [1, None]),
        ("np.matrix([[1, 2]], dtype='int8')", np.array([[1, 2]])),
        ("np.arange(4.0).reshape(2, 2).T", np.array([[0.0, 2.0], [1.0, 3.0]])),
        ("np.ma.masked_array([1.0])", np.array([1.0])),
        ("(x for x in [])", Opaque("generator")),
        ("np.complex128(1)", 1.0),
        ("complex(2)", 2.0),
        ("np.array([1, 2], complex)", np.array([1.0, 2.0])),
        ("np.complex128(1 + 1e-30j)", 1 + 1e-30j),
        ("{n * (2**61 - 1): 0 for n in range(1001)}", Opaque("large dict")),
        ("10**5000", Opaque("huge int")),
    ],
)
def test_results_arrive_as_plain_data(confined, expression, expected):
    source = f"import collections, fractions, numpy as np\ndef run(): return {expression}"
    value = confined.call(source).value
    assert type(value) is type(expected)
    np.testing.assert_equal(value, expected)


def test_changed_arguments_are_reported_and_the_originals_kept(anywhere):
    arguments = np.array([np.nan]), np.zeros(2), [np.zeros(1)], [served(sum)]
    outcome = anywhere.call("def run(a, b, c, d): b += 1; c[0][0] = 1", *arguments)
    assert outcome.modified == (1, 2)
    assert not arguments[1].any()


def test_oracles_of_every_kind(anywhere):
    source = """
        def run(groups, hessian, general):
            f, grad = groups[0]
            g = grad((1, 2))
            g += 1
            return f([1, 2]), g, hessian(range(200)).sum(), general(g, "mode")
    """
    groups = [(served(sum), served(lambda x: 2 * x, shape=(2,)))]
    hessian = served(np.diag, 200, (200, 200))
    general = Served("general", lambda given: [given[0].sum(), given[1]], lambda: 0)
    outcome = anywhere.call(source, groups, hessian, general)
    np.testing.assert_equal(outcome.value, (3.0, [3.0, 5.0], 19900.0, [8.0, "mode"]))


@pytest.mark.parametrize("count", [253, 254, 600])
def test_each_of_many_oracles_gives_its_own_answer(confined, count):
    oracles = [served(lambda x, number=number: number) for number in range(count)]
    outcome = confined.call("def run(fs): return [f([0, 0]) for f in fs]", oracles)
    assert outcome.value == list(range(count))


def test_an_oracle_takes_and_gives_more_than_a_pipe_holds(confined):
    double = served(lambda x: 2 * x, 20_000, (20_000,))
    source = "def run(f): return f(f(range(20_000))).sum()"
    assert confined.call(source, double).value == 4 * sum(range(20_000))


def test_threads_may_share_an_oracle(confined):
    source = """
        from concurrent.futures import ThreadPoolExecutor
        def run(f):
            with ThreadPoolExecutor(4) as pool:
                return list(pool.map(f, [[i, 1] for i in range(300)]))
    """
    assert confined.call(source, served(sum)).value == list(range(1, 301))


@pytest.mark.parametrize(
    ("argument", "given"),
    [
        ("1.0", "a single number"),
        ("[[1, 2]]", "shape (1, 2)"),
        ("[1j, 2]", "a list that is not a vector of real numbers"),
        ("[None, 2]", "a list that is not a vector of real numbers"),
    ],
)
def test_an_oracle_says_what_it_takes(confined, argument, given):
    outcome = confined.call(f"def run(f): f({argument})", served(sum))
    assert outcome.message == f"f takes one vector of shape (2,), but was given {given}"


def test_a_refusal_is_a_value_error_and_the_oracle_goes_on(anywhere):
    def positive(given):
        if given[0] < 0:
            raise Refused("over budget")
        return 1

    source = """
        def run(f):
            try:
                f(-1)
            except ValueError as error:
                return str(error), f(1)
    """
    assert anywhere.call(source, Served("f", positive, lambda: 0)).value == ("over budget", 1)


@pytest.mark.parametrize("fault", [ZeroDivisionError, OSError, EOFError])
def test_a_fault_in_an_oracle_is_never_the_students(anywhere, fault):
    def broken(x):
        raise fault

    with pytest.raises(fault):
        anywhere.call("def run(f):\n try: f([0, 0])\n except: return 1", served(broken))


def test_an_oracle_kept_from_an_earlier_call_does_not_answer(anywhere):
    with anywhere.open("def run(f, kept=[]): kept.append(f); return kept[0]([1, 1])") as session:
        worker = session.worker("run")
        first, second = (worker.call([served(sum)], seed=0, seconds=5) for _ in range(2))
    assert first.value == 2
    assert "earlier call" in second.message


def test_each_worker_starts_afresh(anywhere):
    with anywhere.open("seen = []\ndef run(): seen.append(1); return len(seen)") as session:
        counts = [session.worker("run").call([], seed=0, seconds=5).value for _ in range(2)]
    assert counts == [1, 1]


def test_a_traceback_has_only_the_students_lines(anywhere):
    source = "import numpy, helper\ndef run():\n    numpy.apply_along_axis(helper.inner, 0, [1])"
    outcome = anywhere.call(source, helpers={"helper": "def inner(x):\n    return absent"})
    assert outcome.missing_name == "absent"
    assert outcome.frames == (
        Frame("solution.py", 3, "run", "numpy.apply_along_axis(helper.inner, 0, [1])"),
        Frame("helper.py", 2, "inner", "return absent"),
    )


def test_messages_hold_no_address_or_scratch_path(confined):
    source = "import os\ndef run(): print(run); raise OSError(os.path.abspath('x'), object())"
    outcome = confined.call(source)
    assert (outcome.printed, outcome.message) == ("<function run>\n", "[Errno ./x] <object object>")


def test_prints_are_kept_for_each_call_whatever_the_bytes(anywhere):
    source = r"""
        import io, sys, numpy
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
        def run(n):
            sys.stdout.buffer.write(b"\xff")
            print("\ud800", "x" * n, file=sys.stderr)
            sys.stdout.close()
            numpy.ones(1) / 0
    """
    with anywhere.open(source) as session:
        worker = session.worker("run")
        long, short = (worker.call([n], seed=0, seconds=5).printed for n in (10**7, 1))
    assert long.endswith("xxx\n[further output is not shown]\n")
    assert len(long) < limits.PRINTED_BYTES + 100
    assert short.startswith("\ufffd\\ud800 x\nsolution.py, line 8: RuntimeWarning: divide by zero")


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.rand()",
        "random.random()",
        "np.random.default_rng().random()",
        "np.random.RandomState().rand()",
        "np.random.Generator(np.random.PCG64()).random()",
        "random.Random().random()",
        "np.random.seed() or np.random.rand()",
        "seed() or random.random()",
    ],
)
def test_randomness_repeats_with_the_seed_but_not_within_a_call(confined, in_process, draw):
    source = f"""
        import random, numpy as np
        from random import seed
        def run(): return [{draw} for _ in range(3)]
    """
    first, again, other = (confined.call(source, seed=seed) for seed in (1, 1, 2))
    assert first == again == in_process.call(source, seed=1)
    assert first.used_randomness
    assert len({*first.value, *other.value}) == 6


def test_a_call_that_draws_nothing_says_so(anywhere):
    with anywhere.open("import random\nx = random.random()\ndef run(): return x") as session:
        assert session.loading.used_randomness
        assert not session.worker("run").call([], seed=0, seconds=5).used_randomness


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np\ndef run(H): return np.linalg.eigvalsh(H)",
        "from numpy.linalg import eigvalsh as e\ndef run(H, e=e): return e(H)",
        "from numpy.linalg import *\nok = eigvalsh([[1]])\ndef run(H): return ok + eigvalsh(H)",
        "def run(H):\n import numpy.linalg as la\n return la.eigvalsh(H)",
        "import importlib\ndef run(H): return importlib.import_module('numpy.linalg').eigvalsh(H)",
    ],
)
@pytest.mark.parametrize("name", ["numpy.linalg.eigvalsh", "numpy.linalg"])
def test_forbidden_names_raise_however_they_were_bound(anywhere, source, name):
    assert isinstance(anywhere.call(source, np.eye(2)), Returned)
    outcome = anywhere.call(source, np.eye(2), forbidden=[name])
    assert outcome.message == "the assignment does not allow numpy.linalg.eigvalsh in this function"


def test_numpy_may_use_what_the_student_may_not(anywhere):
    source = "import numpy as np\ndef run(H): return np.linalg.matrix_rank(H, hermitian=True)"
    assert anywhere.call(source, np.eye(2), forbidden=["numpy.linalg.eigvalsh"]).value == 2


def test_a_new_interpreter_gives_what_a_fork_gives(unconfined, without_fork):
    source = """
        import random
        print("loading")
        def run(f):
            print(hash("text"))
            return f([random.random(), 1])
    """
    assert without_fork.call(source, served(sum)) == unconfined.call(source, served(sum))
    assert without_fork.call("def run():\n while True: pass", seconds=0.1).kind == "timeout"


def test_running_in_process_leaves_no_trace(in_process):
    def state():
        return sys.stdout, random.getstate(), random.seed, np.random.get_state()[1].tobytes()

    before = state()
    in_process.call("import random, helper\ndef run(): random.random()", helpers={"helper": ""})
    assert state() == before
    assert not {"solution", "helper"} & set(sys.modules)


def test_a_debugger_gets_the_exception_and_the_real_output(bench_for, capsys):
    sandbox = InProcess(capture=False)
    bench_for(sandbox).call("def run(): print('here'); 1 / 0")
    assert isinstance(sandbox.last_exception, ZeroDivisionError)
    assert capsys.readouterr().out == "here\n"


def test_any_function_can_be_called_in_process():
    outcome = InProcessWorker(lambda f: f([1, 2])).call([served(sum)], seed=0, seconds=1)
    assert outcome == Returned(3.0)
