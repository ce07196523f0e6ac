"""The student's report, on grades that are hard to come by through the judge."""

from grader.course.outputs.rendering import student_page
from grader.judge.grade import Credit, Definition, Failure, Figure, FunctionResult, Grade, Series
from grader.judge.grade import TestResult as Result
from grader.judge.score import Adjustment, Mark
from grader.reports.html import grade_fragment, student_report
from grader.reports.report import StudentReport
from grader.reports.text import score_table
from grader.source.program import Source
from grader.submission.writing import Block

ARE_WHOLE = "l => l.map(e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)"


def grade_of(*tests, started=True, **fields):
    return Grade("Homework", "abc123", [FunctionResult("area", list(tests), started)], **fields)


def report_of(grade, **fields):
    return student_report(
        StudentReport("Ada Example", grade=grade, **{"score": grade.score, **fields})
    )


def test_every_field_is_shown_as_text(show, markup):
    fields = []

    def text(field):
        fields.append(f"{field}{markup}")
        return fields[-1]

    series = Series(text("series"), "yours", [0.0, 1.0], [1.0, 2.0])
    failure = Failure(
        text("headline"),
        details=[(text("label"), text("value"))],
        case_id=text("case"),
        example=text("example"),
        traceback=[text("frame")],
        hint=text("hint"),
        printed=text("case output"),
        figure=Figure(text("figure"), text("across"), text("up"), [series]),
    )
    test = Result(text("test"), 1, public=failure, printed=text("test output"))
    functions = [
        FunctionResult(text("function"), [test]),
        FunctionResult("open", [test], fault=text("fault")),
        FunctionResult("set", [test]),
    ]
    report = StudentReport(
        text("student"),
        id=text("id"),
        grade=Grade(text("title"), text("revision"), functions, [text("note")], text("top output")),
        adjustments=[Adjustment(1, text("reason"))],
        code=[Source(text("file"), text("code"))],
        questions=[Mark(text("question"), 2, 1, [("<blink>", 1)], "<blink>")],
        overrides=[Mark("set", 1, 1, comment=text("why"))],
        documents=[text("document")],
    )
    page = show(student_page(report))
    shown = page.text_content("body")
    assert [field for field in fields if field not in shown] == []
    assert page.locator("blink").count() == 0


def test_control_characters_are_spelled_out(show):
    page = show(report_of(grade_of(Result("squares", 1, printed="a\x00b\ud800c\nd"))))
    assert page.text_content("details pre") == "a\\x00b\\ud800c\nd"


def test_only_hidden_failures_are_marked_hidden(show):
    grade = grade_of(
        Result("squares", 1, public=Failure("too big")),
        Result("circles", 1, hidden=Failure("too small")),
    )
    public, hidden = show(report_of(grade)).locator(".failure").all_inner_texts()
    assert "Hidden case" not in public
    assert "too small" in hidden
    assert "Hidden case" in hidden


def test_an_untouched_function_takes_one_line(show):
    grade = grade_of(Result("squares", 2, public=Failure("not started")), started=False)
    page = show(report_of(grade))
    assert page.inner_text("#function-area").split() == ["area", "not", "started", "0", "/", "2"]


def test_a_local_score_says_that_hidden_cases_remain(show):
    for public_only in (True, False):
        page = show(report_of(grade_of(Result("squares", 2), public_only=public_only)))
        assert ("Hidden cases remain" in page.inner_text("body")) == public_only


def test_adjustments_lead_from_the_tests_to_the_score(show):
    adjustments = [Adjustment(-2.5, "One day late."), Adjustment(1, "A neat proof.")]
    page = show(report_of(grade_of(Result("squares", 10)), adjustments=adjustments, score=8.5))
    assert page.inner_text("#score") == "8.5 / 10"
    assert page.locator("#adjustments td").all_inner_texts() == ["10", "-2.5", "+1"]


def test_a_waived_test_keeps_its_points_and_its_explanation(show):
    page = show(report_of(grade_of(Result("squares", 3, public=Failure("too big"), waived=True))))
    assert page.inner_text(".verdict") == "waived"
    assert page.inner_text(".test .points") == "3 / 3"
    assert page.inner_text(".headline") == "too big"


def test_an_ungraded_student_sees_why_but_no_score_or_note_for_staff(show):
    report = StudentReport("Ada Example", "no-code", reason="Only a PDF.", attention=["Ask Ada."])
    page = show(student_report(report))
    assert page.inner_text("#score") == "Not graded"
    assert "Only a PDF." in page.inner_text("main")
    assert "Ask Ada." not in page.content()


def test_the_graded_lines_stand_beside_their_failure(show):
    code = [
        Source("a.py", "\ndef area(r): ...\n"),
        Source("b.py", "\n\ndef area(r):\n\treturn r\nx\n"),
    ]
    tests = [Result("squares", 1, public=Failure("too big"))]
    function = FunctionResult("area", tests, definition=Definition("b.py", 3, 4))
    page = show(report_of(Grade("Homework", "abc123", [function]), code=code))
    listing = page.locator("#function-area .listing")
    assert listing.text_content() == "def area(r):\n\treturn r\n"
    assert listing.locator("span").first.get_attribute("data-line") == "3"
    assert listing.bounding_box()["x"] > page.locator(".failure").bounding_box()["x"] + 300
    assert page.locator("#code .listing").all_text_contents() == [each.text for each in code]


def test_a_helpers_lines_follow_those_of_the_graded_function(show):
    code = [Source("a.py", "def square(r):\n  return r\nx = 1\ndef area(r):\n  return square(r)")]
    places = {"definition": Definition("a.py", 4, 5), "helpers": [Definition("a.py", 1, 2)]}
    function = FunctionResult("area", [Result("squares", 1, public=Failure("too big"))], **places)
    page = show(report_of(Grade("Homework", "abc123", [function]), code=code))
    lines = page.locator(".definition [data-line]").all()
    assert [line.get_attribute("data-line") for line in lines] == ["4", "5", "1", "2"]


def test_every_report_says_why_credit_was_given_and_a_kit_what_it_would_cost(show):
    function = FunctionResult(
        "area",
        [Result("squares", 10, public=Failure("too big"))],
        credit=Credit(4, "It is a known slip."),
        likely_credit=Credit(7, "It looks transposed."),
        top_to_bottom=True,
    )
    whole, in_kit = "known slip. The tests alone give 0.", "you get 7 of 10, so it costs 3."
    for public_only, said, unsaid in [(False, whole, "transposed"), (True, in_kit, "known slip")]:
        grade = Grade("Homework", "abc123", [function], public_only=public_only)
        for text in (show(report_of(grade)).inner_text("main"), score_table(grade)):
            assert said in " ".join(text.split())
            assert "from top to bottom" in text
            assert unsaid not in text


def test_a_test_that_is_in_no_kit_has_not_failed_there(show):
    withheld = Result("secret", 3, public=Failure("not run", problem="withheld"))
    grade = grade_of(Result("squares", 2), withheld, public_only=True)
    assert show(report_of(grade)).locator(".verdict").all_inner_texts() == ["passed", "hidden"]
    assert "hidden: secret" in score_table(grade)
    assert "can add their points" in score_table(grade)


def test_maths_is_laid_out_as_in_jupyter_with_no_script(show, page):
    proof = r"$$\begin{bmatrix} a \\ b \end{bmatrix}^{T} x \tag{2}$$ $$y" + "+y" * 60 + "$$"
    answers = {"why": [Block("markdown", proof)]}
    report = StudentReport("Ada Example", questions=[Mark("why", 2)], answers=answers)
    page.set_viewport_size({"width": 390, "height": 700})
    show(student_page(report))
    boxes = page.eval_on_selector_all(
        ".maths use", "all => all.map(use => use.getBoundingClientRect().toJSON())"
    )
    _, a, _, _, exponent, x, _, tag = boxes[:8]
    assert a["width"] > 5
    assert exponent["bottom"] < a["bottom"] < x["bottom"]
    assert tag["left"] > x["right"] + 80
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("script").count() == 0


def test_every_glyph_of_what_students_write_for_jupyter_is_inked(show):
    proof = r"""$\DeclareMathOperator*{\argmin}{argmin} \newcommand{\n}[2][2]{\|#2\|_#1}$
$x^* \not\le \argmin_x \n{x} \not= \operatorname*{arg\,min} f \text{if $f$}$
\begin{alignat}{2} a &= b \\[4pt] c &= \begin{dcases} 1 & x \end{dcases} \tag{1} \end{alignat}"""
    answers = {"why": [Block("markdown", proof)]}
    report = StudentReport("Ada Example", questions=[Mark("why", 2)], answers=answers)
    page = show(student_page(report))
    assert page.locator(".maths").count() == 3
    assert page.locator(".latex, [fill=red]").count() == 0
    # Spaces, and the invisible sign between a function and its argument, have no ink.
    blank = page.eval_on_selector_all(
        ".maths use", "all => all.filter(use => !use.getBBox().width).map(use => use.href.baseVal)"
    )
    assert set(blank) <= {f"#MJX-TEX-N-{code}" for code in ("20", "A0", "2061")}


def test_one_cause_is_explained_once_and_another_still_is(show):
    def hinted(case):
        return Failure("too big", example=case, mistake="diameter", hint="Is it the radius?")

    def raised(message, line):
        return Failure(f"it raised TypeError: {message}", example=message, traceback=[line])

    failures = [hinted("one"), hinted("two"), raised("a", "3"), raised("b", "3"), raised("c", "4")]
    tests = [Result(f"test {n}", 1, public=failure) for n, failure in enumerate(failures)]
    page = show(report_of(grade_of(*tests)))
    assert page.locator(".hint").count() == 1
    assert page.locator(".traceback").all_inner_texts() == ["3", "4"]
    assert page.locator(".repeat > summary").all_inner_texts() == [
        "Fails in the same way as “test 0”",
        "Fails in the same way as “test 2”",
    ]
    assert page.locator(".repeat .example").all_text_contents() == ["two", "b"]


def test_no_total_is_shown_while_it_would_give_a_secret_away(show):
    grade = grade_of(Result("squares", 10), public_only=True)
    late = [Adjustment(-7.25, "One day late.")]
    report = report_of(grade, score=None, parts={"area": 3.5}, adjustments=late, provisional=True)
    assert show(report).inner_text("#score") == "Your score comes later"
    assert "7.25" not in report
    assert "3.5 /" not in report


def test_long_text_fits_a_phone_and_no_code_is_cut_on_paper(show, page, as_printed):
    word = "w" * 300
    failure = Failure(word, [("Yours", word)], example=f"{word}\n" * 50, hint=word)
    page.set_viewport_size({"width": 360, "height": 640})
    show(report_of(grade_of(Result(word, 1, public=failure)), code=[Source("a.py", word)]))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    as_printed(page)
    assert page.eval_on_selector_all("pre", ARE_WHOLE) == [True, True]


def test_a_fragment_leaves_the_notebook_around_it_alone(show):
    cell = '<!doctype html><meta charset="utf-8"><pre id="cell" class="muted">cell</pre>'
    style = "cell => [...getComputedStyle(cell)].map(key => getComputedStyle(cell)[key])"
    before = show(cell).eval_on_selector("#cell", style)
    page = show(cell + grade_fragment(grade_of(Result("squares", 1, public=Failure("too big")))))
    assert page.inner_text(".headline") == "too big"
    assert page.eval_on_selector("#cell", style) == before
