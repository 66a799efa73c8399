"""The calculators against a separate model of the rules in icepool, and seeded dice against exact ones."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import pytest

import workbench as wb
from tests.support.fourth_street import situation
from tests.support.fourth_street_cards import COUNTS, COVERS, MATCHUPS, POSITIONS, card_data
from workbench.baseball.step import play_out
from workbench.chance import SeededDice, exact

TWO_D6 = 2 @ icepool.d6


def _ranges(tops, names, low):
    rolls = range(low, max(tops.values()) + 1)
    return [next(name for name in names if tops.get(name, -1) >= roll) for roll in rolls]


def _model(batter, pitcher, gloves, count=None, pitch=None, guess=None, against=None):
    """A die of (winner, code)."""
    left_arm = pitcher["throws"] == "L"
    left_side = batter["bats"] == "L" or (batter["bats"] == "B" and not left_arm)
    hits = batter["batting"].get("vs_both") or batter["batting"]["vs_left" if left_arm else "vs_right"]
    throws = pitcher["pitching"]["vs_left" if left_side else "vs_right"]
    difference = max(-5, min(5, throws["fast"]["grade"] - throws["breaking"]["grade"]))

    def read(winner, column, number):
        codes = [code if code % 10 else code + number for code in column["codes"]]
        return TWO_D6.map(lambda total: (winner, str(codes[total - 2])))

    def contest(count, pitch, guess, matchup):
        if matchup == "Prk":
            return ("park", "Prk")
        if matchup == "Pw":
            return read("batter", hits["power"], 0)
        number = COVERS.get(matchup, [0])[0]
        his = hits["pitcher" if not number else "infield" if number < 7 else "outfield"]
        theirs = gloves[matchup] if number else throws[pitch]
        target = his["grade"] + int(count[0]) - int(count[2]) + (2 if guess == pitch else -2) - theirs["grade"]
        return (icepool.d20 <= target).if_else(read("batter", his, number), read("defense", theirs, number))

    counts = _ranges(pitcher["pitching"]["counts"], COUNTS, 0) + _ranges(batter["batting"]["counts"], COUNTS, 80)
    return icepool.map(
        contest,
        icepool.Die([count] if count else counts),
        icepool.Die([pitch] if pitch else {"fast": 10 + difference, "breaking": 10 - difference}),
        icepool.Die([guess] if guess else {"fast": 18 + 2 * difference, "breaking": 18 - 2 * difference}),
        icepool.Die([against] if against else _ranges(throws["match"], MATCHUPS, 0)),
    )


def _chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


@pytest.mark.parametrize("seed", range(24))
def test_random_cards(seed):
    rng = random.Random(seed)
    batter, pitcher = card_data(rng), card_data(rng, pitches=True)
    keys = {
        position: rng.choice([key for key, numbers in COVERS.items() if COVERS[position][0] in numbers])
        for position in POSITIONS[1:]
    }
    fielders = {position: card_data(rng, positions=[key]) for position, key in keys.items()}
    gloves = {position: card["fielding"]["positions"][keys[position]] for position, card in fielders.items()}
    gloves["P"] = pitcher["fielding"]["positions"]["P"]
    choices = {"count": COUNTS, "pitch": ["fast", "breaking"], "guess": ["fast", "breaking"], "against": MATCHUPS}
    given = {name: rng.choice(options) for name, options in choices.items() if seed > 3 and rng.random() < 0.5}
    die = _model(batter, pitcher, gloves, **given)
    cards = wb.card(**batter), wb.card(**pitcher)
    defense = {position: wb.card(**card) for position, card in fielders.items()}
    assert dict(wb.matchup_odds(*cards, defense=defense, **given)) == _chances(die.marginals[0])
    assert dict(wb.result_codes(*cards, defense=defense, **given)) == _chances(die.marginals[1])


@pytest.mark.parametrize("seed", range(6))
def test_a_swing_in_play_has_the_calculators_odds(seed):
    rng = random.Random(seed)
    batter, pitcher, count = wb.card(**card_data(rng)), wb.card(**card_data(rng, pitches=True)), rng.choice(COUNTS)
    s = situation(batter=batter, pitcher=pitcher, count=count, pitch="selector", guess="selector")
    system = s.rules.system

    def code(dice):
        s.calls = system.call(dice, s)
        return system.code_of(system.pitch(dice, s))

    assert dict(exact(code)) == dict(wb.result_codes(batter, pitcher, count=count))


@pytest.mark.parametrize(("seed", "bases", "outs"), [(1, "---", 0), (2, "1-3", 1), (3, "12-", 2)])
def test_seeded_dice_agree_with_exact_ones(seed, bases, outs):
    batter, pitcher = wb.card(**card_data(seed)), wb.card(**card_data(seed + 10, pitches=True))
    s = situation(bases, outs, batter=batter, pitcher=pitcher, count="1-1")
    s.managers = None

    def outcome(dice):
        *_, play = play_out(dice, s)
        return play.outcome, len(play.moves)

    odds, steps = dict(exact(outcome)), 6000
    seen = Counter(outcome(SeededDice(f"{seed}/{each}")) for each in range(steps))
    assert set(seen) <= set(odds)
    for key, chance in odds.items():
        assert abs(seen[key] - steps * chance) <= 4 * float(steps * chance * (1 - chance)) ** 0.5 + 2, key
