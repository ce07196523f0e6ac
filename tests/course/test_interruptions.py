"""Runs that are killed, that lose a job, or that share a folder."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from grader.course.jobs import Died, run_tasks
from grader.course.record.folder import ResultsFolder


@pytest.fixture
def start(course, as_in_a_terminal):
    started = []

    def start(*options):
        command = [Path(sys.executable).with_name("grader"), *map(str, course.arguments(*options))]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(psutil.Popen(command, preexec_fn=as_in_a_terminal, **pipes))
        return started[-1]

    yield start
    for run in started:
        if run.poll() is None:
            run.kill()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def finished(course):
    return len(list(course.out.glob("students/*/results.json")))


def jobs_of(run):
    """A job is a fork of the run that leads its own session."""
    with suppress(psutil.NoSuchProcess, ProcessLookupError):
        leaders = [child for child in run.children() if os.getsid(child.pid) == child.pid]
        return [child for child in leaders if child.cmdline() == run.cmdline()]
    return []


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def endless():
    """An answer that holds its job until every function has run out of time."""
    names = ("step_size", "iterations_needed", "step")
    return "".join(f"def {name}(*_):\n    while True:\n        pass\n" for name in names)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_stopping_leaves_no_process_and_loses_no_grade(course, answers, start, endless, how):
    course.hand_in({"a.py": answers.one, "b.py": answers.one, "c.py": endless, "d.py": endless})
    run = start("--jobs", 2)
    wait_until(lambda: finished(course) == 2)
    descendants = run.children(recursive=True)
    os.killpg(run.pid, how)
    _, errors = run.communicate()
    wait_until(lambda: all(map(has_ended, descendants)))
    assert len(descendants) > 2
    assert "Traceback" not in errors

    assert finished(course) == 2
    course.hand_in({"c.py": answers.one, "d.py": answers.one})
    assert "2 now, 2 unchanged" in course.grade()
    assert list(course.scores().values()) == [answers.one_score] * 4


def test_a_job_that_dies_costs_one_student_one_run(course, answers, start, endless):
    course.hand_in({"a.py": endless, "b.py": answers.one})
    run = start("--jobs", 1)
    wait_until(lambda: jobs_of(run))
    (job,) = jobs_of(run)
    job.kill()
    run.communicate()

    assert run.returncode == 1
    assert course.scores() == {"a": None, "b": answers.one_score}
    assert course.rows()[0]["status"] == "grader-error"
    assert course.results("a")["score"] is None
    course.hand_in({"a.py": answers.one})
    assert "1 now, 1 unchanged" in course.grade()
    assert list(course.scores().values()) == [answers.one_score] * 2


def test_two_runs_into_one_folder_take_turns(course, answers, start):
    course.hand_in({"a.py": answers.one, "b.py": answers.one})
    with ResultsFolder(course.out).occupied(print):
        runs = [start(), start()]
        assert all("Waiting for another run" in run.stdout.readline() for run in runs)
    printed = "".join(run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert "2 now, 0 unchanged" in printed
    assert "0 now, 2 unchanged" in printed
    assert list(course.scores().values()) == [answers.one_score] * 2


def test_a_folder_that_cannot_be_written_stops_the_run_with_one_line(course, answers):
    course.hand_in({"ada.py": answers.one, "bo.py": answers.one})
    course.grade()
    (course.out / "students" / "ada" / "results.json").unlink()
    (course.out / "students" / "ada" / "report.html").unlink()
    (course.out / "students" / "ada" / "report.html").mkdir()
    assert "report.html" in course.refusal()
    assert course.results("bo")["score"] == answers.one_score


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_every_task_gets_a_result_however_many_jobs_die():
    @contextmanager
    def set_up_job():
        yield lambda task: os._exit(3) if task % 2 else task * 10

    assert dict(run_tasks(set_up_job, 5, 2)) == {0: 0, 1: Died(3), 2: 20, 3: Died(3), 4: 40}
