"""Markdown and LaTeX as students type them, read back from the HTML that they become."""

import re
import string
import unicodedata
from html.parser import HTMLParser
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.outputs.prose import Prose
from grader.submission.writing import Block

PIXEL = "data:image/png;base64,iVBORw0KGgo="


class Page(HTMLParser):
    def __init__(self, markdown, pictures=None, **options):
        super().__init__()
        self.tags, self.attributes, self.text, self._in_source = [], [], "", False
        self.feed(str(Prose(**options).html(markdown, pictures)))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs
        self._in_source = ("class", "source") in attrs
        if tag == "use":
            self.text += glyphs(dict(attrs)["xlink:href"])

    def handle_endtag(self, tag):
        self._in_source = False

    def handle_data(self, data):
        self.text += "" if self._in_source else data.strip("\n")


def glyphs(html):
    """The characters that some SVG draws, in plain letters."""
    codes = re.findall(r"#MJX-TEX-\w+-(\w+)", html)
    return unicodedata.normalize("NFKC", "".join(chr(int(code, 16)) for code in codes))


def last_drawing(html):
    return re.findall(r'<span class="maths[^>]*>(.*?)<span class="source">', str(html))[-1]


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"$x_1 y_1$ and $x_2 y_2$", "x1y1 and x2y2"),
        ("So\n$$\na\n- b\n$$\nholds", "Soa−bholds"),
        (r"\(a<b\) \[\frac12\]", "a<b 12"),
        (r"Thus \begin{gather} a \label{one} \\ b \end{gather}", "Thus ab"),
        (r"$\newcommand{\sq}[1]{#1^T #1}$ $\sq{x}$", " xTx"),
        (r"$\newcommand{\n}[2][2]{#2_#1} \n{x} \n[1]{y}$", "x2y1"),
        (r"$a \not\le b \not= c$", "a≰b≠c"),
        (r"$\operatorname*{arg\,min}_x$", "argminx"),
        (r"\begin{alignat}{2} a &= b \\[4pt] c &= d \end{alignat}", "a=bc=d"),
        (r"\begin{align} a \tag{7} \\ b \end{align}", "ab(7)"),
        (r"\begin{dcases} 1 & x \end{dcases}", "{1x"),
        (r"$\text{if $f_{1}$ is}$", "if f1 is"),
        (r"By $\eqref{a}$: $$x \label{a} \tag{3}$$", "By (3): x(3)"),
        (r"$\require{physics} \norm x$", r"\normx"),
        (r"$\unicode{xD800}\unicode{0}$", r"\ud800\x00"),
        ("For $5:\n$$a$$", "For $5:a"),
        ("| $|x|$ |\n|---|\n| 1 |", "|x|1"),
        ("<font color=red>a<br>b</font><!-- hint -->", "ab"),
    ],
)
def test_what_jupyter_draws_is_drawn(markdown, text):
    assert Page(markdown).text == text


@pytest.mark.parametrize(
    ("markdown", "plainly"),
    [
        (r"$\DeclareMathOperator*{\argmin}{argmin}$ $x^*$", "$x^*$"),
        (r"$$a \\ b$$", r"$$\displaylines{a \\ b}$$"),
        (r"$\href{http://example.invalid}{x}$", r"$\href{y}{x}$"),
        (r"$\style{position:fixed}{\class{notice}{\cssId{score}{x}}}$", "$x$"),
        (r"$\color{url(http://example.invalid)}x$", "$x$"),
    ],
)
def test_these_are_drawn_alike(markdown, plainly):
    assert last_drawing(Prose().html(markdown)) == last_drawing(Prose().html(plainly))


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        (r"\renewcommand{\le}{\ge}", r"\le"),
        (r"\def\le{\ge}", r"\le"),
        (r"\let\le\ge", r"\le"),
        (r"\DeclareMathOperator{\sin}{cos}", r"\sin"),
        (r"\DeclarePairedDelimiters\abs{|}{|}", r"\abs{x}"),
        (r"\Newextarrow{\to}{5,5}{0x21A6}", r"\to{x}"),
        (r"\renewenvironment{matrix}{a}{b}", r"\begin{matrix}x\end{matrix}"),
        (r"\definecolor{red}{rgb}{0,0,1}", r"\color{red}x"),
        (r"x\tag{1}\label{a}", r"\ref{a}"),
    ],
)
def test_a_definition_reaches_the_rest_of_its_own_document_and_no_other(definition, use):
    before = last_drawing(Prose().html(f"${use}$"))
    own, other = Prose(), Prose()
    own.html(f"$${definition}$$")
    assert last_drawing(other.html(f"${use} $")) == before
    assert last_drawing(own.html(f"${use}$")) != before


def test_a_page_has_the_outline_of_each_glyph_once():
    prose = Prose()
    html = prose.html("    $x$") + prose.html("$x+y$ $y$") + prose.html("$x=y$")
    outlines = re.findall(r'<path id="([^"]+)" d="M', html)
    assert sorted(outlines) == sorted(set(re.findall(r'href="#([^"]+)"', html)))


# Each macro is twice the next.
DOUBLING = "".join(rf"\def\{a}{{\frac\{b}\{b}}}" for a, b in pairwise(string.ascii_lowercase))


@pytest.mark.parametrize(
    "typed",
    [
        r"$\frac{1}{2$",
        r"$x^$",
        r"$\left( x$",
        r"$\begin{matrix} x$",
        r"$\def\a#1{\a{#1#1}} \a{x}$",
        "$" + "{" * 5000 + "}" * 5000 + "$",
        rf"${DOUBLING}\a$",
        "a<b and c>d",
        "<script>alert(1)</script>",
    ],
    ids=lambda typed: typed[:30],
)
def test_what_cannot_be_drawn_is_shown_as_typed_and_spoils_nothing_after_it(typed):
    page = Page(typed + r" then $\sqrt{y}$")
    assert page.text == f"{typed} then y√"


@pytest.mark.parametrize("code", ["`$a$`", "```\n$a$\n```", "    $a$", r"\$a\$"])
def test_dollars_in_code_stay_dollars(code):
    assert Page(code).text == "$a$"


def test_only_pictures_that_were_handed_in_are_shown():
    markdown = f'![](attachment:a%20b.png) <img src="{PIXEL}"> ![](http://example.invalid/c.png)'
    page = Page(markdown, {"a b.png": PIXEL})
    assert [value for name, value in page.attributes if name == "src"] == [PIXEL, PIXEL]
    assert "from elsewhere: http://example.invalid/c.png" in page.text


def test_an_answer_uses_its_attachments_and_the_rest_of_the_submission():
    def picture(content, **fields):
        return Block("image", content, media_type="image/png", **fields)

    same_name = Block("markdown", "![](attachment:image.png)")
    answer = [Block("markdown", r"$\half$ ![](./b.png)")]
    answer += [
        same_name,
        picture("BB", name="image.png"),
        same_name,
        picture("CC", name="image.png"),
    ]
    before, after = (Block("markdown", rf"$\def\half{{{half}}}$") for half in ("0.5", "h"))
    work = [before, *answer, after, picture("AA", file="a/b.png")]
    html = Prose().answer([*answer, picture("DD")], work)
    assert re.findall(r"base64,(\w+)", html) == ["AA", "BB", "CC", "DD"]
    assert glyphs(html) == "0.5"
    assert r"$\half$" in html


def test_only_an_instructors_links_are_followed():
    assert Page("[notes](notes.pdf)").attributes == []
    assert Page("[notes](notes.pdf)", trusted=True).attributes == [("href", "notes.pdf")]


PIECES = [
    *("$", "$$", "{", "}", "`", "\n", " ", '"', "x", "![", "[", "](", ")", "&#x3C;", "&lt;"),
    *(r"\text{", r"\href{", r"\style{", r"\class{", r"\unicode{", r"\color{", r"\hspace{"),
    *("<blink>", "<img src=x onerror=x>", "<a href=x>", "http://example.invalid"),
    *(r"$\text{<blink>}$", r"$\href{x}{x}$", r"$\style{x}{x}$", r"$\unicode{3C}blink>$"),
    *(r"$\bbox[position:fixed]{x}$", r"$\mmlToken{mi}[href=x,style='top:0']{x}$"),
    *(r"$\unicode[a;top:0]{9}$", r"$\texttip{x}{<blink>}$", r"$\colorbox{url(x)}{x}$"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_makes_an_element_that_acts_or_an_address(markdown):
    page = Page(markdown)
    shapes = {"svg", "defs", "path", "use", "g", "rect", "polygon", "text"}
    assert set(page.tags) <= {"p", "br", "code", "pre", "span", *shapes}
    for name, value in page.attributes:
        assert name not in ("href", "src", "onerror")
        assert name != "style" or re.fullmatch(r"((vertical-align|min-width):[-.\d]+ex;?)*", value)
        assert name != "xlink:href" or re.fullmatch(r"#MJX-[\w-]+", value)
        assert name in ("title", "alt") or "url" not in value
