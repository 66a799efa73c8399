"""The solved plan against every plan that there is."""

import pickle
from itertools import product
from random import Random

import numpy as np
import pytest

import workbench as wb
from tests.support import small_ball as small
from tests.support import toy
from workbench.baseball.diamond import BASES

BY_OUTS = list(product((0, 1), repeat=3))
#: The small solver's states, in the order of a plan's.
CELLS = [8 * outs + sum(1 << at for at in range(3) if bases[at] != "-") for bases in BASES for outs in range(3)]


def case(seed):
    rng = Random(seed)
    weights = {"out": rng.randint(12, 20), "1B": rng.randint(3, 7), "HR": rng.randint(0, 2)}
    ratings = weights, rng.randint(14, 18), rng.randint(2, 5)
    return ratings, small.team(small.card(*ratings))


def every_offense(ratings, fewer=None):
    return np.array([small.values(ratings, *plan, fewer=fewer) for plan in product(BY_OUTS, BY_OUTS)])


@pytest.mark.parametrize("seed", range(6))
def test_the_offense_gets_the_most_of_any_plan_in_every_state(seed):
    ratings, team = case(seed)
    found = wb.best_plan(team, team).values()
    assert found["best"].to_numpy() == pytest.approx(every_offense(ratings).max(axis=0)[CELLS], abs=1e-10)
    assert found["default"].to_numpy() == pytest.approx(small.values(ratings)[CELLS], abs=1e-10)


@pytest.mark.parametrize("seed", range(3))
def test_playing_for_so_many_runs(seed):
    ratings, team = case(seed)
    fewer = []
    for needs in (1, 2, 3):
        fewer.append(every_offense(ratings, fewer).max(axis=0))
        found = wb.best_plan(team, team, at_least=needs).values()["best"]
        assert found.to_numpy() == pytest.approx(fewer[-1][CELLS], abs=1e-10)


@pytest.mark.parametrize("at_least", [None, 1])
def test_the_defense_allows_the_least_of_any_plan(at_least):
    ratings, team = case(1)
    least = np.min([small.values(ratings, walks=each, fewer=at_least and []) for each in BY_OUTS], axis=0)
    found = wb.best_plan(team, team, dugout="defense", at_least=at_least).values()["best"]
    assert found.to_numpy() == pytest.approx(least[CELLS], abs=1e-10)


def test_the_tables_give_each_choice_its_value():
    ratings, team = case(2)
    _, steal, dash = ratings
    best = every_offense(ratings).max(axis=0)
    on_first, on_second, corners, one_out_more = best[8 + 1], best[8 + 2], best[8 + 5], best[16:]
    plan = wb.best_plan(team, team)

    calls = plan.table.query("batter == 4 and bases == '1--' and outs == 1").set_index("choice")
    assert calls.value["steal"] == pytest.approx(steal / 20 * on_second + (1 - steal / 20) * one_out_more[0])
    assert calls.value[calls.best].tolist() == pytest.approx([on_first])
    assert calls.cost.tolist() == pytest.approx((on_first - calls.value).tolist())
    assert calls.default.to_dict() == {"swing": 0.75, "steal": 0.25}

    plays = plan.plays.query("batter == 4 and outs == 1").set_index("choice")
    sent = dash / 6 * (1 + on_first) + (1 - dash / 6) * one_out_more[1]
    assert plays.value.to_dict() == pytest.approx({"hold": corners, "send": sent})
    assert plays.best["send"] == (sent > corners)

    rates = plan.break_even()[1]
    assert rates["1--", 2] == pytest.approx((on_first - one_out_more[0]) / (on_second - one_out_more[0]))
    assert rates["--3", 4] == pytest.approx((best[8 + 4] - one_out_more[0]) / (1 + best[8] - one_out_more[0]))


@pytest.mark.parametrize("at_least", [None, 1])
def test_a_plan_of_ones_own(at_least):
    ratings, team = case(3)
    plan = wb.best_plan(team, team, at_least=at_least)
    orders = {("1--", 0): "steal", ("1--", 2): {"tactic": "Swing"}, ("-2-", 1): "send"}
    expected = small.values(ratings, (1, 0.25, 0), (0, 1, 0), fewer=at_least and [])
    assert plan.values(orders)["yours"].to_numpy() == pytest.approx(expected[CELLS], abs=1e-10)

    def idle(question, situation):
        return question.options[0]

    # He would never walk anyone either, but he has only the one dugout.
    expected = small.values(ratings, (0, 0, 0), fewer=at_least and [])
    assert plan.values(idle)["yours"].to_numpy() == pytest.approx(expected[CELLS], abs=1e-10)


def test_equal_cards_are_managed_by_their_place_and_only_on_their_own_side():
    weak, slugger = small.card({"out": 9, "1B": 3}, 16, 4), small.card({"out": 1, "HR": 1}, 16, 4)
    team = small.team(*[weak] * 8, slugger)
    plan = wb.best_plan(team, team)
    calls = plan.table.query("bases == '1--' and outs == 1 and best").set_index("batter").choice
    assert (calls[3], calls[8]) == ("steal", "swing")

    rules = pickle.loads(pickle.dumps(plan.rules))
    assert wb.inning_runs(team, team, rules=rules).mean() == pytest.approx(plan.value, abs=1e-10)
    assert wb.inning_runs(team, team, batting="home", rules=rules).mean() == pytest.approx(plan.default_value)
    both = wb.best_plan(team, team, batting="home", rules=rules).rules
    for side in ("away", "home"):
        assert wb.inning_runs(team, team, batting=side, rules=both).mean() == pytest.approx(plan.value, abs=1e-10)


def test_games_played_by_the_plan_agree_with_it():
    team = small.team(small.card({"out": 3, "1B": 2}, 19, 6), small.card({"out": 2, "1B": 1}, 2, 1))
    plan = wb.best_plan(team, team, rules=wb.rules("small_ball", innings=3))
    games = [wb.Game(team, team, seed=seed, rules=plan.rules).play() for seed in range(400)]
    runs = np.array([game.score[0] for game in games])
    exact = wb.game_odds(team, team, rules=plan.rules).runs["away"].mean()
    assert abs(runs.mean() - exact) < 3.5 * runs.std() / 20
    # Only a runner who is nearly always safe is let go, and the default manager lets anyone.
    steals = [(entry.before, entry.step.play) for game in games for entry in game.log if not entry.step.play.outcome]
    stealers = {(state.half, state.batting.legs[state.slot(1)]["steal"]) for state, _ in steals}
    assert stealers == {(0, 19), (1, 19), (1, 2)}


def test_a_manager_who_needs_two_runs_counts_them():
    ratings = {"out": 15, "1B": 4, "HR": 2}, 14, 4
    team = small.team(small.card(*ratings))
    one = every_offense(ratings, []).max(axis=0)
    two = every_offense(ratings, [one]).max(axis=0)
    steals = [0.7 * layer[2] + 0.3 * layer[8] > layer[1] - 1e-12 for layer in (two, one)]
    assert steals == [False, True]

    def next_play(faces):
        rules = wb.best_plan(team, team, at_least=2).rules
        for seed in range(200):
            game = wb.Game(team, team, seed=seed, rules=rules)
            if [game.step().step.play.outcome for _ in faces] == faces:
                return game.step().step.play.outcome
        raise AssertionError("No seed began that way.")

    assert next_play(["1B"]) != ""
    assert next_play(["HR", "1B"]) == ""


def test_a_call_may_hang_on_the_count():
    away, home = toy.lively_teams("counted_toy")
    plan = wb.best_plan(away, home)
    assert plan.value > plan.default_value
    assert wb.inning_runs(away, home, rules=plan.rules).mean() == pytest.approx(plan.value, abs=1e-10)
    for order in ("go", "stay"):
        values = plan.values({("1--", outs): order for outs in range(3)})
        assert (values["yours"] < values["best"]).all()


def test_a_system_with_no_questions_has_nothing_to_gain():
    plan = wb.best_plan(*toy.lively_teams())
    assert plan.value == plan.default_value == pytest.approx(wb.inning_runs(*toy.lively_teams()).mean())
    assert plan.table.empty and plan.plays.empty
    assert "no call to make" in plan._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"batting": "hom"}, "Did you mean 'home'"),
        ({"dugout": "defence"}, "Did you mean 'defense'"),
        ({"at_least": 0}, "from 1 to 10"),
        ({"topics": ["pitch"]}, "Allowed: tactic, send"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    _, team = case(0)
    with pytest.raises(wb.InputError, match=message):
        wb.best_plan(team, team, **arguments)


@pytest.mark.parametrize(
    ("orders", "message"),
    [("steal", "Give a manager"), ({"1--": "steal"}, "is not .bases, outs"), ({("1--", 0): "steel"}, "mean 'steal'")],
)
def test_a_bad_order_is_named(orders, message):
    _, team = case(0)
    with pytest.raises(wb.InputError, match=message):
        wb.best_plan(team, team).values(orders)


def test_a_team_that_is_never_out_is_refused():
    team = small.team(small.card({"1B": 1}, 20, 6))
    with pytest.raises(wb.InputError, match="for ever"):
        wb.best_plan(team, team)
