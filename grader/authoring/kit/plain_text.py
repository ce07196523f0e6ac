"""A task's Markdown and LaTeX as the plain text of a docstring or a comment."""

import re
import textwrap

_WIDTH = 88
_CODE_OR_FORMULA = re.compile(r"(`[^`]*`)|\$\$(.+?)\$\$|(?<!\\)\$((?:(?!\n\n)[^$])+)\$", re.S)
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)]) +")
# A command's argument, once it holds no other: a group in braces, or a single sign.
_ARGUMENT = r"\s*(\{[^{}]*\}|\\[a-zA-Z]+\b(?!\s*\{)|[^\s{}\\])"
_SINGLE = re.compile(
    r"-?[\d.]+|\*|(?:\\\|[^|]*\\\||\\[a-zA-Z]+|[a-z]{3,}|\w)(?:[_^]\w+|\([^()]*\))?"
)
_STYLES = r"text\w*|math\w+|operatorname\*?|boldsymbol|bm|underline"
# Stands for a space inside a formula or code, where a line should not break.
_TIE = "\N{NO-BREAK SPACE}"
# Stands for an asterisk there, which is no emphasis.
_STAR = "\N{ASTERISK OPERATOR}"
# Any other command is read well enough as its name: \alpha, \max, \sum.
_SIGNS = {
    **dict.fromkeys(["le", "leq", "preceq"], "<="),
    **dict.fromkeys(["ge", "geq", "succeq"], ">="),
    **dict.fromkeys(["ne", "neq"], "!="),
    **dict.fromkeys(["dots", "ldots", "cdots"], "..."),
    **dict.fromkeys(["|", "Vert", "lVert", "rVert"], "||"),
    **dict.fromkeys(["to", "rightarrow", "mapsto"], "->"),
    **dict.fromkeys(["gets", "leftarrow"], "<-"),
    **dict.fromkeys(["quad", "qquad", ",", ";", ":", " "], " "),
    **dict.fromkeys(["left", "right", "big", "Big", "bigl", "bigr", "!", "displaystyle"], ""),
    **{"cdot": "\N{MIDDLE DOT}", "times": "*", "pm": "+/-", "approx": "~", "infty": "infinity"},
    **{"top": "T", "nabla": "grad", "varphi": "phi", "varepsilon": "epsilon", "mid": "|"},
    **{"langle": "<", "rangle": ">", "lceil": "ceil(", "lfloor": "floor("},
    **{"rceil": ")", "rfloor": ")", "\\": ";", "root": "sqrt"},
}


def plain_text(markdown: str) -> str:
    """Wrap each paragraph and list item afresh. Code blocks and tables keep their lines."""
    blocks = []
    for position, part in enumerate(re.split(r"(?ms)^```\w*\n(.*?)^```$", markdown.strip())):
        if position % 2:
            blocks.append(textwrap.indent(part.rstrip(), "    "))
        else:
            text = _CODE_OR_FORMULA.sub(_inline, part)
            blocks += map(_paragraph, filter(str.strip, re.split(r"\n\s*\n", text)))
    return "\n\n".join(blocks).replace(_TIE, " ")


def _inline(match: re.Match[str]) -> str:
    code, displayed, inline = match.groups()
    if displayed:
        return f"\n\n    {_formula(displayed).replace('*', _STAR)}\n\n"
    text = " ".join((code or _formula(inline)).split()).replace("*", _STAR)
    return text.replace(" ", _TIE) if len(text) < _WIDTH else text


def _paragraph(text: str) -> str:
    text = re.sub(r"(?<![\w*])(\*\*?)(?=\S)([^*]+?)\1(?![\w*])", r"\2", text.strip("\n"))
    text = text.replace(_STAR, "*")
    if text.startswith(("    ", "|", ">>>")):
        return text
    items = re.split(rf"\n(?={_LIST_ITEM.pattern})", text.strip())
    return "\n".join(map(_wrapped, items))


def _wrapped(item: str) -> str:
    bullet = _LIST_ITEM.match(item)
    return textwrap.fill(
        re.sub(r"[ \n]+", " ", item),
        _WIDTH,
        subsequent_indent=" " * bullet.end() if bullet else "",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _formula(latex: str) -> str:
    text = re.sub(r"\\(?:begin|end)\{\w+\*?\}|&", " ", latex)
    text = text.replace(r"\{", "\\lbrace ").replace(r"\}", "\\rbrace ")
    # Each pass undoes the innermost commands, and so frees the arguments of the next.
    while (simpler := _undo_innermost(text)) != text:
        text = simpler
    text = re.sub(r"\\([a-zA-Z]+|.)", _sign, text.replace("{", "").replace("}", ""))
    text = text.replace("lbrace ", "{").replace(" rbrace", "}").replace("rbrace", "}")
    return re.sub(r"(?<=[(\[]) | (?=[)\],])", "", " ".join(text.split()))


def _undo_innermost(text: str) -> str:
    def fraction(match: re.Match[str]) -> str:
        quotient = f"{_grouped(match[1])}/{_grouped(match[2])}"
        is_a_factor = re.match(r"\s*(?:[\w(]|\\(?!le|ge|q?quad|right|text))", text[match.end() :])
        return f" ({quotient}) " if is_a_factor else f" {quotient} "

    text = re.sub(rf"\\[dt]?frac{_ARGUMENT}{_ARGUMENT}", fraction, text)
    text = re.sub(rf"\\sqrt{_ARGUMENT}", lambda m: f"\\root({m[1].strip('{}')})", text)
    text = re.sub(rf"\\(?:{_STYLES})\b{_ARGUMENT}", lambda m: m[1].strip("{}"), text)
    text = re.sub(rf"\\(hat|bar|tilde)\b{_ARGUMENT}", lambda m: f"{m[2].strip('{}')}_{m[1]}", text)
    return re.sub(r"([_^])(\{[^{}]*\})", lambda m: m[1] + _grouped(m[2]), text)


def _grouped(argument: str) -> str:
    """Put brackets around an argument, unless it is a single name, number, norm or call."""
    text = argument.strip("{} ")
    return text if _SINGLE.fullmatch(text) else f"({text})"


def _sign(match: re.Match[str]) -> str:
    sign = _SIGNS.get(match[1], match[1])
    follows_a_word = match.start() and match.string[match.start() - 1].isalnum()
    return f" {sign}" if follows_a_word and sign[:1].isalpha() else sign
