"""The game's dice, and the ways that one R100 is read."""

from __future__ import annotations

from workbench.chance import Die

R100 = Die("R100", range(1, 101))
R20 = Die("R20", range(1, 21))
R10 = Die("R10", range(1, 11))
THREE_WAYS = Die("d3", range(1, 4))


def first_d10(r100: int) -> int:
    """The tens digit. A 0 reads as 10."""
    return r100 // 10 % 10 or 10


def second_d10(r100: int) -> int:
    return r100 % 10 or 10


def doubles(r100: int) -> str:
    """ "even" or "odd" when the two digits match, and otherwise ""."""
    return ("even", "odd")[r100 % 2] if first_d10(r100) == second_d10(r100) else ""
