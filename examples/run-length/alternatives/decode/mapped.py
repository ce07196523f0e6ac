"""Pairs the lists with map."""


def decode(characters, lengths):
    return "".join(map(str.__mul__, characters, lengths))
