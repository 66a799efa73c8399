from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

import workbench as wb
from tests.support.run_rule import BATTER, CLEAN, ERROR, EXTRAS, HUNDRED, IN_PLAY, ON, OUTS, PITCHER, always, story
from workbench.baseball.diamond import BASES
from workbench.baseball.play import OUTCOMES, settle
from workbench.baseball.step import play_out
from workbench.chance.exact import tally
from workbench.odds.scene import scene


def test_the_known_cells_are_kept():
    cells = {draw: (OUTS.get(f"plays.{draw}"), draw in OUTS.red) for draw in (90, 88, 29, 36)}
    assert cells == {90: ("G6M", True), 88: ("G6L", True), 29: ("9++", True), 36: ("3!", False)}
    assert OUTS.get("plays.97") == "G1DP"
    assert story([*ON, 30, CLEAN], "12-") == "1B 2H 13 B1"
    assert story([*ON, 60, CLEAN], "1--") == "2B 13 B2"
    assert story([*IN_PLAY, 29, ERROR, 44], "-2-") == "error 23 B2"
    assert story([*IN_PLAY, 36, 10], "123") == "out 1x Bx"
    assert all(chart.stand_in for chart in (OUTS, EXTRAS, HUNDRED))


@pytest.mark.parametrize(
    ("cell", "bases", "outs", "told"),
    [
        ("G6B", "1-3", 0, "out 3H 12 Bx"),
        ("G6B", "--3", 2, "out Bx"),
        ("G6L", "1--", 0, "out 1x B1"),
        ("G6L", "12-", 0, "out 2x 12 B1"),
        ("G6L", "1-3", 0, "out 1x B1"),
        ("G6L", "123", 1, "out 3x 23 12 B1"),
        ("G6L", "-23", 0, "out Bx"),
        ("G6M", "-23", 0, "out Bx"),
        ("G6M", "1--", 0, "out 12 Bx"),
        ("G6M", "12-", 0, "out 23 1x B1"),
        ("G6M", "1-3", 0, "out 3H 1x B1"),
        ("G6M", "123", 0, "out 3H 2x 12 B1"),
        ("G6M", "123", 2, "out 1x B1"),
        ("G1DP", "123", 0, "out 3H 23 1x Bx"),
        ("G1DP", "1-3", 1, "out 1x Bx"),
        ("G1DP", "-2-", 0, "out Bx"),
        ("9", "123", 0, "out Bx"),
        ("9+", "123", 0, "out 3H Bx"),
        ("9++", "123", 1, "out 3H 23 Bx"),
        ("9++", "123", 2, "out Bx"),
        ("8+++", "1-3", 0, "out 3H 12 Bx"),
        ("3!", "1--", 2, "out Bx"),
    ],
)
def test_outs(cell, bases, outs, told):
    assert story([*IN_PLAY, 1], bases, outs, rules=always(cell)) == told


def test_the_defense_picks_the_middle_runner():
    assert story([*IN_PLAY, 1], "123", rules=always("G6M"), force="second") == "out 3H 23 1x B1"


def test_errors_override_the_play():
    assert story([*IN_PLAY, 29, ERROR, 44], "1--") == "error 13 B2"
    assert story([*IN_PLAY, 1, ERROR, 1], "1-3", 2, rules=always("G6DP", red=True)) == "error 3H 12 B1"
    assert story([*ON, 1, ERROR, 1], "1--") == "1B 13 B2"
    assert story([*ON, 70, 50, ERROR, 100], "1--") == "3B 1H BH"
    assert story([*ON, 70, 100], "1--") == "HR 1H BH"


def test_the_teams_error_rating_reaches_the_odds():
    rules, (away, home) = always("G6B", red=True), wb.sample_teams("run_rule")
    batter = BATTER.edit({"batting.control": 99, "batting.on_base": 0, "batting.strikeout": 0})
    average = wb.load("run_rule/average_defense").get("team.error")
    for defense, rating in [
        (home.edit({"ratings.error": 17}), 17),
        (home.edit({"ratings": None}), average),
        (None, average),
    ]:
        assert wb.plate_appearance(batter, PITCHER, defense=defense, rules=rules)["error"] == Fraction(rating, 100)
    runs = [wb.inning_runs(away, home.edit({"ratings.error": rating})).mean() for rating in (0, 10, 0)]
    assert runs[0] == runs[2] < runs[1]
    clean = [team.edit({"ratings.error": 0}) for team in (away, home)]
    no_hundreds = wb.rules("run_rule", charts=[HUNDRED.edit({"rows": [{"top": 100, "outcome": "BB"}]})])
    game = wb.Game(clean[0], home.edit({"ratings.error": 100}), seed=1, rules=no_hundreds).play()
    assert game.line_score()[0].errors == 0 < game.line_score()[1].errors
    with pytest.raises(wb.InputError, match=r"ratings\.error: 101"):
        home.edit({"ratings.error": 101})
    with pytest.raises(wb.InputError, match="fourth_street gives a team no ratings"):
        wb.sample_teams("fourth_street")[0].edit({"ratings.error": 3})


@pytest.mark.parametrize(
    ("draw", "bases", "outs", "told"),
    [
        (1, "1-3", 0, "HBP 12 B1"),
        (80, "1-3", 0, "BB 3H 12 B1"),
        (85, "-2-", 0, "K 23 B1"),
        (85, "1--", 1, "K 12 Bx"),
        (85, "1--", 2, "K 12 B1"),
    ],
)
def test_the_100_chart(draw, bases, outs, told):
    assert story([*ON, 100, draw], bases, outs) == told


def section(key, *choices, **fixed):
    """Every combination of the choices, as the rows of one part of a chart."""
    names = key.split()
    rows = [dict(zip(names, each, strict=True)) | fixed for each in product(*choices)]
    return [row | {"top": top} for top, row in enumerate(rows, 101 - len(rows))]


def every_play_that_a_chart_can_hold():
    cells = [f"G{fielder}{mark}" for fielder in range(1, 7) for mark in ("B", "L", "M", "DP")]
    cells += [f"{fielder}{mark}" for fielder in range(1, 10) for mark in ("", "+", "++", "+++", "!")]
    plays = ("sacrifice", "single", "lead_out", "pop", "pop_double_play", "strikeout", "missed")
    bunts, errors = (
        section("play fielder", plays, range(1, 7), red=True),
        section("batter runners", range(1, 5), range(4)),
    )
    extras = {"sacrifice": bunts, "squeeze": bunts, "errors.ground": errors, "errors.fly": errors[:1] + errors[-1:]}
    extras |= {"errors.hit": section("batter runners", range(5), range(4)), "advance.1.single": 3}
    unusual = [
        *({"outcome": each} for each in OUTCOMES),
        *({"outcome": each, "wild_pitch": True} for each in ("BB", "K")),
    ]
    return [
        OUTS.edit({"plays": (cells * 2)[:100], "red": [1, 30]}),
        EXTRAS.edit(extras),
        HUNDRED.edit({"rows": [row | {"top": top} for top, row in enumerate(unusual, 101 - len(unusual))]}),
    ]


@pytest.mark.parametrize("charts", [list, every_play_that_a_chart_can_hold])
def test_every_row_accounts_for_every_runner_under_every_call(charts):
    rules = wb.rules(
        "run_rule", charts=charts(), automatic_steals="all", manager=lambda q, s: dict.fromkeys(q.options, 1)
    )
    for bases, outs in product(BASES, range(3)):
        runners = {int(mark): BATTER for mark in bases if mark != "-"}
        start = scene(BATTER, PITCHER, rules, bases=bases, outs=outs, runners=runners)
        for play in tally(lambda dice, start=start: play_out(dice, replace(start))[2]).chances():
            done = settle(play, bases, outs)
            left = len(runners) + bool(play.outcome) - (done.outs - outs) - len(done.scorers)
            assert left >= 0 if done.outs == 3 else left == 3 - done.bases.count("-")
            assert done.moves
            assert play.outcome != "out" or done.outs > outs
            assert play.outcome != "error" or (done.outs == outs and any(move.error_by for move in done.moves))
            assert not (play.outcome == "out" and outs == 2 and done.scorers)


def test_an_owners_charts_are_not_stand_ins(tmp_path):
    files = [
        chart.edit({"stand_in": None, "basis": None}).save(tmp_path / chart.chart) for chart in (OUTS, EXTRAS, HUNDRED)
    ]
    ours, theirs = (
        wb.plate_appearance(BATTER, PITCHER, rules=wb.rules("run_rule", charts=each)) for each in ([], files)
    )
    assert dict(ours) == dict(theirs)
    assert theirs.stand_in_share == 0 < wb.result_codes(BATTER, PITCHER)["out"] < ours.stand_in_share


@pytest.mark.parametrize(
    ("chart", "key", "value", "says"),
    [
        (OUTS, "plays.7", "G8B", "is not a play"),
        (OUTS, "plays", ["G6B"], "has 1 entries"),
        (OUTS, "red.1", 0, "1 to 100"),
        (EXTRAS, "advance.3", None, "is missing"),
        (EXTRAS, "line_drive", [{"top": 99, "doubled_off": 0}], "end at 100"),
        (EXTRAS, "errors.fly.1.batter", 0, "puts her on base"),
        (HUNDRED, "rows.1.wild_pitch", True, "Allowed: BB, K"),
    ],
)
def test_a_bad_cell_is_named(chart, key, value, says):
    with pytest.raises(wb.InputError, match=says) as error:
        chart.edit({key: value})
    assert key in str(error.value)
