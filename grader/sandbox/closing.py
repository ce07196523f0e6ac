"""The base of everything here that is used in a `with` statement."""

from abc import ABC, abstractmethod
from typing import TypeVar

_Self = TypeVar("_Self")


class Closing(ABC):
    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
