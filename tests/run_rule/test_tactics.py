from fractions import Fraction

import pytest

import workbench as wb
from tests.support.run_rule import BATTER, CLEAN, CONTROL, ERROR, IN_PLAY, ON, OUTS, PITCHER, always, step, story

WALK = [*ON, 80]
ALL_BASES = wb.rules("run_rule", automatic_steals="all")


def test_a_called_steal_draws_only_for_success():
    assert story([84], "1-3", tactic="steal") == "- 12"
    assert story([85], "1--", tactic="steal") == "- 1x"
    assert [story([draw], "12-", tactic="steal") for draw in (28, 29)] == ["- 23", "- 2x"]
    assert [story([draw], "--3", tactic="steal_home") for draw in (8, 9)] == ["- 3H", "- 3x"]


@pytest.mark.parametrize(("bases", "top", "stolen"), [("1--", 27, "- 12"), ("-2-", 9, "- 23"), ("--3", 3, "- 3H")])
def test_the_attempt_rating_is_divided_for_third_and_home(bases, top, stolen):
    assert story([top, 1], bases, tactic="green_light", rules=ALL_BASES) == stolen
    assert step([top + 1, *WALK], bases, tactic="green_light", rules=ALL_BASES).outcome == "BB"


def test_stealing_home_takes_a_rating_of_80():
    slow = BATTER.edit({"running.steal": 79})
    assert story(WALK, "--3", runner=slow, tactic="green_light", rules=ALL_BASES) == "BB B1"
    with pytest.raises(wb.InputError, match="'steal_home' cannot be called"):
        wb.plate_appearance(BATTER, PITCHER, bases="--3", runners={3: slow}, tactic="steal_home")


def test_by_default_only_second_is_stolen():
    def interrupted(base, rules=None):
        bases = "".join(str(base) if each == base else "-" for each in (1, 2, 3))
        return wb.plate_appearance(BATTER, PITCHER, bases=bases, outs=2, runners={base: BATTER}, rules=rules)[
            "interrupted"
        ]

    assert (interrupted(1), interrupted(2), interrupted(3)) == (Fraction(27 * 16, 100**2), 0, 0)
    assert interrupted(3, ALL_BASES) == Fraction(3 * 92, 100**2)


def test_hit_and_run():
    for cell in ("G6L", "G6M"):
        assert story([*IN_PLAY, 1], "12-", rules=always(cell), tactic="hit_and_run") == "out 23 12 Bx"
    assert story([*IN_PLAY, 36], "1--", tactic="hit_and_run") == "out 1x Bx"
    assert story([*CONTROL, 100, 1, 85], "1--", tactic="hit_and_run") == "K 1x Bx"
    riskless = wb.rules("run_rule", charts=[OUTS.edit({"hit_and_run": None})])
    assert story([*CONTROL, 100, 1], "1--", tactic="hit_and_run", rules=riskless) == "K Bx"
    assert story([*IN_PLAY, 36, 100], "1--", tactic="hit_and_run", rules=riskless) == "out Bx"


@pytest.mark.parametrize(
    ("tactic", "draws", "bases", "told"),
    [
        ("sacrifice", [1, CLEAN], "12-", "out 23 12 Bx"),
        ("sacrifice", [1, CLEAN], "1-3", "out 12 Bx"),
        ("sacrifice", [1, ERROR, 1], "1--", "error 12 B1"),
        ("sacrifice", [80], "1--", "1B 12 B1"),
        ("sacrifice", [85, CLEAN], "12-", "out 2x 12 B1"),
        ("sacrifice", [90], "1--", "out Bx"),
        ("sacrifice", [100], "1--", "K Bx"),
        ("squeeze", [1, CLEAN], "123", "out 3H 23 12 Bx"),
        ("squeeze", [70, CLEAN], "--3", "out 3x B1"),
        ("squeeze", [85], "--3", "out 3x Bx"),
        ("squeeze", [100], "--3", "- 3x"),
    ],
)
def test_bunts(tactic, draws, bases, told):
    assert story(draws, bases, tactic=tactic) == told


def test_a_sacrifice_is_scored_as_one():
    odds = wb.plate_appearance(BATTER, PITCHER, bases="1--", tactic="sacrifice")
    assert odds.sacrifice_bunts >= Fraction(72, 100) and odds.stand_in_share == 1


@pytest.mark.parametrize(
    ("draw", "bases", "told"),
    [
        (1, "--3", "1B 3H B1"),
        (20, "1-3", "out 3x 12 B1"),
        (50, "1-3", "out 12 Bx"),
        (50, "-23", "out Bx"),
        (50, "123", "out 3x 23 12 B1"),
        (100, "--3", "out 3H Bx"),
    ],
)
def test_infield_in(draw, bases, told):
    assert story([*IN_PLAY, 1, draw], bases, rules=always("G6B"), infield="in") == told


def test_an_intentional_walk_draws_nothing():
    assert step([], "-23", pitch="walk").intentional
    assert story([], "123", pitch="walk") == "BB 3H 23 12 B1"
    assert wb.plate_appearance(BATTER, PITCHER, pitch="walk")["BB"] == 1
