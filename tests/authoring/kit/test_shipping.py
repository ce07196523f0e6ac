"""What stops a kit or an autograder from being written."""

import zipfile
from importlib import metadata

import pytest
from click.testing import CliRunner

from grader.cli import main

COMMANDS = [("kit", "kit"), ("gradescope", "autograder.zip")]
SPEC = """
grader: 1
title: Doubling
seed: 1
functions:
  double:
    signature: "(f, n: int) -> int"
    prompt: Double it.
    reference: model:double
    budget: {f: n}
    tests:
      - name: small
        points: 1
        cases: [{f: checks:limit, n: 1}, {f: checks:limit, n: 2}]
        hidden_cases: [{f: checks:limit, n: 3}]
        expect: {error: abs(result - 2 * n), at_most: checks:limit}
"""
DOUBLE = "def double(f, n):\n    return 2 * n\n"
LIMIT = "def limit(n):\n    return 0\n"


@pytest.fixture
def doubling(tmp_path):
    folder = tmp_path / "doubling"
    folder.mkdir()
    for name, text in {"assignment.yaml": SPEC, "model.py": DOUBLE, "checks.py": LIMIT}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(params=COMMANDS, ids=lambda pair: pair[0])
def refusal(grader, doubling, tmp_path, request):
    def build():
        command, out = request.param
        message = grader(command, doubling, "--out", tmp_path / out).stderr
        assert "Traceback" not in message
        assert not (tmp_path / out).exists()
        return message

    return build


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"checks.py": f"import model\n{LIMIT}"}, "model.py"),
        ({"model.py": "from checks import double\n", "checks.py": DOUBLE + LIMIT}, "checks.py"),
        ({"assignment.yaml": SPEC.replace("f: checks:limit", "f: model:double")}, "public cases"),
        (
            {
                "table.txt": "0",
                "checks.py": f"open(__file__.replace('checks.py', 'table.txt')).close()\n{LIMIT}",
            },
            "table.txt",
        ),
    ],
    ids=["imported", "re-exported", "in an oracle", "needs a file that stays behind"],
)
def test_what_must_not_or_cannot_be_shipped(grader, doubling, refusal, files, words):
    for name, text in files.items():
        (doubling / name).write_text(text)
    locked = grader("lock", doubling)
    assert locked.returncode == 0, locked.stderr
    assert words in refusal()


def test_a_rule_that_was_spoilt_after_locking(grader, doubling, edit, refusal):
    assert grader("lock", doubling).returncode == 0
    edit(doubling / "assignment.yaml", "{f: n}", "{f: N}")
    for message in (refusal(), *grader("verify", doubling).stderr.splitlines()):
        assert "assignment.yaml, line" in message
        assert "'N' is not defined" in message


def test_a_kit_is_not_written_around_its_assignment(grader, own_assignment):
    assert (
        "holds an assignment"
        in grader("kit", own_assignment, "--out", own_assignment.parent).stderr
    )
    assert list(own_assignment.parent.iterdir()) == [own_assignment]


def test_an_autograder_replaces_only_an_autograder(grader, own_assignment, tmp_path):
    out = tmp_path / "submissions.zip"
    out.write_text("mine")
    assert "would be lost" in grader("gradescope", own_assignment, "--out", out).stderr
    assert out.read_text() == "mine"
    for _ in range(2):
        assert grader("gradescope", own_assignment, "--out", tmp_path / "new.zip").returncode == 0


def test_nothing_is_built_from_a_kit(grader, built_kit, tmp_path):
    for words in [
        ["verify"],
        ["lock"],
        *([name, "--out", tmp_path / out] for name, out in COMMANDS),
    ]:
        assert "use the original" in grader(words[0], built_kit / "tests", *words[1:]).stderr


def test_an_instructors_older_libraries_move_the_pins(own_assignment, edit, tmp_path, monkeypatch):
    """SciPy 1.11 refuses NumPy 2, and a package that we pin can be allowed to students too."""
    older, version = {"scipy": "1.11.4", "numpy": "1.26.4", "psutil": "5.9.8"}, metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: older.get(name) or version(name))
    edit(own_assignment / "assignment.yaml", "title:", "packages: [scipy, psutil]\ntitle:")
    out = tmp_path / "autograder.zip"
    built = CliRunner().invoke(main, ["gradescope", str(own_assignment), "--out", str(out)])
    assert built.exit_code == 0, built.output
    with zipfile.ZipFile(out) as archive:
        lines = (
            (archive.read("requirements.txt") + archive.read("constraints.txt")).decode().split()
        )
    assert {"scipy<=1.11.4", "numpy==1.26.4", "psutil<=5.9.8", "psutil==5.9.8"} <= set(lines)
