"""Formulas in x1, x2, ... that can be differentiated, certified convex and written as Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from grader.problems.oracle import Oracle

Term = tuple[float, "Expression"]


class Expression:
    """A real function of a vector. ``convex`` is a proof: False only means that none is known."""

    affine = False

    @property
    def convex(self) -> bool:
        return False

    def derivative(self, index: int) -> Expression:
        """The partial derivative; at a kink, the partials together form a subgradient."""
        raise NotImplementedError

    def python(self) -> str:
        raise NotImplementedError

    def factor(self) -> str:
        """The Python, in brackets if it needs them as an operand."""
        return self.python()

    def __add__(self, other: Expression | float) -> Expression:
        return combine([(1, self), (1, _lift(other))])

    __radd__ = __add__

    def __sub__(self, other: Expression | float) -> Expression:
        return combine([(1, self), (-1, _lift(other))])

    def __rsub__(self, other: float) -> Expression:
        return -self + other

    def __neg__(self) -> Expression:
        return combine([(-1, self)])

    def __mul__(self, other: Expression | float) -> Expression:
        other = _lift(other)
        for first, second in ((self, other), (other, self)):
            if isinstance(first, Sum) and not first.terms:
                return combine([(first.offset, second)])
        return Product(self, other)

    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> Expression:
        if exponent == 1:
            return self
        atom = Atom(f"{{factor}}**{exponent}", lambda u: exponent * u ** (exponent - 1))
        return Apply(atom, self, convex_atom=exponent % 2 == 0)

    def __abs__(self) -> Expression:
        return Apply(Atom("abs({0})", _sign), self, convex_atom=True)


@dataclass(frozen=True)
class Variable(Expression):
    index: int
    affine = True

    @property
    def convex(self) -> bool:
        return True

    def derivative(self, index: int) -> Expression:
        return constant(index == self.index)

    def python(self) -> str:
        return f"x{self.index + 1}"


@dataclass(frozen=True)
class Sum(Expression):
    terms: tuple[Term, ...]
    offset: float

    @property
    def affine(self) -> bool:  # type: ignore[override]
        return all(term.affine for _, term in self.terms)

    @property
    def convex(self) -> bool:
        """A sum of convex functions with non-negative weights is convex."""
        return all(term.affine or (weight > 0 and term.convex) for weight, term in self.terms)

    def derivative(self, index: int) -> Expression:
        return combine((weight, term.derivative(index)) for weight, term in self.terms)

    def python(self) -> str:
        parts = [
            (weight, term.python() if abs(weight) == 1 else f"{abs(weight):.12g}*{term.python()}")
            for weight, term in self.terms
        ]
        if self.offset or not parts:
            parts.append((self.offset, f"{abs(self.offset):.12g}"))
        text = " ".join(f"{'-' if weight < 0 else '+'} {part}" for weight, part in parts)
        return text[2:] if text[0] == "+" else f"-{text[2:]}"

    def factor(self) -> str:
        return f"({self.python()})"


@dataclass(frozen=True)
class Product(Expression):
    left: Expression
    right: Expression

    def derivative(self, index: int) -> Expression:
        return self.left.derivative(index) * self.right + self.left * self.right.derivative(index)

    def python(self) -> str:
        return f"{self.left.factor()}*{self.right.factor()}"

    def factor(self) -> str:
        return f"({self.python()})"


@dataclass(frozen=True)
class Atom:
    """A function of one number: its Python, with {0} or {factor} for the number, and its slope."""

    template: str
    slope: Callable[[Expression], Expression]


@dataclass(frozen=True)
class Apply(Expression):
    atom: Atom
    inner: Expression
    convex_atom: bool = False
    increasing: bool = False

    @property
    def convex(self) -> bool:
        """Convex of affine is convex, and so is non-decreasing convex of convex."""
        return self.convex_atom and (self.inner.affine or (self.increasing and self.inner.convex))

    def derivative(self, index: int) -> Expression:
        return self.inner.derivative(index) * self.atom.slope(self.inner)

    def python(self) -> str:
        return self.atom.template.format(self.inner.python(), factor=self.inner.factor())

    def factor(self) -> str:
        return f"({self.python()})" if self.atom.template[0] == "{" else self.python()


@dataclass(frozen=True)
class Maximum(Expression):
    left: Expression
    right: Expression

    @property
    def convex(self) -> bool:
        """The larger of two convex functions is convex."""
        return self.left.convex and self.right.convex

    def derivative(self, index: int) -> Expression:
        left, right = self.left.derivative(index), self.right.derivative(index)
        step = Atom("float({0} > 0)", lambda u: constant(0))
        return right + (left - right) * Apply(step, self.left - self.right)

    def python(self) -> str:
        return f"max({self.left.python()}, {self.right.python()})"


@dataclass(frozen=True)
class LogSumExp(Maximum):
    """The smooth maximum, log(e^left + e^right), which is convex under the same condition."""

    def derivative(self, index: int) -> Expression:
        left, right = self.left.derivative(index), self.right.derivative(index)
        return right + (left - right) * (0.5 + 0.5 * tanh(0.5 * (self.left - self.right)))

    def python(self) -> str:
        return f"np.logaddexp({self.left.python()}, {self.right.python()})"


@dataclass(frozen=True)
class Norm(Expression):
    entries: tuple[Expression, ...]

    @property
    def convex(self) -> bool:
        return all(entry.affine for entry in self.entries)

    def derivative(self, index: int) -> Expression:
        along = combine((1, entry.derivative(index) * entry) for entry in self.entries)
        return along * _reciprocal(self)

    def python(self) -> str:
        return f"math.hypot({', '.join(entry.python() for entry in self.entries)})"


def combine(terms: Iterable[Term]) -> Expression:
    """Return the weighted sum, flattened, with like terms gathered."""
    weights: dict[Expression, float] = {}
    offset = 0.0
    for weight, term in terms:
        inner = term if isinstance(term, Sum) else Sum(((1, term),), 0)
        offset += float(weight) * inner.offset
        for inner_weight, part in inner.terms:
            weights[part] = weights.get(part, 0) + float(weight) * inner_weight
    kept = tuple((weight, part) for part, weight in weights.items() if weight)
    return kept[0][1] if len(kept) == 1 and kept[0][0] == 1 and not offset else Sum(kept, offset)


def constant(value: float) -> Expression:
    return Sum((), float(value))


def variables(dimension: int) -> list[Expression]:
    return [Variable(index) for index in range(dimension)]


def dot(weights: Iterable[float], entries: Sequence[Expression]) -> Expression:
    return combine(zip(weights, entries, strict=True))


def total(entries: Iterable[Expression]) -> Expression:
    return combine((1, entry) for entry in entries)


def exp(u: Expression) -> Expression:
    return Apply(Atom("math.exp({0})", exp), u, convex_atom=True, increasing=True)


def log(u: Expression) -> Expression:
    # NumPy's, so that a point outside the domain gives nan and not an exception.
    return Apply(Atom("np.log({0})", _reciprocal), u)


def sin(u: Expression) -> Expression:
    return Apply(Atom("math.sin({0})", cos), u)


def cos(u: Expression) -> Expression:
    return Apply(Atom("math.cos({0})", lambda v: -sin(v)), u)


def tanh(u: Expression) -> Expression:
    return Apply(Atom("math.tanh({0})", lambda v: 1 - tanh(v) ** 2), u)


def logistic(u: Expression) -> Expression:
    """log(1 + e^-u)."""
    return LogSumExp(-u, constant(0))


def hinge(u: Expression) -> Expression:
    return Maximum(1 - u, constant(0))


def distance_to_unit_interval(u: Expression) -> Expression:
    """The least |u - y| over -1 <= y <= 1: minimising out y keeps a convex function convex."""
    return Maximum(abs(u) - 1, constant(0))


def value_oracle(f: Expression, dimension: int, name: str = "f") -> Oracle:
    return _oracle(name, f.python(), dimension, ())


def gradient_oracle(f: Expression, dimension: int, name: str = "grad") -> Oracle:
    return _oracle(name, f"np.array({_partials(f, dimension)}, float)", dimension, (dimension,))


def hessian_oracle(f: Expression, dimension: int, name: str = "hess") -> Oracle:
    # Both triangles get the same text, so that the matrix is symmetric to the last bit.
    indices = range(dimension)
    rows = [
        ", ".join(f.derivative(min(i, j)).derivative(max(i, j)).python() for j in indices)
        for i in indices
    ]
    body = f"np.array([{', '.join(f'[{row}]' for row in rows)}], float)"
    return _oracle(name, body, dimension, (dimension, dimension))


def _partials(f: Expression, dimension: int) -> str:
    partials = [f.derivative(index).python() for index in range(dimension)]
    separator = ", " if sum(map(len, partials)) < 60 else ",\n" + " " * 21
    return f"[{separator.join(partials)}]"


def _oracle(name: str, body: str, dimension: int, shape: tuple[int, ...]) -> Oracle:
    entries = ", ".join(entry.python() for entry in variables(dimension))
    unpack = "x1 = x[0]" if dimension == 1 else f"{entries} = x"
    source = f"def {name}(x):\n    {unpack}\n    return {body}"
    return Oracle(name, source, dimension=dimension, shape=shape, scalar=True)


def _lift(value: Expression | float) -> Expression:
    return value if isinstance(value, Expression) else constant(value)


def _sign(u: Expression) -> Expression:
    return Apply(Atom("np.sign({0})", lambda v: constant(0)), u)


def _reciprocal(u: Expression) -> Expression:
    # 1/0 is taken as 0, which makes zero the subgradient of a norm at its kink.
    return Apply(Atom("(1 / ({0} or math.inf))", lambda v: -(_reciprocal(v) ** 2)), u)
