"""The calculators against a plain count of every throw, written from the rules and the card's file alone."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import workbench as wb
from tests.support.dugout_steps import DEFENSE, KERSHAW, TROUT, situation
from tests.support.dugout_steps_cards import random_card
from workbench.chance.exact import tally
from workbench.systems import dugout_steps

FIELDS = ("LF", "CF", "RF")


def verdicts(batter, pitcher, passed_ball, form, men_on, inherited, control, overpowering, swing_and_miss, contact):
    b, p = batter["batting"], pitcher["pitching"]
    side = {"B": "L" if pitcher["throws"] == "R" else "R"}.get(batter["bats"], batter["bats"])
    key = form if form != "standard" else "inherited" if inherited else "men_on" if men_on else "standard"
    mods = b.get("vs_both") or b["vs_left" if pitcher["throws"] == "L" else "vs_right"]
    impact = p["vs_left" if side == "L" else "vs_right"][key] + mods["men_on" if men_on else "bases_empty"]
    top_k = max(b["strikeout"] - contact, p["stuff"]["strikeout"] if overpowering or swing_and_miss else 0)
    found = {}
    for r100 in range(1, 101):
        first, second = (int(digit) or 10 for digit in f"{r100:02}"[-2:])
        sure = r100 >= b.get("sure_hit", 999)
        for r20 in range(1, 21):
            if isinstance(b["walk"], str):
                walks = b["walk"] != "N" and r20 == 20 and control >= int(b["walk"])
            else:
                walks = (r20 >= b["walk"] and second > -control) or (r20 >= b["walk"] - control and second <= control)
            electric = form == "grooved" and overpowering and swing_and_miss
            lines = [
                ("rare", r20 == 10 and 18 <= r100 <= 20),
                ("HBP", r20 == 10 and r100 > 20 and second <= (b["hit_by_pitch"] if first % 2 else p["hit_batter"])),
                ("BK", men_on and r20 == 9 and r100 > 20 and first % 2 and second <= p["balk"]),
                ("PB", men_on and r20 == 9 and r100 > 20 and not first % 2 and second <= passed_ball),
                ("WP", men_on and r20 == 11 and r100 > 20 and second <= p["wild_pitch"]),
                ("BB", walks and not (r100 > impact and sure)),
                ("hit", r100 > impact and not (electric and r20 <= top_k and not sure)),
                ("K", r20 <= top_k),
                ("out", True),
            ]
            found[r100, r20] = next(name for name, applies in lines if applies)
    return found, impact, side


def shares(grid):
    found, last = Counter(), 0
    for row, tops in grid.items():
        if isinstance(tops, list):
            for field, top in zip(FIELDS, tops, strict=True):
                found[f"{row}.{field}"], last = Fraction(top - last, 100), top
        else:
            codes = [row] if row in ("K", "PC", "FL", "IH") else [f"{row}.{field}" for field in FIELDS]
            found.update(dict.fromkeys(codes, Fraction(tops - last, 100 * len(codes))))
            last = tops
    return found


def random_day(rng):
    flags = {key: rng.random() < 0.5 for key in ("men_on", "inherited", "overpowering", "swing_and_miss")}
    form = rng.choice(("standard", "grooved", "ineffective"))
    return flags | {"form": form, "control": rng.randint(-10, 10), "contact": rng.choice((0, 0, 5, 10))}


@pytest.mark.parametrize("seed", range(40))
def test_random_cards(seed):
    rng = Random(seed)
    batter, pitcher, catcher, day = random_card(rng), random_card(rng), random_card(rng), random_day(rng)
    found, impact, side = verdicts(batter.to_dict(), pitcher.to_dict(), catcher.get("fielding.passed_ball"), **day)
    expected = Counter({verdict: Fraction(times, 2000) for verdict, times in Counter(found.values()).items()})
    hits, outs = expected.pop("hit", 0), expected.pop("out", 0)
    for code, share in shares(batter.get("batting.grid")).items():
        pulled = code.startswith("HR") and batter.get("batting.pull_only")
        expected[("HR.LF" if side == "R" else "HR.RF") if pulled else code] += hits * share
    for code, share in shares(pitcher.get("pitching.grid")).items():
        fought = Fraction(min(20, max(0, day["contact"] - batter.get("batting.strikeout"))), 20) * (code == "K")
        expected[code] += outs * share * (1 - fought)
        expected["fought_off"] += outs * share * fought
    defense = {"C": catcher}
    assert wb.result_codes(batter, pitcher, defense=defense, **day) == +expected
    assert wb.matchup_odds(batter, pitcher, **day)["defense"] == Fraction(max(0, min(100, impact)), 100)
    here = situation(batter=batter, pitcher=pitcher, defense=defense, day=day)
    assert dugout_steps.interaction_map(here) == found
    if seed < 6:
        system = here.rules.system
        here.calls = next(iter(tally(system.call, here).chances()))
        assert tally(system.pitch, here).map(system.code_of).chances() == +expected


def test_men_on_comes_from_the_bases_unless_it_is_given():
    here = situation("-2-")
    assert "WP" in dugout_steps.interaction_map(here).values()
    assert "WP" not in dugout_steps.interaction_map(here, men_on=False).values()


def test_a_plate_appearance_takes_the_pitchers_day():
    plain, grooved = (wb.plate_appearance(TROUT, KERSHAW, form=form, control=-10) for form in ("standard", "grooved"))
    assert plain["BB"] == grooved["BB"] == 0
    assert grooved.avg < plain.avg - Fraction(8, 100)
    assert wb.plate_appearance(TROUT, KERSHAW, overpowering=True)["K"] > wb.plate_appearance(TROUT, KERSHAW)["K"]


def test_the_two_calculators_read_no_stand_in():
    assert wb.result_codes(TROUT, KERSHAW, men_on=True, defense={"C": DEFENSE}).stand_in_share == 0


@pytest.mark.parametrize("calculator", [wb.matchup_odds, wb.result_codes, wb.plate_appearance])
@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"form": "groved"}, "grooved"),
        ({"contact": 7}, "contact"),
        ({"control": "wild"}, "control"),
        ({"overpowerring": True}, "overpowering"),
        ({"men_on": 1}, "men_on"),
    ],
)
def test_a_bad_argument_is_named(calculator, choices, words):
    with pytest.raises(wb.InputError, match=words):
        calculator(TROUT, KERSHAW, **choices)
