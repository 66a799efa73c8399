"""The shorthand of the results chart: when a case applies, and what the runners then do."""

from __future__ import annotations

import re
from typing import NamedTuple

from workbench.baseball.diamond import BATTER, HOME, OCCUPIED
from workbench.baseball.play import Move
from workbench.errors import InputError, one_of, shown

CONDITIONS = ("two_out", "in", "contact", "own_card")
_BASES = {"B": BATTER, "1": 1, "2": 2, "3": 3, "H": HOME}
_PATTERN = re.compile(r"[1*-][2*-][3*-]")
_MOVE = re.compile(r"([B123])(?:-([123H])|x([123H])\(([1-9]+)\)|\?([23H])(?:\(([+-]\d+)\))?|!H\(([1-9]+)\))")


class Try(NamedTuple):
    """A runner may try for a base, against the throw of the row's outfielder."""

    runner: int
    to: int
    adjustment: int = 0


class Dash(NamedTuple):
    """The runner on third must go, and is safe on his run rating."""

    out_by: str
    runner: int = 3


Action = Move | Try | Dash


class Case(NamedTuple):
    pattern: str
    conditions: frozenset[str]
    actions: tuple[Action, ...]

    def applies(self, bases: str, conditions: frozenset[str]) -> bool:
        fits = all(wanted in ("*", mark) for wanted, mark in zip(self.pattern, bases, strict=True))
        return fits and self.conditions <= conditions

    def actions_for(self, bases: str) -> tuple[Action, ...]:
        """The actions of the runners who are there."""
        return tuple(action for action in self.actions if action.runner in (BATTER, *OCCUPIED[bases]))


def read_case(case: object) -> Case:
    if not (isinstance(case, list | tuple) and len(case) == 2 and all(isinstance(each, str) for each in case)):
        raise InputError(f'{shown(case)} is not a case. Give ["when", "moves"].')
    pattern, conditions = "***", set()
    for word in case[0].split():
        if _PATTERN.fullmatch(word):
            pattern = word
        else:
            conditions.add(one_of("", word, CONDITIONS))
    return Case(pattern, frozenset(conditions), tuple(_read_action(word) for word in case[1].split()))


def _read_action(word: str) -> Action:
    found = _MOVE.fullmatch(word.upper().replace("X", "x"))
    if not found or (found[7] and found[1] != "3"):
        raise InputError(f"{shown(word)} is not a move. Moves look like 1-2, 1x2(64), 2?H(-1) or 3!H(52).")
    runner, safe, out, fielders, tries, adjustment, dash = found.groups()
    if dash:
        return Dash(dash)
    if tries:
        return Try(_BASES[runner], _BASES[tries], int(adjustment or 0))
    return Move(_BASES[runner], _BASES[safe or out], fielders or "")
