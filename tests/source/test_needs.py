"""What runs, and what each name then means. The expected values are those of a fair reader."""

from textwrap import dedent

import pytest

from grader.sandbox.in_process import InProcess
from grader.source.needs import needed
from grader.source.outline import fingerprint
from grader.source.plan import load_trusted
from grader.source.program import Program, Source
from grader.source.statements import statements_of

NUMPY = "import numpy as np\n"
PYPLOT = "import matplotlib.pyplot as plt\n"
TRAP = "print('an experiment ran')"


def outcome(text, *, variable=False, helpers=(), starter=()):
    """Return the value of `run`, or its state if it has none, and what loading came to."""
    cells = [Source(f"cell {n}", dedent(cell)) for n, cell in enumerate(text.split("\n---\n"), 1)]
    modules = {name: Source(f"{name}.py", code) for name, code in dict(helpers).items()}
    program = Program(tuple(cells), modules, True, ("run",) if variable else (), tuple(starter))
    with InProcess().open(program, "solution", ["run", "other"]) as session:
        if (state := session.loading.functions["run"]) != "defined":
            return state, session.loading
        if variable:
            return session.worker("run")._function, session.loading
        # The second worker loads only what this one function needs.
        first, second = (session.worker("run").call([], seed=0) for _ in range(2))
        assert first == second
        return getattr(first, "value", first), session.loading


# In each of these, run() is 1 and nothing is printed.
RIGHT = {
    "table filled by a loop": "T = []\nfor i in range(3): T.append(i)\ndef run(): return T[1]",
    "table filled later": "def run(): return T[0]\nT = {}\nT[0] = 1",
    "table filled through a view": "T = [[0]]\nfor row in T: row[0] = 1\ndef run(): return T[0][0]",
    "table filled by a function": "T = []\ndef put(n, t): t.append(n)\ndef fill(t): put(1, t=t)\n"
    "x = fill(T)\ndef run(): return T[0]",
    "table in a table": "T = []\nU = {'t': T}\nT.append(1)\ndef run(): return U['t'][0]",
    "table in closure": "T = []\ndef make(t): return lambda: t[0]\nrun = make(T)\nT.append(1)",
    "table as a default": "T = []\ndef run(t=T): return t[0]\nT += [1]",
    "changed by NumPy": NUMPY + "A = np.zeros((1, 1))\nnp.fill_diagonal(A, 3)\n"
    "np.divide(A, 3, out=A)\ndef run(): return A[0, 0]",
    "set-up call": "def set_up():\n global N\n N = 1\ndef start(): set_up()\nstart()\n"
    "def run(): return N",
    "set-up method": "N = 0\nclass C:\n def go(self):\n  global N\n  N = 1\nc = C()\nc.go()\n"
    "def run(): return N",
    "fitted object": "class M:\n def fit(self): self.n = 1\nm = M()\nx = m.fit()\n"
    "def run(): return m.n",
    "registry": "R = {}\ndef keep(f):\n R[f.__name__] = f\n return f\n@keep\ndef a(): return N\n"
    "N = 1\ndef run(): return R['a']()",
    "registry of subclasses": "R = []\nclass A:\n def __init_subclass__(c): R.append(c)\n"
    "class B(A): pass\nclass C(B):\n def n(): return N\nN = 1\ndef run(): return R[1].n()",
    "registry in a metaclass": "class M(type):\n all = []\n def __init__(c, *a): M.all.append(c)\n"
    "class A(metaclass=M): pass\nclass B(A): n = 1\ndef run(): return M.all[1].n",
    "subclasses listed": "class A: pass\nclass B(A): n = 1\n"
    "def run(): return A.__subclasses__()[0].n",
    "name reused for a widget": "from ipywidgets import IntSlider\ndef run(): return 1\n"
    "run = IntSlider(max=3)\nrun = IntSlider(max=4)",
    "list turned into an array": NUMPY + "H = []\ndef run():\n H.append(1)\n return H[0]\n"
    "run()\nH = np.array(H)\nH[0] = 2",
    "import after a blocked one, in a with": "import warnings\nwith warnings.catch_warnings():\n"
    " import absent\n from math import floor\ndef run(): return floor(1.5)",
    "import after a blocked one, in a branch": "if 1 > 2:\n pass\n from math import ceil as r\n"
    "else:\n import absent\n from math import floor as r\ndef run(): return r(1.5)",
    "import in a branch not taken": "from math import floor as r\nif 1 > 2:\n pass\n"
    " from math import ceil as r\ndef run(): return r(1.5)",
    "function named as its module": "import copy\ndef run(): return copy.deepcopy(1)\n"
    "from copy import copy",
    "module named as its function": "from copy import copy\ndef run(): return copy(1)\nimport copy",
    "constant beside data": "N, data = 1, open('absent')\ndef run(): return N",
    "constant beside its earlier value": "N = 1\nN, M = 2, abs(N)\ndef run(): return M",
    "loop zipped with colours": "from matplotlib import cm\nimport seaborn as sns\n"
    "def run(): return len([*zip([0], cm.jet([0.5]), sns.color_palette('husl', 3))])",
    "cycle of colours": "import itertools, matplotlib.pyplot as plt\ndef run():\n"
    " next(itertools.cycle(plt.rcParams['axes.prop_cycle'].by_key()['color']))\n return 1",
    "loop zipped with what was drawn": PYPLOT + "def run():\n bars = plt.bar([0, 1], [2, 3])\n"
    " return len([*zip(bars, 'ab', plt.gcf().axes, strict=True)]) - 1",
    "what was drawn zipped alone": PYPLOT + "def run():\n"
    " return len([*zip(*plt.gca().get_legend_handles_labels())])",
    "zip of ordinary things": "def run():\n try: [*zip('a', 'ab', strict=True)]\n"
    " except ValueError: return isinstance(zip(), zip) and zip.__name__ == 'zip'",
    "one axes made an array": NUMPY + PYPLOT + "def run():\n"
    " return len([*zip(np.atleast_1d(plt.subplots(1, 1)[1]), [0])])",
    "axes gathered in an array": NUMPY + PYPLOT + "def run():\n"
    " return len(np.array([plt.subplot(121), plt.subplot(122)]).ravel()) - 1",
    "limits of axes given to NumPy": NUMPY + PYPLOT + "def run():\n lo, hi = plt.xlim()\n"
    " xs = np.linspace(lo, hi, 5)\n plt.plot(xs, np.exp(-xs), np.log10(hi), np.isfinite(lo))\n"
    " plt.plot(np.ones(3) * hi, np.diff(plt.ylim())[0], np.mean(plt.ylim()))\n return 1",
    "markers taken in turn": PYPLOT + "import itertools\ndef run():\n"
    " markers = list(plt.Line2D.filled_markers)\n"
    " next(itertools.cycle(plt.cm.tab10.colors)), markers[7 % len(markers)]\n return 1",
    "lines removed until none is left": PYPLOT + "def run():\n ax = plt.gca()\n"
    " while ax.lines: ax.lines[0].remove()\n while len(ax.texts): ax.texts.pop()\n return 1",
    "constant noted by a search": "N = 0\nfor i in range(9):\n N = i\n if i > 0: break\n"
    "def run(): return N",
    "attribute of a function": "def run(): return run.n\nrun.n = 1",
    "method added later": "class C: pass\ndef f(self): return N\nC.f = f\nN = 1\n"
    "def run(): return C().f()",
    "definition in a branch": "def run(): return 0\nif 1 < 2:\n def run(): return 1",
    "branch not taken": "def run(): return 1\nif 1 > 2:\n def run(): return 0",
    "rebound to a function": "def run(): return 0\ndef better(): return 1\nrun = better",
    "wrapped": "def run(): return 0\ndef more(f): return lambda: f() + 1\nrun = more(run)",
    "constant corrected": "N = 0\ndef run(): return N\n---\nN = 1",
    "imported constant corrected": "from math import e\ndef run(): return e\ne = 1",
    "constant computed by a loop": "def run(): return E\nE = 8\nwhile E > 1: E //= 2",
    "constant summed by a loop": "N = 0\nfor i in range(2): N += i\ndef run(): return N",
    "constant searched for": "def run(): return N\nN = 0\nfor N in range(9):\n if N > 0: break",
    "constant that is named as a builtin": "def run(): return max\nmax = 1",
    "constant whose later value fails": "N = 1\ndef run(): return N\nN = data.std()",
    "loop's target": f"tol = 1\ndef run(): return tol\nfor tol in [2, 3]: {TRAP}",
    "assigned in a loop": f"tol = 1\ndef run(): return tol\nfor k in [2]:\n tol = k\n {TRAP}",
    "stepped in a loop": "tol = 1\ndef run(): return tol\nfor _ in 'ab':\n tol *= 9\n print(run())",
    "set in a loop": "tol = 1\ndef run(): return tol\ndef use(t):\n global tol\n tol = t\n"
    "for t in [2]:\n use(t)\n print(run())",
    "needed loop": "n = 1\nT = []\nfor n in [0]: T.append(n)\ndef run(): return n + T[0]",
    "number for the function": "def run(): return 1\nrun = 0.1",
    "result for the function": "def run(): return 1\nrun = run()",
    "unknown result for the function": "def run(): return 1\ndef f(): return 5, 6\nrun, b = f()",
    "number for a helper": "def one(): return 1\ndef run(): return one()\none = [3]",
    "number for a passed helper": "def f(x): return 1\ndef run(): return next(map(f, [0]))\nf = 3",
    "number for a module": "import math\ndef run(): return math.floor(1.5)\nmath = 3",
    "number for a builtin": "def run(): return sum([1])\nsum = 0\nfor i in [1]: sum += i",
    "unknown for a builtin": "def run(): return sum([1])\nsum = [5][0]",
    "file for a helper": f"def f(): return 1\ndef run(): return f()\nwith open('x') as f: {TRAP}",
    "list for the function": f"def run(): return 1\nrun = []\nrun.append({TRAP})",
    "number from a call": "def run(): return 1\ndef f():\n global run\n run = 0.1\nf()",
    "table of functions corrected": "def make(): return [int]\nT = make()\nT = [abs]\n"
    "def run(): return T[0](-1)",
    "deleted": "N = 1\ndef run(): return N\ndel N, run",
    "library's function of that name": "def run(): return 1\nfrom subprocess import run",
    "library's star": "def norm(): return 1\ndef run(): return norm() * det([[1]])\n"
    "from numpy.linalg import *",
    "reuse of what a star gave": "from math import *\ndef run(): return floor(e) - 1\n"
    "floor = 3\nfor e in [9]: pass",
    "import after a star": "from math import *\nfrom scipy import e\ndef run(): return e // 2",
    "second import that fails": NUMPY + "import jax.numpy as np\ndef run(): return np.ones(1)[0]",
    "imports in a try": "try:\n import torch\n import math\nexcept ImportError:\n math = None\n"
    "def run(): return math.floor(1)",
    "fallback import": "try:\n from scipy import floor\n N = 0\nexcept ImportError:\n"
    " from math import floor\n N = 1\ndef run(): return floor(N)",
    "main guard": "N = 1\ndef run(): return math.floor(N * M)\nif __name__ == '__main__':\n"
    f" import math\n N = 2\n M = 1\n {TRAP}",
    "all under the main guard": "if __name__ == '__main__':\n T = []\n T.append(1)\n"
    " def run(): return T[0]",
    "annotations": "x: pd.Series = 1\ndef run(a: torch.Tensor = 0) -> Vector: return x",
    "dataclass": "from dataclasses import *\nfrom typing import ClassVar\n@dataclass\nclass C:\n"
    " k: ClassVar[int] = 1\n n: Unknown\ndef run(): return C(0).k",
    "starter pasted after": "def run(): return 1\n---\ndef run():\n x = ...\n return x",
    "empty starter pasted after": "def run(): return 1\n---\ndef run():\n # Your code",
    "broken draft": "def run(:\n return 0\n---\ndef run(): return 1",
    "broken class with such a method": "def run(): return 1\nclass C:\n def run(self) return 0",
    "cells run out of order": "N = math.floor(1.5)\ndef run(): return N\n---\nimport math",
    "looked up by text": "def a1(): return 1\ndef run(): return globals()['a' + '1']()",
    "made by text": "exec('N = 1')\ndef run(): return N",
    "recursion limit": "import sys\nsys.setrecursionlimit(sys.getrecursionlimit())\n"
    "def run(): return 1",
    "await": "import asyncio\nasync def one(): return 1\nN = await one()\ndef run(): return N",
    "timed": "def one(): return 1\nN = %time one()\ndef run(): return N",
    "exported timed cell": "get_ipython().run_cell_magic('time', '', 'def run():\\n return 1\\n')",
    "Colab's timed cell": "# Commented out IPython magic to ensure Python compatibility.\n"
    "# %%time\n# def run():\n#   # One.\n#   return 1\n\n# run = 2",
    "prompts": ">>> def run():\n...     return 1\n>>> run()\n1",
    "newer quoting": 'def run():\n d = {"u": 1}\n return int(f"{d["u"]}")',
    "experiments with its generator": NUMPY + "rng = np.random.default_rng(0)\n"
    f"def run(): return int(rng.random() < 1)\nx = rng.random(), {TRAP}",
    "experiments that it counts": "calls = []\ndef run():\n calls.append(1)\n return len(calls)\n"
    f"run(), {TRAP}",
    "seeded experiments": NUMPY + "A = np.random.rand()\ndef run(): return int(A < 1)\n"
    f"for seed in [1]:\n np.random.seed(seed)\n {TRAP}",
    "arrays that experiments fill": NUMPY + "def run(): return np.ones(1)[0]\n"
    f"def fill():\n a = np.zeros(1)\n a[0] = 1\n {TRAP}\nfill()\nb = np.r_[1]\nb[0] = {TRAP}",
    "NumPy from a star": f"%pylab\ndef run(): return np.ones(1)[0]\nnp.linalg.norm([1]), {TRAP}",
    "methods of its results": f"def run(): return 1\nrun().bit_length(), {TRAP}",
    "data of a loop that borrows a helper's name": "def one(): return 1\ndef run(): return one()\n"
    f"data = {TRAP}\ndef fit(): return data\nfor _ in 'ab': one = fit()",
    "descent that takes a helper's name": "def step(): return 1\ndef run(): return step()\nx = 8\n"
    f"while x > 1:\n step = x / 4\n x = x - 2 * step\n {TRAP}",
    "experiment that fails half way": "C = {'n': 1}\ndef run(): return C['n']\n"
    "for n in [2, 1]:\n C['n'] = n\n from scipy import stats",
    "list made an array by an experiment": NUMPY + "H, A = [], np.ones(1)\ndef run():\n"
    " H.append(1)\n return A[0]\nH = np.array(H) * A",
    "experiments that only call it": NUMPY + "EPS = np.finfo(float).eps\n"
    f"def run(): return int(1 + EPS)\nx = run(), {TRAP}",
    "local names": f"x = {TRAP}\ni = {TRAP}\ndef run(x=1): return [i for i in [x]][0]",
    "plots": "import matplotlib.pyplot as plt, seaborn\nfrom matplotlib import cm\ndef run():\n"
    " fig, (a, b) = plt.subplots(1, 2)\n line, = a.plot([1])\n n, bins, _ = plt.hist([1])\n"
    " b.set_ylim(0, 2 * b.get_ylim()[1]); plt.rcParams['a'] = 1; seaborn.set(); cm.jet(0.5)\n"
    " with plt.xkcd(): return len([ax for ax in plt.subplots(2, 3)[1].flat]) - 5",
    "progress": "from tqdm.auto import tqdm, trange\nimport tqdm.notebook as tn\ndef run():\n"
    " with tqdm(total=2) as bar: bar.update(); bar.set_postfix(a=1); tqdm.write('x')\n"
    " return sum(i for i in trange(2) for _ in tn.tqdm([0], desc='')) * bar.n",
    "display": "from IPython.display import *\nfrom ipywidgets import interact\n@interact(a=1)\n"
    "def run():\n import pdb; pdb.set_trace(); clear_output(1); display(HTML(''))\n return 1",
    "pylab": "%pylab inline\ndef run():\n plot(rand(2)); random.seed(0)\n"
    " return max(0, norm(ones(1)) * np.sqrt(1))",
    "pylab by its name": "import matplotlib.pylab as pl\ndef run(): return pl.sqrt(1)",
    "marimo": "import marimo\napp = marimo.App()\nwith app.setup:\n import math\n"
    "@app.function\ndef run(): return math.floor(1)",
}


@pytest.mark.parametrize("text", RIGHT.values(), ids=RIGHT)
def test_right_work_is_right(text):
    value, loading = outcome(text)
    assert (value, loading.printed) == (1, "")


HELPED = {
    "imported": ("from h import run", f"N = 1\ndef run(): return N\n{TRAP}\nrun = 0.5"),
    "star": ("from h import *\ndef run(): return floor(N)", "from math import *\nN = 1"),
    "star with a stub": ("def run(): return 1\nfrom h import *", "def run(): pass"),
    "set from outside": ("import h\nfrom h import run\nh.N = 1", "N = 0\ndef run(): return N"),
    "set up from outside": (
        "from h import run, set_up, show\nset_up()\nshow()",
        f"def run(): return N\ndef set_up():\n global N\n N = 1\ndef show(): {TRAP}",
    ),
    "filled by it": (
        "import h\nT = []\nh.fill(T)\ndef run(): return T[0]",
        "def fill(t): t += [1]",
    ),
    "by text": ("import h\ndef run(): return getattr(h, 'o' + 'ne')", "one = 1"),
}


@pytest.mark.parametrize(("text", "helper"), HELPED.values(), ids=HELPED)
def test_of_a_helper_too_only_what_is_needed_runs(text, helper):
    value, loading = outcome(text, helpers={"h": helper})
    assert (value, loading.printed) == (1, "")


VARIABLES = {
    "last value": ("run = 5\nrun = 4\nrun /= 2", 2),
    "sweep": (f"run = 2\nfor run in [3]: {TRAP}\nrun += 1", 3),
    "series of trials": ("run = 2\nfor _ in 'ab':\n run *= 2\n print(abs(run))", 2),
    "trials of what it is made from": (f"L = 2\nfor L in [3]: {TRAP}\nrun = 1 / L", 0.5),
    "later value of what it is made from": (f"L = 2\nrun = 1 / L\nL = {TRAP}", 0.5),
    "descent": ("def g(w): return w\nrun = 8\nfor _ in 'ab': run = run - g(run) / 2", 2),
    "backtracking": (
        "def f(x): return x\nrun = 8\nwhile True:\n run /= 2\n if f(run) < 3: break",
        2,
    ),
    "best so far": (
        "run, best = 0, 9\nfor x in [3, 1, 2]:\n y = abs(x)\n if y < best: run, best = x, y",
        1,
    ),
    "count of steps": (
        "def g(w): return w\nrun, w = 0, 8\nwhile w > 1:\n w = w - g(w) / 2\n run += 1",
        3,
    ),
    "count of successes": (
        "def ok(x): return x > 1\nrun = 0\nfor x in [1, 2, 3]:\n if ok(x): run += 1",
        2,
    ),
    "total that is plotted": (PYPLOT + "run = 0\nfor x in [1, 2]:\n run += x\n plt.plot(run)", 3),
    "round in which it stopped": (
        "def ok(i): return i > 2\nrun = 0\nfor i in range(9):\n run = i\n if ok(i): break",
        3,
    ),
    "error after descent": (
        "run, w = 9, 8\nfor _ in 'ab':\n w = w - abs(w) / 2\n gap = w - 1\n run = abs(gap)",
        1,
    ),
    "trials that each stop early": (
        "def ok(x): return x\nrun = 2\nfor x in [3, 4]:\n run = x\n for _ in 'ab':\n"
        "  if ok(x): break",
        2,
    ),
    "trials by a function": ("def f(x): return x\nrun = 2\nfor _ in 'ab':\n run *= 2\n f(run)", 2),
    "trials worked out in place": (
        "run = 2\nfor _ in 'ab':\n run *= 2\n y = 1 / run\n print(y)",
        2,
    ),
    "placeholder, then a loop": ("run = None\nfor x in [1, 2]: run = x", 2),
    "starter pasted after": ("run = 2\n---\nrun = ...", 2),
    "seeded data": (
        "import random\nrandom.seed(0)\n" + f"random.random(), {TRAP}\n"
        "random.seed(1)\nrandom.random()\nrun = random.randrange(1000)",
        867,
    ),
    "two seeds": (
        NUMPY + "import random\nrandom.seed(1)\nnp.random.seed(1)\n"
        "def make(): return [random.randrange(1000)]\ndata = make()\n"
        "run = data[0]",
        137,
    ),
    "untouched": ("run = ...", "stub"),
    "none": ("run = None  # To do", "stub"),
    "last one fails": ("run = 2\nrun = 1 / L", "missing"),
}


@pytest.mark.parametrize(("text", "expected"), VARIABLES.values(), ids=VARIABLES)
def test_a_variable_has_its_last_value_outside_experiments(text, expected):
    value, loading = outcome(text, variable=True)
    assert (value, loading.printed) == (expected, "")


GIVEN = "def run(): return 5"
SCAFFOLD = "def run():\n n = 1\n raise NotImplementedError\n return n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "class run:\n 'To do.'\n def __init__(self): raise NotImplementedError\n def f(s): ...",
            "stub",
        ),
        (f"{SCAFFOLD}  # A comment is no work.", "stub"),
        (f"def run(): return 1\n---\n{SCAFFOLD}", 1),
        ("def run(): return 1\n---\ndef run() return 2", "missing"),
        ("def run(): return 1\n---\ndef run(x=undefined): return 2", "missing"),
        ("def run(): pass\n---\ndef run() return 2", "missing"),
        ("def run(): pass\nrun = 0.1", "stub"),
        ("def run(): pass\nfrom not_handed_in import run", "missing"),
        (GIVEN, 5),
        ("run = 0.1", "not callable"),
    ],
)
def test_the_last_definition_is_the_answer_unless_it_is_the_starter(text, expected):
    assert outcome(text, starter=[SCAFFOLD, GIVEN])[0] == expected


def test_trusted_code_that_fails_raises_its_first_error():
    with pytest.raises(FileNotFoundError):
        lab = Source("lab", "data = open('absent')\nrun = len(data)")
        load_trusted(Program((lab,), variables=("run",)), "run", {})


def test_thousands_of_lines_that_nothing_needs_stay_out():
    text = "def run(): return 1\n" + "x = run() + x\n(\n" * 2000
    assert len(needed(statements_of([Source("hw.py", text)]), ["run"])) == 1


def test_a_fingerprint_ignores_names_comments_layout_and_experiments():
    def of(text):
        return fingerprint(Program((Source("hw.py", text),)), ["run"])

    mine = of("def run(x):\n y = abs(x)\n return y + 1")
    assert mine == of('def run(a: int):\n  "Mine."\n  b = abs( a )  # b\n  return b+1\nprint(2)')
    assert mine != of("def run(x):\n y = abs(x)\n return x + 1")
    assert of("def run(x): pass") == ""
