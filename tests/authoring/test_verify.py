"""``grader verify`` fails, with a reason, for each thing that it promises to check."""

import itertools
import re

from grader.assignment.assignment import load_assignment

RIGHT = "def decode(cs, ns):\n    return ''.join(map(str.__mul__, cs, ns))\n"
WRONG = "def decode(cs, ns):\n    return 'x'\n"


def test_it_says_which_test_catches_which_mistake(grader, own_assignment):
    done = grader("verify", "--details", own_assignment)
    assert done.returncode == 0
    assert "drops_last_run: caught by runs" in done.stdout


MISJUDGED = [
    ("alternatives/decode/bad.py", WRONG, "the alternative bad loses 'runs'"),
    ("mistakes/decode/fine.py", RIGHT, "the mistake fine loses no points, since no fair case"),
    ("mistakes/decode/mute.py", WRONG, "the mistake mute gets no hint"),
    ("mistakes/decode/empty.py", "", "the mistake empty does not define decode"),
    ("mistakes/loose.py", WRONG, "move it to mistakes/FUNCTION/loose.py"),
    ("mistakes/decod/lost.py", WRONG, "the nearest valid name is 'decode'"),
    (
        "mistakes/decode/twin.py",
        "def decode(cs, ns):\n    return ''.join(cs)\n",
        "twin gets the hint 'ignores the lengths', which does not list it",
    ),
]
WEAK_OR_MISSPELT = [
    ("points: 4", "points: 4\n        expect: {check: len(result) > 0}", "the constant"),
    ("== expected[:-1]", "== expectd[:-1]", "nearest valid name is 'expected'"),
    ("[drops_last_run]", "[drop_last_run]", "nearest valid name is 'drops_last_run'"),
]


def faults(done):
    assert done.returncode == 1
    return "\n".join(line for line in done.stdout.splitlines() if "FAULT" in line)


def test_answers_that_are_misjudged(grader, own_assignment):
    for file, source, _ in MISJUDGED:
        (own_assignment / file).parent.mkdir(exist_ok=True)
        (own_assignment / file).write_text(source)
    assert grader("lock", own_assignment).returncode == 0
    found = faults(grader("verify", own_assignment))
    assert [reason for _, _, reason in MISJUDGED if reason not in found] == []


def test_weak_tests_and_misspelt_hints(grader, own_assignment, edit):
    for old, new, _ in WEAK_OR_MISSPELT:
        edit(own_assignment / "assignment.yaml", old, new)
    found = faults(grader("verify", own_assignment))
    assert [reason for _, _, reason in WEAK_OR_MISSPELT if reason not in found] == []


def test_a_case_that_breaks_a_promise(grader, own_assignment, edit):
    promise = own_assignment / "promises.py"
    promise.write_text("def short(text):\n    return len(text) < 100\n")
    edit(
        own_assignment / "assignment.yaml",
        "    forbid:",
        "    require: [promises:short]\n    forbid:",
    )
    assert grader("lock", own_assignment).returncode == 0
    edit(promise, "100", "3")
    assert grader("lock", own_assignment).returncode == 0
    done = grader("verify", own_assignment)
    assert done.returncode == 1
    assert "breaks the promise promises:short" in done.stdout


def test_a_symptom_that_asks_for_an_unknown_name(grader, own_assignment, edit):
    (own_assignment / "symptoms.py").write_text("def short(reslt):\n    return True\n")
    edit(own_assignment / "assignment.yaml", "result == expected[:-1]", "symptoms:short")
    assert (
        "cannot see reslt; the nearest valid name is 'result'"
        in grader("verify", own_assignment).stdout
    )


def test_what_only_running_wrong_answers_can_show(grader, own_assignment, edit):
    """None of these edits needs a new lock, and each has its own line in the report."""
    yaml = own_assignment / "assignment.yaml"
    hints = (
        "      - {name: misspelt, when: 'np.allclos(result, 0)', say: S}\n"
        "      - {name: never, when: result == 'xyz', say: S}\n"
        "      - {name: by a mutant, when: 'result == expected[::-1]', say: S}\n"
    )
    edit(yaml, "      - name: ignores the lengths", hints + "      - name: ignores the lengths")
    edit(
        yaml,
        "points: 6",
        "points: 6\n        expect: {check: 'result[:1] == expected[:1] or result[0]'}",
    )
    test = load_assignment(own_assignment).lock.tests["decode"]["runs"]
    withdrawn = [case.id for case in test.hidden + test.public[2:]]
    edit(yaml, "  decode:", f"  decode:\n    withdraw: {withdrawn}")
    done = grader("verify", own_assignment)
    found = faults(done)
    assert "the hint 'misspelt' raises AttributeError" in found
    assert "no mistake or mutant shows the symptom of the hint 'never'" in found
    assert "by a mutant" not in found
    assert "a lookup of the public cases, and then nothing more, passes 'runs'" in found
    assert re.search(
        r"FAULT: decode: the cases pass \d+ wrong .*\n +\w+.py, line \d+: .* on decode\(",
        done.stdout,
    )
    assert "warning: encode: the check of 'runs' raises IndexError" in done.stdout


def test_no_pattern_passes_the_hidden_cases_of_a_yes_or_no_test(grader, tmp_path):
    (tmp_path / "reference.py").write_text("def small(n):\n    return n < 100\n")
    (tmp_path / "assignment.yaml").write_text(
        "grader: 1\ntitle: T\nseed: 1\nfunctions:\n  small:\n    prompt: P\n"
        "    signature: '(n: int) -> bool'\n    reference: reference:small\n"
        "    tests: [{name: t, points: 1, hidden: 1, given: {n: {int: [0, 999]}, vary: []}}]\n"
    )
    assert grader("lock", tmp_path).returncode == grader("verify", tmp_path).returncode == 0
    answers = [case.expected for case in load_assignment(tmp_path).lock.tests["small"]["t"].hidden]
    changes = sum(one != other for one, other in itertools.pairwise(answers))
    assert 2 <= changes < len(answers) - 1


def test_a_verdict_is_taken_over_until_an_edit_reaches_its_function(grader, own_assignment, edit):
    assert grader("verify", own_assignment).returncode == 0
    stored = own_assignment / "__pycache__" / "verified.json"
    stored.write_text(stored.read_text().replace('"warnings":[]', '"warnings":["from before"]'))
    edit(own_assignment / "assignment.yaml", "Each character appears", "Each letter appears")
    shown = grader("verify", own_assignment).stdout
    assert "encode: from before" in shown and "decode: from before" not in shown
