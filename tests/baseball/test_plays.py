"""When a run counts, how a game ends in the middle of a play, and how a play reads."""

import random

import pytest

from tests.support.scoresheet import play_of, random_play, registered, scored
from workbench.baseball.diamond import BASES, OCCUPIED
from workbench.baseball.ending import Ending
from workbench.baseball.play import HITS, settle
from workbench.baseball.walk_off import cut_short
from workbench.errors import RuleError


@pytest.mark.parametrize(
    ("text", "bases", "outs", "runs"),
    [
        ("out/ground 3-H Bx1(63)", "--3", 2, 0),
        ("out/ground 3-H Bx1(63)", "--3", 1, 1),
        ("out/ground 3-H 1x2(64) B-1", "1-3", 2, 0),
        ("out/ground 3-H 1x2(64) Bx1(43)", "1-3", 1, 0),
        # Once the batter is out the force is off, and the run counts if it beats the tag.
        ("out/ground Bx1(3) 3-H 1x2(36)", "1-3", 1, 1),
        ("out/ground Bx1(3) 1x2(36) 3-H", "1-3", 1, 0),
        ("out/ground 3-H 2x3(65) B-1", "-23", 2, 1),
        ("1B 3-H 1-2 B-1 1x3(95)", "1-3", 2, 1),
        ("out/fly Bx1(8) 3-H 1x1(83):doubled_off", "1-3", 1, 1),
        ("K 3-H:wild_pitch Bx1(23)", "--3", 2, 0),
        ("- 3-H:steal 1x2(26):steal", "1-3", 2, 1),
    ],
)
def test_when_a_run_counts(text, bases, outs, runs):
    assert len(settle(play_of(text), bases, outs).scorers) == runs


@pytest.mark.parametrize(
    ("text", "bases", "problem"),
    [
        ("1B 2-3 B-1", "---", "not there"),
        ("1B B-1", "1--", "passes or joins"),
        ("2B B-2", "1--", "passes or joins"),
        ("- 2-1", "-2-", "backwards"),
        ("1B 1-2", "1--", "leaves the batter"),
        ("bloop B-1", "---", "not a play"),
    ],
)
def test_an_impossible_play_is_refused(text, bases, problem):
    with pytest.raises(RuleError, match=problem):
        settle(play_of(text), bases, 0)


@pytest.mark.parametrize(
    ("text", "bases", "needed", "becomes"),
    [
        ("3B 3-H 2-H 1-H B-3", "123", 1, "1B 3-H 2-3 1-2 B-1"),
        ("3B 3-H 2-H 1-H B-3", "123", 2, "2B 3-H 2-H 1-3 B-2"),
        ("2B B-2 3-H", "--3", 1, "1B B-1 3-H"),
        ("HR 2-H B-H", "-2-", 1, "2B 2-H B-2"),
        ("HR 2-H B-H", "-2-", 2, "HR 2-H B-H"),
        ("1B 3-H 2-3 B-1 2xH(82)", "-23", 1, "1B 3-H 2-3 B-1"),
        ("1B 2-H B-1 B-2:E8", "-2-", 1, "1B 2-H B-1"),
        ("out/ground 3-H 1x2(64) Bx1(43)", "1-3", 1, "out/ground 3-H 1-2 B-1"),
        ("out/fly 3-H Bx1(8)", "--3", 1, "out/fly 3-H Bx1(8)"),
    ],
)
def test_a_walk_off(text, bases, needed, becomes):
    assert cut_short(play_of(text), bases, 0, needed) == play_of(becomes)


def test_every_play_conserves_runners_and_stops_at_the_winning_run():
    rng, cut = random.Random(1), 0
    for _ in range(12_000):
        bases, outs, needed = rng.choice(BASES), rng.randrange(3), rng.randint(1, 3)
        play = random_play(rng, bases)
        whole = settle(play, bases, outs)
        short = cut_short(play, bases, outs, needed)
        if len(whole.scorers) < needed or play.out_of_park:
            assert short == play
            continue
        cut += 1
        ended = settle(short, bases, outs)
        assert ended.scorers == whole.scorers[:needed]
        assert ended.outs <= whole.outs
        assert HITS.get(short.outcome, 0) <= min(HITS.get(play.outcome, 0), 4 - ended.scorers[-1])
        if ended.outs < 3:
            after = len(OCCUPIED[ended.bases]) + needed + ended.outs - outs
            assert after == len(OCCUPIED[bases]) + bool(play.outcome)
    assert cut > 1000


@pytest.mark.parametrize(
    ("inning", "half", "outs", "home_lead", "over"),
    [
        (4, 1, 3, 12, False),
        (5, 0, 2, 8, False),
        (5, 0, 3, 8, True),
        (5, 0, 3, -12, False),
        (5, 1, 0, 8, True),
        (5, 1, 2, -8, False),
        (6, 1, 3, -8, True),
        (6, 1, 3, 7, False),
        (7, 0, 3, 1, True),
        (7, 0, 3, -1, False),
        (7, 1, 3, 0, False),
        (12, 1, 3, -1, True),
    ],
)
def test_seven_innings_with_a_mercy_rule(inning, half, outs, home_lead, over):
    assert Ending(7, 8, 5).is_decided(inning, half, outs, home_lead) is over


@pytest.mark.parametrize(
    ("plays", "sentence"),
    [
        (["1B", "out/ground 1x2(64) Bx1(43)"], "a2 grounds into a double play, 6-4-3. a1 is out at second."),
        (["1B", "out/ground 1x2(64) B-1"], "a2 grounds to short for a fielder's choice. a1 is out at second."),
        (["2B", "1B/line 2-H B-1 B-2:throw"], "a2 singles to short. a1 scores; a2 to second on the throw."),
        (["1B", "- 1-2:steal 1-3:E2"], "a1 steals second and takes third. Error on the catcher."),
        (["1B", "- 1-2:steal 1x3(85)"], "a1 steals second but is out at third."),
        (["K B-1:passed_ball"], "a1 strikes out but reaches base. Passed ball."),
        (["3B", "-/ball 3-H:wild_pitch"], "Ball to a2. Wild pitch. a1 scores."),
        (["1B", "- 1x2(136):pickoff"], "a1 is picked off and caught at second."),
        (["1B", "- 1x1(13):pickoff"], "a1 is picked off first."),
        (["BB", "BB", "BB", "2B"], "a4 doubles. a1 and a2 score; a3 to third."),
        (["1B", "a1>aX"], "aX runs for a1."),
    ],
)
def test_a_play_reads_as_a_sentence(plays, sentence):
    with registered():
        assert scored(*plays).log[-1].sentence == sentence
