"""Exact dice: a roll is the set of throws still possible, and the rule is replayed down every branch."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeVar, cast

from workbench.chance.dice import NEVER_ACCEPTED, Dice, Die, Roll, Weights, whole_weights
from workbench.chance.splits import Split, split_at, split_bands, split_by, split_column
from workbench.chance.tally import Tally
from workbench.errors import RuleError, shown

H = TypeVar("H", bound=Hashable)

MOST_QUESTIONS = 1000
MOST_BRANCHES = 1_000_000
_LIVE_ROLL = "A live roll cannot go into or come out of a stage or a draw. Pass what was read from it."

# The ways not yet tried, the next one last, and the numerator, denominator and mark that they multiply.
_Fork = tuple[list[tuple[Any, bool, int]], int, int, bool]


class ExactDice(Dice):
    """Walks a rule's tree depth first. The path holds one fork for each question asked so far."""

    branching = True
    #: Stands in for `once`, for a solver that must follow what happens inside it.
    apart: Callable[[Callable[..., Any], tuple[Any, ...]], Any] | None = None
    #: Answers for `remembered`, in a solver that keeps such odds.
    recall: Callable[..., Any] | None = None

    def __init__(self) -> None:
        #: How many branches have been followed to their end.
        self.finished = 0
        self.replay: Iterator[Any] = iter(())
        self._answers: list[Any] = []
        self._forks: list[_Fork] = []
        # The path's numerator and denominator, and whether a stage on it read a stand-in.
        self._odds = (1, 1, False)
        self._marked = False
        self._parts: dict[int, dict[tuple[Any, bool], int]] = {}

    def bookmark(self) -> ExactDice:
        """Dice that will go on from this point of the walk, without the branches that are finished."""
        copy = ExactDice()
        copy.finished, copy._odds, copy._answers = self.finished, self._odds, self._answers.copy()
        copy._forks = [(untried.copy(), *rest) for untried, *rest in self._forks]  # type: ignore[misc]
        copy._parts = {total: part.copy() for total, part in self._parts.items()}
        return copy

    def tally(self, rule: Callable[..., H], args: tuple[Any, ...]) -> Tally[H]:
        answers, forks, parts = self._answers, self._forks, self._parts
        args = (self, *args)
        for self.finished in range(self.finished, MOST_BRANCHES):  # noqa: B020
            self.replay = replay = iter(answers)
            self._marked = False
            try:
                outcome = rule(*args)
            except RecursionError:
                raise _endless() from None
            for _ in replay:
                raise RuleError("A rule asked different questions on a replay. It may keep no state.")
            weight, total, marked = self._odds
            way = (outcome, marked or self._marked)
            try:
                if not forks:
                    hash(outcome)
                    return tuple.__new__(Tally, (((*way, 1),), 1))
                part = parts.get(total) or parts.setdefault(total, {})
                part[way] = part.get(way, 0) + weight
            except TypeError:
                raise RuleError(f"A rule returned {shown(outcome)}. Return something hashable: a tuple, say.") from None
            untried, weight, total, marked = forks[-1]
            while not untried:
                del forks[-1], answers[-1]
                if not forks:
                    return Tally.merge(parts)
                untried, weight, total, marked = forks[-1]
            answers[-1], also_marked, share = untried.pop()
            self._odds = (weight * share, total, marked or also_marked)
        raise RuleError(f"A rule has over {MOST_BRANCHES:,} branches. Split it into stages.")

    def fork(self, odds: Tally[H]) -> H:
        """Open a new fork at the end of the path, and take its first way."""
        if len(self._answers) >= MOST_QUESTIONS:
            raise _endless()
        ways, out_of = odds
        weight, total, marked = self._odds
        untried = list(reversed(ways))
        answer, also_marked, share = untried.pop()
        total *= out_of
        self._forks.append((untried, weight, total, marked))
        self._odds = (weight * share, total, marked or also_marked)
        self._answers.append(answer)
        return answer

    def roll(self, die: Die, label: str) -> Roll:
        return _OpenRoll(self, die)

    def branch(self, odds: Callable[..., Tally[Any]], args: tuple[Any, ...]) -> Any:
        for answer in self.replay:
            return answer
        asked = len(self._answers)
        found = odds(*args)
        if len(self._answers) != asked:
            raise RuleError(_LIVE_ROLL)
        return self.fork(found)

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
        self._mask = die.every_throw

    def __hash__(self) -> int:
        raise RuleError(_LIVE_ROLL)

    def _ask(self, split: Callable[[Die, int, Any], Split], question: Any) -> Any:
        replay = self._dice.replay
        for answer, self._mask in replay:
            return answer
        answer, self._mask = self._dice.fork(split(self._die, self._mask, question))
        return answer

    def at_most(self, number: int) -> bool:
        answer: bool = self._ask(split_at, number)
        return answer

    def among(self, faces: Container[int]) -> bool:
        answer: bool = self._ask(split_by, faces.__contains__)
        return answer

    def band(self, tops: Sequence[int]) -> int:
        answer: int = self._ask(split_bands, tuple(tops))
        return answer

    def read(self, column: Sequence[H]) -> H:
        answer: H = self._ask(split_column, column)
        return answer

    def by(self, reading: Callable[[int], H]) -> H:
        answer: H = self._ask(split_by, reading)
        return answer

    def face(self) -> int:
        answer: int = self._ask(split_by, int)
        return answer


def _mixed(weights: Weights, label: str) -> Tally[str]:
    ways = tuple((choice, False, weight) for choice, weight in whole_weights(weights, label))
    return Tally(ways, sum(weight for _, _, weight in ways))


def _accepted(draw: Callable[[Dice], H], accept: Callable[[H], bool]) -> Tally[H]:
    ways, total = ExactDice().tally(draw, ())
    kept = [way for way in ways if accept(way[0])]
    if not kept:
        raise RuleError(NEVER_ACCEPTED)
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
