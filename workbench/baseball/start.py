"""A game's state from a user's description of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from workbench.baseball.diamond import AT_HOME, AWAY, BASES, EMPTY, OCCUPIED, read_count
from workbench.baseball.rules import Rules
from workbench.baseball.side import Side
from workbench.baseball.state import State
from workbench.errors import InputError, one_of, shown, whole

HALVES = ("top", "bottom")
KEYS = ("inning", "half", "outs", "bases", "score", "count", "batters")


def starting_state(sides: tuple[Side, Side], rules: Rules, start: Mapping[str, Any] | None) -> State:
    """`batters` are each side's next place in the order, and the runners are the men before the one up."""
    if start is None:
        return State(sides)
    if not isinstance(start, Mapping):
        raise InputError(f'start: {shown(start)} is not a situation. Give {{"inning": 9, "outs": 2}}, say.')
    given = {one_of("start", key, KEYS): value for key, value in start.items()}
    inning = whole("inning", given.get("inning", 1), 1, 99)
    half = HALVES.index(one_of("half", given.get("half", "top"), HALVES))
    outs = whole("outs", given.get("outs", 0), 0, 2)
    usual = "-2-" if rules.ending.has_runner(inning) else EMPTY
    on = OCCUPIED[one_of("bases", given.get("bases", usual), BASES)][::-1]
    score = _pair("score", given.get("score", (0, 0)), 0, 999)
    first, second = _pair("batters", given.get("batters", (1, 1)), 1, len(sides[AWAY].order))
    due = (first - 1, second - 1)
    count = read_count(given.get("count"))
    if count and not rules.system.has_count:
        raise InputError(f"count: {rules.system.name} has no count.")
    if rules.ending.is_decided(inning, half, outs, score[AT_HOME] - score[AWAY]):
        raise InputError(f"score: at {score[AWAY]}-{score[AT_HOME]} in this half inning, the game is already over.")
    slots = tuple(
        (due[half] - 1 - on.index(base)) % len(sides[half].order) if base in on else None for base in (1, 2, 3)
    )
    return State(sides, inning, half, outs, count=count, score=score, due=due).with_runners(slots)


def _pair(what: str, value: object, low: int, high: int) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise InputError(f"{what}: {shown(value)} is not allowed. Give two numbers: (away, home).")
    return whole(what, value[0], low, high), whole(what, value[1], low, high)
