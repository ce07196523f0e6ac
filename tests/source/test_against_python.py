"""On generated programs, a name never gets less than plain Python gives it."""

import ast
import contextlib
import io
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.in_process import InProcess
from grader.source.program import Program, Source

START = """
import functools, heapq, random
import numpy as np
random.seed(0)
a = b = calls = 0
t = [0]
u = [1]
grid = np.zeros((2, 2))
view = np.zeros(4)
cfg = {"n": 0}
def f(): return 0
def g(): return 0
def settings(): return cfg
def counter():
    n = 0
    def get(): return n
    def add(k):
        nonlocal n
        n += k
    return get, add
get, add = counter()
class Box:
    made = []
    def __init__(self, items): self.items = items
    def put(self, x): self.items.append(x)
box = Box([0])
def graded(x):
    global calls
    calls += 1
    t.append(x)
    return x
def save(x):
    with open("saved.txt", "w") as file: file.write(str(x))
def saved():
    with open("saved.txt") as file: return int(file.read())
save(0)
"""
# The needed statements alone give what Python gives.
ORDINARY = [
    *("a = 1", "a = 2", "a += 1", "b = a", "b = f()", "a, b = b, a", "a = g()", "b = t[-1]"),
    *("if a: b = 5", "for i in t[:2]: b = b + f()", "def h():\n global a\n a += 3\nh()"),
    *("def f(): return a", "def f(x=a): return x", "def f(x=t): return x[-1]"),
    *("def g(): return f()", "g = lambda f=f: f() + len(t)", "def f(): return cfg['n']"),
    *("class SetUp:\n global a\n a = 4", "def f(x=(b := 6)): return x", "print(a := 8)"),
    # Aliases and views.
    *("t = [a]", "t.append(b)", "u = t", "u.append(7)", "t[0] = f()", "u += [a]", "u = t[:]"),
    *("push = u.append\npush(3)", "heapq.heappush(u, -a)", "b = len(u)", "cfg['t'] = t"),
    *("view = np.ravel(grid)", "view[:] = a", "view += 1", "np.fill_diagonal(grid, b)"),
    *("for row in grid: row[0] += 1", "grid = grid + 1", "a = int(grid.sum())"),
    *("c = settings()\nc['n'] += 1", "cfg.get('t', []).append(9)", "cfg = {'n': b}"),
    # Closures, classes and caches.
    *("add(2)", "x = add(a)", "get, add = counter()", "b = get()", "cfg['f'] = f"),
    *("b = cfg.get('f', int)()", "box = Box(t)", "box.put(a)", "Box.made.append(box)"),
    *("for each in Box.made: each.put(1)", "setattr(box, 'items', u)", "print(f(), box.put(4))"),
    *("f = functools.cache(f)", "@functools.cache\ndef f(): return a", "print(g())"),
    # Files, draws and the effects of a graded function.
    *("save(a)", "b = saved()", "a = random.randrange(9)", "random.shuffle(t)", "random.seed(b)"),
    *("graded(a)", "print(graded(5))", "b = calls", "def g(): return calls"),
]
# The first load passes over these, or may.
HABITS = [
    *("for a in [3, 4]: print(f())", "for _ in 'ab':\n b *= 2\n print(g())", "del a", "f = 3"),
    *("if __name__ == '__main__':\n a = 6\n t.append(6)", "t = np.array(t)", "b = 1 // 0"),
    *("def use(n):\n global a\n a = n\nfor n in [7]: print(use(n), f())", "from math import *"),
    *("for n in [8]:\n cfg['n'] = n\n import absent", "globals()['b'] = 9", "exec('a = 10')"),
    *("def f(x=absent): return 1", "lib = np\nlib.graded_by = 1", "run = 11", "print(run())"),
]
VALUES = ["a", "b", "list(t)", "len(u)", "f()", "g()", "int(grid.sum())", "cfg['n']", "get()"]
VALUES += ["list(box.items)", "saved()", "calls", "hasattr(np, 'graded_by') and np.graded_by"]
FAILED = object()


@st.composite
def programs(draw, cells):
    """Draw cells in which `run` is a graded variable or function, and say which it is."""
    is_variable, value = draw(st.booleans()), draw(st.sampled_from(VALUES))
    before, after = (draw(st.lists(st.sampled_from(cells), max_size=9)) for _ in range(2))
    answer = f"run = {value}" if is_variable else f"def run(): return {value}"
    return [START, *before, answer, *after], is_variable


def result(run, is_variable):
    try:
        return np.array(run if is_variable else run()).tolist()
    except Exception:
        return FAILED
    finally:
        vars(np).pop("graded_by", None)


def by_python(cells, is_variable):
    values, state = {"__name__": "__main__"}, random.getstate()
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in cells:
            for statement in ast.parse(cell).body:
                with contextlib.suppress(Exception):
                    exec(ast.unparse(statement), values)
    random.setstate(state)
    return result(values.get("run", FAILED), is_variable)


def by_grader(cells, is_variable, *, whole):
    sources = tuple(Source(f"cell {number}", cell) for number, cell in enumerate(cells))
    program = Program(sources, {}, True, ("run",) if is_variable else (), whole=whole)
    with InProcess().open(program, "solution", ["graded", "run"]) as session:
        session.worker("graded")
        vars(np).pop("graded_by", None)
        return result(session.worker("run")._function, is_variable), session.loading


@pytest.fixture(scope="module", autouse=True)
def scratch_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("files"))
        yield


@settings(max_examples=120)
@given(programs(ORDINARY))
def test_the_needed_statements_give_what_the_whole_file_would(program):
    assert by_grader(*program, whole=False)[0] == by_python(*program)


@settings(max_examples=80)
@given(programs(ORDINARY + 3 * HABITS))
def test_where_they_do_not_the_second_load_is_asked_for_and_does(program):
    expected = by_python(*program)
    first, loading = by_grader(*program, whole=False)
    if expected is not FAILED and first != expected:
        assert loading.may_differ
        assert by_grader(*program, whole=True)[0] == expected
