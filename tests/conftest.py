"""Fixtures that run the installed commands as users do."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


def _runner(command):
    def run(*arguments, **options):
        words = [Path(sys.executable).with_name(command), *map(str, arguments)]
        return subprocess.run(words, capture_output=True, encoding="utf-8", **options)

    return run


@pytest.fixture(scope="session")
def grader():
    return _runner("grader")


@pytest.fixture(scope="session")
def run_pytest():
    return _runner("pytest")


@pytest.fixture(scope="session")
def as_in_a_terminal():
    """The ``preexec_fn`` for a command that a test stops with Ctrl-C."""

    def prepare():
        os.setsid()
        # A shell that starts the tests in the background has them ignore Ctrl-C.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return prepare


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def right_answer():
    """The source of a solution to convex-gd that gets full marks."""
    return (ROOT / "examples" / "class" / "ada_example.py").read_text("utf-8")


@pytest.fixture
def own_assignment(tmp_path):
    """A locked copy of the run-length example, free to edit."""
    return shutil.copytree(ROOT / "examples" / "run-length", tmp_path / "homework")


@pytest.fixture(scope="session")
def edit():
    def replace(path, old, new):
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")

    return replace
