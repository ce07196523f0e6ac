"""Hints for slips in Python and NumPy, which any function of any assignment may get."""

from grader.assignment.spec import Hint

_STAR_IMPORT = (
    "After from numpy import *, those names are NumPy's, which take one array and then an axis. "
    "Write import numpy as np instead."
)

COMMON_HINTS = [
    Hint(
        name="keeps state between calls",
        problem="state",
        say="Your answer depends on an earlier call. Is there a mutable default argument, or a "
        "global list, cache or random generator?",
    ),
    Hint(
        name="modifies an argument",
        problem="modified",
        say="-=, += and assigning to an entry change an array in place, and giving it a second "
        "name does not copy it.",
    ),
    Hint(
        name="returns nothing",
        problem="type",
        when="result is None",
        say="Your function gives None. Does it end without reaching a return statement, or return "
        "what print or append gave?",
    ),
    Hint(
        name="an array as a condition",
        problem="raised",
        when="'truth value of an array' in raised",
        say="Comparing an array gives one answer for each entry. Say whether all of them must "
        "hold, or any.",
    ),
    Hint(
        name="^ for a power",
        problem="raised",
        when="'for ^' in raised or 'bitwise_xor' in raised",
        say="In Python ^ is exclusive or. A power is written **.",
    ),
    Hint(
        name="undefined name",
        problem="raised",
        when="raised.startswith(('NameError', 'UnboundLocalError'))",
        say="That name has no value when the line runs. Check its spelling and your imports, and "
        "whether the code that sets it is always reached.",
    ),
    Hint(
        name="wrong parameters",
        problem="raised",
        when="raised.startswith('TypeError') and 'positional argument' in raised",
        say="A call and a definition disagree about the parameters. If the function is the one "
        "that is graded, compare it with the handout.",
    ),
    Hint(
        name="not one vector",
        problem="raised",
        when="raised.startswith('ValueError') and 'one vector' in raised",
        say="The functions that you are given take one point at a time, as a vector, even in one "
        "dimension.",
    ),
    Hint(
        name="an array for a number",
        problem="type",
        when="isinstance(result, np.ndarray | list) and isinstance(expected, int | float)",
        say="You return a whole array where one value is wanted. How do its entries combine?",
    ),
    Hint(
        name="over budget",
        problem="budget",
        say="Count the different points that your loops ask about, and compare with the budget in "
        "the handout. Asking again at the same point is free.",
    ),
    Hint(
        name="index past the end",
        problem="raised",
        when="raised.startswith('IndexError') and 'out of' in raised",
        say="That index is past the end. The n items of a list or an axis are numbered 0 to n - "
        "1; print the index and the length just before this line.",
    ),
    Hint(
        name="no such attribute",
        problem="raised",
        when="raised.startswith('AttributeError')",
        say="Check the name's spelling, and the type of what stands before the dot. A list has "
        "append, which returns None; an array has shape, mean and all.",
    ),
    Hint(
        name="shapes do not fit",
        problem="raised",
        when="raised.startswith('ValueError') and any(word in raised for word in ('broadcast', "
        "'same shape', 'dimensions'))",
        say="Two arrays on this line have shapes that do not fit. Print both: a point has shape "
        "(d,), and a collection of n points (n, d).",
    ),
    Hint(
        name="NumPy's max for Python's",
        problem="raised",
        when="any(text in raised for text in ('for array of dimension 0', "
        "\"() got an unexpected keyword argument 'key'\", 'np.sum(generator)'))",
        say=f"Does this line call max, min or sum? {_STAR_IMPORT}",
    ),
    Hint(
        name="not a whole number",
        problem="raised",
        when="'cannot be interpreted as an integer' in raised",
        say="This line needs an int, as range and a shape do, and / always gives a float. Or does "
        f"it call max or min? {_STAR_IMPORT}",
    ),
    Hint(
        name="a vector for a number",
        problem="raised",
        when="any(text in raised for text in ('to Python scalars', 'element with a sequence', "
        "'to a scalar index'))",
        say="This line needs a single number and gets an array. A point is a vector of d "
        "entries, also when d = 1, so whatever holds or handles it must take a vector.",
    ),
    Hint(
        name="not a function",
        problem="raised",
        when="'is not callable' in raised",
        say="Round brackets straight after a value try to call it. A product needs its *, an "
        "index needs square brackets, and a variable may have taken a function's name.",
    ),
    Hint(
        name="text for a value",
        problem="type",
        when="isinstance(result, str)",
        say="You return a string. Return the value itself, without quotes or formatting.",
    ),
    Hint(
        name="division by zero",
        problem="raised",
        when="raised.startswith('ZeroDivisionError')",
        say="Something on this line divides by zero. Print the divisor: a count from range "
        "starts at 0, and a norm or a size can be 0.",
    ),
    Hint(
        name="a function for its value",
        problem="raised",
        when="raised.startswith('TypeError') and \"'function'\" in raised",
        say="One of these values is a function. Call it, with round brackets, to get its result.",
    ),
    Hint(
        name="a list for an array",
        problem="raised",
        when="raised.startswith('TypeError') and (\"'list'\" in raised and 'operand' in raised or "
        "'multiply sequence' in raised)",
        say="A list or tuple does no arithmetic entry by entry. Turn it into a NumPy array first.",
    ),
    Hint(
        name="a shape in two arguments",
        problem="raised",
        when="'as a data type' in raised",
        say="NumPy takes a shape as one tuple, as in np.zeros((rows, columns)).",
    ),
]
