"""Who is in a plain folder or zip."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pytest

from grader.errors import UserError
from grader.intake.roster import find_entries
from grader.intake.submission import read_submission

WORK = "def area(r):\n    return r\n"

LAYOUTS = {
    "mixed": (
        ["ada.py", "b.c.ipynb", "cy d/hw.py", "dee.tar.gz", "eve.pdf", ".DS_Store", "README.md"],
        ["ada", "b.c", "cy d", "dee", "eve"],
    ),
    "wrapped": (["x/y/ada/hw.py", "x/y/bob/hw.py", "__MACOSX/x/._y"], ["ada", "bob"]),
    "wrapped files": (["x/ada.py", "x/bob.py", "x/cy.py"], ["ada", "bob", "cy"]),
    "class of one": (["ada/solution.py", "ada/solution.ipynb", "ada/proofs.pdf"], ["ada"]),
    "class of one, nested": (["ada/hw/mine.py"], ["ada"]),
    "model answer left in": (["solution.py", "ada.py"], ["ada", "solution"]),
    "one student": (["solution.py", "util.py", "proofs.pdf", "tests/test_it.py"], ["upload"]),
    "one kit": (["mine.py", "tests/assignment.yaml", "support/installation.py"], ["upload"]),
    "dates are not ids": (
        ["ada_2027_01_hw.py", "bob_2027_01_hw.py"],
        ["ada_2027_01_hw", "bob_2027_01_hw"],
    ),
    "numbers are not ids": (["hw_1_2_a.py", "hw_1_2_b.py"], ["hw_1_2_a", "hw_1_2_b"]),
    "earlier results": (
        ["ada.py", "out/students/ada/results.json", "out/students/ada/failed/gd.py"],
        ["ada"],
    ),
}


@pytest.mark.parametrize(("paths", "students"), LAYOUTS.values(), ids=LAYOUTS)
def test_tells_a_class_from_a_student(upload, paths, students):
    entries = find_entries(upload(dict.fromkeys(paths, "import util\n" + WORK)))
    assert [entry.student for entry in entries] == students


def test_folders_are_safe_distinct_and_stable(as_zip):
    names = [
        "ada.py",
        "ada.ipynb",
        "Ada.py",
        "con.py",
        'a<b>:"?\n.py',
        "dot..py",
        "é" * 200 + ".py",
    ]
    before = find_entries(as_zip(dict.fromkeys(names, WORK)))
    after = find_entries(as_zip(dict.fromkeys([*names[::-1], "zed.py"], WORK), "again"))
    folders = {entry.uploads[0].name: entry.folder for entry in before}
    assert {entry.uploads[0].name: entry.folder for entry in after} == folders | {"zed.py": "zed"}
    assert len({folder.lower() for folder in folders.values()}) == len(names)
    assert [folders[name] for name in names[3:]] == ["_con", "a_b_____", "dot_", "é" * 60]


def test_accents_survive_a_zip_made_on_a_mac(as_zip):
    path = as_zip({"Zoe__.py": WORK, "ada.py": WORK})
    path.write_bytes(path.read_bytes().replace(b"Zoe__", "Zoe\u0308".encode()))
    assert [entry.student for entry in find_entries(path)] == ["ada", "Zoë"]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_other_processes_read_one_zip_at_once(as_zip, method):
    texts = [f"{WORK}x = {number}\n" for number in range(200)]
    entries = find_entries(as_zip({f"s{n:03}.py": text for n, text in enumerate(texts)}))
    assert len(pickle.dumps(entries[0])) < 1000
    read = partial(read_submission, file="solution.py", functions=["area"])
    assert read(entries[0]).status == "graded"
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert [each.program.main[0].text for each in pool.map(read, entries)] == texts


@pytest.mark.parametrize(
    ("name", "message"),
    [("nowhere", "does not exist"), ("empty", "no submissions"), ("cut.zip", "cannot be read")],
)
def test_bad_input_gets_one_line(as_folder, name, message):
    folder = as_folder({"empty/.DS_Store": b"", "cut.zip": b"PK\3\4"})
    with pytest.raises(UserError, match=message):
        find_entries(folder / name)
