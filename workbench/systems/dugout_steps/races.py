"""Runners against one throw from the outfield, once they have made up their minds."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from workbench.baseball.diamond import BASE_NAMES, BATTER, FIRST, HOME, OCCUPIED
from workbench.baseball.play import HITS, OUTCOMES, Move, Play
from workbench.baseball.runners import on_error, outs_after, still_running
from workbench.baseball.situation import Situation
from workbench.chance import Dice
from workbench.systems.dugout_steps import throws
from workbench.systems.dugout_steps.ball import FIRST_BASEMAN, LEFT, RIGHT, SECOND_BASEMAN, SHORTSTOP, Ball
from workbench.systems.dugout_steps.throws import Aim, Throw

ON_THE_CUT = 5

#: A runner who is going, and his chance number.
Dash = tuple[Move, int]


class Race(NamedTuple):
    """A play as it stands when the throw is made."""

    bases: str
    play: Play
    #: Those who move up unless the throw is cut off.
    behind: tuple[Move, ...]
    first: Aim
    #: The throw on the batter, should the first be cut off to get him.
    second: Aim | None
    #: Those behind who move up whatever happens.
    rest: tuple[Move, ...] = ()


def relay_man(ball: Ball, runner: int) -> int:
    if ball.mark != "relay" or runner != FIRST:
        return 0
    return SECOND_BASEMAN if ball.fielder == RIGHT else SHORTSTOP


def race(s: Situation, ball: Ball, play: Play, dashes: list[Dash], target: int) -> Race:
    """The throw is on `dashes[target]`. The others are safe, but those behind him stay if it is cut off."""
    (move, number), going, on_hit = dashes[target], tuple(each for each, _ in dashes), ball.kind in HITS
    can_cut = move.runner and ball.fielder >= LEFT and (on_hit or target + 1 < len(dashes))
    cut_off = (FIRST_BASEMAN if move.to == HOME else SHORTSTOP) if can_cut and outs_after(s.outs, play.moves) < 2 else 0
    crew = throws.crew_for(s, ball.fielder, move.to, 0, cut_off, relay_man(ball, move.runner))
    first, second = throws.aim(s, move, number, crew, len(OCCUPIED[s.bases]) + on_hit == 1), None
    if cut_off and on_hit and BATTER not in (each.runner for each in going):
        at = still_running(s.bases, (*play.moves, *going))
        if (to := at[BATTER] + 1) not in at.values():
            move, crew = Move(BATTER, to, "", "throw"), throws.crew_for(s, cut_off, to)
            second = throws.aim(s, move, s.at_plate.speed + ON_THE_CUT, crew, len(at) == 1)
    behind = tuple(each._replace(cause="throw") for each in going[target + 1 :])
    return Race(s.bases, play._replace(moves=play.moves + going[:target]), behind, first, second)


def run(dice: Dice, s: Situation, plan: Race | Play) -> Play:
    if isinstance(plan, Play):
        return plan
    main, first, second = s.rules.charts["main"], plan.first, plan.second
    results = [(first.move, first.crew.hands, throws.throw(dice, main, first))]
    if second and results[0][2].cut == "batter":
        dice.note("The batter tries for {} on the throw.", BASE_NAMES[second.move.to])
        results.append((second.move, second.crew.hands, throws.throw(dice, main, second)))
    return _finished(plan.bases, plan.play, plan.behind, plan.rest, *results)


@lru_cache(maxsize=8192)
def _finished(
    bases: str, play: Play, behind: tuple[Move, ...], rest: tuple[Move, ...], *results: tuple[Move, str, Throw]
) -> Play:
    moves = [*play.moves, throws.judged(*results[0]), *rest, *(() if results[0][2].cut == "held" else behind)]
    moves += [throws.judged(*each) for each in results[1:]]
    moves += on_error(bases, moves, results[-1][2].bases, results[-1][2].error_by)
    worth = HITS.get(play.outcome, 0)
    if worth and (stretch := Move(BATTER, worth + 1, "", "extra")) in moves:
        # A base that he takes on his own is part of the hit.
        moves.remove(Move(BATTER, worth))
        moves[moves.index(stretch)] = Move(BATTER, worth + 1)
        play = play._replace(outcome=OUTCOMES[worth])
    return play._replace(moves=tuple(moves))
