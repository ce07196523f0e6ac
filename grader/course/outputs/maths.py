"""LaTeX as SVG, drawn by the MathJax that Jupyter uses, so that a page needs no script or font.

MathJax runs in an embedded JavaScript engine, which can reach neither files nor the network.
"""

import re
import time
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import msgspec
import quickjs
from markupsafe import Markup

_MATHJAX = (
    "loader.js",
    "core.js",
    "adaptors/liteDOM.js",
    "input/tex-full.js",
    "output/svg.js",
    "output/svg/fonts/tex.js",
)
# Every command by which one formula can change how a later one is drawn.
DEFINITION = re.compile(
    r"\\(def|let|label|definecolor|mathtoolsset|usetagform|(new|renew|New|Declare)[A-Za-z]+)"
    r"(?![A-Za-z])"
)
# A few lines of macros can expand without end. An honest formula takes milliseconds of CPU time.
_SECONDS_A_FORMULA = 2
_SECONDS_A_DOCUMENT = 10
_MOST_BYTES = 256 * 2**20


class Drawing(msgspec.Struct, frozen=True):
    """A formula's picture, or else the ``problem`` with its LaTeX."""

    svg: str = ""
    # The name and outline of each glyph that it refers to. A page needs each only once.
    glyphs: list[tuple[str, str]] = []
    problem: str = ""


_TOO_LARGE = Drawing(problem="It takes too long to draw")


class Typesetter:
    """Draws one document's formulas. Its macros and labels carry over, and reach no other's."""

    def __init__(self) -> None:
        self._definitions: tuple[str, ...] = ()
        self._seconds = 0.0
        self._glyphs: dict[str, str] = {}
        self._defined_glyphs = 0

    def draw(self, latex: str, *, display: bool) -> Drawing:
        if self._seconds > _SECONDS_A_DOCUMENT:
            return _TOO_LARGE
        # Colab and VS Code break the line here, where MathJax 3 would run the two together.
        if display and "\\\\" in latex and "\\begin" not in latex:
            latex = f"\\displaylines{{{latex}\n}}"
        start = time.process_time()
        drawing = _draw(self._definitions, latex, display)
        self._seconds += time.process_time() - start
        if DEFINITION.search(latex) and drawing is not _TOO_LARGE:
            self._definitions += (latex,)
        self._glyphs.update(drawing.glyphs)
        return drawing

    def new_glyphs(self) -> Markup:
        """Return the outlines that the page needs for what was drawn since the last call."""
        new = list(self._glyphs.items())[self._defined_glyphs :]
        self._defined_glyphs = len(self._glyphs)
        if not new:
            return Markup()
        paths = Markup().join(Markup('<path id="{}" d="{}"/>').format(*glyph) for glyph in new)
        return Markup('<svg class="glyphs" aria-hidden="true"><defs>{}</defs></svg>').format(paths)


# A class has many formulas in common, and each student's go into two reports.
@lru_cache(maxsize=2000)
def _draw(definitions: tuple[str, ...], latex: str, display: bool) -> Drawing:
    defines = bool(DEFINITION.search(latex))
    try:
        drawing = _mathjax()(definitions, latex, display, defines, run_gc=False)
    except quickjs.JSException:
        return _TOO_LARGE
    return msgspec.convert(drawing, Drawing)


@cache
def _mathjax() -> quickjs.Function:
    folder = distribution("django-static-mathjax").locate_file("mathjax/static/mathjax/es5")
    paths = [*(Path(str(folder), name) for name in _MATHJAX), Path(__file__).with_suffix(".js")]
    # MathJax looks for its settings under these names. Nothing is loaded later.
    settings = "var global = globalThis, MathJax = {loader: {require() {}}}"
    scripts = [settings, *(path.read_text("utf-8") for path in paths)]
    function = quickjs.Function("draw", ";\n".join(scripts))
    function.set_time_limit(_SECONDS_A_FORMULA)
    function.set_memory_limit(_MOST_BYTES)
    return function
