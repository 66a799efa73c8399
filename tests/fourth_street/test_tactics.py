"""The strategy cards, with scripted dice. The runners have run 12, jump 5 and steal 9."""

from fractions import Fraction

import pytest

import workbench as wb
from tests.support.fourth_street import HITTER, PITCHER, POWER, glove, hitting, off_the_bat, step, story
from workbench.systems.fourth_street import calls

STRIKE, BALL = 0, 38
SURE = {"C": glove("C", 92), "1B": glove("1B", 63), "3B": glove("3B", 65)}


def called(tactic, code, faces, bases, outs=0, **more):
    """A tactic that reads the bunt or the hit-and-run column."""
    return story([7, *faces], bases, outs, **{"tactic": tactic, "batter": hitting(code), "defense": SURE} | more)


@pytest.mark.parametrize(
    ("faces", "bases", "more", "expected"),
    [
        ([STRIKE, 5, 9, 7], "1--", {"hold": "1--"}, "strike 12"),
        ([BALL, 5, 10], "1--", {"hold": "1--"}, "ball 1x"),
        ([BALL, 5, 14, 7], "1-3", {}, "ball 12"),
        ([BALL, 6], "1--", {}, "ball"),
        ([BALL, 6, 4, 7], "1--", {"on_bad_jump": "go"}, "ball 12"),
        ([BALL, 6, 5], "1--", {"on_bad_jump": "go"}, "ball 1x"),
        ([BALL, 5, 9, 7], "12-", {}, "ball 23"),
        ([BALL, 5, 10], "-2-", {}, "ball 2x"),
        ([STRIKE, 5, 15], "1--", {"count": "0-2"}, "K 1x Bx"),
        ([BALL], "1--", {"count": "3-0"}, "BB 12 B1"),
        ([BALL, 5, 9, 7], "-2-", {"count": "3-0"}, "BB 23 B1"),
        ([5], "1--", {"pitch": "pitchout"}, "ball 1x"),
        ([STRIKE, 5, 4], "--3", {"tactic": "steal_home"}, "strike 3H"),
        ([STRIKE, 5, 5], "--3", {"tactic": "steal_home"}, "strike 3x"),
    ],
)
def test_steals(faces, bases, more, expected):
    assert story(faces, bases, **{"tactic": "steal", "defense": SURE} | more) == expected


@pytest.mark.parametrize(("roll", "expected"), [(1, "ball 3H 1H"), (4, "ball 3H 13"), (5, "ball 12")])
def test_a_catchers_wild_throw(roll, expected):
    assert story([BALL, 5, 9, 7, roll], "1-3", tactic="steal", defense={"C": glove("C", 4)}) == expected


@pytest.mark.parametrize(
    ("code", "faces", "bases", "expected"),
    [
        (22, [4, 7], "1--", "strike 12"),
        (22, [5], "1-3", "strike 1x"),
        (22, [2], "12-", "strike 2x 12"),
        (64, [], "1--", "out 12 Bx"),
        (84, [], "1-3", "out 1x Bx"),
        (86, [], "12-", "out 2x 1x Bx"),
        (19, [17], "1--", "1B 13 B1"),
        (19, [18], "1--", "1B 1x B1"),
    ],
)
def test_hit_and_run(code, faces, bases, expected):
    assert called("hit_and_run", code, faces, bases, send="send") == expected


def test_the_batter_swings_at_a_pitchout_on_the_hit_and_run():
    assert story([5], "1--", tactic="hit_and_run", pitch="pitchout", count="0-2") == "K 1x Bx"


def test_sending_the_runners():
    full = {"tactic": "send_runners", "count": "3-2", "defense": SURE}
    # 16 + 1 for the count - 1 - 9.
    assert story([50, 7, 7], "1--", **full) == "BB 12 B1"
    assert story([50, 8, 7, 5], "1--", **full) == "K 1x Bx"
    assert off_the_bat(66, (), "12-", **full) == "out 23 12 Bx"
    assert off_the_bat(81, (), "1--", **full) == "out 1x Bx"


def test_forced_runners_always_go_on_a_full_count_with_two_out():
    assert off_the_bat(19, [20], "1--", 2, count="3-2", send="send") == "1B 13 B1"
    assert off_the_bat(19, [20], "1--", 2, count="3-1", send="send") == "1B 1x B1"


@pytest.mark.parametrize(
    ("tactic", "code", "faces", "bases", "expected"),
    [
        ("sacrifice", 53, [7], "12-", "out 23 12 Bx"),
        ("sacrifice", 63, [7], "1--", "out 1x Bx"),
        ("sacrifice", 11, [], "1--", "1B 12 B1"),
        ("sacrifice", 22, [], "1--", "strike"),
        ("safety_squeeze", 52, [7], "--3", "out 3H Bx"),
        ("safety_squeeze", 62, [7], "--3", "out 3x B1"),
        ("safety_squeeze", 93, [7], "--3", "out Bx"),
        ("safety_squeeze", 21, [], "--3", "ball"),
        ("suicide_squeeze", 62, [7], "--3", "out 3H Bx"),
        ("suicide_squeeze", 93, [7], "--3", "out 3x Bx"),
        ("suicide_squeeze", 21, [5, 4], "--3", "ball 3H"),
        ("suicide_squeeze", 22, [6, 2], "--3", "strike 3x"),
    ],
)
def test_bunts(tactic, code, faces, bases, expected):
    assert called(tactic, code, faces, bases) == expected


@pytest.mark.parametrize(
    ("roll", "expected"), [(1, "error 2H 13 B2"), (2, "error 23 12 B1"), (14, "error 23 12 B1"), (15, "out 23 12 Bx")]
)
def test_an_error_on_a_bunt(roll, expected):
    assert called("sacrifice", 53, [7, roll], "12-", defense={"1B": glove("1B", 4)}) == expected


@pytest.mark.parametrize(("roll", "expected"), [(11, "out 3H 23 Bx"), (12, "out 3x 23 B1")])
def test_a_bunt_of_17_against_a_charging_fielder_of_6(roll, expected):
    bunter = hitting(53).edit({"batting.bunt.grade": 17})
    assert called("safety_squeeze", 53, [7, roll], "-23", batter=bunter, charge="1B") == expected


def test_a_pitchout_is_a_ball_except_to_a_suicide_squeeze():
    assert story([], "--3", tactic="safety_squeeze", pitch="pitchout") == "ball"
    assert story([2], "--3", tactic="suicide_squeeze", pitch="pitchout") == "strike 3x"


@pytest.mark.parametrize(("defense", "bonus"), [({}, 0), ({"infield": "corners_in"}, 3), ({"charge": "3B"}, 5)])
def test_an_infielder_who_is_in_or_charging_is_easier_to_beat(defense, bonus):
    number = 15 + 2 + bonus - 6
    assert story([20, number, 7], "-2-", defense=SURE, **defense) == "1B 23 B1"
    assert story([20, number + 1, 7], "-2-", defense=SURE, **defense) == "out Bx"


def test_the_intentional_walk():
    assert step([], "-2-", pitch="walk").intentional
    assert not step([POWER, 7], "-2-", batter=hitting(44)).intentional


def test_the_exact_odds_of_a_sacrifice():
    bunter = HITTER.edit({"batting.bunt.codes": [53] * 5 + [22] + [53] * 5})
    orders = {"tactic": "sacrifice", "pitch": "fast", "charge": "nobody"}
    odds = wb.plate_appearance(bunter, PITCHER, bases="1--", count="0-1", defense=SURE, **orders)
    assert dict(odds) == {"K": Fraction(1, 36), "out": Fraction(35, 36)}
    assert odds.sacrifice_bunts == Fraction(35, 36)


@pytest.mark.parametrize("topic", wb.rules().system.topics, ids=lambda topic: topic.name)
def test_every_choice_can_be_asked_of_the_calculator(topic):
    for answer in topic.choices:
        bases = "123" if topic.name == "hold" else "12-" if answer == "sacrifice" else "1-3"
        first = {"on_bad_jump": {"tactic": "steal"}, "send_batter": {"send": "send"}, "throw": {"send": "send"}}
        orders = first.get(topic.name, {}) | {topic.name: answer}
        count = "3-2" if answer == "send_runners" else "3-1"
        odds = wb.plate_appearance(HITTER, PITCHER, bases=bases, outs=1, count=count, **orders)
        assert sum(odds.values()) == 1


@pytest.mark.parametrize(
    ("tactic", "bases"), [("sacrifice", "1-3"), ("sacrifice", "---"), *((bunt, "123") for bunt in calls.BUNTS)]
)
def test_a_tactic_that_the_bases_forbid_is_refused(tactic, bases):
    with pytest.raises(wb.InputError, match=f"{tactic}.*{bases}"):
        wb.plate_appearance(HITTER, PITCHER, bases=bases, tactic=tactic)
