"""What a card may hold, and how a fielder's card is read at each position."""

from collections import Counter
from fractions import Fraction

import pytest

import workbench as wb
from tests.support.fourth_street import FIELDER, HITTER, PITCHER, glove, situation
from tests.support.fourth_street_cards import random_batter, random_pitcher
from workbench.chance import exact


@pytest.mark.parametrize(
    ("card", "key", "low", "high"),
    [
        (HITTER, "batting.vs_left.infield.grade", 10, 20),
        (HITTER, "batting.vs_left.power.grade", -5, 5),
        (HITTER, "batting.clutch", -5, 5),
        (HITTER, "fielding.arm", -5, 5),
        (HITTER, "fielding.catcher_arm", -5, 5),
        (HITTER, "running.jump", 0, 20),
        (PITCHER, "pitching.vs_right.fast.grade", 1, 10),
        (PITCHER, "pitching.closer", -5, 3),
    ],
)
def test_a_ratings_range(card, key, low, high):
    assert [card.edit({key: value}).get(key) for value in (low, high)] == [low, high]
    for value in (low - 1, high + 1):
        with pytest.raises(wb.InputError, match=key):
            card.edit({key: value})


@pytest.mark.parametrize(
    ("key", "code"),
    [
        ("batting.vs_left.pitcher", 10),
        ("batting.vs_left.power", 40),
        ("batting.bunt", 50),
        ("batting.vs_left.infield", 30),
        ("batting.vs_left.outfield", 31),
        ("batting.vs_left.outfield", 0),
    ],
)
def test_a_code_that_reaches_no_row_is_refused(key, code):
    with pytest.raises(wb.InputError, match=f"{key}.codes.7"):
        HITTER.edit({f"{key}.codes.7": code})


def test_a_range_may_end_at_0_or_be_empty():
    pitcher = PITCHER.edit({"pitching.vs_right.match": {"Pw": 0, "P": 0, "Prk": 99}})
    assert dict(wb.matchup_odds(HITTER, pitcher)) == {"batter": Fraction(1, 100), "park": Fraction(99, 100)}


@pytest.mark.parametrize(
    ("rated", "playing", "grade"),
    [
        ("OF", "CF", 6),
        ("RL", "RF", 6),
        ("RL", "CF", 4),
        ("S2", "SS", 6),
        ("S2", "3B", 4),
        ("2B", "SS", 4),
        ("3B", "2B", 2),
        ("3B", "1B", 4),
        ("LF", "RF", 4),
        ("1B", "3B", 0),
        ("C", "1B", 0),
        ("SS", "LF", 0),
    ],
)
def test_a_fielders_grade(rated, playing, grade):
    defense = {playing: glove(rated, 10)}
    odds = wb.matchup_odds(HITTER, PITCHER, count="0-0", pitch="fast", guess="fast", against=playing, defense=defense)
    assert odds["batter"] == Fraction((16 if playing.endswith("F") else 15) + 2 - grade, 20)


def test_a_like_position_keeps_a_grade_of_1_and_moves_the_codes():
    assert glove("3B", 65, grade=3).glove("SS")[:2] == (1, (66,) * 11)
    assert glove("LF", 27).glove("CF").codes == (28,) * 11


def test_a_fielder_out_of_position_reads_the_chart():
    pitch = {"count": "0-2", "pitch": "fast", "guess": "breaking"}
    odds = wb.result_codes(HITTER, PITCHER, against="LF", defense={"LF": FIELDER}, **pitch)
    assert odds["9"] == Fraction(8, 20) * Fraction(16, 36)
    assert odds.stand_in_share == Fraction(8, 20)


def test_arms_out_of_position():
    assert [FIELDER.glove(position).arm for position in ("C", "LF")] == [5, 5]
    assert glove("LF", 97, arm=-3).glove("RF").arm == -3


def test_a_catchers_arm_counts_without_a_catchers_column():
    catcher = FIELDER.edit({"fielding.catcher_arm": -2})
    assert wb.steal_odds(FIELDER, PITCHER, catcher)["safe"] == Fraction(5 * 7, 400)


@pytest.mark.parametrize("seed", range(3))
def test_one_step_on_any_rating_or_cell_is_a_legal_change(seed):
    card = random_pitcher(seed) if seed else random_batter(seed)
    steps = dict(wb.rules().system.steps(card))
    assert set(steps) >= set(card.ratings())
    assert all(card.edit({key: value}).get(key) != card.get(key) for key, value in steps.items())


@pytest.mark.parametrize("seed", range(4))
def test_the_cells_read_add_up_to_the_result_codes(seed):
    batter, pitcher = random_batter(seed), random_pitcher(seed + 10)
    s = situation(batter=batter, pitcher=pitcher, count=None)
    by_code = Counter()
    for cell, chance in exact(s.rules.system.cell_read(s)).items():
        by_code[cell.code if cell else "Prk"] += chance
        if cell and cell.owner in ("batter", "pitcher"):
            printed = (batter if cell.owner == "batter" else pitcher).get(cell.key)
            assert printed in (int(cell.code), int(cell.code) // 10 * 10)
    assert by_code == dict(wb.result_codes(batter, pitcher))
