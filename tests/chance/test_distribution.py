import pickle
from fractions import Fraction as F

import pytest

from workbench import Distribution, InputError
from workbench.chance import TWO_D6, exact

WORDS = Distribution({"out": F(3, 4), "HR": F(1, 4), "3B": F(0)}, outcomes=["HR", "3B", "BB", "out"])


def test_it_lists_what_can_happen_in_order():
    assert list(WORDS) == ["HR", "out"]
    assert (len(WORDS), "3B" in WORDS, WORDS.outcomes) == (2, False, ("HR", "3B", "BB", "out"))
    assert dict(WORDS) == {"HR": F(1, 4), "out": F(3, 4)}


def test_a_valid_outcome_has_a_chance_and_a_misspelt_one_a_hint():
    assert [(WORDS[name], type(WORDS[name])) for name in ("3B", "BB")] == [(0, F)] * 2
    with pytest.raises(KeyError, match="Did you mean 'HR'"):
        WORDS["hr"]
    with pytest.raises(KeyError):
        WORDS[0]


def test_it_cannot_be_changed():
    chances = {1: F(1)}
    odds = Distribution(chances)
    chances[1] = F(0)
    assert odds[1] == 1
    with pytest.raises(TypeError):
        odds[1] = 0


def test_numbers_have_a_mean_and_words_do_not():
    odds = exact(lambda dice: 14 - dice.roll(TWO_D6, "x").face())
    assert (list(odds), odds.mean(), odds[13]) == (list(range(2, 13)), 7, 0)
    with pytest.raises(KeyError):
        odds["7"]
    with pytest.raises(InputError, match="Only numbers"):
        WORDS.mean()


def test_its_frame():
    assert WORDS.to_frame().values.tolist() == [["HR", 0.25, F(1, 4)], ["out", 0.75, F(3, 4)]]
    assert list(Distribution({0: 1.0}).to_frame()) == ["outcome", "probability"]


def test_it_survives_pickling_with_a_share_still_to_be_worked_out():
    copy = pickle.loads(pickle.dumps(Distribution({0: 1.0}, stand_in_share=lambda: 0.5, tail=1e-13)))
    assert (dict(copy), copy.stand_in_share, copy.tail) == ({0: 1.0}, 0.5, 1e-13)
