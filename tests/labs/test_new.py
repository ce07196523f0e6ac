"""Starting an assignment: from nothing, from another, or from parts of several."""

import re
import subprocess

import pytest

from grader.assignment.assignment import load_assignment


def hidden_ids(folder):
    tests = load_assignment(folder).lock.tests.values()
    return {case.id for function in tests for test in function.values() for case in test.hidden}


@pytest.mark.parametrize(
    ("page", "kit", "shown", "hidden"),
    [
        ("notebooks.md", "lab2-kit", "gamma = ...", "A.T @"),
        ("assignments.md", "week3-kit", "def shrink", "clip"),
    ],
)
def test_a_guides_commands_lead_to_a_kit(root, tmp_path, seeded, page, kit, shown, hidden):
    guide = (root / "docs" / page).read_text("utf-8")
    script = "\n".join(re.findall(r"(?s)```sh\n(.*?)```", guide))
    done = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=tmp_path,
        env=seeded,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    starter = (tmp_path / kit / "solution.py").read_text()
    assert shown in starter
    assert hidden not in starter


def test_a_copy_of_a_bundled_assignment_has_its_own_reference_and_cases(
    grader, run_pytest, edit, tmp_path
):
    copy = tmp_path / "mine"
    done = grader("new", copy, "--from", "convex-gd")
    assert done.returncode == 0, done.stderr
    assert len(hidden_ids(copy) - hidden_ids("convex-gd")) > 0.8 * len(hidden_ids(copy))
    assert "100 / 100" in run_pytest(copy, cwd=copy).stdout
    edit(copy / "reference" / "rates.py", "import", "import os; import")
    assert "reference/rates.py has changed" in grader("verify", copy).stderr


def test_last_years_folder_is_copied_without_its_students(grader, own_assignment, tmp_path):
    (own_assignment / "student.py").write_text("SECRET = 1\n")
    assert grader("new", tmp_path / "next", "--from", own_assignment).returncode == 0
    assert not (tmp_path / "next" / "student.py").exists()
    assert hidden_ids(tmp_path / "next") != hidden_ids(own_assignment)


def test_an_existing_folder_is_left_alone(grader, own_assignment):
    before = (own_assignment / "assignment.yaml").read_text()
    assert "already exists" in grader("new", own_assignment).stderr
    assert (own_assignment / "assignment.yaml").read_text() == before


def test_borrowed_functions_are_reweighted_and_keep_their_hints(grader, run_pytest, root, tmp_path):
    mix, kit = tmp_path / "mix", tmp_path / "kit"
    mix.mkdir()
    (mix / "assignment.yaml").write_text(
        "grader: 1\ntitle: Mix\nseed: 7\nfunctions:\n"
        "  gd: {from: convex-gd, points: 10}\n"
        "  project_ball: {from: learning, points: 5}\n"
        "  second_order_witness: {from: convexity, points: 2.5}\n"
    )
    for command in (["lock", mix], ["verify", mix], ["kit", mix, "--out", kit]):
        done = grader(*command)
        assert done.returncode == 0, done.stdout + done.stderr
    mistake = root / "assignments/convex-gd/mistakes/gd/early_stop_padded.py"
    (kit / "solution.py").write_text(mistake.read_text())
    output = run_pytest(cwd=kit).stdout
    assert "You stop moving although the gradient is not zero" in output
    assert re.search(r"total .* / 17.5", output)
    assert "*$L$-Lipschitz*" in (kit / "README.md").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_last_years_deadline_and_lost_cases_stay_behind(
    grader, run_pytest, own_assignment, edit, tmp_path, encoding
):
    spec, copy = own_assignment / "assignment.yaml", tmp_path / "next"
    tests = load_assignment(own_assignment).lock.tests
    (listed,) = [case for case in tests["encode"]["runs"].public if case.values["text"] == "aaa"]
    edit(spec, "    forbid:", f"    withdraw:\n    - {listed.id}\n    - c0000000\n    forbid:")
    late = "late:\n  due: 2020-03-15T23:59:00Z  # Zoë's birthday\n  percent_a_day: 10\n# Kept\n"
    edit(spec, "functions:", f"{late}functions:")
    spec.write_text(spec.read_text("utf-8"), encoding, newline="\r\n")
    assert "has no case c0000000" in run_pytest(cwd=own_assignment).stderr
    done = grader("new", copy, "--from", own_assignment)
    assert done.returncode == 0, done.stderr
    copied = load_assignment(copy).spec
    assert copied.late is None
    assert copied.functions["encode"].withdraw == [listed.id]
    assert "\n# Kept\n" in (copy / "assignment.yaml").read_text("utf-8")
