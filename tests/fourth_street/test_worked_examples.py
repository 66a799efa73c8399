"""The rulebook's own examples. Those of the park, the bunt and fatigue are with their subjects."""

from fractions import Fraction

import pytest

import workbench as wb
from tests.support.fourth_street import FIELDER, HITTER, PITCHER, glove, step, story
from workbench.systems import fourth_street

RIGHT = {"count": "2-1", "pitch": "fast", "guess": "fast"}
WRONG = {"count": "2-1", "pitch": "fast", "guess": "breaking", "defense": {"2B": FIELDER}}


def test_a_right_guess_against_the_pitcher():
    assert wb.matchup_odds(HITTER, PITCHER, against="vsP", **RIGHT)["batter"] == Fraction(1, 2)
    assert story([65, 53, 4, 7], count=None) == "BB B1"
    assert story([65, 53, 10, 10], count=None) == "K Bx"
    assert story([65, 53, 11, 4], count=None) == "out Bx"


def test_a_wrong_guess_against_the_second_baseman():
    assert wb.matchup_odds(HITTER, PITCHER, against="2B", **WRONG)["batter"] == Fraction(2, 5)
    # All of the batter's column, and the 4 ways in 36 that the fielder's has.
    assert wb.result_codes(HITTER, PITCHER, against="2B", **WRONG)["14"] == Fraction(2, 5) + Fraction(3 * 4, 5 * 36)
    play = step([16, 3, 5], **WRONG)
    assert (play.outcome, play.fielder) == ("1B", 4)


def test_a_count_roll_of_95_is_read_on_the_batter_as_3_1():
    # 15 + 2 for the count - 2 for the guess - 6: he wins on 9, which he would not at 2-1.
    assert story([95, 16, 9, 5], **WRONG | {"count": None}) == "1B B1"
    assert story([95, 16, 10, 5], **WRONG | {"count": None}) == "out Bx"


def test_power_has_no_contest():
    play = step([2, 9], count="1-2")
    assert (play.outcome, play.fielder) == ("HR", 9)


@pytest.mark.parametrize(
    ("pitch", "guess", "last_win"), [(7, 9, 16 - 2 - 9), (12, 7, 16 + 2 - 9), (13, 9, 16 + 2 - 7), (13, 12, 16 - 2 - 7)]
)
def test_the_selector_at_plus_two(pitch, guess, last_win):
    rolled = {"pitch": "selector", "guess": "selector"}
    assert step([pitch, guess, 53, last_win, 7], **rolled).outcome == "BB"
    assert step([pitch, guess, 53, last_win + 1, 7], **rolled).outcome == "K"


@pytest.mark.parametrize("difference", range(-9, 10))
def test_every_selector_row(difference):
    row, held = wb.rules().charts["selector"].row(difference), max(-5, min(5, difference))
    assert row.fast == 10 + held
    assert sum(6 - abs(total - 7) for total in row.guess_fast) == 18 + 2 * held


@pytest.mark.parametrize(
    ("ratings", "choices", "number"),
    [
        ((12, -2, 1), {}, 11),
        ((12, -2, 1), {"held": False}, 16),
        ((12, -2, 1), {"base": 3}, 6),
        ((12, -2, 1), {"base": 4}, 3),
        ((14, -2, 1), {"good_jump": False}, 3),
        ((0, -5, -2), {}, 1),
        ((20, 5, 2), {"held": False}, 20),
    ],
)
def test_steal_chance(ratings, choices, number):
    assert fourth_street.steal_chance(*ratings, **choices) == Fraction(number, 20)


def test_steal_odds():
    catcher = glove("C", 92, arm=2)
    odds = wb.steal_odds(FIELDER, PITCHER, catcher)
    assert dict(odds) == {"safe": Fraction(5 * 11, 400), "out": Fraction(5 * 9, 400), "stays": Fraction(3, 4)}
    assert wb.steal_odds(FIELDER, PITCHER, catcher, on_bad_jump="go")["safe"] == Fraction(5 * 11 + 15 * 1, 400)
