"""Adds up each group's largest term."""


def max_of_sums(groups, x):
    leaders = [max(group, key=lambda term: term[0](x)) for group in groups]
    return sum(f(x) for f, _ in leaders), sum(grad(x) for _, grad in leaders)
