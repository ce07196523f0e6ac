"""Judge a random estimate by many draws of it."""

import numpy as np

from grader.api import Wrong, unbiased

DRAWS = 2000
# With so many picks for each of 150 rows, a fair draw leaves one out less than once in 10^19 cases.
PICKS_TO_MEET_A_ROW = 50


def is_a_minibatch(result, n, x, size):
    """``result`` is what calls.many_draws returns."""
    match result:
        case (np.ndarray() as different, int(most_rows), list(counts), list(unasked)) if (
            _is_a_tally(counts, different)
        ):
            block_shares = np.bincount(np.arange(n) * len(x) // n, minlength=len(x)) / n
            unbiased(np.repeat(different, counts, axis=0), x + block_shares, spread=1)
        case _:
            raise Wrong("your estimates could not be collected")
    if most_rows != size:
        raise Wrong(f"your largest batch had {most_rows} of the rows, where size is {size}")
    if unasked and DRAWS * size >= PICKS_TO_MEET_A_ROW * n:
        raise Wrong(f"none of {DRAWS:,} calls asked about row {unasked[0]}")


def _is_a_tally(counts, different):
    are_counts = all(isinstance(count, int) and count > 0 for count in counts)
    return are_counts and sum(counts) == DRAWS and different.shape[:1] == (len(counts),)
