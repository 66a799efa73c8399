"""Cards, their special marks, and charts that an owner types in."""

import re

import pytest

import workbench as wb
from tests.support.dugout_steps import DEFENSE, HIT, KERSHAW, OUT, TO_SS, TROUT, rules, story, thrown


@pytest.mark.parametrize(
    ("card", "key", "value"),
    [
        (TROUT, "batting.walk", "two"),
        (TROUT, "batting.walk", 0),
        (TROUT, "batting.grid.D.CF", 3),
        (TROUT, "batting.grid.IH", 99),
        (TROUT, "batting.grid.HR", [1, 2]),
        (TROUT, "batting.grid.duplicates", ["D.CF"]),
        (TROUT, "batting.double_play", "E"),
        (TROUT, "running.attempt", "never"),
        (TROUT, "batting.vs_left", None),
        (KERSHAW, "pitching.stamina", 1.5),
        (KERSHAW, "pitching.grid.K", [1, 2, 3]),
        (KERSHAW, "pitching.vs_left.home_run", "X"),
        (KERSHAW, "pitching.stuff.from", 22),
    ],
)
def test_a_bad_rating_is_named(card, key, value):
    with pytest.raises(wb.InputError, match=re.escape(key)):
        card.edit({key: value})


@pytest.mark.parametrize(("arm", "code"), [("L", "T.RF"), ("R", "T.CF")])
def test_a_duplicate_number_goes_to_the_field_opposite_the_pitchers_hand(arm, code):
    batter = TROUT.edit({"batting.grid.T": [35, 39, 39], "batting.grid.duplicates": ["T.RF"]})
    odds = wb.result_codes(batter, KERSHAW.edit({"throws": arm}))
    assert [each for each in odds if each.startswith("T.")] == [code]


@pytest.mark.parametrize(("bats", "code"), [("L", "PO.LF"), ("R", "LO.RF")])
def test_a_line_drive_and_a_pop_up_share_a_number(bats, code):
    grid = {"K": 0, "LO": [0, 0, 100], "PO": [100, 100, 100], "duplicates": ["PO.LF"]}
    odds = wb.result_codes(TROUT.edit({"bats": bats}), KERSHAW.edit({"pitching.grid": grid}))
    assert [each for each in odds if each[:2] in ("LO", "PO")] == [code]


def test_a_pitcher_rated_n_allows_no_home_run():
    assert wb.plate_appearance(TROUT, KERSHAW.edit({"pitching.vs_right.home_run": "N"}), send="hold")["HR"] < 1e-3
    assert story([*HIT, 7], pitcher=KERSHAW.edit({"pitching.vs_right.home_run": "n"})) == "2B B2"


def test_a_pull_only_hitter_carries_no_fly_the_other_way():
    assert story([*OUT, 83, 20], batter=TROUT.edit({"batting.pull_only": True})) == "out Bx9"


def test_a_man_out_of_position():
    assert TROUT.glove("CF")[1:4] == (5, 2, 5)
    assert TROUT.glove("RF")[1:4] == (1, 33, 2)
    assert TROUT.glove("SS")[1:4] == (1, 33, -3)
    assert TROUT.glove("C")[1:6] == (1, 33, 0, 6, 25)
    assert TROUT.edit({"fielding.passed_ball": 3}).glove("C")[4:6] == (3, 0)


@pytest.mark.parametrize("card", [TROUT, KERSHAW, DEFENSE])
def test_every_step_is_a_legal_edit(card):
    steps = list(rules().system.steps(card))
    assert steps
    assert all(card.edit({key: value}) != card for key, value in steps)


def test_every_cell_that_is_lit_is_on_its_card():
    _, dice = thrown([55, 13, TO_SS, 10, 100])
    owners = {"batter": TROUT, "pitcher": KERSHAW, "SS": DEFENSE}
    lit = {note.text: owners[note.detail].get(note.text) for note in dice.notes if note.kind == "cell"}
    assert lit == {
        "pitching.vs_right.standard": 79,
        "batting.vs_left.bases_empty": -8,
        "pitching.grid.GB.CF": 58,
        "fielding.positions.SS.error": DEFENSE.get("fielding.positions.SS.error"),
    }


def test_an_owners_charts_replace_the_stand_ins(tmp_path):
    real = {"stand_in": None, "basis": None}
    charts = {name: chart.edit(real) if chart.stand_in else chart for name, chart in rules().charts.items()}
    charts["boards"] = charts["boards"].edit({"ground.SS.force.10": "RA"})
    paths = [chart.save(tmp_path / f"{name}.toml") for name, chart in charts.items()]
    owned = wb.rules("dugout_steps", charts=paths)
    assert story([*OUT, TO_SS, 10], "1--", rules=owned) == "out 12 Bx63"
    assert wb.plate_appearance(TROUT, KERSHAW, bases="123", rules=owned).stand_in_share == 0
    assert 0.5 < wb.plate_appearance(TROUT, KERSHAW).stand_in_share < 1


@pytest.mark.parametrize(
    ("chart", "key", "value"),
    [
        ("boards", "single.LF.depth.3", "deep"),
        ("boards", "ground.SS.through", ["S8"]),
        ("boards", "fly.CF.range", None),
        ("main", "outs_to_hits.3.2", 21),
        ("bunts", "failed.result.1", "miss"),
        ("game", "home_runs.+P", []),
    ],
)
def test_a_slip_in_a_chart_is_named(chart, key, value):
    with pytest.raises(wb.InputError, match=re.escape(key)):
        rules().charts[chart].edit({key: value})
