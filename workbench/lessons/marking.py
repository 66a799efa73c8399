"""Reads a number as a student types it, and marks it."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from workbench.errors import InputError, shown

LONGEST = 40
#: A rounded answer needs this many decimal places, and two digits that are not leading zeros.
PLACES = 3
NEAR = Fraction(1, 50)

_FRACTION = re.compile(r"(?:(\d+) )?(\d+) ?/ ?(\d+)")
_DECIMAL = re.compile(r"(?=[.,]?\d)(\d*)(?:[.,](\d*))? ?(%?)")


class Typed(NamedTuple):
    value: Fraction
    #: The decimal places that it was given to. A fraction has none.
    places: int | None


def read_number(text: object) -> Typed:
    """3/8, 1 1/2, ½, 0.375, .375, 0,375 or 37.5%."""
    # Without the space, 1½ would become 11/2.
    spaced = re.sub(r"(?=[¼-¾⅐-⅞])", " ", str(text)[: LONGEST + 1])
    plain = " ".join(unicodedata.normalize("NFKC", spaced).replace("\N{FRACTION SLASH}", "/").split())
    sign = -1 if plain.startswith(("-", "−")) else 1
    plain = plain[sign < 0 :]
    if len(str(text)) <= LONGEST:
        if fraction := _FRACTION.fullmatch(plain):
            ones, top, bottom = (int(part or 0) for part in fraction.groups())
            if not bottom:
                raise InputError(f"{shown(text)} divides by 0.")
            return Typed(sign * (ones + Fraction(top, bottom)), None)
        if decimal := _DECIMAL.fullmatch(plain):
            before, after, percent = decimal.groups("")
            places = len(after) + 2 * len(percent)
            return Typed(sign * Fraction(int(before + after), 10**places), places)
    raise InputError(f"{shown(text)} is not a number. Type a fraction such as 3/8, a decimal such as 0.375, or 37.5%.")


def mark(text: object, answer: Fraction) -> str:
    """ "right", "close" or "wrong". A fraction must be equal; a decimal may be rounded."""
    value, places = read_number(text)
    miss = abs(value - answer)
    if not miss:
        return "right"
    if places:
        unit = Fraction(1, 10**places)
        if miss <= unit / 2 and places >= PLACES and abs(value) >= 10 * unit:
            return "right"
        if miss <= unit / 2 or (miss < unit and places > 1):
            return "close"
    return "close" if miss <= NEAR * abs(answer) else "wrong"


def rounded(answer: Fraction) -> str:
    """The shortest decimal that is marked right, with a half rounded up as at school."""
    places = PLACES
    while 0 < abs(answer) * 10**places < 10:
        places += 1
    ones, rest = divmod(int(abs(answer) * 10**places + Fraction(1, 2)), 10**places)
    return f"{'-' * (answer < 0)}{ones}.{rest:0{places}}"
