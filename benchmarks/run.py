"""Time the grader beside its peers: ``python benchmarks/run.py [SECTION ...]``. Linux only."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import case_cost
import oracle_call
from marking import marking
from submissions import (
    CORE,
    EXPERIMENTS,
    LAB,
    LIBRARY_ANSWERS,
    LIBRARY_LAB,
    MODEL,
    PEERS,
    STARTER,
    STYLES,
    WRONG,
    pickled_cases,
    right_answer,
    write_class,
)
from timing import JOBS, class_seconds, seconds, side_by_side, with_peak_megabytes

from grader.assignment.folder import bundled_folder, bundled_names
from grader.assignment.reader import read_spec

CLASS_SIZE = 40
Rows = Iterator[tuple[str, str]]


def peers_with(work: Path, source: str) -> Path:
    folder = Path(shutil.copytree(PEERS, work / "peers", dirs_exist_ok=True))
    (folder / "solution.py").write_text(source)
    return folder


def gradescope_utils(
    work: Path, source: str, script: str = "with_gradescope_utils.py"
) -> Callable[[], float]:
    return partial(seconds, ["python", script], peers_with(work, source), copies=2 * JOBS)


def versus(figures: tuple[float, float, float], form: str) -> str:
    first, second, ratio = figures
    return f"{form.format(ratio)} ({first * 1e3:.0f} ms, {second * 1e3:.0f} ms)"


def classes(work: Path) -> Rows:
    for number, (name, source) in enumerate(STYLES.items()):
        folder = write_class(work / str(number), [source], CLASS_SIZE)
        ours = partial(class_seconds, folder, score=100)
        figures = side_by_side(gradescope_utils(work, source), ours)
        yield f"gradescope-utils / grader grade: {name}", versus(figures, "{:.2f}x")


def same_work(work: Path) -> Rows:
    peer = gradescope_utils(work, MODEL, "our_cases.py")
    (work / "peers" / "cases.pickle").write_bytes(pickled_cases())
    ours = partial(class_seconds, write_class(work / "class", [MODEL], CLASS_SIZE), score=100)
    yield (
        "gradescope-utils on our cases / grader grade",
        versus(side_by_side(peer, ours), "{:.2f}x"),
    )


def notebooks(work: Path) -> Rows:
    source = MODEL + EXPERIMENTS
    worked = write_class(work / "worked", [source], CLASS_SIZE, notebooks=True)
    ours = partial(class_seconds, worked, score=100)
    figures = side_by_side(gradescope_utils(work, source), ours)
    yield "gradescope-utils / grader grade: worked notebooks", versus(figures, "{:.2f}x")
    clean = partial(class_seconds, write_class(work / "clean", [MODEL], CLASS_SIZE), score=100)
    yield "worked notebooks / clean files", versus(side_by_side(ours, clean), "{:.2f}x")
    sources = [each + EXPERIMENTS for each in (*WRONG, *[MODEL] * len(WRONG))]
    mixed = partial(class_seconds, write_class(work / "mixed", sources, CLASS_SIZE, notebooks=True))
    figures = side_by_side(gradescope_utils(work, source), mixed)
    yield "gradescope-utils / grader grade: half of them wrong", versus(figures, "{:.2f}x")


def libraries(work: Path) -> Rows:
    for name, source in LIBRARY_ANSWERS.items():
        if not find_spec(name):
            continue
        (lab := work / name).mkdir()
        (lab / "assignment.yaml").write_text(LIBRARY_LAB.format(package=name))
        (lab / "reference.py").write_text(source)
        seconds(["grader", "lock", "."], lab)
        write_class(lab / "class", [source], CLASS_SIZE)
        runs = count()

        def student(lab: Path = lab, runs: Iterator[int] = runs) -> float:
            command = ["grader", "grade", ".", "class", "--out", f"out{next(runs)}"]
            return seconds([*command, "--jobs", str(JOBS)], lab) / CLASS_SIZE

        plain = partial(seconds, ["python", "reference.py"], lab, copies=JOBS)
        figures = side_by_side(student, plain)
        yield f"a student of a {name} lab / python on their file", versus(figures, "{:.2f}x")


def cases(work: Path) -> Rows:
    yield "a case without oracles", f"{case_cost.small() * 1e6:.0f} us"
    yield "a case with a 10,000 by 100 matrix", f"{case_cost.large() * 1e3:.0f} ms"


def regrade(work: Path) -> Rows:
    spec = Path(shutil.copytree(CORE, work / "homework")) / "assignment.yaml"
    write_class(work / "class", [MODEL], CLASS_SIZE)
    runs = count()

    def grade(out: str) -> float:
        return seconds(["grader", "grade", "homework", "class", "--out", out], work)

    def after_an_edit() -> float:
        limit = f"\n  step_size:\n    seconds: {3 + next(runs)}\n"
        spec.write_text((CORE / "assignment.yaml").read_text().replace("\n  step_size:\n", limit))
        return grade("kept")

    grade("kept")
    figures = side_by_side(after_an_edit, lambda: grade(f"fresh-{next(runs)}"))
    yield "regrading after an edit to step_size / a full run", versus(figures, "{:.2f}x")


def oracle(work: Path) -> Rows:
    for calls in (1500, 30_000):
        ours, bare, ratio = oracle_call.measure(calls)
        figure = f"{ratio:.2f}x ({ours * 1e6:.1f} us, {bare * 1e6:.1f} us)"
        yield f"oracle call / bare round trip, {calls:,} in a case", figure


def overhead(work: Path) -> Rows:
    for size in (CLASS_SIZE, 200):
        ours = partial(class_seconds, write_class(work / str(size), [STARTER], size), score=0)
        figures = side_by_side(gradescope_utils(work, MODEL), ours)
        yield f"gradescope-utils / a starter in a class of {size}", versus(figures, "{:.1f}x")


def kit(work: Path) -> Rows:
    seconds(["grader", "kit", "convex-gd", "--out", "kit"], work)
    peer = partial(seconds, ["pytest", "-q", "with_hypothesis.py"], peers_with(work, MODEL))
    for name, source, status in (
        ("right", MODEL, 0),
        ("wrong", WRONG[0], 1),
        ("untouched", STARTER, 1),
    ):
        (work / "kit" / "solution.py").write_text(source)
        figures = side_by_side(
            peer, partial(seconds, ["pytest", "-q"], work / "kit", status=status)
        )
        yield f"pytest with Hypothesis / the kit's pytest: {name}", versus(figures, "{:.2f}x")


def wrong(work: Path) -> Rows:
    right = partial(class_seconds, write_class(work / "right", [MODEL], CLASS_SIZE))
    mixed = write_class(work / "mixed", [*WRONG, *[MODEL] * len(WRONG)], CLASS_SIZE)
    figures = side_by_side(partial(class_seconds, mixed), right)
    yield "a half-wrong class / a right class", versus(figures, "{:.2f}x")


def jobs(work: Path) -> Rows:
    grade = partial(class_seconds, write_class(work / "right", [MODEL], CLASS_SIZE))
    yield "one job / two jobs", versus(side_by_side(partial(grade, jobs=1), grade), "{:.2f}x")


def scale(work: Path) -> Rows:
    # Mostly starters, so that any cost which grows with the class is not lost in grading time.
    sources = [MODEL, WRONG[0], *[STARTER] * 18]
    (small, small_peak), (large, large_peak) = (
        with_peak_megabytes(partial(class_seconds, write_class(work / str(size), sources, size)))
        for size in (200, 2000)
    )
    yield "2,000 / 200 students: time", f"{10 * large / small:.1f}x ({2000 * large:.0f} s)"
    yield "2,000 / 200 students: memory", f"{large_peak / small_peak:.2f}x ({large_peak:.0f} MB)"


def start(work: Path) -> Rows:
    numpy = partial(seconds, ["python", "-c", "import numpy"], work)
    for word in ("--help", "list"):
        figures = side_by_side(partial(seconds, ["grader", word], work), numpy, rounds=11)
        yield f"grader {word} / importing NumPy", versus(figures, "{:.2f}x")


def assignments(work: Path) -> Rows:
    for name in bundled_names():
        folder = write_class(work / f"{name}-class", [right_answer(name)], CLASS_SIZE)
        functions = read_spec(bundled_folder(name)).functions.values()
        most = sum(test.points for function in functions for test in function.tests)
        student = class_seconds(folder, name, score=most)
        shutil.copytree(bundled_folder(name), work / f"my-{name}")
        (work / f"my-{name}" / "cases.lock").unlink()
        times = [
            f"{command[0]} {seconds(['grader', *command, f'my-{name}'], work):.1f} s"
            for command in (["lock"], ["verify"], ["kit", "--out", f"{name}-kit"])
        ]
        yield name, f"{student * 1e3:.0f} ms a student, {', '.join(times)}"


def drafts(work: Path) -> Rows:
    for rows, columns in ((50, 3), (10_000, 100)):
        (work / "lab.py").write_text(LAB.format(rows=rows, columns=columns))
        lab = f"lab-{rows}"
        new = seconds(["grader", "new", lab, "--from", "lab.py"], work)
        verify = seconds(["grader", "verify", lab], work)
        yield f"a lab with {rows:,} by {columns} data", f"new {new:.1f} s, verify {verify:.1f} s"


def check(work: Path) -> Rows:
    seconds(["grader", "kit", "convex-gd", "--out", "kit"], work)
    trials = "".join(f"\n\n\ntrial_{n} = step_size(1, 2, {n + 1})" for n in range(2000))
    for name, source in (("the answers alone", MODEL), ("2,000 more cells", MODEL + trials)):
        (notebook,) = write_class(work / name, [source], 1, notebooks=True).iterdir()
        command = ["python", Path(__file__).resolve().with_name("notebook_check.py"), notebook]
        taken = float(subprocess.check_output(command, cwd=work / "kit"))
        yield f"check(), after {name}", f"{taken:.2f} s"


def explore(work: Path) -> Rows:
    seconds(["grader", "kit", "convex-gd", "--out", "."], work)
    (work / "solution.py").write_text(MODEL)
    yield "pytest --explore in the kit", f"{seconds(['pytest', '--explore'], work):.0f} s"


def gradescope(work: Path) -> Rows:
    root = work / "autograder"
    seconds(["grader", "gradescope", "convex-gd", "--out", "autograder.zip"], work)
    zipfile.ZipFile(work / "autograder.zip").extractall(root / "source")
    (root / "submission").mkdir()
    (root / "submission" / "solution.py").write_text(MODEL)
    setup, run = (
        seconds(["env", f"AUTOGRADER_ROOT={root}", "bash", f"source/{script}"], root)
        for script in ("setup.sh", "run_autograder")
    )
    if '"score": 100' not in (root / "results" / "results.json").read_text():
        raise SystemExit("the autograder did not give a right answer full marks")
    yield "Gradescope's scripts", f"setup.sh {setup:.0f} s, run_autograder {run:.1f} s"


SECTIONS = [
    classes,
    same_work,
    notebooks,
    libraries,
    cases,
    regrade,
    marking,
    oracle,
    overhead,
    kit,
    wrong,
    jobs,
    scale,
    start,
    assignments,
    drafts,
    check,
    explore,
    gradescope,
]


def main(names: list[str]) -> None:
    sections = {section.__name__: section for section in SECTIONS}
    if unknown := set(names) - sections.keys():
        raise SystemExit(f"no section {min(unknown)}; choose from {', '.join(sections)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ.update(PATH=path, MPLBACKEND="Agg", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    for name in names or sections:
        with tempfile.TemporaryDirectory() as work:
            for what, figure in sections[name](Path(work)):
                print(f"| {what} | {figure} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
