"""Fatigue, the clutch, closers, injuries and the weather, in games with scripted dice."""

import pytest

import workbench as wb
from tests.support.fourth_street import HITTER, PARK, PITCHER, POWER, glove, hitting, quiet
from workbench.systems.fourth_street.duel import FRESH

POSITIONS = ["C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH"]
#: A 0-0 count and the power column. The next face picks the code.
SWING = [0, POWER]
CODES = {"out": 88, "walk": 44, "homer": 48, "strikeout": 43, "double": 28, "batter hurt": 82, "pitcher hurt": 32}
CODES["pickoff"] = 24
FACE = {name: total for total, name in enumerate(CODES, 2)}
BATTER = HITTER.edit({"batting.vs_left.power.codes": [*CODES.values(), 88, 88, 88], "batting.clutch": 3})
RELIEVER = PITCHER.edit({"name": "Reliever"})
CALM, DRY, MILD = 50, 99, 50


def turns(*names):
    return [face for name in names for face in (*SWING, FACE[name])]


def game(faces, *, batter=BATTER, pitcher=PITCHER, start=None, **options):
    gloves = [glove(position.replace("DH", "1B"), 88).get("fielding") for position in POSITIONS]
    lineup = [batter.edit({"fielding": each}) for each in gloves]
    team = wb.team("Joes", lineup, pitcher, POSITIONS, bench=[HITTER.edit({"name": "Sub"})], bullpen=[RELIEVER])
    rules = wb.rules(substitutions=False, manager=quiet(), **options)
    return wb.Game(team, team, seed=1, rules=rules, dice=faces, start=start)


def conditions(played):
    return played.rules.system.conditions(played.state, played.rules) or FRESH


def test_with_endurance_26_fatigue_starts_after_the_8th_batter_the_third_time_through():
    pitcher = PITCHER.edit({"pitching.endurance.start": 26})
    assert conditions(game(turns(*["walk"] * 26), pitcher=pitcher).play()) == FRESH
    assert conditions(game(turns(*["walk"] * 27), pitcher=pitcher).play())[1:3] == (-1, -1)
    assert conditions(game(turns(*["walk"] * 26, "out", "homer", "double"), pitcher=pitcher).play())[1:3] == (-2, -2)
    assert conditions(game(turns(*["walk"] * 28), pitcher=pitcher, fatigue=None).play()) == FRESH


@pytest.mark.parametrize(("homers", "fastball", "fielder"), [(2, 7, 4), (9, 1, 1)])
def test_fatigue_lowers_the_pitcher_and_the_fielders_as_far_as_1(homers, fastball, fielder):
    tired = PITCHER.edit({"pitching.endurance.start": 0})
    for matchup, number, won, lost in ((50, 18 - fastball, "BB", "K"), (30, 17 - fielder, "1B", "out")):
        for roll, outcome in ((number, won), (number + 1, lost)):
            played = game([*turns(*["homer"] * homers), 0, matchup, roll, 7], pitcher=tired).play()
            assert played.log[-1].play.outcome == outcome


@pytest.mark.parametrize(
    ("code", "faces", "pitches"),
    [
        (44, [50, POWER, 7], 6),
        (43, [42, POWER, 7], 4),
        (43, [85, POWER, 7], 4),
        (43, [86, POWER, 11], 12),
        (28, [99, POWER, 4], 10),
        (44, [92, 50, 14, 12], 20),
    ],
)
def test_the_six_pitch_counts(code, faces, pitches):
    batter = hitting(code).edit({"batting.vs_left.pitcher.grade": 20, "batting.vs_left.pitcher.codes.12": 44})
    pitcher = PITCHER.edit({"pitching.vs_right.fast.grade": 8})
    played = game(faces, batter=batter, pitcher=pitcher, fatigue="pitches").play()
    assert f"That makes {pitches} pitches." in played.log[0].explanation


def test_a_batter_whose_turn_is_cut_short_has_not_been_faced():
    pitcher = PITCHER.edit({"pitching.endurance.start": 1})
    cut_short = turns("pickoff", "out", "out", "out")
    for walks, faded in ((1, 0), (2, -1)):
        played = game(cut_short + turns(*["walk"] * walks), pitcher=pitcher, start={"outs": 2, "bases": "1--"})
        assert conditions(played.play()).pitching == faded


def test_fatigue_by_pitches():
    pitcher = PITCHER.edit({"pitching.pitches.start": 8})
    faded = [conditions(game(turns(*["walk"] * n), pitcher=pitcher, fatigue="pitches").play()).pitching for n in (2, 3)]
    assert faded == [0, -1]


@pytest.mark.parametrize(
    ("start", "clutch", "bonus"),
    [
        ({}, True, 3),
        ({"bases": "--3", "score": (2, 0)}, True, 3),
        ({"inning": 6}, True, 0),
        ({"bases": "1--"}, True, 0),
        ({"score": (0, 3)}, True, 0),
        ({}, False, 0),
    ],
)
def test_clutch_hitting(start, clutch, bonus):
    start = {"inning": 7, "bases": "-2-"} | start
    for roll, outcome in ((9 + bonus, "BB"), (10 + bonus, "K")):
        assert game([0, 50, roll, 7], start=start, clutch=clutch).play().log[0].play.outcome == outcome


@pytest.mark.parametrize(
    ("start", "plays", "closers", "change"),
    [
        ({"score": (0, 2)}, ["out"], True, -2),
        ({"score": (0, 3)}, ["out"], True, 0),
        ({"score": (0, 3), "bases": "1--"}, ["out"], True, -2),
        ({"score": (0, 0)}, ["out"], True, 0),
        ({"score": (0, 1), "inning": 7}, ["out"], True, 0),
        ({"score": (0, 1)}, ["homer"], True, -2),
        ({"score": (0, 1)}, ["homer", "homer"], True, 0),
        ({"score": (0, 1)}, ["out"], False, 0),
    ],
)
def test_closers(start, plays, closers, change):
    played = game(turns(*plays), start={"inning": 8} | start, closers=closers)
    played.substitute("Joe Pitcher", "Reliever", "home")
    assert conditions(played.play())[1:3] == (change, 0)


@pytest.mark.parametrize(("roll", "name"), [(16, "Joe Hitter"), (17, "Sub")])
def test_a_batter_with_injury_2_is_hurt_by_a_foul(roll, name):
    played = game([*turns("batter hurt"), roll, POWER, FACE["out"]]).play()
    assert played.state.sides[0].lineup[0].name == name
    assert played.log[0].stand_in


def test_a_hurt_pitcher_is_relieved():
    side = game([*turns("pitcher hurt"), 20, POWER, FACE["out"]]).play().state.sides[1]
    assert side.roster[side.pitcher].name == "Reliever"


def test_a_fielder_may_be_hurt_in_a_dive_on_a_20():
    side = game([0, PARK, 1, 30, 20, 20, *turns("out")]).play().state.sides[1]
    assert side.lineup[POSITIONS.index("SS")].name == "Sub"


def test_with_injuries_off_nobody_rolls_for_one():
    assert game([*turns("batter hurt"), POWER, FACE["homer"]], injuries=False).play().score == (1, 0)


@pytest.mark.parametrize(("wind", "outcome"), [(3, "2B"), (4, "1B"), (96, "1B"), (97, "HR")])
def test_the_wind_moves_a_ball_that_would_hit_the_wall(wind, outcome):
    assert game([wind, DRY, MILD, 0, PARK, 12, 85], weather="april").play().log[0].play.outcome == outcome


@pytest.mark.parametrize(
    ("month", "night", "roll", "change"),
    [("april", False, 4, 1), ("april", False, 5, 0), ("april", True, 14, 1), ("may", True, 0, 0)],
)
def test_cold_helps_the_pitcher(month, night, roll, change):
    assert conditions(game([CALM, DRY, roll, *turns("out")], weather=month, night=night).play()).pitching == change


@pytest.mark.parametrize(("roll", "faded"), [(82, 0), (83, -1)])
def test_heat_costs_a_starter_three_batters(roll, faded):
    assert conditions(game([CALM, DRY, roll, *turns(*["walk"] * 18)], weather="july").play()).fielding == faded


def test_a_rain_delay_costs_a_point_for_each_15_minutes_but_not_before_he_has_pitched():
    inning = turns(*["out"] * 6)
    played = game([CALM, 14, MILD, 22, *inning, 23, *turns("out")], weather="april").play()
    assert conditions(played)[1:3] == (-3, 0)


def test_a_rainout_ends_the_game():
    played = game([CALM, 14, MILD, 30, *turns(*["out"] * 6), 29], weather="april").play()
    assert played.over
    assert "called for rain" in played.log[-1].sentence


@pytest.mark.parametrize(("roof", "faces"), [("dome", []), ("retractable", [CALM])])
def test_a_roof_keeps_the_weather_out(roof, faces):
    park = wb.load("fourth_street/average_park").edit({"roof": roof})
    assert game([*faces, *turns("homer")], weather="april", park=park).play().score == (1, 0)
