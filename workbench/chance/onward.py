"""Rules that hand over to one another, for a long run of rolls.

A rule that calls a stage is replayed for each of the stage's outcomes. One that ends by returning
`then(rule, ...)` is not: the cached odds of what follows are multiplied in.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from workbench.chance.dice import Dice
from workbench.chance.replay import ExactDice
from workbench.chance.tally import Tally

H = TypeVar("H", bound=Hashable)
P = ParamSpec("P")

ONWARD_CACHE = 16384


class Then(NamedTuple):
    """A rule still to be run. Like a stage's, its arguments are a cache's key."""

    rule: Callable[..., Any]
    args: tuple[Any, ...]


def then(rule: Callable[Concatenate[Dice, P], Any], /, *args: P.args, **named: P.kwargs) -> Then:
    if named:
        raise TypeError(f"Give {rule.__name__} its arguments by position.")
    return Then(rule, args)


def follow(dice: Any, step: Any) -> Any:
    """Run a `Then`, and any that it returns, to an outcome. It is one branching point, as a stage is."""
    while type(step) is Then:
        if dice.branching:
            return dice.branch(_odds, step)
        step = step.rule(dice, *step.args)
    return step


def once(dice: Any, rule: Callable[..., H], *args: Any) -> H:
    """`rule(dice, *args)`, which exact dice work out once and not again for each roll that follows it.

    Nothing is cached, so it may be given a situation.
    """
    if not dice.branching:
        return rule(dice, *args)
    outcome: H = dice.apart(rule, args) if dice.apart else dice.branch(_solved, (rule, args))
    return outcome


def _solved(rule: Callable[..., H], args: tuple[Any, ...]) -> Tally[H]:
    return ExactDice().tally(rule, args)


@lru_cache(maxsize=ONWARD_CACHE)
def _odds(rule: Callable[..., Any], args: tuple[Any, ...]) -> Tally[Any]:
    odds = _solved(rule, args)
    return odds.then(_rest) if any(type(way[0]) is Then for way in odds.ways) else odds


def _rest(step: Any) -> Tally[Any]:
    return _odds(*step) if type(step) is Then else Tally(((step, False, 1),), 1)
