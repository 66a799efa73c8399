"""The chance of every final score.

The sides bat independently until the first inning that can end the game, and are joined there. A joined
array is indexed [away runs, away leadoff hitter, home runs, home leadoff hitter].
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from workbench.baseball.ending import Ending
from workbench.errors import InputError
from workbench.odds.chain import BATTERS, MOST_IN_A_TURN, TAIL, Chain, leadoff_states
from workbench.odds.reach import Mask, can_finish, reachable
from workbench.odds.states import Floats

MOST_CELLS = 20_000_000
MOST_EXTRA_RUNS = 1200


class Half(NamedTuple):
    """A half inning from each leadoff hitter."""

    #: [runs, leadoff, next leadoff]
    finish: Floats
    #: [runs needed, leadoff, runs to spare]
    walk_off: Floats

    @staticmethod
    def of(chain: Chain, runner_on_second: bool = False) -> Half:
        states = leadoff_states(runner_on_second)
        chain.need_an_end(states)
        return Half(chain.finish[:, states], chain.walk_off[:, states])

    def after(self, before: Floats) -> Floats:
        """Play it from `before`, whose last two axes are the side's runs and its leadoff hitter."""
        runs = before.shape[-2]
        _check_size(before.size // runs * (runs + len(self.finish)))
        after = np.zeros((*before.shape[:-2], runs + len(self.finish) - 1, BATTERS))
        flat = before.reshape(-1, BATTERS)
        for more, finish in enumerate(self.finish):
            after[..., more : more + runs, :] += (flat @ finish).reshape(before.shape)
        left = np.cumsum(after.sum(axis=-1).reshape(-1, after.shape[-2]).sum(axis=0)[::-1])
        return after[..., : max(1, int((left >= TAIL).sum())), :]


class Scores(NamedTuple):
    #: [away runs, home runs]
    final: Floats
    extra_innings: float
    #: How many extra innings a game has, on average.
    innings_added: float


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError("These teams may score too many runs, several hundred each, for a game to be solved.")


def _add(total: Floats, more: Floats) -> Floats:
    both = np.zeros(np.maximum(total.shape, more.shape))
    for part in (total, more):
        both[: part.shape[0], : part.shape[1]] += part
    return both


def _last_at_bat(before: Floats, home: Half, margin: int) -> Floats:
    """The games that end in a bottom half. `before` is [away runs, home runs, home leadoff hitter]."""
    most_away, most_home, _ = before.shape
    longest = len(home.finish)
    final = np.zeros((most_away, most_home + longest + MOST_IN_A_TURN))
    away_runs, home_runs = np.indices((most_away, most_home))
    needed = away_runs + margin - home_runs
    final[:, :most_home] = before.sum(axis=2) * (needed <= 0)
    reach = (needed > 0) & (needed < longest)
    wins = np.einsum("nl,nls->ns", before[reach], home.walk_off[needed[reach]])
    for spare in range(MOST_IN_A_TURN):
        np.add.at(final, (away_runs[reach], away_runs[reach] + margin + spare), wins[:, spare])
    for runs, chances in enumerate(home.finish.sum(axis=2)):
        final[:, runs : runs + most_home] += (before @ chances) * (needed - runs >= 2 * margin)
    return final


def _still_close(joined: Floats, home: Half, margin: int) -> dict[tuple[int, int], Floats]:
    """The leadoff hitters' chances at each score that a bottom half leaves undecided."""
    close = {}
    most_home, longest = joined.shape[2], len(home.finish)
    for away_runs, before in enumerate(joined):
        for home_runs in range(max(0, away_runs - margin + 1), away_runs + margin):
            earlier = np.arange(max(0, home_runs - longest + 1), min(most_home, home_runs + 1))
            steps = home.finish[home_runs - earlier].reshape(-1, BATTERS)
            close[away_runs, home_runs] = before[:, earlier].reshape(BATTERS, -1) @ steps
    return close


def level_innings(away: Half, home: Half) -> Floats:
    """[runs, both leadoff hitters, both next ones]: an inning in which each side scores the same."""
    runs = min(len(away.finish), len(home.finish))
    likeliest = away.finish[:runs].max(axis=(1, 2)) * home.finish[:runs].max(axis=(1, 2))
    runs = np.flatnonzero(likeliest > TAIL / 1e6).max(initial=0) + 1
    both = np.einsum("kab,kcd->kacbd", away.finish[:runs], home.finish[:runs])
    level: Floats = both.reshape(runs, BATTERS**2, BATTERS**2)
    return level


def can_be_decided(level: Floats) -> Mask:
    steps = level.sum(axis=0)
    return can_finish(steps, steps.sum(axis=1) < 1 - 1e-12)


def _extra_innings(tied: Floats, away: Half, home: Half) -> tuple[Floats, float]:
    """`tied` is [runs each, both leadoff hitters]. Every later tie is counted, by the runs that it is at."""
    level = level_innings(away, home)
    live = can_be_decided(level)
    if (reachable(level.sum(axis=0), tied.sum(axis=0) > 0) & ~live).any():
        raise InputError("Neither team can ever outscore the other in an inning, so a tied game has no end.")
    level = level * live[:, None]
    scoreless = np.linalg.inv(np.eye(BATTERS**2) - level[0])
    scoring = level[:0:-1].reshape(-1, BATTERS**2)
    back = len(level) - 1
    # For a tie at each of the last few scores: at most this chance of another beyond them all.
    passing = level[:0:-1].sum(axis=2).max(axis=1).cumsum() * scoreless.sum(axis=1).max()
    ties = np.zeros((back + len(tied) + MOST_EXTRA_RUNS, BATTERS**2))
    ties[back : back + len(tied)] = tied
    for end in range(back, len(ties)):
        ties[end] = (ties[end] + ties[end - back : end].ravel() @ scoring) @ scoreless
        if end >= back + len(tied) and (ties[end - back + 1 : end + 1].sum(axis=1) @ passing) < TAIL:
            break
    else:
        raise InputError("These teams so nearly always score alike that extra innings cannot be solved.")
    begun = ties[back : end + 1].reshape(-1, BATTERS, BATTERS)
    each = np.arange(len(begun))
    _check_size((len(begun) + len(away.finish)) * len(begun) * BATTERS)
    before = np.zeros((len(begun) + len(away.finish), len(begun), BATTERS))
    for runs, chances in enumerate(away.finish.sum(axis=2)):
        before[each + runs, each] = chances @ begun
    return _last_at_bat(before, home, 1), float(begun.sum())


def final_scores(away_chain: Chain, home_chain: Chain, ending: Ending) -> Scores:
    away, home = Half.of(away_chain), Half.of(home_chain)
    joins = next(inning for inning in range(1, ending.innings + 1) if ending.margin(inning))
    visitors = hosts = np.eye(BATTERS)[:1]
    for _ in range(joins - 1):
        visitors, hosts = away.after(visitors), home.after(hosts)
    visitors = away.after(visitors)
    _check_size(visitors.size * hosts.size)
    joined = np.multiply.outer(visitors, hosts)
    final = np.zeros((1, 1))
    for inning in range(joins, ending.innings + 1):
        margin = ending.margin(inning)
        final = _add(final, _last_at_bat(joined.sum(axis=1), home, margin))
        close = _still_close(joined, home, margin)
        if inning < ending.innings:
            flipped = np.zeros((len(joined) + margin, BATTERS, len(joined), BATTERS))
            for (away_runs, home_runs), chances in close.items():
                flipped[home_runs, :, away_runs] = chances.T
            joined = away.after(flipped).transpose(2, 3, 0, 1)
    tied = np.array([chances.ravel() for chances in close.values()])
    if not tied.any():
        return Scores(final, 0.0, 0.0)
    runner = ending.extra_runner
    later, innings = _extra_innings(tied, Half.of(away_chain, runner), Half.of(home_chain, runner))
    return Scores(_add(final, later), float(tied.sum()), innings)
