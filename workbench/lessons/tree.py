"""Lesson 2: a Run Rule at-bat as a tree. Every branch comes from the rule that games are played by."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from workbench.baseball.play import HITS
from workbench.chance import Dice, Die, Note, OutOfFaces, ScriptedDice, SeededDice
from workbench.chance.exact import tally, tally_after
from workbench.errors import InputError
from workbench.files.card import Card
from workbench.files.library import load
from workbench.odds.scene import scene
from workbench.systems.run_rule.action_deck import MIDDLE

#: Who has control, whether the batter gets on base, and the result. The start of one is a fork of the tree.
Path = tuple[str, ...]

SIDES = {"batter": "batter", "defense": "pitcher"}
RESULTS = {"hit": "on base", "walk": "on base", "unusual play": "on base", "strikeout": "out", "fielded out": "out"}
_NAMES = {**dict.fromkeys(HITS, "hit"), "BB": "walk", "100": "unusual play", "K": "strikeout", "out": "fielded out"}
#: The control draws that favor each side most.
_BEST_DRAWS = {"batter": (MIDDLE.high, MIDDLE.low), "defense": (MIDDLE.low, MIDDLE.high)}


class Progress(NamedTuple):
    """An at-bat as far as some faces take it."""

    path: Path
    notes: list[Note]
    #: The die to throw next and what it is for, unless the at-bat is over.
    wanted: tuple[Die, str] | None


class Tree:
    def __init__(self, batter: Card | None = None, pitcher: Card | None = None) -> None:
        self.batter = batter or load("run_rule/sample_batter")
        self.pitcher = pitcher or load("run_rule/sample_pitcher")
        situation = scene(self.batter, self.pitcher)
        system = situation.rules.system
        if system.name != "run_rule":
            raise InputError(f"The tree is drawn for run_rule cards, and {self.batter.name} is a {system.name} card.")
        self._control, self._swing = system.matchup(situation), system.result_code(situation)

    @cached_property
    def leaves(self) -> dict[Path, Fraction]:
        found: dict[Path, Fraction] = {}
        control = tally(self._control).chances()
        for winner in filter(control.__contains__, SIDES):
            results = self._results_after(_BEST_DRAWS[winner])
            for name in filter(results.__contains__, RESULTS):
                found[SIDES[winner], RESULTS[name], name] = control[winner] * results[name]
        return found

    def _results_after(self, faces: Sequence[int]) -> dict[str, Fraction]:
        return tally_after(faces, self._swing).map(_NAMES.__getitem__).chances()

    def chance(self, path: Path) -> Fraction:
        return sum((chance for leaf, chance in self.leaves.items() if leaf[: len(path)] == path), Fraction(0))

    def branch(self, path: Path) -> Fraction:
        """The chance of the path's last step, given those before it."""
        return self.chance(path) / self.chance(path[:-1])

    def ending_in(self, result: str) -> dict[Path, Fraction]:
        return {leaf: chance for leaf, chance in self.leaves.items() if leaf[-1] == result}

    def chance_of(self, result: str) -> Fraction:
        return sum(self.ending_in(result).values(), Fraction(0))

    def joint(self, side: str, result: str) -> Fraction:
        return self.chance((side, RESULTS[result], result))

    def result_given(self, result: str, side: str) -> Fraction:
        """It is 0 for a side that never has control."""
        return self.joint(side, result) / (self.chance((side,)) or 1)

    def side_given(self, side: str, result: str) -> Fraction:
        return self.joint(side, result) / self.chance_of(result)

    def play(self, dice: SeededDice) -> Path:
        first = len(dice.faces)
        name = _NAMES[self._swing(dice)]
        return self._side(ScriptedDice(dice.faces[first:])), RESULTS[name], name

    def _side(self, dice: Dice) -> str:
        return SIDES[str(self._control(dice))]

    def follow(self, faces: Sequence[int]) -> Progress:
        dice = ScriptedDice(faces, explaining=True)
        try:
            return Progress(self.play(dice), dice.notes, None)
        except OutOfFaces as short:
            return Progress(self._settled_by(faces), dice.notes, (short.die, short.label))

    def _settled_by(self, faces: Sequence[int]) -> Path:
        if len(faces) < len(_BEST_DRAWS["batter"]):
            return ()
        possible = self._results_after(faces)
        forks = ({RESULTS[name] for name in possible}, set(possible))
        return (self._side(ScriptedDice(faces)), *(fork.pop() for fork in forks if len(fork) == 1))
