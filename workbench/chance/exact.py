"""Exact dice: a roll is the set of throws still possible, and the rule is replayed down every branch."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Container, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from workbench.chance.dice import MOST_QUESTIONS, Dice, Die, Face, Roll, Weights, whole_weights
from workbench.chance.distribution import Distribution
from workbench.chance.tally import Tally
from workbench.errors import RuleError

H = TypeVar("H", bound=Hashable)
P = ParamSpec("P")

MOST_BRANCHES = 1_000_000
STAGE_CACHE = 1024

# An answer, whether reaching it read a stand-in, and its weight.
Way = tuple[Any, bool, int]


class ExactDice(Dice):
    """Walks a rule's tree depth first. The path holds one fork for each question asked so far."""

    branching = True

    def __init__(self) -> None:
        self.answers: list[Any] = []
        self.depth = 0
        self._forks: list[tuple[list[Way], int]] = []
        # The numerator, denominator and stand-in mark of the path, before each fork and after the last.
        self._odds: list[tuple[int, int, bool]] = [(1, 1, False)]
        self._marked = False

    def tally(self, rule: Callable[..., H], args: tuple[Any, ...]) -> Tally[H]:
        parts: dict[int, dict[tuple[H, bool], int]] = {}
        answers, forks, odds = self.answers, self._forks, self._odds
        for _ in range(MOST_BRANCHES):
            self.depth, self._marked = 0, False
            try:
                outcome = rule(self, *args)
            except RecursionError:
                raise _endless() from None
            if self.depth != len(answers):
                raise RuleError("A rule asked different questions on a replay. It may keep no state.")
            weight, total, marked = odds[-1]
            part = parts.get(total)
            if part is None:
                part = parts[total] = {}
            way = (outcome, marked or self._marked)
            part[way] = part.get(way, 0) + weight
            while forks and not forks[-1][0]:
                del forks[-1], answers[-1], odds[-1]
            if not forks:
                return Tally.merge(parts)
            untried, out_of = forks[-1]
            answers[-1], also_marked, share = untried.pop()
            weight, total, marked = odds[-2]
            odds[-1] = (weight * share, total * out_of, marked or also_marked)
        raise RuleError(f"A rule has over {MOST_BRANCHES:,} branches. Split it into stages.")

    def fork(self, ways: Sequence[Way], out_of: int) -> Any:
        """Open a new fork at the end of the path, and take its first way."""
        if self.depth >= MOST_QUESTIONS:
            raise _endless()
        answer, also_marked, share = ways[0]
        weight, total, marked = self._odds[-1]
        self._forks.append((list(ways[:0:-1]), out_of))
        self._odds.append((weight * share, total * out_of, marked or also_marked))
        self.answers.append(answer)
        self.depth += 1
        return answer

    def roll(self, die: Die, label: str) -> Roll:
        return _OpenRoll(self, die)

    def branch(self, odds: Callable[..., Tally[Any]], args: tuple[Any, ...]) -> Any:
        depth = self.depth
        if depth < len(self.answers):
            self.depth = depth + 1
            return self.answers[depth]
        return self.fork(*odds(*args))

    def choose(self, weights: Weights, label: str) -> str:
        return cast(str, self.branch(_mixed, (weights, label)))

    def until(self, draw: Callable[[Dice], H], accept: Callable[[H], bool]) -> H:
        return cast(H, self.branch(_accepted, (draw, accept)))

    def stand_in(self, chart: str) -> None:
        self._marked = True


class _OpenRoll:
    """The throws that a roll may still be, one bit each. Every question splits them."""

    __slots__ = ("_dice", "_die", "_mask")

    def __init__(self, dice: ExactDice, die: Die) -> None:
        self._dice = dice
        self._die = die
        self._mask = (1 << len(die.throws)) - 1

    def _ask(self, split: Callable[[Die, Any], dict[Any, int]], question: Any) -> Any:
        dice = self._dice
        depth = dice.depth
        if depth < len(dice.answers):
            dice.depth = depth + 1
            answer, self._mask = dice.answers[depth]
            return answer
        mask = self._mask
        ways = [
            ((answer, left), False, left.bit_count())
            for answer, part in split(self._die, question).items()
            if (left := part & mask)
        ]
        answer, self._mask = dice.fork(ways, mask.bit_count())
        return answer

    def at_most(self, number: int) -> bool:
        answer: bool = self._ask(_split_at, number)
        return answer

    def among(self, faces: Container[int]) -> bool:
        answer: bool = self._ask(_split_by, faces.__contains__)
        return answer

    def band(self, tops: Sequence[int]) -> int:
        answer: int = self._ask(_split_bands, tops)
        return answer

    def read(self, column: Sequence[H]) -> H:
        answer: H = self._ask(_split_column, column)
        return answer

    def by(self, reading: Callable[[int], H]) -> H:
        answer: H = self._ask(_split_by, reading)
        return answer

    def face(self) -> int:
        answer: int = self._ask(_split_by, int)
        return answer


def _split_at(die: Die, number: int) -> dict[bool, int]:
    below = (1 << bisect_right(die.throws, number)) - 1
    return {True: below, False: ~below}


def _split_bands(die: Die, tops: Sequence[int]) -> dict[int, int]:
    parts, taken = {}, 0
    for index, top in enumerate(tops):
        below = (1 << bisect_right(die.throws, top)) - 1
        parts[index] = below & ~taken
        taken |= below
    parts[len(tops)] = ~taken
    return parts


def _split_by(die: Die, reading: Callable[[int], H]) -> dict[H, int]:
    parts: dict[H, int] = {}
    for face, bits in _bits(die):
        answer = reading(face)
        parts[answer] = parts.get(answer, 0) | bits
    return parts


def _split_column(die: Die, column: Sequence[H]) -> dict[H, int]:
    return _split_by(die, lambda face: column[face - die.low])


@lru_cache(maxsize=64)
def _bits(die: Die) -> tuple[tuple[int, int], ...]:
    return tuple(zip(die.faces, _split_bands(die, die.faces).values(), strict=False))


def _mixed(weights: Weights, label: str) -> Tally[str]:
    ways = tuple((choice, False, weight) for choice, weight in whole_weights(weights, label))
    return Tally(ways, sum(weight for _, _, weight in ways))


def _accepted(draw: Callable[[Dice], H], accept: Callable[[H], bool]) -> Tally[H]:
    ways, total = tally(draw)
    kept = [way for way in ways if accept(way[0])]
    if not kept:
        raise RuleError("A rule draws again and again, and nothing that it can draw is accepted.")
    accepted = sum(weight for _, _, weight in kept)
    # A draw that is thrown back may have read a stand-in too.
    clean_misses = sum(weight for outcome, marked, weight in ways if not marked and not accept(outcome))
    chances = []
    for outcome, marked, weight in kept:
        clean = Fraction(0 if marked else weight, total - clean_misses)
        chances += [(outcome, False, clean), (outcome, True, Fraction(weight, accepted) - clean)]
    return Tally.of(way for way in chances if way[2])


def _endless() -> RuleError:
    return RuleError('A rule keeps rolling and may never end. Write "draw again" with dice.until.')


class _ResumedDice(ExactDice):
    """Dice whose first rolls have already landed. Stages run in the open until those are used up."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._faces = faces
        self._left: list[int] = []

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
    odds = lru_cache(maxsize=STAGE_CACHE)(partial(tally, rule))
    run: Callable[..., H] = rule

    def named_odds(args: tuple[Any, ...], named: tuple[tuple[str, Any], ...]) -> Tally[H]:
        return tally(partial(run, **dict(named)), *args)

    odds_by_name = lru_cache(maxsize=STAGE_CACHE)(named_odds)

    @wraps(rule)
    def staged(dice: Dice, /, *args: Any, **named: Any) -> Any:
        if not dice.branching:
            return run(dice, *args, **named)
        if named:
            return dice.branch(odds_by_name, (args, tuple(named.items())))
        return dice.branch(odds, args)

    return staged
