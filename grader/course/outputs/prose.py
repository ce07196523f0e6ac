"""Markdown with maths as HTML that runs nothing and fetches nothing."""

import re
import secrets
from collections.abc import Mapping, Sequence
from functools import cache
from html.parser import HTMLParser
from itertools import takewhile
from operator import attrgetter
from pathlib import Path, PurePosixPath
from typing import TypedDict
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from grader.course.outputs.maths import DEFINITION, Typesetter
from grader.reports.text import printable
from grader.submission.writing import Block

# Formulas are set aside before Markdown is read, as in Jupyter. Otherwise a line of one that
# starts with a minus would begin a list. No pattern runs past its own opening, to stay linear.
_CODE_OR_FORMULA = re.compile(
    r"""
      ^[ \t]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}) .*? (?:^[ \t]*(?P=fence)|\Z)
    | (?<!`)(?P<ticks>`+)(?!`) (?:(?!\n\s*\n).)+? (?<!`)(?P=ticks)(?!`)
    | \$\$ (?P<dollars>(?:\\.|\$(?!\$)|[^\\$])+) \$\$
    | \$ (?P<dollar>(?:
        \\(?:text[a-z]*|[hm]box)\{ [^{}$\n]* (?:\$[^$\n]+\$ [^{}$\n]*)+ \}  # \text{if $f$ is}
        | \\. | (?!\n[ \t]*\n)[^\\$]
      )+) (?!(?<=\s)\$\$) \$
    | \\{1,2}\[ (?P<brackets>(?:(?!\\\[).)+?) \\{1,2}\]
    | \\{1,2}\( (?P<parentheses>(?:(?!\\\().)+?) \\{1,2}\)
    | (?P<environment>
        \\begin\{(?P<name>(?:[a-zA-Z]{0,8}(?:align|array|cases|gather|matrix)(?:ed)?(?:at)?
                           |equation|multlined?|split|CD)\*?)\}
        (?:(?!\\begin\{(?P=name)\}).)*?
        \\end\{(?P=name)\}
      )
    | \\.
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_DISPLAYED = ("dollars", "brackets", "environment")
_INLINE = ("dollar", "parentheses")
# A formula's number stands in its place, beside a word that no text can guess. The signs around
# them are punctuation, as a dollar is, which matters to the emphasis next to them.
_SECRET = secrets.token_hex(8)
_PLACE = re.compile(f"@{_SECRET}([0-9]+)@")
_REFERENCE = re.compile(r"\\(eq)?ref\b")
_EMBEDDED_PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,[\w+/=]+")
# Past this many, the rest of a document is shown as it was typed.
_MOST_CHARACTERS = 100_000
# These cannot outlast their paragraph, even if they are never closed.
_KEPT_TAGS = frozenset({"br", "sub", "sup"})
_DECORATIONS = frozenset(
    {"a", "b", "center", "code", "div", "em", "font", "i", "p", "span", "strong", "tt", "u"}
)


class _Context(TypedDict):
    """What the rules for rendering know of one text."""

    formulas: list[Markup]
    pictures: dict[str, str]
    trusted: bool


class Prose:
    """Renders the parts of one document in order, so that its LaTeX macros carry over.

    Links and pictures from elsewhere are followed only in ``trusted`` text: an instructor's.
    """

    def __init__(self, *, trusted: bool = False) -> None:
        self._trusted = trusted
        self._typesetter = Typesetter()
        self._characters = 0
        self._picture_files: dict[str, str] = {}

    def html(
        self,
        text: str,
        attachments: Mapping[str, str] | None = None,
        *,
        inline: bool = False,
        breaks: bool = False,
    ) -> Markup:
        """``attachments`` has a data: address for each picture that the text may name.

        With ``breaks``, a line ends wherever it does in the text.
        """
        pictures = {**self._picture_files, **(attachments or {})}
        found: list[re.Match[str]] = []

        def set_aside(match: re.Match[str]) -> str:
            if not _latex(match):
                return match[0]
            found.append(match)
            return f"@{_SECRET}{len(found) - 1}@"

        def attach(match: re.Match[str]) -> str:
            name = f"picture-{len(pictures)}"
            pictures[name] = match[0]
            return name

        # Colab pastes a photograph into the text, where it would take seconds to parse.
        text = printable(_EMBEDDED_PICTURE.sub(attach, text))
        self._characters += len(text)
        if self._characters > _MOST_CHARACTERS:
            return Markup("<pre>{}</pre>").format(text)
        text = _CODE_OR_FORMULA.sub(set_aside, text)
        # A formula may refer to the label of a later one.
        in_order = sorted(found, key=lambda match: bool(_REFERENCE.search(match[0])))
        drawn = {match: self._formula(match) for match in in_order}
        formulas = [drawn[match] for match in found]
        context = {"formulas": formulas, "pictures": pictures, "trusted": self._trusted}
        parser = _parser(self._trusted, breaks)
        rendered = parser.renderInline(text, context) if inline else parser.render(text, context)
        # Whatever places are left lie in indented code or in an attribute.
        rendered = _PLACE.sub(lambda place: escape(found[int(place[1])][0]), rendered)
        return self._typesetter.new_glyphs() + Markup(rendered)

    def blocks(self, blocks: Sequence[Block]) -> Markup:
        """Render a student's cells, with their outputs and plots."""
        parts = []
        attached: set[str] = set()
        for position, block in enumerate(blocks):
            if block.kind == "markdown":
                attachments = _attachments(blocks, position)
                attached = {name for name in attachments if name in unquote(block.text)}
                parts.append(self.html(block.text, attachments))
            elif block.kind != "image":
                code = Markup('<pre class="{}">\n{}</pre>')
                parts.append(code.format(block.kind, printable(block.text)))
            elif block.name not in attached:
                parts.append(Markup('<p><img src="{}" alt="A picture"></p>').format(_data(block)))
        return Markup().join(parts)

    def answer(self, blocks: Sequence[Block], work: Sequence[Block]) -> Markup:
        """Render a part of a student's ``work``, with the macros and pictures of the rest."""
        start = next((n for n, each in enumerate(work) if _holds(each, blocks[:1])), len(work))
        # A macro that is defined twice means what it did last before the answer.
        self._learn_from([*work[start + 1 :], *work[: start + 1]])
        return self.blocks(blocks)

    def _learn_from(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            if is_picture_file(block):
                self._picture_files[PurePosixPath(block.file).name] = _data(block)
            elif block.kind == "markdown" and DEFINITION.search(block.text):
                for match in _CODE_OR_FORMULA.finditer(block.text[:_MOST_CHARACTERS]):
                    if DEFINITION.search(_latex(match)):
                        self._formula(match)

    def _formula(self, match: re.Match[str]) -> Markup:
        display = any(match[kind] for kind in _DISPLAYED)
        drawing = self._typesetter.draw(_latex(match), display=display)
        if drawing.problem:
            typed = Markup(
                '<code class="latex" title="This LaTeX could not be drawn: {}">{}</code>'
            )
            return typed.format(printable(drawing.problem), match[0])
        # The source is for whoever copies the text, searches it or has it read aloud.
        formula = Markup('<span class="maths{}">{}<span class="source">{}</span></span>')
        # \unicode can ask for any character, even one that no file can hold.
        svg = Markup(printable(drawing.svg))
        return formula.format(" display" if display else "", svg, match[0])


def _latex(match: re.Match[str]) -> str:
    """Return nothing for a match that is code or an escape."""
    return next(filter(None, map(match.group, (*_DISPLAYED, *_INLINE))), "")


@cache
def prose_style() -> Markup:
    """Return the style sheet for what ``Prose`` renders, inside an element of class "prose"."""
    return Markup(Path(__file__).with_name("templates").joinpath("prose.css").read_text("utf-8"))


def is_picture_file(block: Block) -> bool:
    return block.kind == "image" and ".ipynb" not in block.file.lower()


def _holds(block: Block, parts: Sequence[Block]) -> bool:
    return any(part.file == block.file and part.text[:80] in block.text for part in parts)


def _attachments(blocks: Sequence[Block], position: int) -> dict[str, str]:
    """Return the named pictures that follow a Markdown block."""
    following = (blocks[later] for later in range(position + 1, len(blocks)))
    return {block.name: _data(block) for block in takewhile(attrgetter("name"), following)}


def _data(picture: Block) -> str:
    return f"data:{picture.media_type};base64,{''.join(picture.text.split())}"


@cache
def _parser(trusted: bool, breaks: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": breaks})
    parser.enable(["table", "strikethrough"]).disable("html_block")
    if not trusted:
        parser.disable("autolink")
        parser.add_render_rule("link_open", _nothing)
        parser.add_render_rule("link_close", _nothing)
    parser.add_render_rule("text", _text)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("html_inline", _tag)
    return parser


def _nothing(*_: object) -> str:
    return ""


def _text(
    _: RendererHTML, tokens: Sequence[Token], index: int, __: object, context: _Context
) -> str:
    text = str(escape(tokens[index].content))
    return _PLACE.sub(lambda place: context["formulas"][int(place[1])], text)


def _image(
    _: RendererHTML, tokens: Sequence[Token], index: int, __: object, context: _Context
) -> str:
    return _picture(str(tokens[index].attrs["src"]), tokens[index].content, context)


def _picture(address: str, description: str, context: _Context) -> str:
    name = unquote(address).removeprefix("attachment:")
    address = context["pictures"].get(name.rpartition("/")[2], address)
    if context["trusted"] or _EMBEDDED_PICTURE.fullmatch(address):
        return f'<img src="{escape(address)}" alt="{escape(description)}">'
    return f'<span class="missing">A picture from elsewhere: {escape(name[:200])}</span>'


def _tag(
    _: RendererHTML, tokens: Sequence[Token], index: int, __: object, context: _Context
) -> str:
    """Follow the few tags that notebooks commonly hold, and show any other as it was typed."""
    typed = tokens[index].content
    if typed.startswith("<!--"):
        return ""
    tag = _Tag(typed)
    # In "a<b and c>d" there is no tag, although HTML finds one.
    if None in tag.attributes.values():
        return str(escape(typed))
    if tag.name == "img":
        return _picture(tag.attributes.get("src") or "", tag.attributes.get("alt") or "", context)
    if tag.name in _KEPT_TAGS:
        return f"</{tag.name}>" if typed.startswith("</") else f"<{tag.name}>"
    return "" if tag.name in _DECORATIONS else str(escape(typed))


class _Tag(HTMLParser):
    def __init__(self, typed: str) -> None:
        super().__init__()
        self.name = ""
        self.attributes: dict[str, str | None] = {}
        self.feed(typed)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.name, self.attributes = tag, dict(attrs)

    def handle_endtag(self, tag: str) -> None:
        self.name = tag
