"""Innings and games with a closed form."""

from fractions import Fraction as F
from math import comb

import pytest

import workbench as wb
from tests.support import toy

close = lambda expected: pytest.approx(expected, abs=1e-10)  # noqa: E731
SLUGGERS, NEVER_SCORE = toy.team({"HR": 1, "out": 3}), toy.team({"out": 1})


def home_runs(runs, outs, chance=0.25):
    """The negative binomial: so many home runs before so many outs."""
    return comb(runs + outs - 1, runs) * chance**runs * (1 - chance) ** outs


def test_the_inning_that_icepool_and_pybbda_solve():
    hits = [{"1B": 160 - 3 * i, "2B": 45, "3B": 4, "HR": 42 - 3 * i, "BB": 110 - 5 * i} for i in range(9)]
    nine = toy.team(*({**each, "out": 1000 - sum(each.values())} for each in hits))
    assert wb.inning_runs(nine, nine).mean() == pytest.approx(0.452946, abs=1e-6)
    assert wb.run_expectancy(nine, nine, batter=1).loc["---", 0] == pytest.approx(0.452946, abs=1e-6)


def test_an_inning_of_home_runs_and_outs():
    runs = wb.inning_runs(SLUGGERS, NEVER_SCORE)
    assert [runs[each] for each in range(40)] == close([home_runs(each, 3) for each in range(40)])
    assert 0 <= runs.tail < 1e-12
    assert wb.inning_runs(SLUGGERS, NEVER_SCORE, batting="home") == {0: 1}


def test_run_expectancy_of_home_runs_and_outs():
    table = wb.run_expectancy(SLUGGERS, NEVER_SCORE)
    assert list(table.index) == ["---", "1--", "-2-", "--3", "12-", "1-3", "-23", "123"]
    for bases in table.index:
        runners = 3 - bases.count("-")
        assert list(table.loc[bases]) == close([left / 3 + runners * (1 - 0.75**left) for left in (3, 2, 1)])


def test_a_game_against_a_team_that_cannot_score():
    odds, blank = wb.game_odds(SLUGGERS, NEVER_SCORE), 0.75**27
    assert (odds.home_win, odds.away_win, odds.extra_innings) == close((0, 1, blank))
    assert odds.runs["away"][4] == close(home_runs(4, 27) + blank * home_runs(4, 3) / (1 - 0.75**3))
    assert odds.innings_added == close(blank / (1 - 0.75**3))
    # At home they skip the ninth if they lead, and otherwise stop at the first home run.
    odds = wb.game_odds(NEVER_SCORE, SLUGGERS)
    assert (odds.runs["home"][1], odds.margin[5]) == close((home_runs(1, 24) + 0.75**24, home_runs(5, 24)))


def test_a_one_inning_game_is_a_geometric_series():
    away, home = ([home_runs(runs, 3, chance) for runs in range(80)] for chance in (0.25, 0.2))
    tie = sum(a * h for a, h in zip(away, home, strict=True))
    win = sum(a * sum(home[runs + 1 :]) for runs, a in enumerate(away))
    odds = wb.game_odds(SLUGGERS, toy.team({"HR": 1, "out": 4}), rules=wb.rules("toy", innings=1))
    assert (odds.home_win, odds.extra_innings) == close((win / (1 - tie), tie))
    assert max(odds.margin) == 1


@pytest.mark.parametrize(("hit", "margin"), [("HR", 4), ("3B", 1)])
def test_only_a_home_run_wins_by_more_than_is_needed(hit, margin):
    home = toy.team(*[{"BB": 1}] * 3, {hit: 1}, *[{"out": 1}] * 5)
    assert wb.game_odds(NEVER_SCORE, home, rules=wb.rules("toy", innings=1)).margin == close({margin: 1})


@pytest.mark.parametrize("speeds", [(6, 0), (0, 6), (2, 5)])
def test_a_runner_keeps_his_own_speed(speeds):
    """The leadoff man walks, the next strikes out, and the third singles."""
    away = toy.team({"BB": 1}, {"K": 1}, {"dash": 1}, *[{"out": 1}] * 6, speeds=(*speeds, 3))
    assert wb.inning_runs(away, NEVER_SCORE)[1] == close(speeds[0] / 6)


def test_a_batter_whose_turn_is_cut_short_leads_off_again():
    """The third batter walks. The fourth homers or sees him picked off, and then homers in the second."""
    away = toy.team({"out": 1}, {"out": 1}, {"BB": 1}, {"picked": 1, "HR": 1}, *[{"out": 1}] * 5)
    odds = wb.game_odds(away, NEVER_SCORE, rules=wb.rules("toy", innings=2))
    assert odds.runs["away"] == close({1: 0.5, 2: 0.5})
    turn = wb.plate_appearance(away.lineup[3], away.pitcher, bases="1--", outs=2)
    assert turn == {"HR": F(1, 2), "interrupted": F(1, 2)}


def test_the_count_is_solved_away():
    batter = toy.batter({"ball": 1, "strike": 1}, system="counted_toy")
    odds = wb.plate_appearance(batter, toy.pitcher("counted_toy"))
    assert odds == {"BB": F(22, 64), "K": F(42, 64)}  # Four or more balls in six pitches.
    fouls = toy.batter({"ball": 1, "strike": 2, "foul": 9}, system="counted_toy")
    assert wb.plate_appearance(fouls, toy.pitcher("counted_toy"), count="2-2")["BB"] == F(1, 9)


def test_the_three_averages():
    odds = wb.plate_appearance(toy.batter({"1B": 2, "HR": 1, "BB": 2, "error": 1, "K": 4}), toy.pitcher())
    assert (odds.avg, odds.obp, odds.slg) == (F(3, 8), F(1, 2), F(6, 8))


def test_stand_in_shares():
    wild = toy.team({"wild": 1, "out": 9})
    assert wb.plate_appearance(wild.lineup[0], wild.pitcher).stand_in_share == F(1, 10)
    assert wb.inning_runs(wild, SLUGGERS).stand_in_share == close(1 - 0.9**3)
    first_up = toy.team({"HR": 1}, *[{"out": 1}] * 8)
    assert wb.game_odds(first_up, wild, rules=wb.rules("toy", innings=2)).stand_in_share == close(1 - 0.9**6)
    assert wb.game_odds(SLUGGERS, SLUGGERS).stand_in_share == 0
