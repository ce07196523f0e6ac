"""A report as the text that Canvas returns in a script."""

from grader.platforms.feedback import feedback_file
from grader.submission.student import Student


def test_formulas_and_blank_lines_of_code_survive():
    page = (
        '<p>Take <span class="maths"><svg aria-hidden="true"><text>12</text></svg>'
        '<span class="source">$\\frac12$</span></span> of it.</p>'
        "<pre><span data-line='9'>a &lt; b\n</span><span>\n</span><span>  c\n</span></pre>"
    )
    _, script = feedback_file(Student("a", feedback_name="a_1_2_hw.py"), page)
    assert script.decode().splitlines()[2:] == [
        "# Take $\\frac12$ of it.",
        "#",
        "#    9  a < b",
        "#",
        "#   c",
    ]
