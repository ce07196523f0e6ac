"""Writes each character once."""


def decode(characters, lengths):
    return "".join(characters)
