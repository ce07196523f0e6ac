"""A top-level statement that fails costs only itself and what needs it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.confinement.probe import Confinement
from grader.errors import UserError
from grader.sandbox import limits
from grader.sandbox.host import Sandbox
from grader.sandbox.in_process import InProcess
from grader.source.program import Program, Source

BEFORE = 'import math\ndef before():\n    """Text\nat the margin.\n"""\n    return math.pi\n'
AFTER = '\n@(lambda f: f)\ndef after():\n    """More."""\n    return [\n1,\n]\n'


def around(bench, middle, also=()):
    return bench.open(BEFORE + middle + AFTER, ["before", "after", *also])


def needing(bench, statement):
    """Put a statement where a graded function might need it."""
    middle = f"exec({statement!r})"
    return around(bench, middle), middle


def assert_both_work(session):
    for name, value in ("before", 3.141592653589793), ("after", [1]):
        assert session.worker(name).call([], seed=0, seconds=5).value == value


@pytest.mark.parametrize(
    "broken",
    [
        "def broken(x:\n    return 1",
        "def broken(x)\n    return 1",
        "def broken(x):\n    return (1 +",
        "def broken(x):\n    return 'text",
        'def broken(x):\n    """Never closed.\n    return 1',
        "def broken(x):\n    if x:\n    return 1",
        "def broken(x):\n    # to do",
        "def broken(x):\n\tx = 1\n        return x",
        "def broken(x):\n    return x \u2212 1",
        "def broken(x):\n    return x\0",
        "def broken(x):\n    break",
        "def broken(x):\n    print x",
        " def broken(x):\n    return 1",
        "@staticmethod\ndef broken(x):\n    return 1 +",
        "broken = [\n1,\n2 3,\n]",
        "broken = " + "(" * 500,
        "broken = " + "1 + " * 3000 + "1 +",
    ],
    ids=lambda text: text[:40].replace("\0", "nul"),
)
def test_a_syntax_error_costs_one_definition(confined, broken):
    with around(confined, broken, ["broken"]) as session:
        [problem] = session.loading.problems
        assert problem.reason.startswith("has a syntax error: ")
        assert problem.names == ("broken",)
        assert 7 <= problem.line <= 7 + broken.count("\n")
        assert_both_work(session)


@given(st.text("ab(),:=\"' \n\t\\#@", max_size=30))
def test_no_stray_text_costs_the_functions_above_it(bench_for, text):
    source = f"def run(): return 1\npass\n{text}"
    assert bench_for(InProcess()).call(source).value == 1


def test_pages_of_prose_do_not_hide_the_functions(confined):
    with around(confined, "Here is my homework, isn't it good?\n" * 3000) as session:
        assert_both_work(session)


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("name = input('Name? ')", "waits for input"),
        ("raise SystemExit(1)", "exits the program"),
        ("exit()", "exits the program"),
        ("assert 1 == 2, 'check'", "raised AssertionError: check"),
        ("plt.show()", "raised NameError: name 'plt' is not defined"),
        ("import pytest", "raised ModuleNotFoundError: pytest cannot be imported here"),
        ("import msgspec", "raised ModuleNotFoundError: msgspec cannot be imported here"),
        ("__import__('importlib').import_module('grader')", "raised ModuleNotFoundError: grader"),
    ],
)
def test_a_statement_that_raises_is_named(anywhere, statement, reason):
    session, line = needing(anywhere, statement)
    with session:
        [problem] = session.loading.problems
        assert (problem.label, problem.line, problem.text) == ("solution.py", 7, line)
        assert problem.reason.startswith(reason)
        assert_both_work(session)


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("while True: pass", "ran out of time"),
        ("import time; time.sleep(99)", "sleeping"),
        ("import os; os._exit(0)", "made Python exit"),
        ("import ctypes; ctypes.string_at(0)", "crashed Python"),
        ("data = bytearray(10**10)", "ran out of memory"),
        ("for i in range(600): open(str(i), 'w').close()", "wrote too much"),
    ],
)
def test_a_statement_that_stops_the_worker_is_named(confined, monkeypatch, statement, reason):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 0.3)
    with needing(confined, statement)[0] as session:
        [problem] = session.loading.problems
        assert problem.line == 7
        assert reason in problem.reason
        assert_both_work(session)


def test_a_statement_that_hangs_is_run_once(unconfined, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 0.3)
    tally = tmp_path / "tally"
    helper = f"""
        if open({str(tally)!r}, "ab", 0).write(b"x"):
            while True: pass
            ONE = 2
        def run(): return globals().get("ONE", 1)
    """
    with unconfined.open("from helper import run", helpers={"helper": helper}) as session:
        assert [problem.label for problem in session.loading.problems] == ["helper.py"]
        for _ in range(3):
            assert session.worker("run").call([], seed=0, seconds=5).value == 1
    assert tally.read_text() == "x"


def test_past_the_budget_experiments_that_might_matter_are_left_out(confined, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 0.3)
    monkeypatch.setattr(limits, "LOADING_SECONDS", 0.2)
    source = """
        import helper
        TABLE = []
        def set_up():
            global SCALE
            SCALE = helper.TWO
        def spin(xs):
            xs.append(1)
            while True: pass
        def run():
            xs = TABLE
            return xs[0] * xs[1] * SCALE
        print(run(), spin(TABLE))
        print(run(), spin(TABLE))
        print(run(), spin(TABLE))
        TABLE.append(3)
        list.append(TABLE, 5)
        set_up()
    """
    helper = "ONE = 1\nTWO = 2 * ONE\nwhile True: pass"
    with confined.open(source, helpers={"helper": helper}) as session:
        assert session.worker("run").call([], seed=0, seconds=5).value == 30


def test_a_file_that_keeps_stopping_workers_is_given_up(confined, monkeypatch):
    monkeypatch.setattr(limits, "WASTED_LOADS", 3)
    with confined.open("import os\n" + "x = os._exit(1)\n" * 9 + "def run(): return x") as session:
        assert session.loading.functions == {"run": "missing"}
        assert "run" in session.loading.problems[0].names
        assert session.loading.may_differ


def test_stubs_and_missing_functions_are_told_apart(anywhere):
    source = '''
        from helper import imported
        def raises():
            """To do."""
            raise NotImplementedError("to do")
        def dots(): ...
        def redefined(): pass
        def redefined(): return 1
        number = 0.1
        if __name__ == "other":
            def absent(): return 1
    '''
    expected = dict.fromkeys(["imported", "raises", "dots"], "stub")
    expected |= {"redefined": "defined", "number": "not callable", "absent": "missing"}
    with anywhere.open(source, list(expected), {"helper": "def imported(): pass"}) as session:
        assert session.loading.functions == expected


def test_ordinary_python_works_as_in_a_file(anywhere):
    source = """
        from __future__ import annotations
        import matplotlib.pyplot as plt, numpy as np
        import dataclasses, pickle, datetime, sqlite3, hashlib, numpy.polynomial
        import statistics, tools.deep
        from tools import shallow
        from . import statistics as again
        breakpoint()
        @dataclasses.dataclass
        class Box:
            size: Undefined
        def run():
            datetime.datetime.strptime("2020", "%Y")
            box = pickle.loads(pickle.dumps(Box(np.ones(2).mean())))
            return box.size, statistics.OWN, again.OWN, tools.deep.DEEP, shallow.ONE
    """
    helpers = {
        "statistics": "OWN = True\nthis is not Python at all",
        "tools.deep": "from .shallow import ONE\nDEEP = ONE + 1",
        "tools.shallow": "ONE = 1",
    }
    assert anywhere.call(source, helpers=helpers).value == (1.0, True, True, 2, 1)


def test_cells_run_in_order_and_keep_their_labels(confined):
    cells = Source("cell 1", "x = 1\r\nx = ("), Source("cell 2", "\ufeffdef run(): return x")
    with confined.sandbox.open(Program(cells), "solution", ["run"]) as session:
        assert [(p.label, p.line) for p in session.loading.problems] == [("cell 1", 2)]
        assert session.worker("run").call([], seed=0, seconds=5).value == 1


@pytest.mark.parametrize("package", ["yaml", "PyYAML"])
def test_an_assignment_can_add_a_package(confined, bench_for, package):
    source = "def run():\n import yaml\n return yaml.safe_load('1')"
    assert confined.call(source).type_name == "ModuleNotFoundError"
    with Sandbox(Confinement(), packages=[package]) as sandbox:
        assert bench_for(sandbox).call(source).value == 1


def test_an_added_package_can_import_what_it_requires(confined, bench_for):
    source = "def run():\n import jinja2.sandbox\n return jinja2.Template('{{ 1 }}').render()"
    with Sandbox(Confinement(), packages=["jinja2"]) as sandbox:
        assert bench_for(sandbox).call(source).value == "1"


def test_to_a_library_other_packages_are_absent(confined, unconfined):
    source = """
        import importlib.util, numpy as np
        def run():
            np.testing.assert_allclose([1], [1])
            return importlib.util.find_spec("pytest") is None
    """
    assert confined.call(source).value is unconfined.call(source).value is True


def test_a_package_that_is_not_installed_is_named():
    with pytest.raises(UserError, match="no_such_package, which is not installed"):
        Sandbox(packages=["no_such_package"])
