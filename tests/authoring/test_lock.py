"""What makes a lock stale, and what locking again keeps."""

import csv
import json
from pathlib import Path

import pytest

from grader.assignment.assignment import load_assignment
from grader.authoring import function_jobs
from grader.authoring.lock import lock_assignment
from grader.errors import UserError

STRATEGIES = """
from hypothesis import strategies as st

def words():
    return st.fixed_dictionaries({"text": st.text("ab", min_size=2)})

def unrelated():
    return 1
"""


def case_lines(folder, function):
    lines, current = [], None
    for line in (folder / "cases.lock").read_text().splitlines():
        current = json.loads(line).get("function", current)
        lines += [line] * (current == function and '"values"' in line)
    return lines


def score(grader, folder, submission, out):
    done = grader("grade", folder, submission, "--out", out, "--unconfined")
    assert done.returncode == 0, done.stderr
    with open(out / "grades.csv", encoding="utf-8-sig") as sheet:
        return float(next(csv.DictReader(sheet))["score"])


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("assignment.yaml", "alphabet: ab", "alphabet: abc"),
        ("assignment.yaml", "seed: 1", "seed: 2"),
        ("assignment.yaml", "reference:encode", "reference:decode"),
        ("reference.py", "len(list(run))", "sum(1 for _ in run)"),
        ("mistakes/decode/ignores_lengths.py", '""', "'' or ''"),
        ("cases.lock", "aaa", "bbb"),
    ],
)
def test_a_stale_lock_stops_grading(grader, run_pytest, own_assignment, edit, file, old, new):
    edit(own_assignment / file, old, new)
    out = own_assignment / "out"
    for done in (
        grader("grade", own_assignment, own_assignment / "reference.py", "--out", out),
        run_pytest("-q", own_assignment, cwd=own_assignment),
    ):
        assert done.returncode != 0
        (message,) = done.stderr.strip().splitlines()
        assert "grader lock" in message


def test_points_prose_and_line_endings_leave_it_valid(own_assignment, edit):
    before = load_assignment(own_assignment).revision
    for old, new in [("points: 6", "points: 7"), ("Return each", "Give each"), ("missing", "lost")]:
        edit(own_assignment / "assignment.yaml", old, new)
    for file in ("reference.py", "cases.lock"):
        path = own_assignment / file
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    after = load_assignment(own_assignment)
    assert after.max_score == 11
    assert after.revision != before


def test_locking_again_keeps_unedited_tests(grader, own_assignment, edit):
    (own_assignment / "strategies.py").write_text(STRATEGIES)
    decode, encode = case_lines(own_assignment, "decode"), case_lines(own_assignment, "encode")
    given = "{text: {text: {alphabet: ab, length: [2, 12]}}}"
    edit(own_assignment / "assignment.yaml", given, "{strategies:words: {}}")
    assert grader("lock", own_assignment).returncode == 0
    assert case_lines(own_assignment, "decode") == decode
    assert case_lines(own_assignment, "encode") != encode

    edit(own_assignment / "strategies.py", "return 1", "return 2")
    edit(own_assignment / "assignment.yaml", "name: runs", "name: renamed")
    encode = case_lines(own_assignment, "encode")
    assert grader("lock", own_assignment).returncode == 0
    assert case_lines(own_assignment, "encode") == encode

    edit(own_assignment / "strategies.py", '"ab"', '"xy"')
    assert grader("lock", own_assignment).returncode == 0
    assert case_lines(own_assignment, "encode") != encode


def test_without_a_seed_nobody_can_draw_the_same_cases(grader, own_assignment, edit):
    edit(own_assignment / "assignment.yaml", "seed: 1", "")
    drawn = []
    for _ in range(2):
        (own_assignment / "cases.lock").unlink()
        assert grader("lock", own_assignment).returncode == 0
        drawn.append(case_lines(own_assignment, "decode"))
    assert drawn[0] != drawn[1]
    assert grader("lock", own_assignment).returncode == 0
    assert case_lines(own_assignment, "decode") == drawn[1]


def test_a_mended_reference_changes_answers_and_not_arguments(grader, own_assignment, edit):
    before = list(map(json.loads, case_lines(own_assignment, "decode")))
    edit(own_assignment / "reference.py", "c * n", "c.upper() * n")
    assert grader("lock", own_assignment).returncode == 0
    after = list(map(json.loads, case_lines(own_assignment, "decode")))
    assert [case["values"] for case in after] == [case["values"] for case in before]
    assert [case["expected"] for case in after] == [case["expected"].upper() for case in before]


def test_a_new_mistake_gets_a_shrunk_case(grader, own_assignment, edit):
    yaml = own_assignment / "assignment.yaml"
    edit(yaml, "        points: 4\n", "        points: 4\n        public: 2\n        hidden: 0\n")
    edit(yaml, "int: [1, 5]", "int: [1, 100]")
    assert grader("lock", own_assignment).returncode == 0
    before = case_lines(own_assignment, "decode")
    known = [json.loads(line)["expected"] for line in before]
    (own_assignment / "mistakes/decode/memorises.py").write_text(
        f"def decode(cs, ns):\n    text = ''.join(map(str.__mul__, cs, ns))\n"
        f"    return text if text in {known} or len(text) < 10 else None\n"
    )
    assert grader("lock", own_assignment).returncode == 0
    (added,) = set(case_lines(own_assignment, "decode")) - set(before)
    assert json.loads(added)["expected"] == "a" * 10


def test_one_line_withdraws_a_case_or_waives_a_test(grader, own_assignment, edit, tmp_path):
    submission, yaml = tmp_path / "student.py", own_assignment / "assignment.yaml"
    right = (own_assignment / "alternatives/encode/pattern.py").read_text()
    submission.write_text(right.replace("    return", "    assert text != 'aaa'\n    return"))
    assert score(grader, own_assignment, submission, tmp_path / "out") == 0
    case = next(
        json.loads(line) for line in case_lines(own_assignment, "encode") if '"aaa"' in line
    )
    edit(yaml, "    forbid:", f"    withdraw: [{case['public']}]\n    forbid:")
    assert score(grader, own_assignment, submission, tmp_path / "out") == 6
    edit(yaml, "points: 4", "points: 4\n        waive: true")
    assert score(grader, own_assignment, submission, tmp_path / "out") == 10


def test_a_reference_that_contradicts_its_certificate_is_refused(grader, tmp_path):
    (tmp_path / "reference.py").write_text("def psd(H):\n    return bool(H[0, 0] < 0)\n")
    (tmp_path / "assignment.yaml").write_text(
        "grader: 1\ntitle: T\nfunctions:\n  psd:\n    signature: '(H: Matrix) -> bool'\n"
        "    prompt: P\n    reference: reference:psd\n"
        "    tests: [{name: t, points: 1, given: {psd_matrices: {}}}]\n"
    )
    done = grader("lock", tmp_path)
    assert "line 8: psd: the reference fails on psd(" in done.stderr
    assert not (tmp_path / "cases.lock").exists()


def test_an_assignment_of_the_first_format_still_grades(grader, tmp_path):
    """Never lock the stored folder again: it stands for those that instructors keep."""
    stored = Path(__file__).with_name("format_1")
    assert score(grader, stored, stored / "reference.py", tmp_path) == 10


def test_a_mended_reference_changes_the_facts_that_come_from_it(grader, own_assignment, edit):
    facts = "  decode:\n    facts: {want: reference.py:decode}\n    expect: {check: result == want}"
    edit(own_assignment / "assignment.yaml", "  decode:", facts)
    assert grader("lock", own_assignment).returncode == 0
    edit(own_assignment / "reference.py", "c * n", "c.upper() * n")
    done = grader("lock", own_assignment)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("as before") == 2
    test = load_assignment(own_assignment).lock.tests["decode"]["runs"]
    assert all(case.values["want"].isupper() for case in test.public + test.hidden)


def test_a_mended_reference_may_refuse_a_withdrawn_case(grader, own_assignment, edit):
    empty = load_assignment(own_assignment).lock.tests["encode"]["runs"].public[0]
    assert empty.values["text"] == ""
    withdrawal = f"    withdraw: [{empty.id}]\n    forbid:"
    edit(own_assignment / "assignment.yaml", "    forbid:", withdrawal)
    edit(own_assignment / "reference.py", "    return [", "    assert text\n    return [")
    done = grader("lock", own_assignment)
    assert done.returncode == 0, done.stderr


def test_the_points_of_a_borrowed_functions_own_tests_leave_it_valid(grader, edit, tmp_path):
    (tmp_path / "assignment.yaml").write_text(
        "grader: 1\ntitle: T\nseed: 1\nfunctions:\n  step_size:\n    from: convex-gd\n"
        "    tests: [{name: t, points: 1, given: {B: {int: [2, 9]}, L: 2, T: 4}}]\n"
    )
    assert grader("lock", tmp_path).returncode == 0
    edit(tmp_path / "assignment.yaml", "points: 1", "points: 2")
    assert load_assignment(tmp_path).max_score == 2
    edit(tmp_path / "assignment.yaml", "T: 4", "T: 9")
    assert "stale" in grader("verify", tmp_path).stderr


def test_listed_arguments_have_the_types_that_the_signature_promises(grader, tmp_path):
    (tmp_path / "reference.py").write_text("def count(vs, pair):\n    return len(vs)\n")
    (tmp_path / "assignment.yaml").write_text(
        "grader: 1\ntitle: T\nfunctions:\n  count:\n    prompt: P\n    reference: reference:count\n"
        "    signature: '(vs: list[Vector], pair: tuple[int, float] | None) -> int'\n"
        "    tests: [{name: t, points: 1, cases: [{vs: [[1, -.5]], pair: [1, 2]}]}]\n"
    )
    assert grader("lock", tmp_path).returncode == 0
    (case,) = load_assignment(tmp_path).lock.tests["count"]["t"].public
    assert repr(case.values) == "{'vs': [array([ 1. , -0.5])], 'pair': (1, 2.0)}"


def test_a_syntax_error_in_a_strategy_gets_one_line(grader, own_assignment, edit):
    (own_assignment / "strategies.py").write_text("\ndef words(:\n")
    edit(own_assignment / "assignment.yaml", "{text: {text:", "{text: {strategies:words:")
    (message,) = grader("lock", own_assignment).stderr.splitlines()
    assert "strategies.py, line 2" in message


def test_an_entry_without_public_cases_is_never_made_public(grader, own_assignment, edit):
    given = "{text: {text: {alphabet: ab, length: [2, 12]}}}"
    entries = f"[{given}, {{text: secret, public: 0, hidden: 0}}]"
    edit(own_assignment / "assignment.yaml", given, entries)
    right = (own_assignment / "alternatives/encode/pattern.py").read_text()
    wrong = right.replace("    return", "    assert text != 'secret'\n    return")
    (own_assignment / "mistakes/encode/shy.py").write_text(wrong)
    assert "no public case shows the mistake shy" in grader("lock", own_assignment).stdout
    (line,) = [line for line in case_lines(own_assignment, "encode") if "secret" in line]
    assert "hidden" in json.loads(line)


def test_whatever_a_strategy_depends_on_draws_its_test_anew(grader, own_assignment, edit):
    (own_assignment / "letters.txt").write_text("ab")
    (own_assignment / "strategies.py").write_text(
        "from hypothesis import strategies as st\nSIZES = {}\nSIZES['n'] = 2\n\n"
        "def words():\n    letters = open('letters.txt').read()\n"
        "    return st.fixed_dictionaries({'text': st.text(letters, min_size=SIZES['n'])})\n"
    )
    given = "{text: {text: {alphabet: ab, length: [2, 12]}}}"
    edit(own_assignment / "assignment.yaml", given, "{strategies:words: {}}")
    decode = case_lines(own_assignment, "decode")

    def drawn():
        assert grader("lock", own_assignment).returncode == 0
        return [
            c.values["text"]
            for c in load_assignment(own_assignment).lock.tests["encode"]["runs"].hidden
        ]

    assert set("".join(drawn())) == {"a", "b"}
    edit(own_assignment / "strategies.py", "= 2", "= 20")
    assert min(map(len, drawn())) >= 20
    (own_assignment / "letters.txt").write_text("xy")
    with pytest.raises(UserError, match=r"letters\.txt has changed"):
        load_assignment(own_assignment)
    assert set("".join(drawn())) == {"x", "y"}
    assert case_lines(own_assignment, "decode") == decode


def listed_only(folder, cases):
    (folder / "reference.py").write_text("def double(n):\n    return 2 * n\n")
    (folder / "assignment.yaml").write_text(
        "grader: 1\ntitle: T\nfunctions:\n  double:\n    prompt: P\n    signature: (n)\n"
        f"    reference: reference:double\n    tests: [{{name: t, points: 1, {cases}}}]\n"
    )


def test_a_test_that_a_table_would_pass_is_refused_if_new_and_else_warned_of(grader, tmp_path):
    listed_only(tmp_path, "cases: [{n: 1}, {n: 2}]")
    assert "a table of the public cases would pass 't'" in grader("lock", tmp_path).stderr
    assert not (tmp_path / "cases.lock").exists()

    listed_only(tmp_path, "cases: [{n: 1}]")
    done = grader("lock", tmp_path)
    assert done.returncode == 0 and "warning" not in done.stdout

    listed_only(tmp_path, "cases: [{n: 1}, {n: 2}]")
    done = grader("lock", tmp_path)
    assert done.returncode == 0 and "warning: a table of the public cases" in done.stdout


def test_a_small_range_keeps_a_case_hidden(grader, tmp_path):
    listed_only(tmp_path, "given: {n: {int: [0, 2]}}")
    assert grader("lock", tmp_path).returncode == 0
    test = load_assignment(tmp_path).lock.tests["double"]["t"]
    assert (len(test.public), len(test.hidden)) == (2, 1)


COUNTING = """
import pathlib
with pathlib.Path({log!r}).open("a") as log:
    log.write("{name} ")

def {name}(*arguments):
    return None
"""


def test_an_edit_redoes_only_the_function_that_it_reaches(grader, own_assignment, edit, tmp_path):
    """Each function gets a mistake that notes when it is loaded."""
    log = tmp_path / "log.txt"
    for name in ("encode", "decode"):
        source = COUNTING.format(log=str(log), name=name)
        (own_assignment / "mistakes" / name / "noting.py").write_text(source)

    def redone():
        log.write_text("")
        assert grader("lock", own_assignment).returncode == 0
        return set(log.read_text().split())

    assert redone() == {"encode", "decode"}
    assert redone() == set()
    edit(own_assignment / "reference.py", "c * n", "n * c")
    assert redone() == {"decode"}


def test_processes_that_are_not_forked_give_the_same_lock(grader, own_assignment, monkeypatch):
    path = own_assignment / "cases.lock"
    path.unlink()
    assert grader("lock", own_assignment).returncode == 0
    forked = path.read_bytes()
    path.unlink()
    monkeypatch.setattr(function_jobs, "START_METHOD", "spawn")
    lock_assignment(own_assignment, print)
    assert path.read_bytes() == forked
