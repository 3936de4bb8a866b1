"""Copies of frozen values."""

from typing import Any, TypeVar

T = TypeVar("T")


def copy_with(original: T, changes: dict[str, Any]) -> T:
    """Several times quicker than `dataclasses.replace`, and every rule does this many times."""
    values = original.__dict__ | changes
    if len(values) > len(original.__dict__):
        raise TypeError(f"{type(original).__name__} has no {changes.keys() - original.__dict__.keys()}")
    copy = object.__new__(type(original))
    object.__setattr__(copy, "__dict__", values)
    return copy
