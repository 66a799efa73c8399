"""Result codes: which exist, and how a fielder's position completes one."""

from __future__ import annotations

from collections.abc import Iterable

WEIRD_PLAY = 1
ERRORS = range(2, 10)
TENS = range(10, 100, 10)
BALL, STRIKE, WILD_PITCH, STRIKEOUT, WALK = 21, 22, 41, 43, 44
SLOW_GROUNDER = 50
PARK = "Prk"

#: The codes that are rows of the results chart.
ROWS = tuple(code for code in range(11, 100) if code not in (*TENS, 31, 34, 36))
CODES = (WEIRD_PLAY, *ERRORS, *ROWS)
#: The rows whose last digit is the fielder that the ball is hit to.
BATTED = frozenset(ROWS) - {21, 22, 24, 26, 32, 82, *range(41, 47)}

INFIELD, OUTFIELD = range(1, 7), range(7, 10)


def completed(code: int, fielder: int) -> int:
    """10, 20 ... 90 gain the fielder's position number."""
    return code + fielder if code in TENS else code


def allowed(fielders: Iterable[int]) -> frozenset[int]:
    """The codes that a column may hold, given the fielders whose matchups read it."""
    numbers = tuple(fielders)
    tens = [code for code in TENS if numbers and all(code + fielder in ROWS for fielder in numbers)]
    return frozenset((*CODES, *tens))


def moved(code: int, rated_at: Iterable[int], playing: int) -> int:
    """A code from a fielder's column, when he plays a position like his own."""
    rated = tuple(rated_at)
    code = completed(code, rated[0])
    shifted = code - code % 10 + playing
    return shifted if code in BATTED and code % 10 in rated and shifted in BATTED else code
