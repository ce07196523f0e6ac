"""Make every source of randomness that a student may use repeat from one seed."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numpy.random import bit_generator, get_state, random_sample, set_state
from numpy.random import seed as seed_numpy

_shared_generator: random.Random = random.random.__self__  # type: ignore[attr-defined]
_seed_generator = random.Random.seed


# As a seed, this leaves the generators as they are.
UNCHANGED = -1


class _Children:
    """Hands out the seeds that stand in for the operating system's entropy."""

    def __init__(self) -> None:
        self.parent = 0
        self.count = 0

    def next(self, bits: int = 128) -> int:
        self.count += 1
        return self.parent << 64 | self.count


_children = _Children()


def _seed_or_take_child(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_generator(self, _children.next() if a is None else a, version)


# NumPy seeds every argument-less generator, old or new, through ``randbits``.
_PATCHES: list[tuple[object, str, object]] = [
    (bit_generator, "randbits", _children.next),
    (random.Random, "seed", _seed_or_take_child),
    (random, "seed", _seed_or_take_child.__get__(_shared_generator)),
]


def _torchs_generators() -> list[Any]:
    """PyTorch's global generator, if that library is in use. JAX has none."""
    generator = getattr(sys.modules.get("torch"), "default_generator", None)
    return [] if generator is None else [generator]


def _next_draws() -> list[object]:
    """Ten times quicker than reading the generators' states, which only PyTorch's needs."""
    states = [each.get_state().numpy().tobytes() for each in _torchs_generators()]
    return [random_sample(), _shared_generator.random(), *states]


def seed_randomness(seed: int) -> None:
    """Seed the global generators, and give each later unseeded one the next child of ``seed``."""
    if seed == UNCHANGED:
        return
    for owner, name, replacement in _PATCHES:
        if getattr(owner, name) is not replacement:
            setattr(owner, name, replacement)
    _children.parent, _children.count = seed % 2**64, 0
    seed_numpy(seed % 2**32)
    _seed_generator(_shared_generator, seed)
    for generator in _torchs_generators():
        generator.manual_seed(seed % 2**63)


def was_drawn_on(seed: int) -> bool:
    """Say whether anything was drawn since ``seed_randomness(seed)``. This uses up the seeding."""
    if seed == UNCHANGED:
        return False
    if _children.count:
        return True
    following = _next_draws()
    seed_randomness(seed)
    return following != _next_draws()


@contextmanager
def randomness_restored() -> Iterator[None]:
    """Undo ``seed_randomness`` afterwards, for a process that has other work to do."""
    originals = [(owner, name, getattr(owner, name)) for owner, name, _ in _PATCHES]
    numpy_state, python_state = get_state(), _shared_generator.getstate()
    torchs_states = [(each, each.get_state()) for each in _torchs_generators()]
    try:
        yield
    finally:
        for owner, name, original in originals:
            setattr(owner, name, original)
        for generator, state in torchs_states:
            generator.set_state(state)
        set_state(numpy_state)
        _shared_generator.setstate(python_state)
