"""The solvers against the rules of baseball played one step at a time."""

from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest

import workbench as wb
from tests.support import toy
from tests.support.toy_solver import Brute
from workbench.odds.whole_game import win_chance

ENDINGS = [
    {"innings": 1},
    {"innings": 1, "extra_runner": True},
    {"innings": 2, "extra_runner": True, "mercy": 1, "mercy_inning": 1},
    {"innings": 3, "mercy": 2, "mercy_inning": 2},
    {"innings": 3, "mercy": 2, "mercy_inning": 1, "extra_runner": True},
]
OUT = {"out": 1}
# A sure out in every three batters keeps the tree small.
AWAY = toy.team({"dash": 1, "HR": 1, "out": 2}, {"dash": 1, "picked": 1, "K": 1}, OUT, speeds=(4, 2, 0))
HOME = toy.team({"BB": 1, "out": 1}, {"HR": 2, "3B": 1, "wild": 1, "picked": 1, "K": 2}, OUT)


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_final_score(ending):
    rules = wb.rules("toy", **ending)
    brute, odds = Brute(AWAY, HOME, rules, period=3), wb.game_odds(AWAY, HOME, rules=rules)
    finals, lost = brute.run(brute.start(), least=1e-8)
    table = odds.scores().to_numpy().copy()
    for state, chance in finals.items():
        table[state.score] -= chance
    # The brute force only ever drops probability, so no score may come out likelier there.
    assert table.min() > -1e-12
    assert table.sum() == pytest.approx(lost, abs=1e-11)
    assert lost < 3e-4
    extra = sum(chance for state, chance in finals.items() if state.inning > ending["innings"])
    assert odds.extra_innings == pytest.approx(extra, abs=lost + 1e-11)
    assert odds.win_probability() == pytest.approx(odds.home_win, abs=1e-11)


def test_a_whole_game_in_fractions():
    """The visitors score 2 or 3, and the home side 0, 1, 4 or 5, so it is never tied."""
    away = toy.team({"HR": 1}, {"HR": 1}, {"HR": 1, "out": 2}, *[OUT] * 6)
    home = toy.team({"HR": 1, "out": 1}, *[{"BB": 1}] * 3, {"HR": 1, "out": 3}, *[OUT] * 4)
    rules = wb.rules("toy", innings=1)
    brute = Brute(away, home, rules, Fraction)
    finals, lost = brute.run(brute.start(), least=0)
    assert (lost, sum(finals.values())) == (0, 1)
    table = wb.game_odds(away, home, rules=rules).scores()
    scores = Counter()
    for state, chance in finals.items():
        scores[state.score] += chance
    assert {score: table.loc[score] for score in scores} == pytest.approx(scores, abs=1e-14)


@pytest.mark.parametrize("start", [{}, {"bases": "1-3", "outs": 1}, {"bases": "1--", "outs": 2}])
def test_a_half_inning_with_a_count_and_steals(start):
    away, home = toy.lively_teams("counted_toy")
    brute = Brute(away, home, wb.rules("counted_toy"))
    ends, lost = brute.run(brute.start(batters=(2, 1), **start), lambda state: state.half, least=2e-7)
    runs = wb.inning_runs(away, home, batter=2, **start)
    assert lost < 2e-3
    for each in range(6):
        assert -1e-12 < runs[each] - sum(p for state, p in ends.items() if state.score[0] == each) < lost + 1e-12


def martingale(away, home, rules, seed, steps):
    """The chance now is the mean of the chances one step on, in every state of a random game."""
    brute, rng = Brute(away, home, rules), Random(seed)
    solved, state = win_chance(brute.fixture), brute.start()

    def chance(state):
        return solved(brute.whole(state))

    for _ in range(steps):
        onward = brute.steps(state)
        assert chance(state) == pytest.approx(sum(p * chance(after) for after, p in onward.items()), abs=1e-10)
        # Every step is equally likely here, to reach the odd corners.
        state = rng.choice(list(onward))
        state = brute.start(inning=rng.randint(1, rules.options.innings + 2)) if state.over else state


@pytest.mark.parametrize("system", ["toy", "counted_toy"])
@pytest.mark.parametrize("ending", ENDINGS)
def test_win_probability_is_a_martingale(system, ending):
    martingale(*toy.lively_teams(system), wb.rules(system, **ending), 1, 80)


def test_fourth_street_is_a_martingale_too():
    martingale(*wb.sample_teams(), wb.rules(), 2, 6)


def test_a_lead_that_cannot_be_made_up():
    odds = wb.game_odds(*toy.lively_teams())
    assert [odds.win_probability(score=score) for score in [(900, 0), (0, 900)]] == pytest.approx([0, 1], abs=1e-10)


def assert_agrees(odds, scores):
    away, home, extra = np.array(scores, dtype=float).T
    pairs = [
        (away, odds.runs["away"].mean()),
        (home, odds.runs["home"].mean()),
        (home > away, odds.home_win),
        (home - away == 1, odds.margin[1]),
        (home - away == 2, odds.margin[2]),
        (extra, odds.extra_innings),
    ]
    for seen, expected in pairs:
        assert abs(seen.mean() - expected) <= 4 * seen.std() / len(seen) ** 0.5 + 1e-9


@pytest.mark.parametrize("system", ["counted_toy", "fourth_street"])
def test_stepwise_games_agree(system):
    teams = wb.sample_teams() if system == "fourth_street" else toy.lively_teams(system)
    odds = wb.game_odds(*teams)
    games = (wb.Game(*teams, seed=seed, rules=odds.rules).play() for seed in range(400))
    assert_agrees(odds, [(*game.score, game.state.inning > 9) for game in games])
    assert odds.left_out and not odds.rules.left_out


@pytest.mark.parametrize("ending", [*ENDINGS, {"innings": 9}])
def test_bulk_games_agree(ending):
    teams, rules = toy.lively_teams("counted_toy"), wb.rules("counted_toy", **ending)
    games = wb.sample_scores(*teams, games=100_000, seed=1, rules=rules)
    assert_agrees(wb.game_odds(*teams, rules=rules), games.assign(innings=games.innings > ending["innings"]))


def test_the_lines_of_bulk_games():
    away, home = toy.team({"HR": 1, "BB": 1, "K": 6}), toy.team({"HR": 1, "out": 5})
    games, lines = wb.sample_scores(away, home, games=20_000, seed=3, lines=True)
    assert games.equals(wb.sample_scores(away, home, games=20_000, seed=3))
    assert not games.equals(wb.sample_scores(away, home, games=20_000, seed=4))
    totals = lines.groupby("side").sum(numeric_only=True)
    assert list(totals.RBI) == [games.away.sum(), games.home.sum()]
    assert totals.SO["away"] == 3 * games.innings.sum()
    assert list(lines.OBP[:9]) == pytest.approx([0.25] * 9, abs=0.01)
