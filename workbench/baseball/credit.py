"""What the official scorer credits on one play. It is read from the moves alone, so it holds for any system."""

from __future__ import annotations

from collections.abc import Sequence

from workbench.baseball.diamond import BATTER
from workbench.baseball.play import Move

MISCUES = ("wild_pitch", "passed_ball", "balk")


def outs_made(moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if move.out_by]


def errors(moves: Sequence[Move]) -> list[int]:
    """The fielders charged. One misplay is one error, however many runners move on it."""
    return list(dict.fromkeys(move.error_by for move in moves if move.error_by))


def miscue(moves: Sequence[Move]) -> str:
    """The wild pitch, passed ball or balk on which someone took a base, or ""."""
    return next((move.cause for move in moves if move.cause in MISCUES and not move.out_by), "")


def caught_stealing(moves: Sequence[Move]) -> list[Move]:
    """A runner who is picked off and makes for the next base is caught stealing too."""
    return [
        move
        for move in outs_made(moves)
        if move.runner and (move.cause == "steal" or (move.cause == "pickoff" and move.to > move.runner))
    ]


def stolen_bases(moves: Sequence[Move]) -> list[Move]:
    """Nobody has a steal if another runner is caught on the same pitch."""
    return [] if caught_stealing(moves) else [move for move in moves if move.runner and move.cause == "steal"]


def turned_two(moves: Sequence[Move]) -> bool:
    """Whether there were two outs or more, with no error between the first two."""
    outs = [at for at, move in enumerate(moves) if move.out_by]
    return len(outs) > 1 and not errors(moves[outs[0] : outs[1]])


def batters_move(moves: Sequence[Move]) -> Move:
    """How the batter's first dash ended, on a play that ended his turn."""
    return next(move for move in moves if move.runner == BATTER)
