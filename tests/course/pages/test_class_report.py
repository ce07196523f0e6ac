"""The class's page: on made-up rows, and as `grader grade` writes it, followed link by link."""

from typing import get_args

import msgspec
import pytest

from grader.assignment.assignment import load_assignment
from grader.assignment.spec import Spec
from grader.course.outputs.class_report import class_report
from grader.course.outputs.concerns import concerns
from grader.course.outputs.student_row import FailedTest, GroupedAnswer, StudentFindings, StudentRow
from grader.judge.score import Flag, FlagKind
from grader.submission.limits import Status


def function(*tests):
    tests = [{"name": name, "points": points} for name, points in tests]
    return {"signature": "(r)", "prompt": "Measure it.", "tests": tests}


FUNCTIONS = {"area": function(("squares", 9), ("circles", 1)), "side": function(("cubes", 90))}
SPEC = msgspec.convert({"grader": 1, "title": "Homework", "functions": FUNCTIONS}, Spec)


def graded(student, squares, circles, cubes, *, id="", mistakes=(), findings=None, **fields):
    parts = {"area": 9.0 * squares + circles, "side": 90.0 * cubes}
    passed = [bool(squares), bool(circles), bool(cubes)]
    fields |= {
        "parts": parts,
        "passed": passed,
        "findings": findings or StudentFindings([*mistakes]),
    }
    return StudentRow(student, id, student + id, score=sum(parts.values()), **fields)


RADIUS, CUBED = ("area", "radius", "Is it the radius?"), ("side", "cubed", "Which root?")
ROWS = [
    graded("Ada Example", 1, 1, 1, id="7", attention=[Flag("late", "Marked late.")]),
    StudentRow("Bo Blank", "", "Bo Blank", "no-code", "Only a PDF."),
    graded("Émile Sample", 1, 0, 0, id="10", mistakes=[RADIUS, CUBED], adjusted=True),
    graded("Zoë Dummy", 1, 1, 0, id="11", mistakes=[CUBED]),
    graded("Zoë Dummy", 0, 0, 0, id="12", mistakes=[CUBED], late=True),
]


@pytest.fixture
def index(show):
    notices = {"news": ["Four are filled in."], "warnings": ["One is excused."]}
    return show(class_report(SPEC, "abc123", ROWS, absent=["Cy Absent"], **notices))


def column(page, number):
    return page.locator(f"#students tbody tr:visible > :nth-child({number})").all_inner_texts()


def sort_by(page, title):
    page.click(f"thead button:has-text('{title}')")


def test_every_status_and_flag_has_a_next_step():
    statuses = {*get_args(Status), "grader-error"} - {"graded"}
    rows = [StudentRow("Ada", status=status, reason="Why.") for status in statuses]
    rows.append(StudentRow("Bo", attention=[Flag(kind, "What.") for kind in get_args(FlagKind)]))
    assert {concern.kind for concern in concerns(rows)} == statuses | set(get_args(FlagKind))


def test_it_says_who_needs_a_person_and_what_to_do(index):
    attention = index.locator("#attention")
    assert attention.locator("a").all_inner_texts() == ["Bo Blank", "Ada Example"]
    for sentence in ("Only a PDF.", "Marked late.", "One is excused.", "Cy Absent"):
        assert sentence in attention.inner_text()
    assert attention.locator(".concern").count() == attention.locator(".next").count() == 3
    assert "Four are filled in." not in attention.inner_text()
    assert index.inner_text("#news") == "Four are filled in."
    assert "1 more sent nothing" in index.inner_text("header")


def test_statistics_do_not_count_a_missing_score_as_zero(index):
    figures = index.locator("#scores dd").all_inner_texts()
    assert figures == ["4", "9.5", "29.75", "0", "100", "100"]
    assert index.locator(".column").all_text_contents() == ["2", "1", *"00000000", "1"]
    assert index.locator(".rate").all_inner_texts() == ["3 (75%)", "2 (50%)", "1 (25%)"]


def test_the_commonest_mistake_comes_first_and_tells_namesakes_apart(index):
    first = index.locator("#mistakes details").first
    first.locator("summary").click()
    assert first.locator("summary").inner_text() == "3 students side: cubed"
    names = first.locator("a").all_inner_texts()
    assert names == ["Émile Sample", "Zoë Dummy (11)", "Zoë Dummy (12)"]
    assert "radius" not in index.inner_text("#mistakes")
    assert "radius" in index.text_content("#lone")


def test_it_leads_with_the_groups_that_several_are_in(show):
    def behaving(student, behaviour):
        failing = GroupedAnswer(
            behaviour, 27, ["cubes"], f"{behaviour} is wrong", "", "", None, *[False] * 2
        )
        return graded(student, 1, 1, 0, mistakes=[CUBED], failing={"side": failing})

    rows = [behaving(f"Student {n}", behaviour) for n, behaviour in enumerate("abbcccde")]
    first = show(class_report(SPEC, "abc123", rows)).locator("section").first
    assert first.locator(".mistake summary").all_inner_texts() == [
        "3 students side: c is wrong 27 / 90",
        "2 students side: b is wrong 27 / 90",
        "3 students side: cubed",
    ]


def test_a_test_is_doubted_if_most_fail_it_in_one_way(show):
    def page_of(ways):
        rows = [StudentRow("Untouched")] * 9
        for number, way in enumerate(ways):
            failed = [FailedTest("side", "cubes", "it is wrong", way)] if way != "-" else []
            findings = StudentFindings(failed_tests=failed, fingerprint=str(number))
            rows.append(graded(f"Student {number}", 1, 1, not failed, findings=findings))
        return show(class_report(SPEC, "abc123", rows))

    assert "“cubes”, 3 of 5: it is wrong" in page_of("aaab-").inner_text(".doubtful")
    for ways in ("aabb-", "aaa---", "aa"):
        assert page_of(ways).locator(".doubtful").count() == 0


def test_it_lists_who_passes_only_the_notebooks_own_tests(show):
    area = function(("squares", 9), ("circles", 1))
    area["tests"][0]["own"] = True
    functions = FUNCTIONS | {"area": area}
    spec = msgspec.convert({"grader": 1, "title": "Homework", "functions": functions}, Spec)
    # The last has the function with no own test wrong, and the one before it fails an own test.
    passes = [(1, 1, 1), (1, 0, 1), (0, 0, 1), (1, 1, 0)]
    rows = [graded(f"Student {number}", *passed) for number, passed in enumerate(passes)]
    page = show(class_report(spec, "abc123", [*rows, ROWS[1]]))
    assert page.locator("#concern-only-own li").all_inner_texts() == ["Student 1 area"]


def test_tables_sort_as_numbers_with_missing_ones_last(index):
    sort_by(index, "Score")
    assert column(index, 2) == ["0", "*9", "10", "100", "", ""]
    sort_by(index, "Score")
    assert column(index, 2) == ["100", "10", "*9", "0", "", ""]
    sort_by(index, "Student")
    assert [name[0] for name in column(index, 1)] == [*"ABCÉZZ"]
    sort_by(index, "Passed")
    assert index.locator(".rate").all_inner_texts() == ["1 (25%)", "2 (50%)", "3 (75%)"]


def test_search_ignores_case_accents_and_order(index):
    searches = {"dummy, ZOE": "ZZ", "12": "Z", "nothing": "C", ".*": "", "late": "Z"}
    for typed, initials in searches.items():
        index.fill("#students input", typed)
        assert "".join(name[0] for name in column(index, 1)) == initials
        assert index.inner_text("output") == f"{len(initials)} of 6 shown"


def test_a_name_is_found_as_an_english_keyboard_types_it(show):
    names = {"soren": "Søren", "lukasz": "Łukasz", "obrien": "O'Brien", "weiss": "Weiß"}
    names |= {
        "yildiz": "Y\u0131ld\u0131z",
        "saether": "Sæther",
        "dang": "Đặng",
        "anne marie": "Anne-Marie",
    }
    page = show(class_report(SPEC, "abc123", [graded(name, 1, 1, 1) for name in names.values()]))
    for typed, name in names.items():
        for text in (typed, name):
            page.fill("#students input", text)
            assert column(page, 1) == [name]


def test_the_way_back_from_a_report_leads_to_the_same_rows(show, tmp_path):
    rows = [graded(f"Student {n}", 1, 1, 1) for n in range(200)]
    report = tmp_path / "students/Student 150/report.html"
    report.parent.mkdir(parents=True)
    report.write_text(
        '<!doctype html><meta charset="utf-8"><a class="back" href="../../page.html">Back</a>'
    )
    page = show(class_report(SPEC, "abc123", rows))
    page.click("nav >> text=Students")
    link = page.locator("#students a", has_text="Student 150")
    link.scroll_into_view_if_needed()
    page.evaluate("scrollBy(0, -40)")
    place = link.bounding_box()["y"]
    for go_back in (page.go_back, page.locator(".back").click):
        link.dispatch_event("click")
        page.wait_for_url("**/report.html")
        go_back()
        page.wait_for_function(
            "([link, y]) => Math.abs(link.getBoundingClientRect().y - y) < 2",
            arg=[link.element_handle(), place],
        )


def test_names_and_reasons_stay_text(show, markup):
    flags = [Flag("late", markup)]
    rows = [
        graded(markup, 0, 0, 0, id=markup, mistakes=[(markup,) * 3], attention=flags),
        StudentRow(markup, "", markup, "ambiguous", markup, candidates={markup: 1}),
    ]
    page = show(class_report(SPEC, markup, rows, news=[markup], warnings=[markup], absent=[markup]))
    assert page.locator("blink").count() == 0
    assert column(page, 1) == [markup] * 3


def test_a_class_without_scores_says_so(show):
    for rows in ([], ROWS[1:2]):
        assert "Nobody has a score" in show(class_report(SPEC, "abc", rows)).inner_text("#scores")


def test_two_thousand_students_can_be_sorted_and_searched(show):
    rows = [graded(f"Student {n}", n & 1, n & 2 > 0, n & 4 > 0) for n in range(2000)]
    page = show(class_report(SPEC, "abc123", rows))
    page.dispatch_event("#students th.number button >> nth=0", "click")
    scores = page.locator("#students .score").all_text_contents()
    assert list(map(float, scores)) == sorted(row.score for row in rows)
    page.fill("#students input", "1999")
    assert page.locator("#students tbody tr:not([hidden]) th").all_inner_texts() == ["Student 1999"]


AWKWARD_NAME = "Zoë <blink> & 100% #1?"
IS_INKED = "path => getComputedStyle(path).stroke != 'none' && path.getBBox().x > 0"
WRONG_PARTS = """

def is_convex(f, lo, hi):
    return True


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] + eta * grad(xs[-1]))
    return np.array(xs)


def minimize(f, grad, x0, B, L, T):
    for _ in range(T):
        x0 = x0 - B / (L * T**0.5) * grad(x0)
    return x0


def regret(f, xs, f_star):
    print("</pre><blink>printed")
    raise ValueError("</pre><blink>raised")
"""
STEP_SIZE = "def step_size(B, L, T):\n    return B / (L * T**0.5)\n"
STUMBLES = """
def step_size(B, L, T):
    while True:
        pass

def regret_bound(B, L, eta, T)
    return 0

def is_psd(H):
    import scipy.linalg
    return scipy.linalg.eigvalsh(H)[0] >= -1e-9
"""


def lookup_of_public_cases():
    assignment = load_assignment("convex-gd")
    table = {
        tuple(case.values[name] for name in "BLT"): float(case.expected)
        for test in assignment.spec.functions["step_size"].tests
        for case in assignment.cases("step_size", test, hidden=False)
    }
    return f"def step_size(B, L, T):\n    return {table}.get((B, L, T), 1.0)\n"


@pytest.fixture(scope="session")
def results(grader, right_answer, tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("results")
    files = {
        "Ada Example.py": right_answer,
        "Bo Sample.py": "# Bo's work\n" + right_answer.replace("x0", "start"),
        f"{AWKWARD_NAME}.py": right_answer + WRONG_PARTS,
        "Cy Madeup.py": STUMBLES,
        "Di Dummy/first.py": STEP_SIZE,
        "Di Dummy/second.py": STEP_SIZE.replace("0.5", "2"),
        "Eli Blank/answers.pdf": "%PDF-1.4",
        "Gil Named.py": "def is_PSD(H):\n    return True\n",
        "Hu Forgot.py": "from helpers import root\n\n" + STEP_SIZE.replace("T**0.5", "root(T)"),
        "Ivy Twin.py": "import numpy as np\n" + WRONG_PARTS,
        "Fay Fitted.py": lookup_of_public_cases(),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    run = grader("grade", "convex-gd", folder, "--out", out)
    assert run.returncode == 0, run.stderr
    return out


@pytest.fixture
def real(page, results):
    page.goto((results / "index.html").as_uri())
    yield page
    page.goto((results / "index.html").as_uri())
    page.evaluate("removeEventListener('pagehide', remember); sessionStorage.clear()")


def follow(page, section, name):
    page.locator(f"{section} a:visible", has_text=name).first.click()
    page.wait_for_url("**/report.html*")


def test_who_has_no_score_has_a_report_of_what_they_sent(real):
    follow(real, "#attention", "Eli Blank")
    assert real.inner_text("#score") == "Not graded"
    assert "answers.pdf" in real.inner_text("#documents")
    real.click(".back")
    follow(real, "#attention", "second.py")
    assert "T**2" in real.inner_text(":target")


def test_a_right_answer_has_its_code_and_only_the_convergence_plot(real, right_answer):
    follow(real, "#students", "Ada Example")
    assert real.text_content("#code .listing") == right_answer
    assert real.inner_text("#score") == "100 / 100"
    assert real.locator(".failure").count() == 0
    assert real.locator("figure").count() == real.locator("#function-minimize figure").count() == 1


def test_failures_are_drawn_and_what_the_student_wrote_stays_text(real):
    assert real.locator("blink").count() == 0
    follow(real, "#students", AWKWARD_NAME)
    for function, roles in [
        ("is_convex", ["function", "bound"]),
        ("gd", ["yours", "right"]),
        ("minimize", ["yours", "bound"]),
    ]:
        plot = real.locator(f"#function-{function} .failure .plot").first
        for role in roles:
            assert plot.locator(f".{role}:not([d=''])").first.evaluate(IS_INKED)
    assert real.inner_text("h1") == AWKWARD_NAME
    for written in ("printed", "raised"):
        assert f"</pre><blink>{written}" in real.text_content("#function-regret .failure")
    assert real.locator("blink").count() == 0


def test_a_known_mistake_leads_to_the_hint_that_its_maker_got(real):
    mistake = real.locator("#groups .mistake", has=real.locator("code", has_text="minimize"))
    assert "2 students" in mistake.inner_text()
    mistake.locator("summary").click()
    hint = mistake.locator(".told").inner_text().removeprefix("They were told: ")
    follow(real, "#mistakes", AWKWARD_NAME)
    assert f"Hint: {hint}" in real.locator(":target .hint").all_inner_texts()


def test_timeouts_syntax_errors_packages_lookups_and_copies_are_listed(real):
    mistakes = real.text_content("#mistakes")
    assert "step_size: ran out of time" in mistakes
    assert "syntax error" in mistakes
    assert "Cy Madeup scipy in is_psd" in real.inner_text("#concern-packages")
    assert real.locator("#concern-only-public a").all_inner_texts() == ["Fay Fitted"]
    assert real.locator("#concern-alike a").all_inner_texts() == ["Ada Example", "Bo Sample"]


def test_another_name_and_a_forgotten_file_are_told_as_such(real):
    assert "helpers.py was not handed in" in real.inner_text("#concern-missing-module")
    assert "Hu Forgot" not in real.inner_text("#concern-packages")
    assert "Theirs is is_PSD" in real.inner_text("#concern-near-name")
    follow(real, "#concern-near-name", "Gil Named")
    assert "is_PSD" in real.inner_text("#function-is_psd")
    assert "not started" not in real.inner_text("#function-is_psd")


def test_a_test_leads_to_who_failed_it_and_the_way_back_keeps_the_view(real):
    sort_by(real, "Score")
    real.fill("#students input", "graded")
    shown = column(real, 1)
    assert shown[-3:] == [AWKWARD_NAME, "Ada Example", "Bo Sample"]
    real.locator("#tests summary", has=real.locator("code:text-is('gd')")).first.click()
    for go_back in (real.go_back, real.locator(".back").click):
        follow(real, "#tests", AWKWARD_NAME)
        assert "xs[-1] + eta" in real.inner_text("#function-gd:target .definition")
        go_back()
        real.wait_for_selector("#tests details[open]")
        assert column(real, 1) == shown
        assert real.input_value("#students input") == "graded"


def test_scores_are_in_sight_on_a_phone_and_every_column_is_on_paper(real, as_printed):
    def right_edge(selector):
        return real.eval_on_selector(selector, "cell => cell.getBoundingClientRect().right")

    real.set_viewport_size({"width": 390, "height": 700})
    assert real.evaluate("document.documentElement.scrollWidth") <= 390
    assert right_edge("#students .score") < 390
    assert real.locator("#tests tbody th").first.bounding_box()["width"] > 200
    real.set_viewport_size({"width": 680, "height": 900})
    as_printed(real)
    assert right_edge("#students thead th:last-child") <= 680
