"""The model solution."""

import itertools


def encode(text):
    return [(character, len(list(run))) for character, run in itertools.groupby(text)]


def decode(characters, lengths):
    return "".join(c * n for c, n in zip(characters, lengths, strict=True))
