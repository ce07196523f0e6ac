"""The Gradescope zip, unpacked and run as the platform does, under a temporary root."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import jsonschema
import psutil
import pytest

from grader.assignment.assignment import load_assignment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

VISIBILITY = {"enum": ["visible", "hidden", "after_due_date", "after_published"]}
FORMAT = {"enum": ["text", "html", "simple_format", "md", "ansi"]}
NUMBER, TEXT = {"type": "number"}, {"type": "string"}
# The fields that Gradescope's specification lists.
RESULTS = {
    "required": ["score"],
    "additionalProperties": False,
    "properties": {
        **dict.fromkeys(["score", "execution_time"], NUMBER),
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], FORMAT),
        **dict.fromkeys(["visibility", "stdout_visibility"], VISIBILITY),
        "output": TEXT,
        "extra_data": {"type": "object"},
        "tests": {
            "type": "array",
            "items": {
                "additionalProperties": False,
                "properties": {
                    **dict.fromkeys(["score", "max_score"], NUMBER),
                    **dict.fromkeys(["name", "number", "output"], TEXT),
                    "status": {"enum": ["passed", "failed"]},
                    "tags": {"type": "array", "items": TEXT},
                    "visibility": VISIBILITY,
                },
            },
        },
    },
}
# Runs a command as on a kernel that has no Landlock.
WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
rules.add_rule(pyseccomp.ERRNO(errno.EPERM), "unshare")
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""
LATE = "late: {due: 2030-03-01T23:59:00-05:00, percent_a_day: 10}"


class Container:
    """Gradescope's /autograder."""

    def __init__(self, autograder, folder):
        self.root = folder / "auto grader"
        self.environment = folder / "auto grader-environment"
        self.variables = os.environ | {"AUTOGRADER_ROOT": str(self.root), "TMPDIR": str(folder)}
        zipfile.ZipFile(autograder).extractall(self.root / "source")
        shutil.copy(self.root / "source" / "run_autograder", self.root)
        (self.root / "run_autograder").chmod(0o755)

    def start(self, files, metadata=None, launcher=(), **variables):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, text in files.items():
            (self.root / "submission" / name).parent.mkdir(exist_ok=True)
            (self.root / "submission" / name).write_text(text, "utf-8")
        metadata = metadata or {"created_at": "2030-03-01T14:22:32.365935-07:00", "users": []}
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata))
        command = [*launcher, self.root / "run_autograder"]
        return subprocess.Popen(command, cwd=self.root, env=self.variables | variables)

    def grade(self, *arguments, **options):
        assert self.start(*arguments, **options).wait() == 0
        return self.results()

    def results(self):
        text = (self.root / "results" / "results.json").read_text("utf-8")
        results = json.loads(text, parse_constant=pytest.fail)
        jsonschema.validate(results, RESULTS)
        return results


def visible(results):
    shown = [test for test in results["tests"] if test["visibility"] == "visible"]
    return {**results, "score": None, "tests": shown}


def scored(results, function):
    return [test for test in results["tests"] if function in test["tags"] and test["max_score"]]


@pytest.fixture(scope="module")
def autograder(grader, root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("autograder")
    assignment = shutil.copytree(root / "assignments" / "convex-gd", folder / "homework")
    with (assignment / "assignment.yaml").open("a") as spec:
        spec.write(f"\n{LATE}\n")
    built = grader("gradescope", assignment, "--out", folder / "autograder.zip")
    assert built.returncode == 0, built.stderr
    return folder / "autograder.zip"


@pytest.fixture(scope="module")
def container(autograder, new_environment, tmp_path_factory):
    """A container that has the zip's wheel, but borrows this environment's libraries."""
    container = Container(autograder, tmp_path_factory.mktemp("container"))
    new_environment(container.environment).install(container.root / "source" / "requirements.txt")
    return container


@pytest.fixture(scope="module")
def right_results(container, right_answer):
    return container.grade({"my work/Homework 1.py": right_answer})


@pytest.fixture(scope="module")
def on_hidden_cases(right_answer):
    """Make an answer whose regret_bound runs a statement on every case that is not public."""
    tests = load_assignment("convex-gd").lock.tests["regret_bound"].values()
    names = ["B", "L", "eta", "T"]
    public = [tuple(case.values[name] for name in names) for test in tests for case in test.public]
    return lambda statement: (
        f"""{right_answer}
def regret_bound(B, L, eta, T):
    if (B, L, eta, T) not in {public}:
        {statement}
    return B**2 / (2 * eta) + eta * T * L**2 / 2
"""
    )


def test_a_right_answer_gets_full_marks_and_is_told_what_is_to_come(right_results):
    assert right_results["score"] == 100 == sum(test["score"] for test in right_results["tests"])
    assert {t["visibility"] for t in right_results["tests"] if t["score"]} == {"after_published"}
    assert "when grades are published" in right_results["output"]


def test_the_zip_holds_no_answers(autograder):
    with zipfile.ZipFile(autograder) as archive:
        names = archive.namelist()
        (wheel,) = [name for name in names if name.endswith(".whl")]
        names += zipfile.ZipFile(archive.open(wheel)).namelist()
        assert b"\r" not in archive.read("setup.sh") + archive.read("run_autograder")
    assert not [name for name in names if re.search("reference/|mistakes|alternat|authoring", name)]


def test_a_public_failure_shows_at_once_with_its_hint(container, right_answer):
    wrong = right_answer.replace("[:-1].mean(axis=0)", "[-1]")
    results = container.grade({"solution.py": wrong})
    failures = [test for test in visible(results)["tests"] if test["status"] == "failed"]
    assert {tag for test in failures for tag in test["tags"]} == {"minimize"}
    assert any("Hint" in test["output"] for test in failures)
    assert "failed/" not in json.dumps(results)
    assert 0 < results["score"] < 100


@pytest.mark.parametrize("statement", ["print(B); raise ValueError(B)", "import os; os._exit(0)"])
def test_what_is_visible_is_the_same_whatever_hidden_cases_do(
    container, right_results, on_hidden_cases, statement
):
    results = container.grade({"solution.py": on_hidden_cases(statement)})
    assert results["score"] == 100 - sum(t["max_score"] for t in scored(results, "regret_bound"))
    assert visible(results) == visible(right_results)


def test_a_run_killed_in_a_hidden_case_keeps_its_points_and_shows_nothing(
    container, right_results, on_hidden_cases
):
    # The slowest function on the public cases is graded last, so the others' points come first.
    slow = "    import time; time.sleep(0.2)\n    if (B, L, eta, T)"
    answer = on_hidden_cases("while True: pass").replace("    if (B, L, eta, T)", slow)
    run = container.start({"solution.py": answer})
    partial = container.root / "results" / "results.json"
    while run.poll() is None and not (
        partial.exists() and partial.stat().st_size and container.results()["score"]
    ):
        time.sleep(0.02)
    ours = [psutil.Process(run.pid), *psutil.Process(run.pid).children(recursive=True)]
    for process in ours:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    run.wait()
    results = container.results()
    assert 0 < results["score"] < 100
    assert any("not graded" in test["output"] for test in results["tests"])
    assert visible(results) == visible(right_results)


def test_the_run_stops_itself_at_its_time_limit(container, right_answer):
    names = load_assignment("convex-gd").spec.functions
    endless = "".join(f"def {name}(*arguments):\n    while True: pass\n" for name in names)
    results = container.grade({"solution.py": endless}, AUTOGRADER_SECONDS="8")
    assert results["score"] == 0
    assert "not graded" in visible(results)["tests"][-1]["output"]


def test_a_grader_that_cannot_start_leaves_valid_results(autograder, tmp_path, right_answer):
    results = Container(autograder, tmp_path).grade({"solution.py": right_answer})
    assert "could not start" in results["output"]


@pytest.mark.parametrize("files", [{}, {"<b>proofs.pdf": "%PDF-1.4"}])
def test_without_code_the_message_says_what_to_upload(container, files):
    results = container.grade(files)
    assert (results["score"], results["output_format"]) == (0, "text")
    assert results["extra_data"]["status"] == "no-code"
    assert "Upload one solution.py" in results["output"]


def test_a_lab_is_graded_with_its_files_and_secret(
    grader, container, locked_lab, lab_answer, tmp_path
):
    built = grader("gradescope", locked_lab, "--out", tmp_path / "lab.zip")
    assert built.returncode == 0, built.stderr
    lab = Container(tmp_path / "lab.zip", tmp_path)
    lab.environment.symlink_to(container.environment)
    right = "\n".join(lab_answer)
    results = lab.grade({"solution.py": right})
    assert results["score"] == 25, results
    guessed = lab.grade({"solution.py": right.replace("gamma = 1 /", "gamma = 2 /")})
    assert guessed["score"] == 20
    assert visible(guessed) == visible(results)


def user(due):
    return {"name": "Ada Example", "assignment": {"due_date": due}}


@pytest.mark.parametrize(
    "metadata, share, words",
    [
        ({"users": [{"name": "Ada Example"}]}, 0.8, "2 days late"),
        ({"users": [user("2030-03-02T23:59:00.000000-05:00")]}, 0.9, "1 day late"),
        ({"users": [user(None), user("2030-03-09T00:00:00Z")]}, 1, ""),
        ({"created_at": None}, 1, "no late penalty"),
    ],
)
def test_lateness_counts_from_the_students_own_deadline(container, metadata, share, words):
    answer = {"solution.py": "def step_size(B, L, T):\n    return B / (L * T**0.5)\n"}
    results = container.grade(answer, {"created_at": "2030-03-03T09:00:00.5-08:00", **metadata})
    earned = sum(test["max_score"] for test in scored(results, "step_size"))
    assert results["score"] == pytest.approx(share * earned)
    assert words in results["output"]


@pytest.fixture(scope="module")
def image(autograder):
    """A container built by the real setup.sh, which downloads the pinned releases."""
    found = sys.executable if sys.version_info[:2] == (3, 10) else shutil.which("python3.10")
    python = os.environ.get("GRADESCOPE_PYTHON", found)
    # Without these, setup.sh would install system packages.
    needs = "import ctypes, ensurepip; ctypes.CDLL('libseccomp.so.2')"
    if not python or subprocess.run([python, "-c", needs], capture_output=True).returncode:
        pytest.skip("needs Python 3.10, as python3.10 or GRADESCOPE_PYTHON, and libseccomp")
    # Unlike pytest's folders, this one can be opened to the user who runs the student's code.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "python3").write_text(f'#!/bin/sh\nexec "{python}" "$@"\n')
        (folder / "python3").chmod(0o755)
        container = Container(autograder, folder)
        variables = container.variables | {"PATH": f"{folder}:{os.environ['PATH']}"}
        subprocess.run(["bash", container.root / "source" / "setup.sh"], env=variables, check=True)
        yield container


def test_setup_installs_only_pinned_releases_on_python_3_10(image):
    assert (image.environment / "lib" / "python3.10").is_dir()
    freeze = [image.environment / "bin" / "python", "-m", "pip", "freeze"]
    installed = subprocess.run(freeze, capture_output=True, text=True, check=True).stdout.split()
    pins = (image.root / "source" / "constraints.txt").read_text().splitlines()
    installed = [pin.lower().replace("_", "-") for pin in installed]
    assert [pin.partition("==")[0] for pin in installed if pin not in pins] == ["convex-grader"]


@pytest.mark.parametrize("landlock", [True, False])
def test_the_image_grades_and_keeps_its_files_from_the_student(image, right_answer, landlock):
    folders = (image.environment / "bin" / "python").resolve().parents
    if not landlock and (os.geteuid() or not all(f.stat().st_mode & 0o001 for f in folders)):
        pytest.skip("needs root, and a Python that other users may run")
    files = ["source/whole/cases.lock", "results/results.json", "submission_metadata.json"]
    # Through libc, since Python's own `open` is refused before it meets the kernel.
    curious = f"""{right_answer}
import ctypes, os
def step_size(B, L, T):
    paths = {[os.fsencode(image.root / file) for file in files]}
    denied = [path for path in paths if ctypes.CDLL(None).open(path, os.O_RDONLY) < 0]
    print("user", os.getuid(), "denied", len(denied))
    return B / (L * T**0.5)
"""
    launcher = [] if landlock else [sys.executable, "-c", WITHOUT_LANDLOCK]
    results = image.grade({"solution.py": curious}, launcher=launcher)
    assert results["score"] == 100, results["output"]
    assert all((image.root / file).exists() for file in files)
    printed = "".join(test.get("output", "") for test in results["tests"])
    assert set(re.findall(r"denied (\d+)", printed)) == {str(len(files))}
    assert landlock or "user 65534" in printed
