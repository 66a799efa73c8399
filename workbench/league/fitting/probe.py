"""A straight-line model of the cards near one card, measured by nudging it and asking the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from workbench.files.card import Card
from workbench.league.fitting.line import Floats
from workbench.league.fitting.opposition import Opposition, floats, shares_of
from workbench.league.fitting.search import Ints, Space
from workbench.odds.plate import finishes

#: From rows of a space's values to their shares of `ENDINGS`: [row, opponent's hand, ending].
Model = Callable[[Ints], Floats]


def _nudges(space: Space, values: Ints) -> Iterator[Ints]:
    """One legal change for each value. A range takes its roll from the widest, so that none is emptied."""
    for at, dial in enumerate(space.dials):
        nudge = np.zeros_like(values)
        nudge[at] = 1 if values[at] < dial.high else -1
        yield nudge
    for ladder in space.ladders:
        span = space.span(ladder)
        widest = int(ladder.widths(values[span]).argmax())
        for band in range(len(ladder.keys) + 1):
            if band != widest:
                nudge = np.zeros_like(values)
                nudge[span][min(band, widest) : max(band, widest)] = 1 if band < widest else -1
                yield nudge


def probed(space: Space, card: Card, pitching: bool, opposition: Opposition) -> Model:
    """Measured with the bases empty."""
    hands, values = opposition.hands(card, pitching), space.read(card)

    def shares(of: Card) -> Floats:
        scenes = (opposition.scene(of, rival, pitching) for rival, _ in hands)
        return np.array([shares_of(floats(finishes(each))) for each in scenes])

    base, nudges = shares(card), np.array(list(_nudges(space, values)))
    effects = np.array([(shares(space.write(card, values + nudge)) - base).ravel() for nudge in nudges])
    slopes = np.linalg.solve(nudges, effects)

    def model(rows: Ints) -> Floats:
        near: Floats = base + ((rows - values) @ slopes).reshape(len(rows), *base.shape)
        return near

    return model
