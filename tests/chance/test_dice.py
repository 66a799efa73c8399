from collections import Counter
from fractions import Fraction as F
from itertools import product
from random import Random

import pytest

from workbench import InputError
from workbench.chance import D6, D10, D20, D100, TWO_D6, Die, OutOfFaces, ScriptedDice, SeededDice, exact, stage
from workbench.chance.absorb import absorb
from workbench.chance.exact import tally, tally_after
from workbench.chance.tally import Tally


def random_rule(seed):
    """Asks two rolls five questions, each chosen by the answers so far."""

    def rule(dice):
        rolls, answers = [(dice.roll(TWO_D6, "a"), TWO_D6), (dice.roll(D10, "b"), D10)], ()
        for _ in range(5):
            rng = Random(repr((seed, answers)))
            roll, die = rng.choice(rolls)
            numbers = [rng.randint(die.low - 2, die.high + 2) for _ in range(3)]
            questions = [
                (roll.at_most, numbers[0]),
                (roll.among, set(numbers)),
                (roll.band, numbers),
                (roll.band, sorted(numbers)),
                (roll.read, [rng.choice("xyz") for _ in die.faces]),
                (roll.by, lambda face: face % 3),
            ]
            ask, question = rng.choice(questions)
            answers += (ask(question),)
        return answers

    return rule


@pytest.mark.parametrize("seed", range(12))
def test_exact_dice_agree_with_every_throw_played_out(seed):
    rule = random_rule(seed)
    seen = Counter(rule(ScriptedDice(faces)) for faces in product(TWO_D6.throws, D10.throws))
    assert exact(rule) == {answers: F(times, 360) for answers, times in seen.items()}


def test_one_roll_read_three_ways():
    def rule(dice):
        roll = dice.roll(D100, "all")
        return roll.at_most(24) and roll.by(lambda face: face % 10) < 3 and not roll.among({0, 1, 99})

    assert exact(rule)[True] == F(7, 100)


def test_only_the_faces_still_possible_are_read():
    def rule(dice):
        roll = dice.roll(D6, "a short column")
        return roll.read("ab") if roll.at_most(2) else "c"

    assert exact(rule) == {"a": F(1, 6), "b": F(1, 6), "c": F(2, 3)}


def mixed_rule(dice):
    first = dice.until(lambda dice: dice.roll(TWO_D6, "not seven").face(), lambda total: total != 7)
    return first > 7, dice.choose({"a": 0.25, "b": F(1, 2), "c": 0, "d": 1}, "mix"), dice.roll(D20, "x").band((3, 9))


def test_seeded_dice_agree_with_exact_dice():
    odds, games = exact(mixed_rule), 12_000
    assert odds[True, "a", 0] == F(1, 2) * F(1, 7) * F(3, 20)
    one = SeededDice(1)
    for dice in ([SeededDice(seed) for seed in range(games)], [one] * games):
        seen = Counter(map(mixed_rule, dice))
        assert set(seen) == set(odds)
        # The 99.9th percentile of chi-square on 17 degrees of freedom is 40.8.
        assert sum((seen[each] - games * chance) ** 2 / (games * chance) for each, chance in odds.items()) < 40.8


def test_a_seed_repeats_and_a_script_replays_it():
    first, second = SeededDice("x"), SeededDice("x")
    assert mixed_rule(first) == mixed_rule(second) == mixed_rule(ScriptedDice(first.faces, seed="x"))


def test_a_script_checks_its_faces():
    with pytest.raises(InputError, match="1 to 6"):
        ScriptedDice([7]).roll(D6, "it")
    with pytest.raises(InputError, match="no face 2"):
        ScriptedDice([2]).roll(Die("odd", [1, 3]), "it")
    with pytest.raises(OutOfFaces, match="d6 is needed for it"):
        ScriptedDice([]).roll(D6, "it")


def test_a_stage_is_solved_once_and_keeps_its_stand_in():
    runs = []

    @stage
    def chart(dice, top=2):
        runs.append(top)
        if low := dice.roll(D6, "chart").at_most(top):
            dice.stand_in("chart")
        return int(low)

    odds = exact(lambda dice: chart(dice, 2) + chart(dice, 2) + chart(dice, top=3))
    assert odds == {0: F(2, 9), 1: F(4, 9), 2: F(5, 18), 3: F(1, 18)}
    assert odds.stand_in_share == F(7, 9)
    assert sorted(runs) == [2, 2, 3, 3]
    assert chart(ScriptedDice([2])) == 1


def test_a_stage_tells_one_from_true():
    name = stage(lambda dice, value: repr(value))
    assert [*exact(name, 1), *exact(name, True), *exact(name, 1.0)] == ["1", "True", "1.0"]


def test_a_draw_that_is_thrown_back_still_counts_as_a_stand_in():
    def draw(dice):
        face = dice.roll(D6, "draw").face()
        if face in (1, 6):
            dice.stand_in("chart")
        return face

    odds = exact(lambda dice: dice.until(draw, lambda face: face > 2))
    assert odds == dict.fromkeys((3, 4, 5, 6), F(1, 4))
    # A 2 changes nothing. Of the other five faces, two read the stand-in.
    assert odds.stand_in_share == F(2, 5)


def test_a_rare_draw_is_waited_for():
    die = Die("d5000", range(5000))
    for seed in range(3):
        assert SeededDice(seed).until(lambda dice: dice.roll(die, "rare").face(), lambda face: face == 7) == 7


@pytest.mark.parametrize("run", [exact, lambda rule: rule(SeededDice())])
def test_a_draw_that_is_never_accepted(run):
    with pytest.raises(InputError, match="nothing that it can draw"):
        run(lambda dice: dice.until(lambda dice: dice.roll(D6, "x").face(), lambda face: face > 6))


def goes_on_first(dice):
    while dice.roll(D6, "again").at_most(1):
        pass


def goes_on_last(dice):
    while not dice.roll(D6, "again").at_most(1):
        pass


@stage
def calls_itself(dice):
    return dice.roll(D6, "again").at_most(3) or calls_itself(dice)


@pytest.mark.parametrize("rule", [goes_on_first, goes_on_last, calls_itself])
def test_an_endless_rule_is_told_about_until(rule):
    with pytest.raises(InputError, match=r"dice\.until"):
        exact(rule)


def closes_over_a_roll(dice):
    roll = dice.roll(D6, "outer")
    return dice.until(lambda _: roll.at_most(3), bool)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda dice: stage(lambda _, roll: roll.face())(dice, dice.roll(D6, "x")), "live roll"),
        (lambda dice: stage(lambda inner: inner.roll(D6, "x"))(dice).face(), "live roll"),
        (closes_over_a_roll, "live roll"),
        (lambda dice: stage(lambda _, cells: 1)(dice, [1, 2]), "cannot change"),
        (lambda dice: [dice.roll(D6, "x").face()], "hashable"),
        (lambda dice: dice.choose({"a": 0}, "x"), "not all 0"),
        (lambda dice: dice.choose({"a": -1, "b": 2}, "x"), "0 or more"),
        (lambda dice: dice.choose({"a": float("nan")}, "x"), "must be numbers"),
    ],
)
def test_a_miswritten_rule_is_explained(rule, message):
    with pytest.raises(InputError, match=message):
        exact(rule)


def test_a_rule_that_keeps_state_is_caught():
    once = [1]
    with pytest.raises(InputError, match="keep no state"):
        exact(lambda dice: (once and once.pop() and dice.roll(D6, "x").face()) or 0)


def test_odds_once_the_first_faces_are_known():
    one = stage(lambda dice: dice.roll(D6, "x").face())
    odds = tally_after([4], lambda dice: 10 * one(dice) + one(dice))
    assert odds.chances() == dict.fromkeys(range(41, 47), F(1, 6))


def test_a_gamblers_ruin():
    def step(purse):
        return None if purse in (0, 5) else tally(lambda dice: purse + (1 if dice.roll(D6, "x").at_most(2) else -1))

    assert absorb(Tally(((2, False, 1),), 1), step, "endless").chances() == {5: F(3, 31), 0: F(28, 31)}
    with pytest.raises(InputError, match="endless"):
        absorb(Tally(((0, False, 1),), 1), lambda at: Tally(((1 - at, False, 1),), 1), "endless")
