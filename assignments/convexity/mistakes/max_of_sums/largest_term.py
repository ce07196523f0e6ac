"""Takes the largest single term."""


def max_of_sums(groups, x):
    f, grad = max((term for group in groups for term in group), key=lambda term: term[0](x))
    return f(x), grad(x)
