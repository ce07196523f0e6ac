"""The second load runs a file from top to bottom, and only a name that could gain is sent to it."""

from textwrap import dedent

import pytest

from grader.assignment.call import VALUE_OF
from grader.sandbox import limits
from grader.source.program import Program, Source


def whole(bench, text, names=("run",), **helpers):
    modules = {name: Source(f"{name}.py", code) for name, code in helpers.items()}
    program = Program((Source("hw.py", dedent(text)),), modules, whole=True)
    return bench.sandbox.open(program, "hw", names)


def value(worker):
    with worker as entered:
        return entered.call([], seed=0, seconds=5).value


def test_a_whole_file_runs_as_main_and_goes_on_past_a_failure(anywhere):
    text = """
        import scipy, helper, pickle, builtins
        class Box: pass
        N = 0
        def run(): return N, helper.M, floor(1.5), type(pickle.loads(pickle.dumps(Box()))) is Box
        def run(x=undefined): return "a later definition that fails"
        open("absent")
        exit()
        for N in [1, 2]: print(N)
        from math import *
        builtins.ONE = 1
        if __name__ == "__main__":
            N += ONE
        else:
            N = -1
    """
    helper = "M = 0\nfor M in [7]: pass\n1 / 0\nif __name__ == '__main__': M = -1"
    with whole(anywhere, text, helper=helper) as session:
        assert value(session.worker("run")) == value(session.worker("run")) == (3, 7, 1, True)


@pytest.mark.parametrize("is_whole", [False, True])
def test_all_variables_share_one_run_of_the_file(unconfined, tmp_path, is_whole):
    tally = tmp_path / "tally"
    text = f"a = b = c = open({str(tally)!r}, 'ab', 0).write(b'x')"
    program = Program((Source("hw.py", text),), variables=("a", "b", "c"), whole=is_whole)
    with unconfined.sandbox.open(program, "hw", ["a", "b", "c"]) as session:
        for name in "abc":
            with session.worker(name) as worker:
                assert worker.call([], seed=0, seconds=5, through=VALUE_OF).value == 1
    assert tally.read_text() == "x"


def test_after_a_hang_only_declarations_are_run(confined, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 0.3)
    text = "N = abs(-1)\n" + "while True: pass\n" * 9 + "import math\ndef run(): return N * math.e"
    with whole(confined, text) as session:
        assert [p.line for p in session.loading.problems if "never ends" in p.reason] == [2]
        assert value(session.worker("run")) == pytest.approx(2.71828)


PURE = "import numpy as np\nTOL = 1e-8\ndef f(x): return np.abs(x)\ndef run(): return f(TOL)\n"
SECOND_LOAD = {
    PURE: False,
    PURE + '"""A remark."""\nVector = Matrix = np.ndarray\ndef unused(n=3): pass': False,
    PURE + "print(run())": True,
    PURE + "class C:\n global TOL\n TOL = 1": True,
    PURE + "import builtins\nbuiltins.log = np.log": True,
    PURE + "def unused(n=np.seterr('raise')): pass": True,
    PURE + "for TOL in [1]: print(run())": True,
    PURE + "def use(t):\n global TOL\n TOL = t\nfor t in [1]: print(use(t), run())": True,
    PURE + "if __name__ == '__main__':\n TOL = 1": True,
    PURE + "from math import *": True,
    PURE + "f = 0.5": True,
    PURE + "def run(): break": True,
    PURE + "lib = np\nlib.abs = abs": True,
    PURE + "for lib in [np]: setattr(lib, 'abs', abs)": True,
    PURE + "import sys\nfor n in [9999]: print(getattr(sys, 'setrecursion' + 'limit')(n))": True,
    "T = [1]\ndef run(): return T[0]\nprint(2)": True,
    "def run(seen=[]): return seen\nprint(run().append(1))": True,
}


@pytest.mark.parametrize(("text", "expected"), SECOND_LOAD.items())
def test_a_second_load_is_asked_for_unless_it_cannot_differ(in_process, text, expected):
    with in_process.open(text) as session:
        assert session.loading.may_differ == expected
