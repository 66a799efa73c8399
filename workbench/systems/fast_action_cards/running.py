"""Extra bases on a hit or a fly: the lead runner, those who follow him, the throw and the rundown."""

from __future__ import annotations

from typing import NamedTuple

from workbench.baseball.diamond import HOME
from workbench.baseball.play import Move
from workbench.baseball.runners import thrown
from workbench.chance import Dice, stage
from workbench.systems.fast_action_cards import readings
from workbench.systems.fast_action_cards.readings import Cards

CUT_OFF_MAN = 3

_on_hit, _on_fly = stage(readings.on_hit), stage(readings.on_fly)
_throw_card, _rundown_card = stage(readings.throw), stage(readings.rundown)


class Runner(NamedTuple):
    #: Where he began the play, and where the ball itself has put him.
    began: int
    base: int
    br: int

    def tries(self, cause: str, out_by: str = "") -> Move:
        return Move(self.began, self.base + 1, out_by, cause)


def extra_bases(
    dice: Dice, cards: Cards, hit: bool, fielder: int, arm: int, two_out: bool, field: tuple[Runner, ...]
) -> tuple[Move, ...]:
    """`field` is everyone still running, the lead runner first."""
    lead = field[0]
    if hit:
        card = _on_hit(dice, cards, fielder, lead.br, arm, two_out)
    else:
        card = _on_fly(dice, cards, fielder, lead.br, arm, lead.base)
    dice.note("The lead runner {}.", "draws a throw" if card.does == "throw" else card.does)
    if card.does != "advances":
        return _throw(dice, cards, fielder, two_out, field) if card.does == "throw" else ()
    moves, ahead = [lead.tries("extra")], lead.base + 1
    for trailer in field[1:]:
        follows = trailer.base + 1 < ahead and trailer.br >= card.trailers
        moves += [trailer.tries("throw")] * follows
        ahead = trailer.base + follows
    return tuple(moves)


def _throw(dice: Dice, cards: Cards, fielder: int, two_out: bool, field: tuple[Runner, ...]) -> tuple[Move, ...]:
    lead, *behind = field
    card = _throw_card(dice, cards)
    safe = lead.br >= card.lead
    first = lead.tries("extra", "" if safe else thrown(fielder, lead.base + 1))
    if not behind or card.trailer == "holds" or (two_out and not safe):
        return (first,)
    trailer, *others = behind
    tag = f"{fielder}{thrown(CUT_OFF_MAN, trailer.base + 1)}"
    if card.trailer != "rundown":
        return first, trailer.tries("throw", tag if card.trailer == "out" else "")
    dice.note("The throw is cut off, and the next runner is in a rundown.")
    rundown = _rundown_card(dice, cards)
    if safe and first.to < HOME:
        others.insert(0, lead._replace(base=first.to))
    moving = others if trailer.br >= rundown.others else []
    return first, trailer.tries("throw", "" if rundown.safe else tag), *(other.tries("throw") for other in moving)
