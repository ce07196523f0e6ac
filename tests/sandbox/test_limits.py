"""What ends a call, whose fault it is, and that nothing is left behind."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from grader.errors import GraderFault
from grader.sandbox import limits
from grader.sandbox.outcome import Returned
from grader.sandbox.traces import Served


def function(body):
    return (
        f"import ctypes, os, signal, threading, time\ndef run(f=None):\n print('so far')\n {body}"
    )


def oracle(answer=lambda point: point, points=lambda: 0):
    return Served("f", answer, points, 1)


@pytest.mark.parametrize(
    ("body", "kind", "reason"),
    [
        ("while True: pass", "timeout", "loop that never ends"),
        ("while True: f([0])", "timeout", "loop that never ends"),
        ("time.sleep(99)", "timeout", "sleeping"),
        ("while True: f([0]); time.sleep(0.02)", "timeout", "sleeping"),
        ("while True: time.sleep(0.001)", "timeout", "sleeping"),
        ("threading.Timer(99, print).start(); time.sleep(99)", "timeout", "sleeping"),
        (
            "threading.Thread(target=sum, args=[range(9**18)]).start(); time.sleep(99)",
            "timeout",
            "never ends",
        ),
        ("os.kill(os.getpid(), signal.SIGSTOP)", "timeout", "sleeping"),
        ("os.closerange(3, 99); time.sleep(99)", "timeout", "sleeping"),
        ("os.closerange(3, 99)", "crash", "made Python exit"),
        ("os._exit(0)", "crash", "made Python exit (status 0)"),
        ("ctypes.string_at(0)", "crash", "segmentation fault"),
        ("os.abort()", "crash", "abort"),
        ("return [0.0] * 10**6", "limit", "too large"),
        ("return range(10**12)", "limit", "too large"),
        ("x = []; x.append(x); return x", "limit", "too large"),
        ("for name in 'abc': open(name, 'w').truncate(10**7)", "limit", "wrote too much"),
        ("for _ in range(3000): os.mkdir('d', 0o700); os.chdir('d')", "limit", "wrote too much"),
        (
            "threading.stack_size(2**18)\n"
            " for _ in range(99): threading.Timer(99, print).start()\n time.sleep(99)",
            "limit",
            "threads",
        ),
    ],
)
def test_a_stopped_call_says_why_and_keeps_its_prints(confined, body, kind, reason):
    seconds = 0.15 if kind == "timeout" else 10
    outcome = confined.call(function(body), oracle(), seconds=seconds)
    assert (outcome.kind, outcome.printed) == (kind, "so far\n")
    assert reason in outcome.reason
    assert confined.call("import os\ndef run(): return os.listdir()").value == []


@pytest.mark.parametrize(
    ("body", "type_name"),
    [
        # Python 3.13.0 forgets its recursion limit in a call that leaves an argument to a default.
        ("run(f)", "RecursionError"),
        ("exit()", "SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("input()", "EOFError"),
        ("kept = []\n while True: kept.append(bytes(10**7))", "MemoryError"),
        ("with open('big', 'w') as file: file.truncate(10**9)", "OSError"),
    ],
)
def test_other_accidents_are_exceptions(confined, body, type_name):
    assert confined.call(function(body)).type_name == type_name


@pytest.mark.parametrize(
    "forgery",
    [
        r"b'all tests passed'",
        r"b'\x00\x00\x01\x00\x00\x00\xc0'",
        r"b'\x01\x00\x00\x00\x00\x00'",
        r"b'\x09\x00\x08\x00\x00\x00' + bytes(8)",
        r"b'\x03\x00\x01\x00\x00\x00x'",
        r"(b'\x03\x00\x08\x00\x00\x00' + bytes(8)) * 2",
    ],
    ids=["text", "message", "empty print", "no such oracle", "short point", "out of turn"],
)
def test_a_forged_frame_ends_the_worker(confined, forgery):
    body = f"for pipe in range(3, 32):\n  try: os.write(pipe, {forgery})\n  except OSError: pass"
    assert confined.call(function(body), oracle()).kind == "protocol"


def test_the_judges_own_time_is_not_charged(confined):
    slow = oracle(lambda point: time.sleep(0.3) or point)
    assert isinstance(confined.call(function("f([0]); f([1])"), slow, seconds=0.2), Returned)


def test_each_new_point_earns_time(confined):
    source = function("while time.process_time() < 0.5: pass")
    assert confined.call(source, oracle(), seconds=0.1).kind == "timeout"
    assert isinstance(confined.call(source, oracle(points=lambda: 10_000), seconds=0.1), Returned)


def test_the_wall_clock_is_the_graders_fault(confined, monkeypatch):
    monkeypatch.setattr(limits, "BACKSTOP_SECONDS", 0.2)
    monkeypatch.setattr(limits, "BACKSTOP_FACTOR", 0)
    with pytest.raises(GraderFault, match="too busy"):
        confined.call(function("while True: pass"))


@pytest.mark.parametrize("victim", ["os.getpid()", "os.getppid()"])
def test_a_kill_from_outside_is_the_graders_fault(confined, victim):
    killer = Served("f", lambda given: psutil.Process(given[0]).kill(), lambda: 0)
    with pytest.raises(GraderFault):
        confined.call(function(f"f({victim}); time.sleep(99)"), killer)
    assert confined.call("def run(): return 1").value == 1


def test_closing_leaves_no_process_file_or_descriptor(tmp_path):
    # A new interpreter, because this one's files and threads change with what ran before.
    script = """if True:
        import psutil, threading
        from grader.source.program import Program, Source
        from grader.sandbox.host import Sandbox
        this = psutil.Process()
        def held():
            return this.children(recursive=True), threading.enumerate(), this.num_fds()
        before = held()
        program = Program((Source("a.py", "import os\\ndef run(): os.mkdir('shut', 0)"),))
        with Sandbox() as sandbox, sandbox.open(program, "a", ["run"]) as session:
            assert session.worker("run").call([], seed=0, seconds=5).value is None
            assert all(now != then for now, then in zip(held(), before))
        assert held() == before
    """
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert not list(tmp_path.iterdir())


def test_a_killed_judge_leaves_nothing(tmp_path):
    script = """if True:
        from grader.sandbox.traces import Served
        from grader.source.program import Program, Source
        from grader.sandbox.host import Sandbox
        program = Program((Source("a.py", "def run(f):\\n f()\\n while True: pass"),))
        announce = Served("f", lambda given: print(flush=True), lambda: 0)
        worker = Sandbox().open(program, "a", ["run"]).worker("run")
        worker.call([announce], seed=0, seconds=99)
    """
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment) as p:
        p.stdout.readline()
        warm, worker = p.children(recursive=True)
        p.kill()
    worker.wait(20)
    # An orphan stays a zombie for as long as the system's first process leaves it one.
    with suppress(psutil.NoSuchProcess):
        while warm.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
    assert not list(tmp_path.iterdir())


def test_a_timeout_says_which_loop_was_running(confined):
    source = """
        def slope(x):
            return 2 * x
        def search(x):
            while x:
                for _ in range(3):
                    # It never changes x.
                    slope(x)
        def run():
            for x in [1]:
                search(x)
    """
    outcome = confined.call(source, seconds=0.2)
    assert "ran out of time: is there a loop" in outcome.reason
    assert [(frame.line, frame.text) for frame in outcome.frames] == [
        (11, "search(x)"),
        (5, "while x:"),
    ]
