"""Exact odds of where a chain of steps stops, however many steps it takes."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeVar

from workbench.chance.tally import Tally
from workbench.errors import RuleError

H = TypeVar("H", bound=Hashable)

#: A state, and whether a stand-in was read on the way to it.
Node = tuple[Any, bool]


def absorb(start: Tally[H], step: Callable[[H], Tally[H] | None], endless: str) -> Tally[H]:
    """Follow `step` from `start` until it gives None. `endless` is the error if it never might."""
    exits: dict[Node | None, dict[Node, Fraction]] = {None: _exits(start, False)}
    steps: dict[H, Tally[H] | None] = {}
    finished: list[Node] = []
    stack: list[tuple[Node | None, list[Node]]] = [(None, list(exits[None]))]
    while stack:
        node, unvisited = stack[-1]
        if not unvisited:
            stack.pop()
            finished += [node] if node else []
        elif (after := unvisited.pop()) not in exits:
            state, marked = after
            if state not in steps:
                steps[state] = step(state)
            if (ways := steps[state]) is not None:
                exits[after] = _exits(ways, marked)
                stack.append((after, list(exits[after])))

    # Removing nodes in this order moves only the start's mass, unless the steps go round in a circle.
    for node in reversed(finished):
        onward = exits.pop(node)
        leaves = 1 - onward.pop(node, 0)
        if not leaves:
            raise RuleError(endless)
        for earlier in exits.values():
            if node in earlier:
                mass = earlier.pop(node) / leaves
                for after, chance in onward.items():
                    earlier[after] = earlier[after] + mass * chance if after in earlier else mass * chance
    return Tally.of((state, marked, chance) for (state, marked), chance in exits[None].items())


def _exits(tally: Tally[H], marked: bool) -> dict[tuple[H, bool], Fraction]:
    weights: dict[tuple[H, bool], int] = {}
    for state, also_marked, weight in tally.ways:
        node = (state, marked or also_marked)
        weights[node] = weights.get(node, 0) + weight
    return {node: Fraction(weight, tally.total) for node, weight in weights.items()}
