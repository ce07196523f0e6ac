"""Runs that are killed, that lose a job, or that share a folder."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from grader.batch.jobs import Died, run_tasks

# Slow enough that a run can be caught in the middle.
SLOWLY = "sum(range(5_000_000))\n"


@pytest.fixture
def start(course):
    started = []

    def start(*options):
        command = [Path(sys.executable).with_name("grader"), *map(str, course.arguments(*options))]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(psutil.Popen(command, start_new_session=True, **pipes))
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


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def slow_class(course, answers):
    course.hand_in({f"s{number}.py": SLOWLY + answers.one for number in range(6)})


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.usefixtures("slow_class")
def test_stopping_leaves_no_process_and_loses_no_grade(course, answers, start, how):
    run = start("--jobs", 2)
    wait_until(lambda: finished(course))
    descendants = run.children(recursive=True)
    os.killpg(run.pid, how)
    _, errors = run.communicate()
    wait_until(lambda: all(map(has_ended, descendants)))
    assert len(descendants) > 2
    assert "Traceback" not in errors

    kept = len(list(course.out.glob("students/*/grade.json")))
    assert 0 < kept < 6
    assert f"{kept} unchanged" in course.grade()
    assert list(course.scores().values()) == [answers.one_score] * 6


@pytest.mark.usefixtures("slow_class")
def test_a_job_that_dies_costs_one_student_one_run(course, answers, start):
    run = start("--jobs", 1)
    wait_until(lambda: finished(course))
    (job,) = run.children()
    job.kill()
    run.communicate()

    assert run.returncode == 1
    (failed,) = [row for row in course.rows() if row["status"] != "graded"]
    assert (failed["status"], failed["score"]) == ("grader-error", "")
    assert course.results(failed["folder"])["score"] is None
    course.grade()
    assert list(course.scores().values()) == [answers.one_score] * 6


@pytest.mark.usefixtures("slow_class")
def test_two_runs_into_one_folder_take_turns(course, answers, start):
    runs = [start(), start()]
    printed = "".join(run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert "6 now, 0 unchanged" in printed
    assert "0 now, 6 unchanged" in printed
    assert list(course.scores().values()) == [answers.one_score] * 6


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
    def workshop():
        yield lambda task: os._exit(3) if task % 2 else task * 10

    assert dict(run_tasks(workshop, 5, 2)) == {0: 0, 1: Died(3), 2: 20, 3: Died(3), 4: 40}
