"""Rules that hand over to one another, for a long run of rolls.

A rule that calls a stage is replayed for each of the stage's outcomes. One that ends by returning
`then(rule, ...)` is not: the cached odds of what follows are multiplied in.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from workbench.chance.dice import Dice
from workbench.chance.replay import ExactDice
from workbench.chance.tally import Tally

H = TypeVar("H", bound=Hashable)
P = ParamSpec("P")

ONWARD_CACHE = 32768
# A named tuple's own constructor is Python, and takes twice as long.
_new = tuple.__new__


class Then(NamedTuple):
    """A rule still to be run. Like a stage's, its arguments are a cache's key."""

    rule: Callable[..., Any]
    args: tuple[Any, ...]


class Later(NamedTuple):
    """A hand-over that waits for something which the rules before it were not told: see `given`."""

    link: Callable[..., Any]
    args: tuple[Any, ...]


def then(rule: Callable[Concatenate[Dice, P], Any], /, *args: P.args, **named: P.kwargs) -> Then:
    if named:
        raise TypeError(f"Give {rule.__name__} its arguments by position.")
    return _new(Then, (rule, args))


def later(link: Callable[..., Any], *args: Any) -> Later:
    return _new(Later, (link, args))


def given(known: Hashable, step: Then) -> Then:
    """`step`, with each `Later` that it ends in carried on by `link(known, *args)`, which rolls nothing.

    So `known` is not in the key of the rules on the way there, and they are solved once for all its values.
    """
    return _new(Then, (_given, (known, step)))


def _given(dice: Dice, known: Hashable, step: Any) -> Any:
    while type(step := follow(dice, step)) is Later:
        step = step.link(known, *step.args)
    return step


def after(step: Then, link: Callable[..., Any], *args: Any) -> Then:
    """`step`, with its outcome carried on by `link(*args, outcome)`, which rolls nothing."""
    return _new(Then, (_after, (step, link, *args)))


def _after(dice: Dice, step: Then, link: Callable[..., Any], *args: Any) -> Any:
    return link(*args, follow(dice, step))


def follow(dice: Any, step: Any) -> Any:
    """Run a `Then`, and any that it returns, to an outcome. It is one branching point, as a stage is."""
    while type(step) is Then:
        if dice.branching and type(step.rule) is not _Kept:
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


def remembered(dice: Any, rule: Callable[..., H], situation: Any, *args: Hashable) -> H | Then:
    """As `once`, but a solver may keep the odds, by `args` and by the parts of the situation that were read.

    It then gives a `Then` in place of an outcome that is left to chance.
    """
    if dice.branching and dice.recall:
        kept: H | Then = dice.recall(rule, situation, args)
        return kept
    return once(dice, rule, situation, *args)


class _Kept:
    """Odds that are hashed by identity."""

    def __init__(self, odds: Tally[Any]) -> None:
        self.odds = odds

    def __call__(self, dice: Any) -> Any:
        return dice.branch(lambda: self.odds, ())


def as_step(odds: Tally[H]) -> H | Then:
    """What stands for these odds under exact dice."""
    outcome, marked, _ = odds.ways[0]
    return Then(_Kept(odds), ()) if marked or len(odds.ways) > 1 else outcome


def hands_over(rule: Callable[Concatenate[Dice, P], H | Then]) -> Callable[Concatenate[Dice, P], H]:
    """For a system's `pitch` or `field` that may return a `Then`. Callers get the outcome, and solvers the `Then`."""
    run: Callable[..., Any] = rule

    @wraps(rule)
    def followed(dice: Dice, /, *args: Any) -> Any:
        step = once(dice, run, *args) if dice.branching else run(dice, *args)
        return follow(dice, step) if type(step) is Then else step

    followed.first_part = rule  # type: ignore[attr-defined]
    return followed  # type: ignore[return-value]


def first_part(rule: Callable[..., Any]) -> Callable[..., Any]:
    """A rule as far as its hand-over, if it has one."""
    first: Callable[..., Any] = getattr(rule, "first_part", rule)
    # A decorator copies the attributes of what it wraps, and must not be passed by.
    return first if first is getattr(rule, "__wrapped__", None) else rule


def carried_on(odds: Tally[Any]) -> Tally[Any]:
    """The same odds, with every `Then` followed to its outcomes."""
    if len(odds.ways) == 1 and not odds.ways[0][1]:
        return _rest(odds.ways[0][0]) or odds
    return odds.then(_rest) if any(type(way[0]) is Then for way in odds.ways) else odds


def first_hop(rule: Callable[..., Any], args: tuple[Any, ...]) -> Tally[Any]:
    """The odds of a `Then`, as far as those that it hands over to. An outcome may be listed twice."""
    if type(rule) is _Kept:
        return rule.odds
    if rule is _after:
        step, link, *known = args
        ways, total = _odds(*step)
        return Tally(tuple([(link(*known, end), marked, weight) for end, marked, weight in ways]), total)
    return _linked(*args) if rule is _given else _solved(rule, args)


def _linked(known: Hashable, step: Then) -> Tally[Any]:
    def linked(end: Any) -> Tally[Any] | None:
        if type(end) is not Later:
            return None
        end = end.link(known, *end.args)
        return _rest(end) or Tally(((end, False, 1),), 1)

    odds = _odds(*step)
    while any(type(way[0]) is Later for way in odds.ways):
        odds = odds.then(linked)
    return odds


def _solved(rule: Callable[..., H], args: tuple[Any, ...]) -> Tally[H]:
    return ExactDice().tally(rule, args)


@lru_cache(maxsize=ONWARD_CACHE)
def _odds(rule: Callable[..., Any], args: tuple[Any, ...]) -> Tally[Any]:
    odds = first_hop(rule, args)
    return odds if rule is _given else odds.then(_rest) if rule is _after else carried_on(odds)


def _rest(step: Any) -> Tally[Any] | None:
    return _odds(*step) if type(step) is Then else None
