"""The order in which answers and groups are marked, and who is looking at which."""

import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import NamedTuple, TypeVar

from grader.course.marking.marks import QueuedAnswer

# Somebody who has had one answer open for longer has probably left.
_CLAIM_SECONDS = 15 * 60

T = TypeVar("T")


class Marker(NamedTuple):
    """One browser. Two may have the same name."""

    id: str
    name: str
    hides_names: bool


class _Claim(NamedTuple):
    marker: Marker
    queue: str
    key: str
    until: float


@cache
def alias(folder: str) -> str:
    """Return what addresses call a student, which does not show their name."""
    return sha256(folder.encode()).hexdigest()[:12]


def in_order(queue: Sequence[QueuedAnswer], marker: Marker) -> list[QueuedAnswer]:
    """The order of the alphabet would give hidden names away."""
    if marker.hides_names:
        return sorted(queue, key=lambda queued: alias(queued.folder))
    return list(queue)


def left(queue: Sequence[QueuedAnswer]) -> list[QueuedAnswer]:
    return [queued for queued in queue if queued.state != "marked"]


def following(by_key: Mapping[str, T], key: str) -> list[T]:
    """Return the others, going round from the one with this key. Without one, return all."""
    values = list(by_key.values())
    if key not in by_key:
        return values
    position = list(by_key).index(key)
    return values[position + 1 :] + values[:position]


class Claims:
    """Keeps two markers from being handed the same thing. A ``key`` names it within its queue."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._claims: dict[str, _Claim] = {}

    def others(self, marker: Marker, queue: str) -> dict[str, str]:
        """Return the other markers' names, by the key of what each has open."""
        now = time.monotonic()
        with self._lock:
            return {
                claim.key: claim.marker.name
                for claim in self._claims.values()
                if claim.marker.id != marker.id and claim.queue == queue and claim.until > now
            }

    def claim(self, marker: Marker, queue: str, key: str) -> None:
        with self._lock:
            self._claims[marker.id] = _Claim(marker, queue, key, time.monotonic() + _CLAIM_SECONDS)

    def release(self, marker: Marker) -> None:
        with self._lock:
            self._claims.pop(marker.id, None)

    def claim_first_free(self, marker: Marker, queue: str, keys: Iterable[str]) -> str | None:
        with self._lock:
            taken = self.others(marker, queue)
            free = next((key for key in keys if key not in taken), None)
            if free:
                self.claim(marker, queue, free)
            return free
