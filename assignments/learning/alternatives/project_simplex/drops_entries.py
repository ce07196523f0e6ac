"""Drops the entries that go negative until none does, and returns a list."""


def project_simplex(x):
    kept = list(x)
    while True:
        shift = (sum(kept) - 1) / len(kept)
        if min(kept) >= shift:
            return [max(v - shift, 0) for v in x]
        kept = [v for v in kept if v >= shift]
