"""The exact odds of a rule, and stages, which keep theirs."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from workbench.chance.dice import Dice, Die, Face, Roll
from workbench.chance.distribution import Distribution
from workbench.chance.replay import ExactDice
from workbench.chance.tally import Tally
from workbench.errors import RuleError, shown

H = TypeVar("H", bound=Hashable)
P = ParamSpec("P")

STAGE_CACHE = 1024


class _ResumedDice(ExactDice):
    """Dice whose first rolls have already landed. Stages run in the open until those are used up."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = faces
        self._left: list[int] = []
        # In the open, a manager is asked again on every branch, as he would be in a game.
        self.apart = lambda rule, args: rule(self, *args)

    def run(self, rule: Callable[..., H], *args: Any) -> H:
        self._left = list(reversed(self._faces))
        self.branching = not self._left
        return rule(self, *args)

    def roll(self, die: Die, label: str) -> Roll:
        if not self._left:
            return super().roll(die, label)
        self.branching = len(self._left) == 1
        return Face(self._left.pop(), die.low)

    def until(self, draw: Callable[[Dice], H], accept: Callable[[H], bool]) -> H:
        while self._left:
            if accept(drawn := draw(self)):
                return drawn
        return super().until(draw, accept)


def tally(rule: Callable[..., H], *args: Any) -> Tally[H]:
    """Every way that `rule(dice, *args)` can end."""
    return ExactDice().tally(rule, args)


def tally_after(faces: Sequence[int], rule: Callable[..., H], *args: Any) -> Tally[H]:
    """The same, once the first rolls are known to be `faces`."""
    return _ResumedDice(faces).tally(_ResumedDice.run, (rule, *args))


def exact(rule: Callable[..., H], *args: Any, **named: Any) -> Distribution[H]:
    """The exact distribution of `rule(dice, *args, **named)`."""
    return Distribution.from_tally(tally(partial(rule, **named) if named else rule, *args))


def stage(rule: Callable[Concatenate[Dice, P], H]) -> Callable[Concatenate[Dice, P], H]:
    """Cache a rule's exact odds, and make it one branching point for its caller.

    The arguments are the cache's key: pass the ratings that the rule reads, and nothing that can change.
    """
    run: Callable[..., H] = rule

    @lru_cache(maxsize=STAGE_CACHE, typed=True)
    def odds(*args: Any, **named: Any) -> Tally[H]:
        return ExactDice().tally(partial(run, **named) if named else run, args)

    @wraps(rule)
    def staged(dice: Any, /, *args: Any, **named: Any) -> Any:
        if not dice.branching:
            return run(dice, *args, **named) if named else run(dice, *args)
        for answer in dice.replay:
            return answer
        try:
            return dice.branch(partial(odds, **named) if named else odds, args)
        except TypeError:
            _need_hashable(rule.__name__, (*args, *named.values()))
            raise

    return staged


def _need_hashable(name: str, args: Sequence[object]) -> None:
    for arg in args:
        try:
            hash(arg)
        except TypeError:
            raise RuleError(f"The stage {name} was given {shown(arg)}. Give it what cannot change: a tuple.") from None
