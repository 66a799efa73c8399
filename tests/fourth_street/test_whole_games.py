"""Whole games: any legal cards, any manager and any options; and the sample teams under the default manager."""

import random

import pytest

import workbench as wb
from tests.support.fourth_street_cards import random_team
from tests.support.fourth_street_rates import rates
from workbench.systems.fourth_street.charts import MONTHS


def at_random(question, situation):
    """Any answer, but mostly the first, so that games are not all pitchouts and walks."""
    return dict.fromkeys(question.options, 1) | {question.options[0]: len(question.options)}


@pytest.mark.parametrize("seed", range(20))
def test_random_games_end_and_add_up(seed):
    rng = random.Random(seed)
    away, home = random_team(rng), random_team(rng)
    flags = ("clutch", "closers", "injuries", "night", "designated_hitter", "extra_runner", "substitutions")
    for each in range(6):
        rules = wb.rules(
            fatigue=rng.choice(["endurance", "pitches", None]),
            weather=rng.choice([None, *MONTHS]),
            **{flag: rng.random() < 0.6 for flag in flags},
        )
        managers = (at_random, at_random) if each else None
        game = wb.Game(away, home, seed=seed * 10 + each, rules=rules, managers=managers).play()
        assert game.over
        assert game.state.called or game.score[0] != game.score[1]
        assert sum(len(entry.settled.scorers) for entry in game.log if entry.play) == sum(game.score)
        if each == 1:
            assert all(entry.sentence and entry.explanation for entry in game.log if entry.play)


def test_the_average_cards_are_near_the_2013_league_line():
    odds = wb.plate_appearance(wb.load("fourth_street/average_batter"), wb.load("fourth_street/average_pitcher"))
    assert [odds.avg, odds.obp, odds.slg] == pytest.approx([0.253, 0.318, 0.396], abs=0.005)
    assert [odds["K"], odds["BB"], odds["HR"]] == pytest.approx([0.199, 0.079, 0.025], abs=0.005)


def test_the_default_manager_is_near_the_2013_rates():
    found = rates(400)
    real = {"stolen bases": 0.55, "caught stealing": 0.21, "sacrifice bunts": 0.28, "intentional walks": 0.21}
    assert found["runs"] == pytest.approx(4.17, abs=0.4)
    assert {event: found[event] for event in real} == pytest.approx(real, rel=0.3)
