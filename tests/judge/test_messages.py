"""Every known mistake's message is short, and its example shows the same failure."""

import re
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from grader.assignment.assignment import load_assignment
from grader.assignment.folder import bundled_names
from grader.cases.known_answers import answers
from grader.judge.judge import Judge
from grader.reports.text import failure_text, save_script
from grader.sandbox.host import Sandbox

NUMBER = r"(?<![\w.])-?(?:\d+\.?\d*(?:e[-+]?\d+)?|nan|inf)|True|False|None"
PASTE = """
import code, os, runpy, sys, traceback
from pathlib import Path
import numpy, grader.api, grader.sandbox.seeding

for folder in sys.argv[1:]:
    if os.fork():
        os.wait()
        continue
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.stdout, sys.stderr = open("out", "w"), open("err", "w")
    try:
        for script in Path().glob("failed/*.py"):
            runpy.run_module(f"failed.{script.stem}", run_name="__main__")
    except Exception:
        traceback.print_exc()
    prompt = code.InteractiveConsole()
    for line in Path("typed").read_text().split("\\n"):
        prompt.push(line)
    sys.stdout.flush(), sys.stderr.flush()
    os._exit(0)
"""


def numbers(text):
    words = {"True": 1, "False": 0, "None": -7}
    text = text.replace("np.True_", "True").replace("np.False_", "False")
    return [float(words.get(word, word)) for word in re.findall(NUMBER, text)]


def without_hidden_cases(assignment):
    tests = {
        function: {title: replace(test, hidden=[]) for title, test in tests.items()}
        for function, tests in assignment.lock.tests.items()
    }
    return replace(assignment, lock=replace(assignment.lock, tests=tests, public_only=True))


def failures(name):
    """Yield what a kit would say of each known mistake."""
    assignment = without_hidden_cases(load_assignment(name))
    with Sandbox() as sandbox:
        for function, spec in assignment.spec.functions.items():
            for mistake in answers(assignment.folder, "mistakes", function, spec):
                with Judge(assignment, sandbox).begin(mistake.program) as grading:
                    for test in grading.function(function).tests:
                        if test.public:
                            yield function, mistake, test.public


def paste_each(folders):
    """Run what each folder holds, in a fork of one interpreter, since starting many is slow."""
    subprocess.run([sys.executable, "-B", "-c", PASTE, *folders], check=True)
    return [
        SimpleNamespace(stdout=(f / "out").read_text(), stderr=(f / "err").read_text())
        for f in folders
    ]


def shows_the_same(failure, done):
    details, headline = dict(failure.details), dict(failure.details).get("Then", failure.headline)
    if raised := re.match(r"your function raised (\w+)", headline):
        return raised[1] in done.stderr
    if "Traceback" in done.stderr or "SyntaxError" in done.stderr:
        return False
    if "changed its argument" in headline:
        before, after = re.search(r"(?s)before:(.*)after: (.*)", done.stdout).groups()
        return before.strip() != after.strip()
    if counted := re.search(r"(\d+) points; the budget is (\d+)", done.stdout):
        return int(counted[1]) > int(counted[2])
    if "should be at most" in done.stdout:
        error, bound = numbers(done.stdout.splitlines()[-1])
        shown = numbers(details["Error"])[-1]
        return not error <= bound and np.isclose(error, shown, rtol=1e-5, equal_nan=True)
    printed, yours = numbers(done.stdout), details.get("Yours", "")
    if "..." in done.stdout or yours.startswith("an array of shape"):
        return bool(printed)
    # NumPy prints eight decimal places.
    return all(
        np.isclose(printed, number, rtol=1e-5, atol=1e-8, equal_nan=True).any()
        for number in numbers(re.sub(r"an array of shape \(.*?\)", "", yours))
    )


@pytest.mark.parametrize("name", bundled_names())
def test_examples_repeat_their_failures(name, tmp_path):
    found, folders = list(failures(name)), []
    for number, (_, mistake, failure) in enumerate(found):
        folders.append(folder := tmp_path / str(number))
        folder.mkdir()
        (folder / "solution.py").write_text(mistake.program.main[0].text)
        (folder / "typed").write_text("" if failure.script else failure.example + "\n")
        save_script(failure, folder)
    for (function, mistake, failure), done in zip(found, paste_each(folders), strict=True):
        text = failure_text(function, failure)
        assert len(text.splitlines()) <= 25, text
        assert shows_the_same(failure, done), f"{mistake.name}\n{text}\n{done.stdout}{done.stderr}"
    assert len(found) >= 27
