"""How a game ends in the middle of a play."""

from __future__ import annotations

from workbench.baseball.diamond import BATTER, HOME, OCCUPIED, THIRD, forced
from workbench.baseball.play import HITS, OUTCOMES, Move, Play, settle


def runs_that_count(runs: int, needed: int, out_of_park: bool) -> int:
    """The game stops at the winning run, unless the ball has left the park."""
    return runs if out_of_park else min(runs, needed)


def cut_short(play: Play, bases: str, outs: int, needed: int) -> Play:
    """The play as it is scored when `needed` runs end the game.

    Nobody is put out after the winning run, and nobody is given more bases than its scorer ran.
    """
    settled = settle(play, bases, outs)
    if len(settled.scorers) < needed or play.out_of_park:
        return play
    winner = settled.scorers[runs_that_count(len(settled.scorers), needed, False) - 1]
    last = next(at for at, move in enumerate(settled.moves) if (move.runner, move.to) == (winner, HOME))
    kept, later = list(settled.moves[: last + 1]), settled.moves[last + 1 :]
    pushed = (*forced(bases), BATTER) if play.outcome else ()
    where = {runner: runner for runner in (*OCCUPIED[bases], *pushed)}
    where |= {move.runner: HOME if move.out_by else move.to for move in kept}
    room = THIRD
    for runner in sorted(where, reverse=True):
        if where[runner] == HOME:
            continue
        move = next((move for move in later if move.runner == runner), None)
        if move and where[runner] == runner:
            to = runner + (runner in pushed) if move.out_by else min(move.to, room, runner + HOME - winner)
            if to > runner:
                where[runner] = to
                kept.append(Move(runner, to) if move.out_by else move._replace(to=to))
        room = where[runner] - 1
    if play.outcome in HITS:
        play = play._replace(outcome=OUTCOMES[min(HITS[play.outcome], where[BATTER]) - 1])
    return play._replace(moves=tuple(kept))
