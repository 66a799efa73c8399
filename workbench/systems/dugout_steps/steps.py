"""What "one step" means for each rating and cell of a card."""

from __future__ import annotations

from collections.abc import Iterator

from workbench.systems.dugout_steps.card import DOUBLE_PLAY_GRADES, POWERS, Card

_LETTERS = {"batting.double_play": DOUBLE_PLAY_GRADES, "batting.power": POWERS}


def steps(card: Card) -> Iterator[tuple[str, object]]:
    """A rating goes up by one, or down if it cannot. A cell of a grid takes one roll from the next."""
    for key, values in card.ratings().items():
        value = card.get(key)
        yield key, value + 1 if value + 1 in values else value - 1
    for key, letters in _LETTERS.items() if card.batting else ():
        at = letters.index(getattr(card.batting, key.partition(".")[2]))
        yield key, letters[at + 1 if at + 1 < len(letters) else at - 1]
    for table, ratings in (("batting", card.batting), ("pitching", card.pitching)):
        if ratings:
            cells, tops, duplicates = ratings.grid
            for at, cell in enumerate(cells[:-1]):
                if tops[at] < tops[at + 1] and cell not in duplicates:
                    yield f"{table}.grid.{cell}", tops[at] + 1
