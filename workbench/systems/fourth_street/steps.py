"""What "one step" means for each rating and cell of a card."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.systems.fourth_street import codes
from workbench.systems.fourth_street.card import TOTALS, Card

_RANGES = ("batting.counts", "pitching.counts", "pitching.vs_left.match", "pitching.vs_right.match")


def next_rung(code: int) -> int | None:
    """One rung up for the batter: strikeout, out, walk, single, double, triple, home run."""
    tens, fielder = divmod(code, 10)
    if code in codes.TENS:
        return {1: 20, 2: 30, 3: 40, 4: None}.get(tens, 10)
    outfielder = fielder if fielder in codes.OUTFIELD else 8
    if code == codes.STRIKEOUT:
        return 96
    if code not in codes.BATTED:
        return 18 if code in (codes.WALK, 45) or code in codes.ERRORS else codes.WALK
    if tens == 4:
        return None
    return codes.WALK if tens >= 5 else (tens + 1) * 10 + outfielder


def steps(card: Card) -> Iterator[tuple[str, object]]:
    """A rating or the top of a range goes up by one, or down if it cannot. A cell goes up one rung."""
    for key, values in card.ratings().items():
        value = card.get(key)
        yield key, value + 1 if value + 1 in values else value - 1
        column = key.removesuffix("grade") + "codes"
        for total, code in zip(TOTALS, card.get(column) or (), strict=False):
            rung = next_rung(code)
            if code in codes.TENS and not column.endswith("outfield.codes") and rung != 10:
                # An infielder's number would make these a pickoff or a wild pitch.
                rung = 28 if code == 10 else None
            if rung:
                yield f"{column}.{total}", rung
    for table in _RANGES:
        tops = card.get(table) or {}
        for name, top in tops.items():
            if top < max(tops.values()) and sum(each == top for each in tops.values()) == 1:
                yield f"{table}.{name}", top + 1
