"""The strategies that any assignment can name under ``given``."""

from grader.problems import convex, hard, lipschitz, matrices, nonconvex, runs
from grader.problems.plain import Family

# Their cases keep every promise as drawn, so a kit can explore them with nothing to measure.
BY_CONSTRUCTION: dict[str, Family] = {
    "psd_matrices": matrices.psd_matrices,
    "indefinite_matrices": matrices.indefinite_matrices,
    "convex_functions": convex.convex_functions,
    "nonconvex_functions": nonconvex.nonconvex_functions,
    "lipschitz_problems": lipschitz.lipschitz_problems,
    "visited_points": lipschitz.visited_points,
    "valleys": hard.valleys,
    "walls": hard.walls,
    "stairs": hard.stairs,
}
FAMILIES: dict[str, Family] = {
    **BY_CONSTRUCTION,
    "faintly_nonconvex_functions": nonconvex.faintly_nonconvex_functions,
    "descent_runs": runs.descent_runs,
}
