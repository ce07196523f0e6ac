"""The kit, as an instructor builds it and a student uses it."""

import os
import re
import shutil
import zipfile
from importlib import metadata

import pytest
import yaml
from packaging.requirements import Requirement
from playwright.sync_api import sync_playwright

from grader.assignment.assignment import load_assignment
from grader.authoring.kit.handout import handout_page

# What Windows lacks. It runs at start-up, and again in each worker, which skips site-packages.
WITHOUT_UNIX = """
import contextlib, os, signal, socket, sys
with contextlib.suppress(ImportError):
    import psutil  # Its Linux half needs what its Windows half does not.
for module, names in [
    (os, "fork forkpty killpg setsid getuid geteuid wait4 sched_getaffinity sched_setaffinity"),
    (signal, "SIGALRM SIGXCPU SIGPROF SIGVTALRM alarm setitimer"),
    (socket, "send_fds recv_fds AF_UNIX"),
]:
    for name in names.split():
        vars(module).pop(name, None)
sys.modules["resource"] = None
"""


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_starter_scores_nothing(kit, student):
    run = student.run("-m", "pytest", cwd=kit)
    assert run.returncode == 1
    assert re.search(r"total +0 / 100", run.stdout)
    assert re.search(r"gd +0 / \d+ +not started", run.stdout)


def test_a_right_answer_gets_full_marks_with_no_other_plugin_or_test(kit, student, right_answer):
    (kit / "solution.py").write_text(right_answer, "utf-8")
    (kit / "test_scribbles.py").write_text("raise SystemExit('collected')")
    run = student.run("-m", "pytest", "--report", "my report.html", cwd=kit)
    assert run.returncode == 0, run.stdout + run.stderr
    assert re.search(r"total +100 / 100", run.stdout)
    assert "Hidden cases remain" in run.stdout
    assert re.search(r"^plugins: convex-grader-[\d.]+\+h\w+$", run.stdout, re.M)
    assert load_assignment("convex-gd").revision in (kit / "my report.html").read_text("utf-8")


def test_it_grades_without_unix_on_a_cp1252_console(kit, built_kit, new_environment, right_answer):
    environment = new_environment(kit.parent / "windows like")
    environment.install(built_kit / "requirements.txt")
    with (environment.site_packages / "grader" / "__init__.py").open("a") as start_up:
        start_up.write(WITHOUT_UNIX)
    faults = """
def step_size(B, L, T):
    import os
    print("η → ∞", hasattr(os, "fork"))
    raise ValueError("η ≤ 0")

def regret_bound(B, L, eta, T):
    while True:
        pass
"""
    (kit / "solution.py").write_text(right_answer + faults, "utf-8")
    console = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    run = environment.run(
        *("-m", "pytest", "-k", "gd or step_size or regret_bound", "--report", "report.html"),
        cwd=kit,
        env=os.environ | console | {"LC_ALL": "C"},
        encoding="cp1252",
        timeout=120,
    )
    assert (run.returncode, run.stderr) == (1, ""), run.stdout
    assert re.search(r"\bgd +([1-9]\d*) / \1", run.stdout)
    assert r"\u03b7 \u2192 \u221e False" in run.stdout
    assert re.search(r"regret_bound: .*(time|seconds)", run.stdout)
    assert "η ≤ 0" in (kit / "report.html").read_text("utf-8")


def test_a_kit_holds_no_secret(built_kit, root, everything_in):
    assignment = load_assignment("convex-gd")
    files = everything_in(built_kit)
    assert any(name.endswith("grader/judge/judge.py") for name in files)
    staff_only = "authoring/|bundled|course/|platforms/|confinement/|cli.py"
    assert not [name for name in files if re.search(staff_only, name)]
    (metadata,) = {data for name, data in files.items() if name.endswith("/METADATA")}
    required = set(re.findall(r"Requires-Dist: ([\w-]+)", metadata.decode()))
    for_students = {"hypothesis", "jinja2", "msgspec", "numpy", "psutil", "pytest", "pyyaml"}
    assert required == {*for_students, "charset-normalizer"}
    answers = [*root.glob("reference/*.py"), *assignment.folder.glob("*/*/*.py")]
    assert not {path.read_bytes() for path in answers} & set(files.values())
    everything = b"\n".join(files.values())
    tests = [test for function in assignment.lock.tests.values() for test in function.values()]
    public = {case.id for test in tests for case in test.public}
    hidden = {case.id for test in tests for case in test.hidden} - public
    assert hidden
    assert {each for each in public | hidden if each.encode() in everything} == public
    sealed = yaml.safe_load((built_kit / "tests" / "assignment.yaml").read_text("utf-8"))
    assert "seed" not in sealed


def test_the_handout_has_every_prompt_promise_erratum_and_test(built_kit):
    assignment = load_assignment("convex-gd")
    handout = (built_kit / "README.md").read_text("utf-8")
    assert f"100 points. Revision `{assignment.revision}`" in handout
    for function in assignment.spec.functions.values():
        texts = [function.prompt, function.promises, function.erratum]
        assert all(text.strip() in handout for text in texts)
        assert all(f"{test.name} ({test.points:g})" in handout for test in function.tests)
        section = handout.partition(function.prompt.strip())[2].partition("\n## ")[0]
        assert all(f"`{oracle}` at" in section for oracle in function.budget)
    assert handout.count("may be off by 1e-7 times") == handout.count("set no random seed") == 1


def test_the_handout_page_shows_its_maths_with_nothing_from_elsewhere(built_kit):
    page = (built_kit / "handout.html").read_text("utf-8")
    assert page.count('class="maths') > 20
    assert "$" not in re.sub(r'(?s)<style.*?</style>|<span class="source">.*?</span>', "", page)
    assert not re.search(r"<script|<link|src=|url\(", page)
    assert set(re.findall(r'href="#(.*?)"', page)) <= set(re.findall(r'id="(.*?)"', page))


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_wide_formulas_fit_a_phone(own_assignment, edit):
    wide = " + ".join(f"x_{{{n}}}" for n in range(20))
    edit(
        own_assignment / "assignment.yaml",
        "title:",
        f"introduction: So ${wide}$ is $${wide}$$\ntitle:",
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.set_content(handout_page(load_assignment(own_assignment)))
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.locator(".maths.display").first.evaluate(
            "e => (e.scrollLeft = 50, e.scrollLeft)"
        )


def test_the_kits_wheel_asks_for_no_less_than_the_grader_does(built_kit, root):
    (wheel,) = built_kit.glob("support/*.whl")
    (installed,) = metadata.distributions(path=[str(wheel)])
    assert any(line.startswith("msgspec>=") for line in installed.requires)
    project = (root / "pyproject.toml").read_text("utf-8")
    listed = re.findall(r'"(.+)",', project.partition("dependencies = [")[2].partition("\n]")[0])
    assert set(map(Requirement, installed.requires)) <= set(map(Requirement, listed))


def test_writing_over_a_kit_keeps_the_students_work(grader, kit, own_assignment, edit):
    work = ["solution.py", "solution.ipynb", "notes.txt", "tests/test_mine.py"]
    for name in work:
        (kit / name).write_text("mine")
    (kit / "support" / "convex_grader-0.0+hold-py3-none-any.whl").touch()
    edit(own_assignment / "assignment.yaml", "title: ", "title: Corrected ")
    run = grader("kit", own_assignment, "--out", kit)
    assert run.returncode == 0, run.stderr
    assert "Kept" in run.stdout
    assert all((kit / name).read_text() == "mine" for name in work)
    assert (kit / "README.md").read_text("utf-8").startswith("# Corrected")
    assert len(list(kit.glob("support/*.whl"))) == 1


def test_an_update_is_the_same_kit_without_the_starters(grader, built_kit, tmp_path):
    assert grader("kit", "convex-gd", "--out", tmp_path, "--update").returncode == 0
    whole = contents(built_kit)
    assert contents(tmp_path) == {name: whole[name] for name in whole if name.stem != "solution"}


def test_a_corrected_grader_is_asked_for_and_installed(
    kit, built_kit, new_environment, root, tmp_path
):
    environment = new_environment(tmp_path / "environment")
    environment.install(built_kit / "requirements.txt")
    patched = tmp_path / "patched"
    for folder in ("grader", "reference", "assignments/convex-gd"):
        # Other tests' processes write caches there meanwhile.
        shutil.copytree(
            root / folder, patched / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    with (patched / "grader" / "errors.py").open("a") as file:
        file.write("MENDED = True\n")
    arguments = ["kit", "convex-gd", "--update", "--out", tmp_path / "update"]
    built = environment.run("-c", "from grader.cli import main; main()", *arguments, cwd=patched)
    assert built.returncode == 0, built.stderr
    shutil.copytree(tmp_path / "update", kit, dirs_exist_ok=True)

    stale = environment.run("-m", "pytest", cwd=kit)
    assert stale.returncode == pytest.ExitCode.USAGE_ERROR
    assert "pip install -r requirements.txt" in stale.stderr
    assert "Traceback" not in stale.stderr
    environment.install(kit / "requirements.txt")
    assert environment.run("-c", "from grader.errors import MENDED", cwd=kit).returncode == 0


@pytest.mark.parametrize("name", ["README.md", "assignment.yaml", "tests/assignment.yaml"])
def test_another_folder_is_left_alone(grader, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    run = grader("kit", "convex-gd", "--out", tmp_path)
    assert run.returncode != 0
    assert "Use a new folder" in run.stderr
    assert contents(tmp_path) == before


def test_allowed_packages_and_the_late_policy_reach_the_student(
    grader, own_assignment, edit, tmp_path
):
    late = "late: {due: 2030-03-01T23:59:00-05:00, percent_a_day: 12.5, grace_minutes: 15}"
    edit(own_assignment / "assignment.yaml", "title:", f"packages: [yaml]\n{late}\ntitle:")
    run = grader("kit", own_assignment, "--out", tmp_path / "kit")
    assert run.returncode == 0, run.stderr
    assert "PyYAML" in (tmp_path / "kit" / "requirements.txt").read_text().split()
    handout = (tmp_path / "kit" / "README.md").read_text("utf-8")
    assert "Import only NumPy, `yaml`, the standard library and your own files." in handout
    assert "2030-03-01 at 23:59 UTC-05:00, with 15 minutes of grace" in handout
    assert "12.5%" in handout


def test_an_instructors_own_assignment_works_in_a_kit(grader, own_assignment, student, tmp_path):
    assert grader("kit", own_assignment, "--out", tmp_path / "kit").returncode == 0
    answers = [path.read_text("utf-8") for path in own_assignment.glob("alternatives/*/*.py")]
    (tmp_path / "kit" / "solution.py").write_text("\n".join(answers), "utf-8")
    shutil.rmtree(own_assignment)
    run = student.run("-m", "pytest", cwd=tmp_path / "kit")
    assert run.returncode == 0, run.stdout


def test_a_kit_checked_out_with_windows_line_ends_still_grades(kit, student):
    for path in kit.rglob("*"):
        if path.is_file() and not zipfile.is_zipfile(path):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert re.search(r"total +0 / 100", student.run("-m", "pytest", cwd=kit).stdout)


def test_a_missing_package_is_asked_for(kit, student):
    with (kit / "requirements.txt").open("a") as requirements:
        requirements.write("not-installed-here\n")
    assert "pip install -r requirements.txt" in student.run("-m", "pytest", cwd=kit).stderr


def test_untouched_starters_follow_the_assignment(grader, own_assignment, edit, tmp_path):
    kit = tmp_path / "kit"
    grader("kit", own_assignment, "--out", kit)
    edit(own_assignment / "assignment.yaml", "Return each", "Give each")
    assert "Kept" not in grader("kit", own_assignment, "--out", kit).stdout
    assert [("Give each" in path.read_text()) for path in kit.glob("solution.*")] == [True, True]
    grader("kit", own_assignment, "--out", kit, "--update")
    assert not list(kit.glob("solution.*"))


def test_a_file_named_to_pytest_is_graded(kit, student, right_answer):
    (kit / "solution.py").write_text(right_answer, "utf-8")
    (kit / "test_mine.py").write_text("def test_mine():\n    pass\n")
    for word, shown in [
        ("solution.py", r"total +100 / 100"),
        ("solution.py::is_psd", r"total +12 / 12"),
        ("solution.ipynb", r"total +0 / 100"),
        ("test_mine.py", r"= 1 passed"),
        ("--help", r"--explore"),
    ]:
        assert re.search(shown, student.run("-m", "pytest", word, cwd=kit).stdout), word


def test_an_example_imports_the_file_that_was_graded(kit, student):
    (kit / "draft.py").write_text("def step_size(B, L, T):\n    return B\n")
    assert "from draft import step_size" in student.run("-m", "pytest", "draft.py", cwd=kit).stdout
