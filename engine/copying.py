"""Copies of frozen values."""

from typing import Any, Self


class Copyable:
    """For a dataclass without slots."""

    def but(self, **changes: Any) -> Self:
        """Returns a copy with these values changed. It is several times quicker than `dataclasses.replace`."""
        values = {**self.__dict__, **changes}
        if len(values) > len(self.__dict__):
            raise TypeError(f"{type(self).__name__} has no {changes.keys() - self.__dict__.keys()}")
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", values)
        return copy
