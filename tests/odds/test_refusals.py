"""Extreme cards and bad arguments get an answer or a clear error."""

import pytest

import workbench as wb
from tests.support import toy

USUAL, NEVER_OUT, NEVER_SCORE = toy.team({"HR": 1, "out": 5}), toy.team({"1B": 1}, name="Giants"), toy.team({"K": 1})
BATTER, PITCHER = wb.load("fourth_street/joe_hitter"), wb.load("fourth_street/joe_pitcher")


@pytest.mark.parametrize("solve", [wb.inning_runs, wb.run_expectancy, wb.game_odds, wb.sample_scores])
def test_a_lineup_that_is_never_out(solve):
    with pytest.raises(wb.InputError, match="Giants may never make the third out"):
        solve(NEVER_OUT, USUAL)


def test_only_the_side_that_is_never_out_is_refused():
    assert wb.inning_runs(USUAL, NEVER_OUT).mean() == pytest.approx(3 / 5)
    with pytest.raises(wb.InputError, match="Giants"):
        wb.game_odds(USUAL, NEVER_OUT)


@pytest.mark.parametrize("solve", [wb.game_odds, wb.sample_scores])
@pytest.mark.parametrize("team", [NEVER_SCORE, toy.team({"HR": 1}, {"K": 1}, {"K": 1})])
def test_two_teams_that_can_never_part(solve, team):
    with pytest.raises(wb.InputError, match="no end"):
        solve(team, team)


@pytest.mark.parametrize("teams", [(NEVER_OUT, USUAL), (NEVER_SCORE, NEVER_SCORE)])
def test_a_stepwise_game_gives_up_too(teams):
    with pytest.raises(wb.InputError):
        wb.Game(*teams, seed=1).play()


def test_a_team_that_cannot_score_has_exactly_no_runs():
    stranded = toy.team({"BB": 1, "K": 1}, {"K": 1}, {"K": 1})
    assert list(wb.inning_runs(stranded, USUAL)) == [0]
    assert wb.game_odds(USUAL, stranded).home_win == 0


def test_a_batter_who_always_fouls():
    fouls = toy.team({"out": 1}, {"foul": 1}, system="counted_toy")
    with pytest.raises(wb.InputError, match="may never end"):
        wb.plate_appearance(fouls.lineup[1], fouls.pitcher)
    with pytest.raises(wb.InputError, match="may never end"):
        wb.game_odds(fouls, fouls)


def test_a_batter_who_nearly_always_fouls():
    fouls = toy.team({"foul": 10**6, "HR": 1, "out": 3}, system="counted_toy")
    assert wb.inning_runs(fouls, fouls).mean() == pytest.approx(1, abs=1e-8)


def test_a_dead_end_that_only_a_given_start_can_reach():
    class Stuck(toy.Toy):
        name = "stuck"

        def pitch(self, dice, s):
            return "3B" if "3" in s.bases else "out"

    wb.register_system(Stuck)
    team = toy.team({"out": 1}, system="stuck")
    assert wb.inning_runs(team, team) == {0: 1}
    with pytest.raises(wb.InputError, match="third out"):
        wb.inning_runs(team, team, bases="--3")


def test_lineups_that_are_nearly_never_out():
    heavy, hopeless = toy.team({"HR": 3, "out": 1}), toy.team({"HR": 9999, "out": 1})
    assert wb.game_odds(heavy, USUAL).runs["away"].mean() == pytest.approx(81, abs=1e-5)
    assert wb.run_expectancy(hopeless, USUAL).loc["---", 0] == pytest.approx(3 * 9999)
    with pytest.raises(wb.InputError, match="so seldom make an out"):
        wb.game_odds(hopeless, USUAL)
    with pytest.raises(wb.InputError, match="too many runs"):
        wb.game_odds(*[toy.team({"HR": 12, "out": 1})] * 2)


def test_teams_that_nearly_never_score():
    rare = toy.team({"HR": 1, "out": 10**5})
    odds = wb.game_odds(rare, rare)
    assert (odds.home_win, odds.tail) == pytest.approx((0.5, 0), abs=1e-7)
    with pytest.raises(wb.InputError, match="extra innings"):
        wb.sample_scores(rare, rare)


@pytest.mark.parametrize(
    "orders",
    [
        {"tactic": "sacrifice"},
        {"tactic": "steal", "bases": "123"},
        {"tactic": "send_runners", "bases": "1--", "count": "0-0"},
        {"tactic": "sacrifice", "bases": "1--", "guess": "fast", "count": "0-0"},
        {"pitch": "pitchout"},
        {"hold": "-2-", "bases": "1--"},
    ],
)
def test_an_order_that_cannot_be_followed(orders):
    with pytest.raises(wb.InputError, match="cannot be called with the bases"):
        wb.plate_appearance(BATTER, PITCHER, **orders)


@pytest.mark.parametrize(
    "orders",
    [
        {"tactic": "swing"},
        {"tactic": None},
        {"tactic": "sacrifice", "bases": "1--"},
        {"tactic": "send_runners", "bases": "1--", "outs": 2, "count": "3-2"},
        {"send": "send", "bases": "-2-"},
    ],
)
def test_an_order_that_can(orders):
    assert sum(wb.plate_appearance(BATTER, PITCHER, **orders).values()) == 1


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: wb.plate_appearance("joe", PITCHER), "batter"),
        (lambda: wb.plate_appearance(BATTER, BATTER), r"\[pitching\]"),
        (lambda: wb.plate_appearance(BATTER, toy.pitcher()), "is for toy"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, count="4-0"), "count"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, outs=3), "outs"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, bases=["1"]), "bases"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, runners={1: BATTER}), "base 1 is empty"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, defense={"XX": BATTER}), "defense"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, tatic="steal"), "Did you mean 'tactic'"),
        (lambda: wb.plate_appearance(BATTER, PITCHER, rules="fourth_street"), "rules"),
        (lambda: wb.result_codes(USUAL.lineup[0], USUAL.pitcher, count="1-1"), "no count"),
        (lambda: wb.steal_odds(BATTER, PITCHER, base=1), "base"),
        (lambda: wb.inning_runs(USUAL, USUAL, batter=10), "batter"),
        (lambda: wb.run_expectancy(USUAL, USUAL, batting="visitors"), "batting"),
        (lambda: wb.game_odds(USUAL, BATTER), "home"),
        (lambda: wb.game_odds(USUAL, USUAL).win_probability(innning=2), "Did you mean 'inning'"),
        (lambda: wb.sample_scores(USUAL, USUAL, games=-1), "games"),
        (lambda: wb.sample_scores(USUAL, USUAL, seed="one"), "seed"),
        (lambda: wb.card_worth(USUAL), "card"),
    ],
)
def test_a_bad_argument_is_named(call, named):
    with pytest.raises(wb.InputError, match=named):
        call()


def test_no_games_at_all():
    assert wb.sample_scores(USUAL, USUAL, games=0).shape == (0, 3)
