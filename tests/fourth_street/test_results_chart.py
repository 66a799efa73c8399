"""The results chart: rows as the rulebook prints them, and what must hold for all of them."""

from itertools import product

import pytest

from tests.support.fourth_street import POWER, glove, hitting, off_the_bat, off_the_glove, situation, step, story
from workbench.baseball.diamond import BASES
from workbench.baseball.play import settle
from workbench.chance import exact
from workbench.systems.fourth_street import calls, codes
from workbench.systems.fourth_street.field import field
from workbench.systems.fourth_street.pitch import Result

# Each line is one row with nobody out, for: --- | 1-- | -2- | --3 | 12- | 1-3 | -23 | 123
ALL_UP = "Bx | 12 Bx | 23 Bx | 3H Bx | 23 12 Bx | 3H 12 Bx | 3H 23 Bx | 3H 23 12 Bx"
THIRD_HOLDS = "Bx | 12 Bx | 23 Bx | Bx | 23 12 Bx | 12 Bx | Bx | 3H 23 12 Bx"
NOBODY_MOVES = " | ".join(["Bx"] * 8)
OUTS_INFIELD_BACK = {
    (51, 52): THIRD_HOLDS,
    (53, 54, 55, 56): ALL_UP,
    (57, 58, 59): "Bx | Bx | Bx | 3H Bx | Bx | 3H Bx | 3H Bx | 3H Bx",
    (61,): "Bx | 1x Bx | Bx | Bx | 23 1x Bx | 12 Bx | Bx | 3x 23 12 Bx",
    (62,): "Bx | 12 Bx | Bx | Bx | 2x 12 B1 | 12 Bx | Bx | 3x 23 12 Bx",
    (63, 64): "Bx | 1x Bx | 23 Bx | 3H Bx | 23 1x Bx | 3H 1x Bx | 3H 23 Bx | 3H 23 1x Bx",
    (65, 66): "Bx | 1x Bx | Bx | 3H Bx | 23 1x Bx | 3H 1x Bx | 3H Bx | 3H 23 1x Bx",
    (67, 68, 69): "Bx | 1x Bx | 2x Bx | Bx | 2x Bx | Bx | 2x Bx | Bx",
    (73, 74): "Bx | 1x B1 | 23 Bx | 3H Bx | 23 1x B1 | 3H 1x B1 | 3H 23 Bx | 3H 23 1x B1",
    (75, 76): "Bx | 1x B1 | Bx | 3H Bx | 23 1x B1 | 3H 1x B1 | 3H 23 Bx | 3H 23 1x B1",
    (77, 78, 79): "Bx | Bx | 23 Bx | 3H Bx | 23 Bx | 3H Bx | 3H 23 Bx | 3H 23 Bx",
    (81, *range(83, 90), *range(91, 100)): NOBODY_MOVES,
}
ONE_BASE = "B1 | 12 B1 | 23 B1 | 3H B1 | 23 12 B1 | 3H 12 B1 | 3H 23 B1 | 3H 23 12 B1"
FORCED = "B1 | 12 B1 | B1 | B1 | 23 12 B1 | 12 B1 | B1 | 3H 23 12 B1"
OTHERS = {
    ("1B", *range(11, 20)): ONE_BASE,
    ("2B", 23, 25, 27, 28, 29): "B2 | 13 B2 | 2H B2 | 3H B2 | 2H 13 B2 | 3H 13 B2 | 3H 2H B2 | 3H 2H 13 B2",
    ("3B", 33, 35, 37, 38, 39): "B3 | 1H B3 | 2H B3 | 3H B3 | 2H 1H B3 | 3H 1H B3 | 3H 2H B3 | 3H 2H 1H B3",
    ("HR", 47, 48, 49): "BH | 1H BH | 2H BH | 3H BH | 2H 1H BH | 3H 1H BH | 3H 2H BH | 3H 2H 1H BH",
    ("BB", 44): FORCED,
    ("HBP", 45): FORCED,
    ("K", 43): NOBODY_MOVES,
    ("ball", 41, 42): " | 12 | 23 | 3H | 23 12 | 3H 12 | 3H 23 | 3H 23 12",
    ("-", 24): " | 1x | 2x | 3x | 1x | 1x | 3x | 1x",
    ("-", 26): " | 1x | 2x | 3x | 2x | 3x | 2x | 2x",
}
PRINTED = [(code, "out", line) for row, line in OUTS_INFIELD_BACK.items() for code in row]
PRINTED += [(code, outcome, line) for (outcome, *row), line in OTHERS.items() for code in row]


@pytest.mark.parametrize(("code", "outcome", "line"), PRINTED)
def test_a_row_with_nobody_out_and_nobody_sent(code, outcome, line):
    expected = [f"{outcome} {cell.strip()}".strip() for cell in line.split("|")]
    assert [off_the_glove(code, (), bases) for bases in BASES] == expected


ON_THIRD = ("--3", "1-3", "-23", "123")


@pytest.mark.parametrize(
    ("row", "contact", "faces", "line"),
    [
        (range(51, 57), "on", (), "3H Bx | 3H 12 Bx | 3H 23 Bx | 3H 23 12 Bx"),
        (range(51, 57), "off", (), "Bx | 12 Bx | Bx | 3H 23 12 Bx"),
        (range(61, 67), "on", (), "3x B1 | 3x 12 B1 | 3x 23 B1 | 3x 23 12 Bx"),
        (range(61, 67), "off", (), "Bx | 12 Bx | Bx | 3x 23 12 Bx"),
        (range(71, 77), "on", (12,), "3H B1 | 3H 12 B1 | 3H 23 B1 | 3H 23 12 B1"),
        (range(71, 77), "on", (13,), "3x B1 | 3x 12 B1 | 3x 23 B1 | 3x 23 12 B1"),
        ((71, 73, 74, 75, 76), "off", (), "Bx | 1x B1 | Bx"),
        ((72,), "off", (), "Bx | 12 Bx | Bx"),
    ],
)
def test_grounders_with_the_infield_in(row, contact, faces, line):
    for code in row:
        for bases, cell in zip(ON_THIRD, line.split(" | "), strict=False):
            assert off_the_glove(code, faces, bases, infield="in", contact=contact) == f"out {cell}", (code, bases)


def test_medium_grounders_to_the_battery():
    assert [off_the_glove(71, (), bases) for bases in ("1--", "-2-", "12-")] == [
        "out 1x B1",
        "out 23 Bx",
        "out 23 1x B1",
    ]
    assert [off_the_glove(72, (), bases) for bases in ("1--", "-2-", "12-")] == [
        "out 12 Bx",
        "out 23 Bx",
        "out 23 1x B1",
    ]


@pytest.mark.parametrize("code", [*range(51, 57), *range(61, 67), *range(71, 77)])
def test_with_two_out_a_grounder_scores_nobody(code):
    expected = "out 1x B1" if code in (64, 66, 74, 76) else "out Bx"
    assert off_the_glove(code, (), "123", 2) == off_the_glove(code, (), "1-3", 2, infield="in") == expected


def test_no_run_scores_on_a_double_play_that_ends_the_inning():
    assert off_the_glove(66, (), "1-3", 1) == "out 1x Bx"


def test_only_the_fielder_who_is_in_uses_the_in_lines():
    assert off_the_glove(66, (), "--3", infield="corners_in") == "out 3H Bx"
    assert off_the_glove(65, (), "--3", infield="corners_in") == "out Bx"
    assert off_the_glove(84, (), "--3", infield="second_in") == "1B 3H B1"
    assert off_the_glove(86, (), "--3", infield="second_in") == "out Bx"


@pytest.mark.parametrize(
    ("code", "bases", "outs", "hold", "thrower", "number", "safe", "out"),
    [
        (13, "1--", 0, "---", "RF", 12, "1B 13 B1", "1B 1x B1"),
        (14, "-2-", 0, "---", "CF", 12, "1B 2H B1", "1B 2x B1"),
        (15, "12-", 0, "---", "LF", 12, "1B 2H 13 B1", "1B 2x 13 B1"),
        (16, "1--", 0, "1--", "CF", 12 - 2, "1B 13 B1", "1B 1x B1"),
        (17, "1--", 0, "---", "LF", 12 - 2, "1B 13 B1", "1B 1x B1"),
        (18, "1-3", 2, "---", "CF", 12 - 1 + 5, "1B 3H 13 B1", "1B 3H 1x B1"),
        (19, "123", 1, "---", "RF", 12, "1B 3H 2H 13 B1", "1B 3H 2x 13 B1"),
        (23, "1--", 0, "---", "RF", 12, "2B 1H B2", "2B 1x B2"),
        (25, "12-", 0, "---", "LF", 12, "2B 2H 1H B2", "2B 2H 1x B2"),
        (57, "-2-", 0, "---", "LF", 12 - 2, "out 23 Bx", "out 2x Bx"),
        (58, "-23", 0, "-2-", "CF", 12 - 1, "out 3H 23 Bx", "out 3H 2x Bx"),
        (59, "1--", 1, "---", "RF", 12 - 3, "out 12 Bx", "out 1x Bx"),
        (68, "--3", 0, "---", "CF", 12, "out 3H Bx", "out 3x Bx"),
        (77, "12-", 0, "---", "LF", 12, "out 23 12 Bx", "out 23 1x Bx"),
        (99, "123", 1, "---", "RF", 12, "out 3H Bx", "out 3x Bx"),
    ],
)
def test_a_runner_tries_against_the_right_arm(code, bases, outs, hold, thrower, number, safe, out):
    more = {"send": "send", "hold": hold, "defense": {thrower: glove(thrower, 98, arm=-3)}}
    assert off_the_bat(code, [number - 3], bases, outs, **more) == safe
    assert off_the_bat(code, [number - 2], bases, outs, **more) == out


def test_nobody_may_try_on_a_hit_from_the_defenders_card():
    assert off_the_glove(19, (), "12-", send="send") == "1B 23 12 B1"


def test_each_runner_who_tags_up_has_his_own_roll():
    assert off_the_bat(59, [12, 10], "12-", send="send") == "out 23 1x Bx"


@pytest.mark.parametrize(
    ("batter", "throw", "faces", "expected"),
    [
        ("send", "cut", [7], "1B 2H 13 B2"),
        ("send", "cut", [8], "1B 2H 13 Bx"),
        ("send", "through", [13], "1B 2x 13 B2"),
        ("hold", "cut", [], "1B 2H 13 B1"),
    ],
)
def test_the_batter_and_the_cut_off_man(batter, throw, faces, expected):
    assert off_the_bat(19, faces, "12-", send="send", send_batter=batter, throw=throw) == expected


@pytest.mark.parametrize(("roll", "expected"), [(1, "1B 1H B3"), (5, "1B 1H B2"), (6, "1B 13 B1")])
def test_a_play_won_on_a_1_may_be_a_wild_throw(roll, expected):
    assert off_the_bat(19, [1, 7, roll], "1--", send="send", defense={"RF": glove("RF", 5)}) == expected


@pytest.mark.parametrize(
    ("position", "matchup", "bands"),
    [
        ("SS", 30, {(1, 1): "error 13 B2", (2, 5): "1B 13 B2", (6, 15): "error 12 B1", (16, 20): "out 12 Bx"}),
        ("LF", 35, {(1, 1): "error 13 B2", (2, 10): "1B 13 B2", (11, 15): "error 12 B1", (16, 20): "out Bx"}),
    ],
)
def test_error_code_5(position, matchup, bands):
    for rolls, expected in bands.items():
        for roll in rolls:
            assert story([matchup, 20, 7, roll], "1--", defense={position: glove(position, 5)}) == expected


def test_an_error_in_the_power_column_is_the_center_fielders():
    assert step([POWER, 7, 12], batter=hitting(5)).fielder == 8


@pytest.mark.parametrize(
    ("code", "count", "bases", "expected"),
    [
        (21, "2-2", "1--", "ball"),
        (21, "3-2", "1-3", "BB 12 B1"),
        (22, "3-1", "---", "strike"),
        (22, "0-2", "---", "K Bx"),
        (32, "0-2", "---", "foul"),
        (82, "3-2", "---", "foul"),
        (41, "3-0", "1-3", "BB 3H 12 B1"),
        (46, "3-0", "---", "BB B1"),
        (46, "3-0", "1-3", "- 3H 12"),
    ],
)
def test_pitches_that_add_to_the_count(code, count, bases, expected):
    assert off_the_bat(code, (), bases, count=count) == expected


def test_a_weird_play_is_played_as_the_row_that_its_chart_names():
    assert off_the_bat(1, [20], "1--") == "3B 1H B3"


def _check(play, bases, outs):
    settled = settle(play, bases, outs)
    began = [int(mark) for mark in bases if mark != "-"] + [0] * bool(play.outcome)
    put_out = [move.runner for move in settled.moves if move.out_by]
    assert settled.outs == outs + len(put_out) <= 3
    if settled.outs < 3:
        on_base = {runner: base for base, runner in enumerate(settled.standing, 1) if runner is not None}
        assert sorted([*on_base, *settled.scorers, *put_out]) == sorted(began)
        ends = [on_base.get(runner, 4) for runner in sorted(began) if runner not in put_out]
        assert ends == sorted(ends)
        assert all(base >= runner for runner, base in on_base.items())


@pytest.mark.parametrize(("bases", "outs"), list(product(BASES, range(3))))
def test_every_row_conserves_runners_and_keeps_them_in_order(bases, outs):
    s = situation(bases, outs)
    s.managers = (lambda question, _: dict.fromkeys(question.options, 1),) * 2
    rows = s.rules.charts["results"].by_code
    results = [Result(code, fielder=fielder) for code in (2, 9) for fielder in range(1, 10)]
    results += [Result(code, own) for code in codes.ROWS for own in {False, "own_card" in rows[code].asks}]
    results += [Result(code, ends="K" if code == 22 else "BB") for code in (21, 22, 41, 42, 46)]
    plans = [calls.Calls(contact=on, infield=at) for on in (False, True) for at in ("back", "in")]
    plans += [
        calls.Calls(tactic, contact=True, charge=charge, held=bases)
        for tactic in {*calls.tactics(bases, outs, False), *calls.tactics(bases, outs, True)} - {"swing"}
        for charge in ((0, 3, 4, 5, 6) if tactic in calls.BUNTS else (0,))
    ]
    for s.calls, result in product(plans, results):
        if s.calls.tactic == "send_runners" and result.code in (21, 22) and not result.ends:
            continue  # The count is full.
        for play in exact(field, s, result):
            _check(play, bases, outs)
