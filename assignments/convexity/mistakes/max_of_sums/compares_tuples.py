"""Takes the largest (sum, gradient), which compares gradients at a tie."""


def max_of_sums(groups, x):
    return max((sum(f(x) for f, _ in group), sum(grad(x) for _, grad in group)) for group in groups)
