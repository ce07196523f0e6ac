"""Stand-ins for the packages that only draw or show progress, so that using one costs no points."""

import builtins
import dis
import importlib
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from inspect import isfunction
from itertools import repeat
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_DRAWING = {"matplotlib", "matplotlib_inline", "mpl_toolkits", "seaborn", "plotly"}
_NOTEBOOK = {"IPython", "ipywidgets", "marimo", "otter"}
_DEBUGGERS = {"pdb", "ipdb"}
PACKAGES = {*_DRAWING, *_NOTEBOOK, *_DEBUGGERS, "pylab", "tqdm"}

# What `import *` gives. It is a list, so that a misspelt name is still an error.
_STARRED = """
    annotate arrow axes axhline axis axvline bar barh boxplot clabel cla clf close cm colorbar
    contour contourf draw errorbar figsize figure fill fill_between gca gcf grid hist hlines imshow
    ioff ion legend loglog matshow pause pcolor pcolormesh plot quiver rc rcParams savefig scatter
    semilogx semilogy set_cmap show stem step style subplot subplots subplots_adjust suptitle text
    tight_layout title twinx vlines xlabel xlim xscale xticks ylabel ylim yscale yticks
    Axes3D FloatSlider HTML Image IntSlider Latex Markdown Math clear_output display fixed interact
    interactive
"""
# Matplotlib's and seaborn's default palettes have this many colours.
_CYCLE_LENGTH = 10


class Inert:
    """Takes any call, attribute, index or arithmetic, and does nothing."""

    def __init__(self, *arguments: object, **options: object) -> None:
        pass

    def __call__(self, *arguments: object, **options: object) -> object:
        is_decorating = len(arguments) == 1 and isfunction(arguments[0])
        return arguments[0] if is_decorating else self

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return _ACTIVE.get(name, self)

    def __iter__(self) -> Iterator[object]:
        """Yield as many as the caller unpacks, as in `line, = plt.plot(xs)`, or else one."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        is_unpacked = dis.opname[operation] == "UNPACK_SEQUENCE"
        return iter([self] * (count if is_unpacked else max(1, len(self))))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """NumPy takes it for one object, as it does a real axes."""
        array = np.empty((), object)
        array.fill(self)
        return array if dtype is None else array.astype(dtype)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (Inert,)

    def __len__(self) -> int:
        """Empty, so that `while ax.lines: ax.lines[0].remove()` ends."""
        return 0

    def __float__(self) -> float:
        return 1.0

    def __int__(self) -> int:
        return 1

    def __format__(self, specification: str) -> str:
        return ""

    def __repr__(self) -> str:
        return "<nothing is drawn while grading>"

    def _itself(self, *arguments: object, **options: object) -> object:
        return self

    def _nothing(self, *arguments: object) -> None:
        pass

    __getitem__ = __enter__ = __neg__ = __pow__ = __round__ = __abs__ = _itself
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _itself
    __truediv__ = __rtruediv__ = __lt__ = __le__ = __gt__ = __ge__ = _itself
    __array_ufunc__ = _itself
    __setitem__ = __exit__ = _nothing


class ProgressBar(Inert):
    """tqdm's bar, which still yields what it is given."""

    def __init__(self, iterable: Any = None, *arguments: object, **options: Any) -> None:
        self.iterable, self.n, self.total = iterable, 0, options.get("total")

    def __iter__(self) -> Iterator[object]:
        for item in self.iterable:
            yield item
            self.n += 1

    def __len__(self) -> int:
        return len(self.iterable) if self.total is None else self.total

    def __bool__(self) -> bool:
        return True

    def update(self, n: int = 1) -> None:
        self.n += n

    write = pandas = Inert()


class Colormap(Inert):
    """Gives a colour for each number, so that a loop zipped with the colours runs to its end."""

    def __call__(self, *arguments: object, **options: object) -> object:
        if arguments and isinstance(arguments[0], np.ndarray | list | range):
            return np.zeros((*np.shape(arguments[0]), 4))
        return self

    def __len__(self) -> int:
        return _CYCLE_LENGTH


def _has_unknown_length(iterable: object) -> bool:
    return type(iterable) in (Inert, Colormap)


class _Zip(zip):  # type: ignore[type-arg]
    """Python's `zip`, except that a stand-in, whose true length is unknown, never ends it early."""

    def __new__(cls, *iterables: Any, strict: bool = False) -> Any:
        if 0 < sum(map(_has_unknown_length, iterables)) < len(iterables):
            iterables = tuple(repeat(i) if _has_unknown_length(i) else i for i in iterables)
            strict = False
        return super().__new__(cls, *iterables, strict=strict)


# Python's error messages name the type.
_Zip.__name__ = _Zip.__qualname__ = "zip"


def _palette(
    palette: object = None, n_colors: int | None = None, *rest: object, **options: object
) -> object:
    return Colormap() if options.get("as_cmap") else [Inert()] * (n_colors or _CYCLE_LENGTH)


def _subplots(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **options: object) -> object:
    axes = np.empty((nrows, ncols), object)
    axes.fill(Inert())
    return Inert(), axes.squeeze()[()] if squeeze else axes


def _limits(*arguments: object, **options: object) -> tuple[float, float]:
    return 0.0, 1.0


def _trange(*bounds: int, **options: object) -> ProgressBar:
    return ProgressBar(range(*bounds))


def _mapped(
    function: Callable[..., object], *iterables: Iterable[object], **options: object
) -> list[object]:
    return list(map(function, *iterables))


# The few names that must do something, wherever in their packages they are found.
_ACTIVE: dict[str, object] = {
    **dict.fromkeys(["cm", "colormaps", "get_cmap"], Colormap()),
    **dict.fromkeys(["xlim", "ylim", "get_xlim", "get_ylim"], _limits),
    **dict.fromkeys(["TABLEAU_COLORS", "BASE_COLORS", "CSS4_COLORS"], Colormap()),
    "by_key": lambda: defaultdict(_palette),
    "color_palette": _palette,
    "subplots": _subplots,
    "set_trace": builtins.breakpoint,
}
_PROGRESS: dict[str, object] = {
    **dict.fromkeys(["tqdm", "tqdm_notebook", "tqdm_gui"], ProgressBar),
    **dict.fromkeys(["trange", "tnrange"], _trange),
    **dict.fromkeys(["tmap", "thread_map", "process_map"], _mapped),
    "tenumerate": lambda iterable, start=0, **options: enumerate(iterable, start),
    "tzip": lambda *iterables, **options: zip(*iterables, strict=False),
}
# IPython gives every cell the first two.
BUILTINS = {"display": Inert(), "get_ipython": Inert(), "zip": _Zip}


def inert_module(name: str) -> ModuleType | None:
    """Return a stand-in for the module of this dotted name, or None if it should have none."""
    root = name.partition(".")[0]
    if root not in PACKAGES:
        return None
    module = ModuleType(name)

    def look_up(attribute: str) -> object:
        if attribute.startswith("__") and attribute != "__version__":
            raise AttributeError(attribute)
        if attribute == "pylab":
            return inert_module("pylab")
        if root == "tqdm":
            return _PROGRESS.get(attribute, module)
        if is_pylab and attribute in numerical:
            return getattr(numerical[attribute], attribute)
        return _ACTIVE.get(attribute, Colormap() if name.endswith(".cm") else Inert())

    is_pylab = name.endswith("pylab")
    numerical = _pylab_names() if is_pylab else {}
    starred = [*_PROGRESS] if root == "tqdm" else [*_STARRED.split(), "set_trace"]
    if is_pylab:
        vars(module).update(np=np, numpy=np)
        starred += [*numerical, "np", "numpy", "plt", "pyplot", "mpl", "matplotlib", "pylab"]
    vars(module).update(__getattr__=look_up, __all__=starred, __path__=[])
    return module


def _pylab_names() -> dict[str, ModuleType]:
    """The module of each of NumPy's names that pylab gives. It leaves some builtins alone."""
    modules = map(importlib.import_module, ["numpy", "numpy.fft", "numpy.random", "numpy.linalg"])
    # NumPy also lists special names, which a stand-in refuses: `import *` would stop at one.
    names = {name: module for module in modules for name in module.__all__ if name[0] != "_"}
    for builtin in ("abs", "bool", "bytes", "max", "min", "pow", "round"):
        names.pop(builtin, None)
    # `%pylab` gives the package, though pylab's own `random` is one of its functions.
    return names | {"random": np}
