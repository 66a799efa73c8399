from fractions import Fraction
from random import Random

import pytest
from icepool import Die, Reroll, d

import workbench as wb
from tests.support.run_rule import BATTER, CLEAN, ON, PITCHER, random_batter, random_pitcher, step
from workbench.odds.meeting import Meeting

SPLITS = {1: [100], 2: [50, 50], 3: [33, 33, 34], 4: [25] * 4}


def by_icepool(batter, pitcher, redraw):
    batting, pitching = batter.get("batting"), pitcher.get("pitching")
    tops = batting["results"]

    def column(draw):
        if draw == 100:
            return "100"
        first = next(name for name, top in tops.items() if draw <= top)
        sharing = [name for name, top in tops.items() if top == draw]
        return Die(dict(zip(sharing, SPLITS[len(sharing)], strict=True))) if sharing else first

    def either(top, inside, outside):
        return (d(100) <= top).if_else(inside, outside)

    results = d(100).map(column)
    miss = Reroll if redraw and set(results) - {"BB", "100"} else "BB"
    hit = results.map({"BB": miss, "100": miss})
    hers = either(batting["on_base"], results, either(batting["strikeout"], "K", "out"))
    theirs = either(pitching["on_base"], either(pitching["hit"], hit, "BB"), either(pitching["strikeout"], "K", "out"))
    lead = d(20) + batting["control"] - d(20) - pitching["control"]
    codes = (lead >= 0 if batting["control"] > pitching["control"] else lead > 0).if_else(hers, theirs)
    return {code: codes.probability(code) for code in codes if codes.probability(code)}


@pytest.mark.parametrize("redraw", [True, False])
def test_result_codes_agree_with_icepool(redraw):
    rng, rules = Random(redraw), wb.rules("run_rule", redraw_walks=redraw)
    for batter, pitcher in [(BATTER, PITCHER), *((random_batter(rng), random_pitcher(rng)) for _ in range(120))]:
        codes = wb.result_codes(batter, pitcher, rules=rules)
        assert dict(codes) == by_icepool(batter, pitcher, redraw)
        assert codes.stand_in_share == 0


@pytest.mark.parametrize(
    ("results", "draws", "outcome"),
    [
        ({"1B": 55, "2B": 70, "3B": 70, "HR": 70}, [69], "2B"),
        *(
            ({"1B": 55, "2B": 70, "3B": 70, "HR": 70}, [70, n], hit)
            for n, hit in [(33, "2B"), (34, "3B"), (45, "3B"), (66, "3B"), (67, "HR")]
        ),
        *(({"1B": 9, "3B": 9}, [9, n], hit) for n, hit in [(50, "1B"), (51, "3B")]),
        *(
            (dict.fromkeys(("1B", "2B", "3B", "HR"), 99), [99, n], hit)
            for n, hit in [(25, "1B"), (26, "2B"), (75, "3B"), (76, "HR")]
        ),
        ({"1B": 0, "2B": 0, "HR": 5}, [1], "HR"),
        ({"1B": 55}, [56], "BB"),
    ],
)
def test_shared_numbers(results, draws, outcome):
    batter = BATTER.edit({"batting.results": results | {"BB": 100}})
    assert step([*ON, *draws, *[CLEAN] * (outcome not in ("HR", "BB"))], batter=batter).outcome == outcome


def test_a_hit_off_the_pitcher_is_drawn_again_after_a_walk_or_a_100():
    to_the_batters_card = [1, 20, 21, 72]
    assert step([*to_the_batters_card, 71, 100, 56, CLEAN]).outcome == "2B"
    assert step([*to_the_batters_card, 100], rules=wb.rules("run_rule", redraw_walks=False)).outcome == "BB"
    assert step([1, 20, 21, 73]).outcome == "BB"


@pytest.mark.parametrize(
    ("key", "value", "says"),
    [
        ("batting.control", 100, "-99 to 99"),
        ("batting.on_base", 101, "0 to 100"),
        ("batting.results.HR", 100, "0 to 99"),
        ("batting.results.3B", 60, "below the top of 2B, 70"),
        ("batting.results.BB", 99, "Walks end at 100"),
        ("batting.results.BB", None, "above 70 with no result"),
        ("batting.results.HRR", 80, "Did you mean 'HR'"),
        ("fielding.positions", ["XX"], "Allowed: P, C"),
    ],
)
def test_a_bad_rating_is_named(key, value, says):
    with pytest.raises(wb.InputError, match=says) as error:
        BATTER.edit({key: value})
    assert key in str(error.value)


def test_positions():
    infielder = BATTER.edit({"fielding.positions": ["if", "LF"]})
    assert [each for each in ("C", "1B", "SS", "LF", "CF", "DH") if infielder.plays(each)] == ["1B", "SS", "LF", "DH"]


def test_every_step_makes_a_card():
    rng, system = Random(3), wb.rules("run_rule").system
    assert [key for key, _ in system.steps(BATTER) if "results" in key] == ["batting.results.1B", "batting.results.HR"]
    for card in (PITCHER, *(random_batter(rng) for _ in range(40))):
        assert all(card.edit({key: value}) != card for key, value in system.steps(card))


def test_the_cells_that_a_swing_reads():
    control = Fraction(91, 400)  # She needs 7 more than the pitcher's draw: 13 + 12 + ... + 1.
    cells = Meeting(BATTER, PITCHER, False, wb.rules("run_rule")).cells
    assert cells["batting.strikeout"] == control * Fraction(62, 100) * Fraction(18, 100)
    cells = Meeting(PITCHER, BATTER, True, wb.rules("run_rule")).cells
    assert cells["pitching.hit"] == (1 - control) * Fraction(21, 100) * Fraction(28, 100)
