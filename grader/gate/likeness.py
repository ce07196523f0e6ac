"""When a text repeats some code, words or numbers too closely for that to be chance."""

import math
import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

NUMBER = re.compile(r"(?<![\w.])(?:\d{1,30}\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?(?!\w)")
# Brackets, commas and quotes are left out, since a formatter or an export may change them.
_TOKEN = re.compile(rf"{NUMBER.pattern}|\w+|[-+*/@<>=%!&|^~]")
_TERM = re.compile(r"[\w.]+|[-+*/@<>=%!&|^~]+")
# `A.T @ (A @ x - b)` has 7 terms, and anyone might write it.
_FEWEST_TERMS = 9
# Out of its function, `np.mean(np.log(1 + np.exp(-y * (X @ w))))` may be chance too.
_FEWEST_CHARACTERS = 40
# Beyond each number's first digit, which says little. A secret of 0.5 or 0.125 is not looked for.
_FEWEST_DIGITS = 4
_PRECISION = 9


def without_comments(code: str) -> str:
    return re.sub(r"#.*", "", code)


def spaced_tokens(text: str) -> str:
    """Return the words, numbers and operators, with a space on either side of each."""
    return f" {' '.join(_TOKEN.findall(text))} "


def readings(text: str) -> list[str]:
    """Return a text's tokens read as code, as code that was commented out, and with comments."""
    uncommented = re.sub(r"(?m)^[ \t]*(?:#+|>>>|\.\.\. |> )", "", text)
    versions = {without_comments(text), without_comments(uncommented), text.replace(r"\n", " ")}
    return [spaced_tokens(version) for version in versions]


def has_many_terms(text: str) -> bool:
    return len(_TERM.findall(re.sub(r"\breturn\b", "", text))) >= _FEWEST_TERMS


def is_telling(text: str) -> bool:
    """Whether the code is too long for anyone to write it by chance."""
    return has_many_terms(text) and len("".join(text.split())) >= _FEWEST_CHARACTERS


def under_any_names(code: str, names: Collection[str]) -> str:
    """Return a pattern for the code's tokens, in which any name may stand for one of these.

    It works on text and not on a syntax tree, since a leak in a comment or a page does not parse.
    """
    parts, met = [], set()
    for token in spaced_tokens(code).split():
        if token not in names:
            parts.append(re.escape(token))
        else:
            parts.append(f"(?P={token})" if token in met else rf"(?P<{token}>\w+)")
            met.add(token)
    # An operator after it would make it part of another formula.
    return f" {' '.join(parts)} (?![-+*/@])"


class Numeral(NamedTuple):
    """A number as it is written: its size, its significant digits and its last digit's unit."""

    size: float
    digits: int
    unit: float


def numerals(text: str) -> list[Numeral]:
    return [_numeral(written) for written in NUMBER.findall(text)]


def _numeral(written: str) -> Numeral:
    _, digits, exponent = Decimal(written).normalize().as_tuple()
    return Numeral(float(written), len(digits), float(f"1e{exponent}"))


def telling_digits(value: float) -> int:
    """Count the digits after the first, or none for a common number such as 1/3 or sqrt(2)."""
    size = abs(value)
    if not 1e-100 < size < 1e100:
        return 0
    for form in (size, size**2, size / math.pi, math.log(size), math.exp(min(size, 50))):
        near = Fraction(form).limit_denominator(100)
        if 0 < abs(near.numerator) <= 100 and math.isclose(near, form, rel_tol=1e-12):
            return 0
    return _numeral(f"{size:.{_PRECISION}g}").digits - 1


def are_telling(values: Sequence[float]) -> bool:
    return sum(map(telling_digits, values)) >= _FEWEST_DIGITS


def shows(written: Sequence[Numeral], values: Sequence[float]) -> bool:
    """Whether the values stand in a row, rounded or cut, to more digits than chance would give."""
    most = [telling_digits(value) for value in values]
    long_numbers = sum(each.digits > _FEWEST_DIGITS for each in written)
    # The more long numbers a text has, the more digits one of them matches by chance.
    needed = max(_FEWEST_DIGITS, 2 + math.log10(1 + long_numbers))
    for start in range(len(written) - len(values) + 1):
        row = written[start : start + len(values)]
        if all(map(_agrees, row, values)):
            digits = (min(each.digits - 1, limit) for each, limit in zip(row, most, strict=True))
            if sum(digits) >= needed:
                return True
    return False


def _agrees(written: Numeral, value: float) -> bool:
    return abs(written.size - abs(value)) < max(written.unit, abs(value) * 10**-_PRECISION)
