"""Which of one student's files is graded."""

import json

import pytest

from grader.errors import UserError

AREA = "def area(r):\n    return 3 * r * r\n"
VOLUME = "def volume(r):\n    return 4 * r**3\n"
WORK = AREA + VOLUME
DRAFT = WORK.replace("3 *", "2 *")
STUBS = [
    'def area(r: float) -> float:\n    """Return it.\n\ndef not_code():\n    """\n'
    "    raise NotImplementedError\n",
    "def volume(\n    r,\n):\n    # To do.\n    pass\n",
]
STARTER = "import numpy as np\n" + "".join(STUBS)
KIT = {
    "solution.py": STARTER,
    "solution.ipynb": ["from grader.fronts.notebook import check", *STUBS, 'check("area")'],
    "README.md": f"```python\n{WORK}```",
    "requirements.txt": "numpy\n",
    "conftest.py": "import runpy\n",
    "tests/assignment.yaml": "grader: 1\n",
    "support/installation.py": "def install():\n    return 1\n",
    "failed/area.py": "from solution import area\nprint(area(1))\n",
    "colab.zip": {"support/installation.py": "def install():\n    return 1\n"},
}

GRADED = {
    "renamed": (
        {"Hausaufgabe 3 (final).PY": WORK, "proofs.pdf": b"%PDF"},
        "Hausaufgabe 3 (final).PY",
    ),
    "nested": ({"a/b/hw.py": WORK, "a/plots.py": "print(1)"}, "a/b/hw.py"),
    "zip in zip": ({"a.zip": {"b.ZIP": {"hw.py": WORK}}}, "a.zip/b.ZIP/hw.py"),
    "windows zip": ({"a.zip": {"work\\hw.py": WORK}}, "a.zip/work/hw.py"),
    "saved as text": ({"solution.py.txt": WORK, "notes.txt": "Hello"}, "solution.py.txt"),
    "no extension": ({"homework": WORK}, "homework"),
    "text beside the starter": ({"solution.py": STARTER, "mine.txt": WORK}, "mine.txt"),
    "one function": ({"hw.py": AREA}, "hw.py"),
    "syntax error": ({"solution.py": STARTER, "hw.py": "x = (1,\n" + WORK}, "hw.py"),
    "lambda": ({"solution.py": STARTER, "hw.py": "area = lambda r: r\n"}, "hw.py"),
    "one line": ({"solution.py": STARTER, "hw.py": "def area(r): return r[1:]\n"}, "hw.py"),
    "lone file without the functions": ({"hw.py": "print(1)"}, "hw.py"),
    "clutter": (
        {
            "hw.py": WORK,
            "__MACOSX/._hw.py": b"\0\5",
            ".ipynb_checkpoints/hw-checkpoint.py": DRAFT,
            "env/pyvenv.cfg": "",
            "env/bin/script.py": DRAFT,
            "other/lib/site-packages/shapes.py": DRAFT,
        },
        "hw.py",
    ),
    "inside its environment": ({"pyvenv.cfg": "", "lib/x.py": DRAFT, "hw.py": WORK}, "hw.py"),
    "untouched kit": (KIT, "solution.py"),
    "kit, file": (KIT | {"solution.py": WORK}, "solution.py"),
    "kit, notebook": (KIT | {"solution.ipynb": [WORK]}, "solution.ipynb, cell 1"),
    "kit, new file": (KIT | {"mine.py": WORK}, "mine.py"),
    "kit, work among the tests": (KIT | {"tests/mine.py": WORK}, "tests/mine.py"),
    "own tests": ({"hw.py": WORK, "test_hw.py": DRAFT}, "hw.py"),
    "script that tries it": ({"hw.py": WORK, "demo.py": "from hw import *"}, "hw.py"),
    "script with variables of those names": (
        {"hw.py": WORK, "plots.py": "area = 0.1\nvolume = []\nvolume = area * max(1, 2)\n"},
        "hw.py",
    ),
    "made by a call": ({"solution.py": STARTER, "hw.py": "area = make(2)  # Disc\n"}, "hw.py"),
    "copies": ({"solution.py": WORK, "copy/a.py": "# Mine\r\n" + WORK}, "solution.py"),
    "exported notebook": ({"hw.py": WORK, "hw.ipynb": ["%pip list", AREA, VOLUME]}, "hw.py"),
    "export with other experiments": (
        {
            "hw.py": WORK + "get_ipython().run_line_magic('time', 'area(1)')\nprint(2)",
            "hw.ipynb": [DRAFT, WORK, "%time area(1)"],
        },
        "hw.py",
    ),
    "earlier part of the same": ({"solution.py": AREA, "full.py": WORK}, "full.py"),
    "beside a broken archive": ({"solution.py": WORK, "data.zip": b"no"}, "solution.py"),
}


@pytest.mark.parametrize(("files", "label"), GRADED.values(), ids=GRADED)
def test_finds_the_code(upload, read, files, label):
    submission = read(upload(files))
    assert (submission.status, submission.reason) == ("graded", "")
    assert submission.program.main[0].label.removeprefix("upload.zip/") == label


REFUSED = {
    "essay": ({"essay.pdf": b"%PDF\n" + WORK.encode()}, "no-code", "essay.pdf"),
    "empty file": ({"solution.py": "# Sorry\n"}, "no-code", "solution.py"),
    "prose": ({"note.txt": "I was ill."}, "no-code", "note.txt"),
    "other homework": ({"a.py": "x = 1", "b.py": "y = 2"}, "no-code", "b.py"),
    "misnamed functions": (KIT | {"mine.py": "def Area(r):\n    return r"}, "no-code", "mine.py"),
    "two versions": ({"solution.py": WORK, "final.py": DRAFT}, "ambiguous", "final.py"),
    "file and notebook": (
        KIT | {"solution.py": WORK, "solution.ipynb": [DRAFT]},
        "ambiguous",
        "ipynb",
    ),
    "unclosed string": ({"solution.py": '"""' + WORK, "old.py": DRAFT}, "ambiguous", "old.py"),
    "halves": ({"a.py": AREA, "b.py": VOLUME}, "ambiguous", "b.py"),
    "only a string differs": (
        {"a.py": "def area(r):\n    return 'a'", "b.py": "def area(r):\n    return 'b'"},
        "ambiguous",
        "b.py",
    ),
    "only a helper differs": (
        {f"{v}/hw.py": "import pi\n" + WORK for v in "ab"} | {"a/pi.py": "x=3", "b/pi.py": "x=4"},
        "ambiguous",
        "b/hw.py",
    ),
    "experiment": (
        {"solution.py": WORK, "try.ipynb": ["from solution import *", DRAFT]},
        "ambiguous",
        "try.ipynb",
    ),
    "broken zip": ({"work.zip": b"PK"}, "unreadable", "work.zip"),
    "rar beside the starter": ({"solution.py": STARTER, "work.rar": b"Rar"}, "unreadable", "rar"),
    "broken notebook": ({"draft.py": DRAFT, "final.ipynb": "{"}, "unreadable", "final.ipynb"),
    "web page": ({"hw.ipynb": "<html>404</html>"}, "unreadable", "not a notebook"),
    "merge conflict": (
        {"hw.ipynb": '{"cells": [\n<<<<<<< HEAD\n'},
        "unreadable",
        "conflict at line 2",
    ),
    "binary": ({"hw.py": WORK.encode("utf-16-le")}, "unreadable", "UTF-8"),
    "broken helper": ({"solution.py": "import h\n" + WORK, "h.py": b"\0"}, "unreadable", "h.py"),
}


@pytest.mark.parametrize(("files", "status", "cause"), REFUSED.values(), ids=REFUSED)
def test_leaves_doubt_to_a_person(upload, read, files, status, cause):
    submission = read(upload(files))
    assert (submission.program, submission.status) == (None, status)
    assert cause in submission.reason


SPLIT = {
    "sibling": ({"hw.py": "import numpy, util as u\n" + WORK, "util.py": "x = 1"}, {"util"}),
    "renamed by Canvas": (
        {"solution-2.py": "from util import x\n" + WORK, "util-2.py": "x = 1", "no.py": "y = 1"},
        {"util"},
    ),
    "functions elsewhere": (
        {
            "solution.py": "from a import *\nfrom b import (\n  volume,\n)",
            "a.py": AREA,
            "b.py": VOLUME,
        },
        {"a", "b"},
    ),
    "package": (
        {
            "hw.py": "def area(r):\n    from lib.flat import disc\n    return disc(r)",
            "lib/flat.py": "from . import pi\nfrom .deep.more import y",
            "lib/pi.py": "x = 3",
            "lib/deep/__init__.py": "",
            "lib/deep/more.py": "y = 1",
        },
        {"lib", "lib.flat", "lib.pi", "lib.deep", "lib.deep.more"},
    ),
    "on sys.path": ({"hw.py": "import util\n" + WORK, "src/util.py": "import hw"}, {"util"}),
    "copy of numpy": ({"hw.py": "import numpy\n" + WORK, "numpy/__init__.py": "x = 1"}, set()),
    "written by a cell": ({"hw.ipynb": ["%%writefile a.py\n" + WORK, "from a import *"]}, {"a"}),
}


@pytest.mark.parametrize(("files", "modules"), SPLIT.values(), ids=SPLIT)
def test_brings_the_helper_modules(upload, read, files, modules):
    assert set(read(upload(files)).program.modules) == modules


def test_a_named_file_brings_only_what_it_imports(as_folder, read):
    files = {"hw.py": "import a\n" + WORK, "a.py": "import p.b", "p/b.py": "", "other.py": DRAFT}
    assert set(read(as_folder(files) / "hw.py").program.modules) == {"a", "p", "p.b"}


def test_an_imported_starter_runs_before_the_work(as_folder, read):
    files = {"solution.py": STARTER, "hw.py": "from solution import np\n" + WORK}
    assert [source.label for source in read(as_folder(files)).program.main] == list(files)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("größe = 1  # café\n", name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("Δx=2;μ=3;ß=2;ÄÖ=1  # ∇ ═══ 梯度\n", "utf-8"),
        ('η = len(open("a.csv", encoding="latin-1").read())\n', "utf-8"),
        ("# coding: latin-1\né = 1\n", "latin-1"),
    ],
)
def test_source_is_read_however_it_was_saved(as_folder, read, text, encoding, line_end):
    saved = text.replace("\n", line_end).encode(encoding)
    assert read(as_folder({"hw.py": saved})).program.main[0].text == text


ODD_OUTPUTS = '[{"text": "cut \\ud83d"}, {"data": {"application/json": {"y": NaN}}}, 7]'


@pytest.mark.parametrize(
    "files",
    [
        {"hw.py": [AREA]},
        {"hw.ipynb": AREA},
        {
            "hw.ipynb": '{"cells": [{"cell_type": "code", "outputs": '
            f'{ODD_OUTPUTS}, "source": {json.dumps(AREA)}}}]}}'
        },
    ],
)
def test_content_tells_a_notebook_from_a_script(as_folder, read, files):
    assert read(as_folder(files)).program.main[0].text == AREA


def test_each_file_that_could_be_the_answer_is_kept(as_folder, read):
    candidates = read(as_folder({"a.py": WORK, "b.py": DRAFT})).candidates
    assert {path: each.main[0].text for path, each in candidates.items()} == {
        "a.py": WORK,
        "b.py": DRAFT,
    }


def test_a_missing_path_is_the_users_error(tmp_path, read):
    with pytest.raises(UserError, match="does not exist"):
        read(tmp_path / "nowhere.py")
