"""A play, and what it comes to: who ends where, the outs, and which runs count."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from workbench.baseball.diamond import BASES_OF, BATTER, FIRST, HOME, OCCUPIED, THIRD, forced
from workbench.errors import RuleError

HITS = {"1B": 1, "2B": 2, "3B": 3, "HR": 4}
OUTCOMES = ("1B", "2B", "3B", "HR", "BB", "HBP", "K", "out", "error")
SHORTSTOP = 6
INTERRUPTED = "interrupted"
PITCHES = ("", "ball", "strike", "foul")
BALLS = ("", "ground", "line", "fly", "pop")
#: Why a runner moves, when it is not simply the batter's doing.
CAUSES = ("", "extra", "throw", "error", "steal", "pickoff", "doubled_off", "wild_pitch", "passed_ball", "balk")


class Move(NamedTuple):
    """One runner's dash. `runner` is the base where he began the play; the batter is 0.

    `out_by` lists the fielders who put him out, as on a scoresheet ("64"), and is empty if he is safe.
    `error_by` is the fielder whose error gave him this base. A base on an error is a move of its own.
    """

    runner: int
    to: int
    out_by: str = ""
    cause: str = ""
    error_by: int = 0


class Play(NamedTuple):
    """What one step did. `outcome` is "" while the batter is still up; moves are in the order of events."""

    outcome: str
    moves: tuple[Move, ...] = ()
    ball: str = ""
    fielder: int = 0
    pitch: str = ""
    bunt: bool = False
    intentional: bool = False
    out_of_park: bool = False
    remark: str = ""


class Settled(NamedTuple):
    """A play under the rules of baseball."""

    moves: tuple[Move, ...]
    #: For first, second and third: where the runner now there began the play, or None.
    standing: tuple[int | None, ...]
    bases: str
    outs: int
    #: Where those who scored began the play, lead runner first, and those of them that the batter drove in.
    scorers: tuple[int, ...]
    driven_in: tuple[int, ...]
    #: "SF", "SH" or "".
    sacrifice: str
    #: The batter grounded into a force double play, or a reverse one.
    grounded_into_two: bool

    @property
    def batted_in(self) -> int:
        return len(self.driven_in)


def walk(bases: str) -> tuple[Move, ...]:
    """The batter takes first, and pushes on whoever is in his way."""
    return (*(Move(base, base + 1) for base in forced(bases)), Move(BATTER, FIRST))


def advance(bases: str, by: int, cause: str = "", error_by: int = 0) -> tuple[Move, ...]:
    """Every runner takes the same number of bases."""
    return tuple(Move(base, min(base + by, HOME), "", cause, error_by) for base in OCCUPIED[bases])


STRIKEOUT = Move(BATTER, FIRST, "2")


def plain_play(outcome: str, bases: str) -> Play:
    """Runners move as many bases as the batter, on a walk only if forced, and never on an out."""
    if outcome in HITS:
        by = HITS[outcome]
        return Play(outcome, (*advance(bases, by), Move(BATTER, by)), out_of_park=outcome == "HR")
    if outcome in ("BB", "HBP"):
        return Play(outcome, walk(bases))
    if outcome == "error":
        return Play(
            outcome,
            (*advance(bases, 1, "error", SHORTSTOP), Move(BATTER, FIRST, "", "error", SHORTSTOP)),
            "ground",
            SHORTSTOP,
        )
    if outcome == "K":
        return Play(outcome, (STRIKEOUT,))
    if outcome == "out":
        return Play(outcome, (Move(BATTER, FIRST, "8"),), "fly", 8)
    raise RuleError(f"{outcome!r} is not an outcome. Allowed: {', '.join(OUTCOMES)}.")


@lru_cache(maxsize=16384)
def settle(play: Play, bases: str, outs: int) -> Settled:
    """Apply a play.

    Play stops at the third out, and no run counts if that out is a force or is made on the batter before
    first base.
    """
    _check_words(play)
    at = {base: base for base in (*OCCUPIED[bases], *([BATTER] if play.outcome else []))}
    pushed = {BATTER, *forced(bases)} if play.outcome else set()
    moves: list[Move] = []
    scorers: list[int] = []
    outs_before = outs
    for move in play.moves:
        _check_move(play, bases, move, at.get(move.runner))
        move = _as_scored(play, move, move.runner in pushed and at[move.runner] == move.runner)
        moves.append(move)
        if move.out_by:
            force = move.runner in pushed and at[move.runner] == move.runner == move.to - 1
            pushed = {runner for runner in pushed if runner < move.runner}
            del at[move.runner]
            outs += 1
            if outs == 3:
                if force:
                    moves = [made for made in moves if made.out_by or made.runner not in scorers]
                    scorers = []
                break
        elif move.to == HOME:
            del at[move.runner]
            scorers.append(move.runner)
        else:
            at[move.runner] = move.to
    standing: list[int | None] = [None, None, None]
    if outs < 3:
        _check_order(play, bases, at, scorers)
        for runner, base in at.items():
            standing[base - 1] = runner
    elif at.get(BATTER) == BATTER:
        # The third out beat him to first, and he is left on base like anyone else.
        moves.append(_as_scored(play, Move(BATTER, min(HITS.get(play.outcome, FIRST), THIRD)), True))
    grounded_into_two = _grounded_into_two(play, moves, bases)
    return Settled(
        tuple(moves),
        tuple(standing),
        BASES_OF[tuple(runner is not None for runner in standing)],
        outs,
        tuple(sorted(scorers, reverse=True)),
        () if grounded_into_two else _driven_in(play, moves, outs_before),
        _sacrifice(play, moves, outs_before),
        grounded_into_two,
    )


def _as_scored(play: Play, move: Move, is_forced: bool) -> Move:
    """A walk's bases are given by right, whatever became of the pitch, and an error is always someone's."""
    if is_forced and not move.out_by:
        if play.outcome in ("BB", "HBP") and move.to == move.runner + 1:
            return Move(move.runner, move.to)
        if play.outcome == "error" and move.runner == BATTER:
            return Move(BATTER, move.to, "", "error", move.error_by or play.fielder or SHORTSTOP)
    return move


def _grounded_into_two(play: Play, moves: list[Move], bases: str) -> bool:
    pushed = (BATTER, *forced(bases))
    outs = [move for move in moves if move.out_by and move.runner in pushed and move.to == move.runner + 1]
    return play.outcome == "out" and play.ball == "ground" and len(outs) > 1


def _driven_in(play: Play, moves: list[Move], outs: int) -> tuple[int, ...]:
    if play.outcome in ("", "K") or (play.outcome == "error" and outs == 2):
        return ()
    return tuple(
        move.runner for move in moves if _scores_unaided(move) and (play.outcome != "error" or move.runner == THIRD)
    )


def _scores_unaided(move: Move) -> bool:
    return move.to == HOME and move.cause in ("", "extra") and not (move.out_by or move.error_by)


def _sacrifice(play: Play, moves: list[Move], outs: int) -> str:
    if play.outcome not in ("out", "error") or outs == 2:
        return ""
    moved = [move for move in moves if move.runner and not move.out_by]
    if play.bunt:
        runner_out = any(move.runner and move.out_by for move in moves)
        return "SH" if moved and not runner_out else ""
    scored = any(map(_scores_unaided, moved))
    return "SF" if scored and play.ball in ("fly", "line") else ""


def _check_words(play: Play) -> None:
    known = (
        play.outcome in ("", *OUTCOMES)
        and play.pitch in PITCHES
        and play.ball in BALLS
        and 0 <= play.fielder <= 9
        and all(move.cause in CAUSES and 0 <= move.error_by <= 9 for move in play.moves)
        and all(fielder in "123456789" for move in play.moves for fielder in move.out_by)
    )
    if not known:
        raise RuleError(f"This is not a play that can be scored: {play}.")


def _check_move(play: Play, bases: str, move: Move, start: int | None) -> None:
    if play.outcome == "error" and start == BATTER and move.out_by:
        raise RuleError(f"A batter who reaches on an error must reach first before he is put out: {play}.")
    if start is None:
        raise RuleError(f"With the bases {bases}, a play moves a runner who is not there: {play}.")
    if not start + (not move.out_by) <= move.to <= HOME:
        raise RuleError(f"With the bases {bases}, a play sends a runner backwards or past home: {play}.")


def _check_order(play: Play, bases: str, at: dict[int, int], scorers: list[int]) -> None:
    ends = [at.get(runner, HOME) for runner in sorted([*at, *scorers])]
    if BATTER in ends:
        raise RuleError(f"A play ends the plate appearance but leaves the batter at the plate: {play}.")
    if ends != sorted(ends) or len(set(at.values())) < len(at):
        raise RuleError(f"With the bases {bases}, one runner passes or joins another: {play}.")
