"""Whose runs they are, and which are earned: a half inning replayed without its errors and passed balls."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.baseball import credit
from workbench.baseball.diamond import BATTER, HOME, OCCUPIED, forced
from workbench.baseball.play import HITS, Move, Play, Settled
from workbench.baseball.state import State


@dataclass(eq=False)
class Runner:
    #: The pitcher who is charged if he scores.
    pitcher: int
    #: Where he would be with clean fielding: HOME once his run is earned, None if he would not have reached.
    clean: int | None

    @property
    def earned(self) -> bool:
        return self.clean == HOME


def _is_gift(move: Move) -> bool:
    return bool(move.error_by) or move.cause in ("error", "passed_ball")


class HalfInning:
    """Doubt goes to the pitcher: a runner takes only the bases that he took, or that the batter's hit gives him."""

    def __init__(self, state: State, placed: bool) -> None:
        pitcher = state.fielding.pitcher
        self._on = {base: Runner(pitcher, None if placed else base) for base in OCCUPIED[state.bases]}
        #: Those who have scored, and with clean fielding would still be on base. The lead runner is first.
        self._early: list[Runner] = []
        #: The outs that there should be, for each pitcher. A reliever gains nothing from errors before he came in.
        self._outs = {pitcher: state.outs}

    def score(self, state: State, play: Play, settled: Settled, pitcher: int) -> list[Runner]:
        """Follow a play, and return its scorers. `pitcher` is the one who answers for the batter."""
        for each in (pitcher, state.fielding.pitcher):
            self._outs.setdefault(each, state.outs)
        runners = dict(self._on)
        if play.outcome:
            runners[BATTER] = Runner(pitcher, BATTER)
        outs = credit.outs_made(settled.moves)
        spared = _spared(play, settled.moves, state.bases)
        # An out on a man who should not have been on base was counted when he reached.
        made = [move for move in outs if runners[move.runner].clean is not None and move.runner not in spared]
        choice = play.outcome == "out" and not credit.batters_move(settled.moves).out_by
        if choice and outs and not made:
            spared = [BATTER]
        if choice or settled.grounded_into_two:
            _hand_back(runners, outs)
        for runner in spared:
            runners[runner].clean = None
        pushed = (BATTER, *forced(state.bases)) if play.outcome else ()
        forces = len(spared) + sum(move.runner in pushed and move.to == move.runner + 1 for move in made)
        closed = {
            each for each, before in self._outs.items() if before + forces >= 3 and (spared or before > state.outs)
        }
        safe = {base: runner for base, runner in runners.items() if all(move.runner != base for move in outs)}
        self._advance(safe, play, settled, closed)
        for each, before in self._outs.items():
            self._outs[each] = max(before + len(made) + len(spared), settled.outs)
        scorers = [runners[base] for base in settled.scorers]
        self._early = [runner for runner in (*self._early, *scorers) if runner.clean not in (None, HOME)]
        self._on = {base: runners[was] for base, was in enumerate(settled.standing, 1) if was is not None}
        return scorers

    def _advance(self, safe: dict[int, Runner], play: Play, settled: Settled, closed: set[int]) -> None:
        """Move everyone in the clean inning, the last man first, since he may push the others on."""
        wild = credit.miscue(settled.moves) in ("wild_pitch", "balk")
        anyone = HITS.get(play.outcome, int(wild or bool(settled.sacrifice)))
        gains = []
        for base in sorted(safe):
            at, gain = base, 0
            for move in settled.moves:
                if move.runner == base:
                    pushed_by_walk = base and play.outcome in ("BB", "HBP") and not move.cause
                    gain += 0 if _is_gift(move) or pushed_by_walk else move.to - at
                    at = move.to
            gains.append((safe[base], max(gain, anyone) if at == HOME and base else gain, at))
        behind = 0
        for runner, gain, limit in [*gains, *((runner, anyone, HOME) for runner in reversed(self._early))]:
            if runner.clean is not None:
                behind = min(max(runner.clean + gain, behind + 1), limit)
                runner.clean = None if runner.pitcher in closed else behind


def _spared(play: Play, moves: Sequence[Move], bases: str) -> list[int]:
    """Whoever would have been out but for an error or a passed ball."""
    if not play.outcome or (own := credit.batters_move(moves)).out_by:
        return []
    if play.outcome == "error" or (play.outcome in ("K", "out") and _is_gift(own)):
        return [BATTER]
    if play.outcome == "out" and not credit.outs_made(moves):
        firsts = {move.runner: move for move in reversed(moves)}
        return [base for base in forced(bases) if base in firsts and firsts[base].error_by][-1:]
    return []


def _hand_back(runners: dict[int, Runner], outs: Sequence[Move]) -> None:
    """A fielder's choice does not lessen the number of runners that an earlier pitcher left."""
    lead_first = sorted(runners, reverse=True)
    pitchers = [runners[base].pitcher for base in lead_first]
    safe = [base for base in lead_first if all(move.runner != base for move in outs)]
    for base, pitcher in zip(safe, pitchers, strict=False):
        runners[base].pitcher = pitcher
