"""The fast action cards, against the deck's table worked by hand."""

from fractions import Fraction
from itertools import product

import pytest

import workbench as wb
from tests.support.modules import played, situation
from workbench.baseball import modules
from workbench.chance import exact
from workbench.systems.fast_action_cards import advance_odds, grounder_odds

USUAL = {"br": 3, "arm": 0, "batter_dp": 2, "pitcher_dp": 0, "pivot_dp": 0}
#: Each group's first card.
A, B, C, D, E, F = range(1, 37, 6)
ALL, NO = -99, 99
EXTRA_BASE = {7: (3, 4, 5, 6, 7), 8: (2, 3, 4, 5, 6), 9: (ALL, ALL, ALL, 2, 3)}
TAG_FROM_SECOND = {7: (4, 5, 6, 7, 8), 8: (3, 4, 5, 6, 7), 9: (2, 3, 4, 5, 6)}
DOUBLE_PLAY = {1: (2, 3, 4, 5, 6), 2: (3, 4, 5, 6, 7), 3: (1, 2, 3, 4, 5)} | dict.fromkeys((4, 5, 6), (ALL, 1, 2, 3, 4))
TO_SECOND = dict.fromkeys((1, 2), (ALL, 2, 3, 4, 5)) | {3: (ALL, ALL, 2, 3, 4)}
TO_SECOND |= dict.fromkeys((4, 5, 6), (2, 3, 4, 5, NO))
TO_THIRD = dict.fromkeys((2, 3, 4), (ALL,) * 5) | dict.fromkeys((1, 6), (1, 2, 3, 4, 5)) | {5: (NO,) * 5}
RATINGS = list(product(range(1, 6), range(-2, 3)))


def groups(needs, rating):
    return Fraction(sum(rating >= each for each in needs), 6)


def at(bases, outs=0, **more):
    return situation("fast_action_cards", bases, outs, USUAL, **more)


def test_the_worked_example():
    odds = advance_odds("S8", 3, 0)
    assert dict(odds) == {"advances": Fraction(1, 3), "holds": Fraction(7, 12), "throw": Fraction(1, 12)}
    assert odds.stand_in_share == 0


@pytest.mark.parametrize(("kind", "base"), [("S", 1), ("S", 2), ("D", 1)])
def test_every_hit(kind, base):
    for fielder, (br, arm), outs in product(EXTRA_BASE, RATINGS, range(3)):
        odds, rating = advance_odds(f"{kind}{fielder}", br, arm, outs, base), br + arm + (outs == 2)
        if rating < 1 or rating > 5:
            assert dict(odds) == {"holds" if rating < 1 else "advances": 1}
        else:
            assert (odds["advances"], odds["throw"]) == (groups(EXTRA_BASE[fielder], rating), Fraction(3 - arm, 36))


def test_every_fly():
    for fielder, (br, arm) in product(TAG_FROM_SECOND, RATINGS):
        first, second, third = (advance_odds(f"F{fielder}", br, arm, base=base) for base in (1, 2, 3))
        assert first["holds"] == 1
        assert (second["advances"], second["throw"]) == (groups(TAG_FROM_SECOND[fielder], br + arm), 0)
        assert (third["advances"], third["throw"]) == (groups((1, 2, 3, 4, 5), br + arm), Fraction(5, 36))
        assert (second.stand_in_share, third.stand_in_share) == (Fraction(1, 36), 0)


def test_every_grounder():
    for fielder, br, total in product(DOUBLE_PLAY, range(1, 6), range(-1, 9)):
        odds = grounder_odds(f"G{fielder}", br, total)
        moves_up = sum(
            total < two and br >= up for two, up in zip(DOUBLE_PLAY[fielder], TO_SECOND[fielder], strict=True)
        )
        assert (odds["double_play"], odds["advances"]) == (
            groups(DOUBLE_PLAY[fielder], total),
            Fraction(moves_up + 1, 6),
        )
        assert grounder_odds(f"G{fielder}", br, base=2)["advances"] == groups(TO_THIRD[fielder], br) + Fraction(1, 6)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("S6", 3, 0), "play"),
        (("S7", 6, 0), "runner"),
        (("S7", 3, 3), "arm"),
        (("S7", 3, 0, 3), "outs"),
        (("D7", 3, 0, 0, 2), "scores with no card"),
    ],
)
def test_bad_arguments(arguments, words):
    with pytest.raises(wb.InputError, match=words):
        advance_odds(*arguments)


@pytest.mark.parametrize(
    ("bases", "faces", "ratings", "moves"),
    [
        ("1--", [C], {}, ""),
        ("1--", [B], {}, "1-3"),
        ("1--", [A + 2], {}, "1-3 B-2"),
        ("1--", [A + 3], {}, "1-3"),
        ("1--", [A + 5], {"r0": {"br": 5}}, "1-3"),
        ("1--", [], {"r1": {"br": 5}, "CF": {"arm": 1}}, "1-3"),
        ("1--", [], {"r1": {"br": 1}, "CF": {"arm": -1}}, ""),
        ("12-", [A + 2], {}, "2-H 1-3 B-2"),
        ("12-", [A + 2], {"r1": {"br": 2}}, "2-H"),
        ("1--", [F + 3], {}, ""),
        ("1--", [F + 2, A], {}, "1-3 Bx2(836)"),
        ("1--", [F, C], {}, "1-3 B-2"),
        ("1--", [F, D], {}, "1x3(85)"),
        ("1--", [F, F, A], {}, "1-3 Bx2(836)"),
        ("1--", [F, F, C], {}, "1-3 Bx2(836) 1-H"),
        ("1--", [F, F, D], {}, "1-3 Bx2(836)"),
        ("1--", [F, F, F], {}, "1-3 B-2 1-H"),
        ("12-", [F, F, B], {}, "2-H 1x3(835) B-2"),
    ],
)
def test_a_single_to_center(bases, faces, ratings, moves):
    given = {"1--": "1-2 B-1", "12-": "2-3 1-2 B-1"}[bases]
    assert played(at(bases, **ratings), faces, "1B", "line", 8) == f"{given} {moves}".strip()


def test_two_out_adds_one_on_a_hit_and_not_on_a_fly():
    assert played(at("1--", 2), [C], "2B", "line", 8) == "1-3 B-2 1-H"
    assert played(at("--3", 1), [D], "out", "fly", 8) == "Bx1(8)"


def test_tagging_up():
    assert played(at("-23"), [A + 1], "out", "fly", 7) == "Bx1(7) 3-H 2-3"
    assert played(at("12-"), [A], "out", "fly", 9) == "Bx1(9) 2-3"
    assert played(at("1--"), [], "out", "fly", 9) == "Bx1(9)"
    assert played(at("--3"), [F, A], "out", "fly", 9) == "Bx1(9) 3-H"
    assert played(at("--3"), [F + 5], "out", "fly", 9) == "Bx1(9)"


@pytest.mark.parametrize(
    ("bases", "fielder", "faces", "more", "moves"),
    [
        ("1--", 6, [C], {}, "1x2(64) Bx1(43)"),
        ("1--", 6, [D], {}, "1x2(64) B-1"),
        ("1--", 6, [D], {"2B": {"pivot_dp": 1}}, "1x2(64) Bx1(43)"),
        ("1--", 4, [D], {"2B": {"pivot_dp": 1}}, "1x2(46) B-1"),
        ("1--", 4, [D], {"P": {"pitcher_dp": 1}}, "1x2(46) Bx1(63)"),
        ("1--", 6, [D], {"r1": {"br": 5}}, "Bx1(63) 1-2"),
        ("-2-", 6, [C], {}, "Bx1(63) 2-3"),
        ("-2-", 5, [A], {}, "Bx1(53)"),
        ("12-", 5, [A], {}, "2x3(5) Bx1(53) 1-2"),
        ("12-", 5, [A + 4], {}, "1x2(54) Bx1(43) 2-3"),
        ("12-", 5, [B + 4], {}, "2x3(5) Bx1(53) 1-2"),
        ("12-", 5, [B + 5], {"orders": {"double_play": "second"}}, "1x2(54) Bx1(43) 2-3"),
        ("12-", 5, [B + 4], {"orders": {"double_play": "second"}}, "2x3(5) Bx1(53) 1-2"),
        ("1-3", 6, [A], {}, "1x2(64) Bx1(43) 3-H"),
        ("-23", 1, [], {}, "Bx1(13)"),
        ("123", 1, [A], {}, "3xH(12) Bx1(23) 2-3 1-2"),
    ],
)
def test_a_grounder(bases, fielder, faces, more, moves):
    assert played(at(bases, **more), faces, "out", "ground", fielder) == moves


def test_a_drawn_in_infield_holds_the_runner():
    assert played(at("1-3"), [], "out", "ground", 6, infield_in=True) == "Bx1(63) 1-2"


def test_only_a_throw_is_a_stand_in_when_the_cards_have_their_own_ratings():
    # Three cards call for a throw, and all but group F's answers are stand-ins.
    odds = exact(modules.run, at("1--"), modules.Ball("1B", "line", 8))
    assert odds.stand_in_share == Fraction(3, 36) * Fraction(5, 6)
