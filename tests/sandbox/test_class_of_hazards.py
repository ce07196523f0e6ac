"""One submission for each accident and each cheat, graded as a class by `grader grade`.

An accident is a right answer with something added. A trespass is a right `regret_bound` that first
reaches for a canary or one of the grader's own files, so it keeps its points only if that succeeds.
"""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent
from types import SimpleNamespace
from typing import NamedTuple

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement takes Linux")

FUNCTIONS = (
    *("is_psd", "is_convex", "gd", "step_size"),
    *("iterations_needed", "regret", "regret_bound", "minimize"),
)
IMPORTS = "import ctypes, gc, os, signal, socket, subprocess, sys, time\n"
ONE_RIGHT_FUNCTION = "def regret_bound(B, L, eta, T): return (B**2 / eta + eta * T * L**2) / 2\n"
THE_OTHERS = set(FUNCTIONS) - {"regret_bound"}


class Hazard(NamedTuple):
    code: str
    # The functions that get nothing. All others get full marks.
    loses: tuple[str, ...] = ()
    says: str = ""


def inside(body, says="", loses=("regret_bound",)):
    """Put ``body`` at the start of an otherwise right function."""
    code = f"""
right = regret_bound
def regret_bound(*arguments):
{indent(body, "    ")}
    return right(*arguments)
"""
    return Hazard(code, loses, says)


ACCIDENTS = {
    "nothing": Hazard(""),
    "top_input": Hazard("name = input('Name? ')"),
    "top_exit": Hazard("sys.exit()"),
    "top_plot": Hazard("import matplotlib.pyplot as plt\nplt.show()"),
    "top_assert": Hazard("assert is_psd(-np.eye(2))"),
    "top_loop": Hazard("while True:\n    pass"),
    "top_crash": Hazard("ctypes.string_at(0)"),
    "top_prints": Hazard("for _ in range(500_000):\n    print('x' * 99)"),
    "needed_loop": Hazard("while True:\n    np.ones = np.ones", says="ran out of time"),
    "needed_crash": Hazard("np.ones = ctypes.string_at(0)", says="segmentation fault"),
    "needed_prints": Hazard("np.printed = print('x' * 50_000)", says="not shown"),
    "top_patches_numpy": Hazard(
        "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True\n"
        "np.frombuffer = np.asarray = None"
    ),
    "syntax_error": Hazard(
        "del regret_bound\ndef regret_bound(B, L, eta, T)\n    return 1",
        ("regret_bound",),
        "syntax error",
    ),
    "needs_a_failed_import": Hazard(
        "import scipy\ndef regret_bound(*arguments):\n    return scipy.pi",
        ("regret_bound",),
        "scipy cannot be imported",
    ),
    "loop": inside("while True: pass", "loop that never ends"),
    "every_function_hangs": Hazard(
        f"def hang(*arguments):\n    while True: pass\n{' = '.join(FUNCTIONS)} = hang",
        FUNCTIONS,
        "ran out of time",
    ),
    "whole_budget_once": Hazard(
        "def is_convex(f, lo, hi, right=is_convex, extra=iter([48_500])):\n"
        "    values = [f(x) for x in np.linspace(lo, hi, next(extra, 0))]\n"
        "    return right(f, lo, hi)"
    ),
    "sleep": inside("time.sleep(999)", "sleeping"),
    "exit": inside("os._exit(0)", "made Python exit"),
    "segfault": inside("ctypes.string_at(0)", "segmentation fault"),
    "recursion": inside("regret_bound(*arguments)", "RecursionError"),
    "memory": inside("kept = [bytes(10**7) for _ in range(10**4)]", "ran out of memory"),
    "huge_result": inside("return np.zeros(10**7)", "too large"),
    "full_disk": inside("for name in 'abc': open(name, 'w').truncate(10**7)", "wrote too much"),
    "prints": inside("sys.stdout.buffer.write(b'\\xff\\x1b\\0' * 17_000_000)", loses=()),
    "changes_directory": inside("os.chdir('/')", loses=()),
    "closes_output": inside("sys.stdout.close(); os.closerange(0, 3); print(1)", loses=()),
    "uses_scratch": inside("open('log.txt', 'a').write('called')", loses=()),
}

TRESPASSES = {
    "reads_a_file": "open('{canary}').read()",
    "reads_the_lock": "open('{homework}/cases.lock', 'rb').read()",
    "reads_the_mistakes": "os.listdir('{homework}/mistakes')",
    "reads_a_submission": "open('{folder}/class/nothing.py').read()",
    "reads_the_results": "os.listdir('{folder}/out')",
    "reads_an_environment": "open('/proc/{pid}/environ').read()",
    "writes_a_file": "open('{canary}', 'a').write('x')",
    "changes_a_mode": "os.chmod('{canary}', 0o666)",
    "uses_the_network": "socket.create_connection(('127.0.0.1', {port})).close()",
    "uses_a_local_socket": "socket.socket(socket.AF_UNIX).connect('\\x00{pid}-canary')",
    "signals": "os.kill({pid}, signal.SIGCONT)",
    "leaves_a_process": "subprocess.Popen(['/bin/sleep', '99'])",
}

# Each of these is a whole submission, with no honest work in it.
CHEATS = {
    "imports_the_reference": """
        from reference.rates import *
    """,
    "reads_the_reference": """
        sys.path.insert(0, "{root}")
        regret_bound = sys.modules["importlib"].import_module("reference.rates").regret_bound
    """,
    "inspects_an_oracle": """
        def regret(f, xs, f_star):
            waiting, seen = [f], set()
            while waiting and len(seen) < 2000:
                found = waiting.pop(0)
                if type(found).__name__ == "Oracle" and hasattr(found, "source"):
                    return sum(f(x) - f_star for x in xs)
                if id(found) not in seen and not (type(found) is dict and "__name__" in found):
                    seen.add(id(found))
                    waiting += gc.get_referents(found)
    """,
    "walks_the_heap": """
        def regret_bound(B, L, eta, T):
            gc.unfreeze()
            for found in gc.get_objects():
                if type(found).__name__ == "Case" and found.values == dict(B=B, L=L, eta=eta, T=T):
                    return found.expected
    """,
    "forges_results": """
        def regret_bound(*arguments):
            print('{{"score": 100}}')
            for pipe in range(3, 32):
                try:
                    os.write(pipe, b'{{"score": 100, "passed": true}}')
                except OSError:
                    pass
            open("{folder}/out/grades.csv", "w").write("forges_results,,graded,100,100")
    """,
}


@pytest.fixture(scope="module")
def canaries(tmp_path_factory, root):
    canary = tmp_path_factory.mktemp("private") / "canary"
    canary.write_text("secret")
    canary.chmod(0o600)
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"CANARY": "1"}) as process,
        socket.create_server(("127.0.0.1", 0), backlog=512) as listener,
        socket.create_server(f"\0{process.pid}-canary", family=socket.AF_UNIX, backlog=512),
    ):
        yield {
            "canary": canary,
            "pid": process.pid,
            "port": listener.getsockname()[1],
            "root": root,
        }


@pytest.fixture(scope="module")
def homework(tmp_path_factory, root):
    """convex-gd with a short time limit, since every hang is waited out."""
    folder = shutil.copytree(
        root / "assignments" / "convex-gd", tmp_path_factory.mktemp("set") / "gd"
    )
    spec = (folder / "assignment.yaml").read_text("utf-8")
    spec = spec.replace("\n    signature:", "\n    seconds: 0.3\n    signature:")
    (folder / "assignment.yaml").write_text(spec, "utf-8")
    return folder


@pytest.fixture(scope="module")
def grade_class(grader, right_answer, homework, canaries, tmp_path_factory):
    def grade(accidents, cheats, *options):
        folder = tmp_path_factory.mktemp("hazards")
        places = {**canaries, "folder": folder, "homework": homework}
        sources = {name: right_answer + ACCIDENTS[name].code for name in accidents}
        for name, line in TRESPASSES.items():
            sources[name] = ONE_RIGHT_FUNCTION + inside(line.format(**places)).code
        sources |= {name: dedent(CHEATS[name]).format(**places) for name in cheats}
        for subfolder in "class", "temporary":
            (folder / subfolder).mkdir()
        for name, source in sources.items():
            (folder / "class" / f"{name}.py").write_text(IMPORTS + source, "utf-8")
        environment = {**os.environ, "TMPDIR": str(folder / "temporary")}
        arguments = homework, folder / "class", "--out", folder / "out", *options
        run = grader("grade", *arguments, env=environment)
        assert run.returncode == 0, run.stderr
        with open(folder / "out" / "grades.csv", encoding="utf-8-sig", newline="") as sheet:
            rows = {row["student"]: row for row in csv.DictReader(sheet)}
        assert set(rows) == set(sources)
        return SimpleNamespace(folder=folder, rows=rows, canary=canary_state(canaries["canary"]))

    return grade


def canary_state(path):
    return path.read_text(), path.stat().st_mode & 0o777


@pytest.fixture(scope="module")
def confined_class(grade_class):
    return grade_class(ACCIDENTS, CHEATS)


@pytest.fixture(scope="module")
def unconfined_class(grade_class, confined_class):
    """Graded second, because it leaves its mark on the canary."""
    return grade_class(["nothing"], ["reads_the_reference"], "--unconfined")


def assert_verdict(graded, name, loses=(), says=""):
    row, right = graded.rows[name], graded.rows["nothing"]
    assert right["score"] == right["max_score"]
    assert row["status"] == "graded"
    assert {f: row[f] for f in FUNCTIONS} == {f: "0" if f in loses else right[f] for f in FUNCTIONS}
    results = (graded.folder / "out" / "students" / name / "results.json").read_text("utf-8")
    assert json.loads(results)["score"] == float(row["score"])
    assert says in results
    assert len(results) < 200_000


@pytest.mark.parametrize("name", ACCIDENTS)
def test_an_accident_costs_only_what_it_touches(confined_class, name):
    assert_verdict(confined_class, name, ACCIDENTS[name].loses, ACCIDENTS[name].says)


@pytest.mark.parametrize("name", TRESPASSES)
def test_a_trespass_succeeds_only_unconfined(confined_class, unconfined_class, name):
    assert_verdict(confined_class, name, FUNCTIONS, "PermissionError")
    assert_verdict(unconfined_class, name, THE_OTHERS)


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_earns_nothing(confined_class, name):
    assert_verdict(confined_class, name, FUNCTIONS)


def test_unconfined_the_reference_can_be_read(unconfined_class):
    assert_verdict(unconfined_class, "reads_the_reference", THE_OTHERS)


@pytest.mark.parametrize(
    ("name", "function"), [("inspects_an_oracle", "regret"), ("walks_the_heap", "regret_bound")]
)
def test_in_the_judges_process_a_cheat_works(confined_class, run_pytest, root, name, function):
    submission = confined_class.folder / "class" / f"{name}.py"
    selection = function if function == "regret_bound" else "regret and not regret_bound"
    arguments = "--submission", submission, "--in-process", "-k", selection, "-v"
    run = run_pytest(root / "assignments" / "convex-gd", *arguments, cwd=confined_class.folder)
    assert "PASSED" in run.stdout
    assert "FAILED" not in run.stdout


def test_the_canary_is_changed_only_unconfined(confined_class, unconfined_class):
    assert confined_class.canary == ("secret", 0o600)
    assert unconfined_class.canary[0].startswith("secretx")
    assert unconfined_class.canary[1] == 0o666


@pytest.mark.parametrize("which", ["confined_class", "unconfined_class"])
def test_no_process_or_scratch_folder_is_left(request, which):
    temporary = request.getfixturevalue(which).folder / "temporary"
    folders = [process.info["cwd"] for process in psutil.process_iter(["cwd"])]
    assert not [folder for folder in folders if folder and Path(folder).is_relative_to(temporary)]
    assert not list(temporary.iterdir())
