"""Remembers what a pure rule returned for each way in which its dice fell."""

from collections.abc import Callable
from math import floor
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Node:
    """A rule, after these dice. It asks for another die, or has a result, or has not been played this far."""

    __slots__ = ("after", "result", "rolled", "sides")

    def __init__(self, rolled: tuple[int, ...] = ()) -> None:
        self.rolled = rolled
        self.sides = 0
        # For each face of the die that it asks for, counted from 0.
        self.after: list[Node | None]
        self.result: Any = None

    def branch(self, face: int) -> "Node":
        node = self.after[face] = Node((*self.rolled, face + 1))
        return node


class TreeDice:
    """Seeded dice. They fall the same whether a rule is played or its result is remembered."""

    def __init__(self, chance: Random) -> None:
        self.random = chance.random
        # How many nodes and results have been added, which is a measure of the memory in use.
        self.learned = 0
        self._node: Node | None = None
        self._again: list[int] = []

    def __call__(self, sides: int) -> int:
        if self._again:
            return self._again.pop()
        face = floor(self.random() * sides)
        if self._node is not None:
            self._node.sides, self._node.after = sides, [None] * sides
            self._node = self._node.branch(face)
            self.learned += 1
        return face + 1

    def follow(self, node: Node) -> Node:
        """Rolls for as long as it is known which die the rule asks for."""
        while node.sides:
            face = floor(self.random() * node.sides)
            node = node.after[face] or node.branch(face)
        return node

    def play(self, node: Node, rule: Callable[..., T], *args: Any) -> tuple[Node, T]:
        """Plays the rule with the dice that led to this node, and then new ones. Returns the node where it ended."""
        self._node, self._again = node, list(reversed(node.rolled))
        result = rule(*args)
        node, self._node = self._node, None
        self.learned += 1
        return node, result
