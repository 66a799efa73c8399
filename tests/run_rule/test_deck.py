from collections import Counter
from random import Random

import pytest

import workbench as wb
from workbench.chance import SeededDice, exact
from workbench.chance.deck import Deck, Shoe
from workbench.systems.run_rule.action_deck import BOTTOM, MIDDLE, TOP

TEAMS = wb.sample_teams("run_rule")
DEALT = wb.rules("run_rule", deck=True)


def test_the_action_deck_has_every_number_as_often_as_the_rules_say():
    assert TOP.throws == BOTTOM.throws == tuple(range(1, 101))
    assert Counter(MIDDLE.throws) == dict.fromkeys(range(1, 21), 5)


def test_any_deck_is_dealt_out_before_it_is_shuffled_again():
    pips, suits = (Deck(name, 6).number("card", range(6)) for name in ("one", "other"))
    dice = SeededDice(1)
    dice.shoe = Shoe(1)
    drawn = [(dice.roll(pips, "").face(), dice.roll(suits, "").face()) for _ in range(60)]
    for deck in zip(*drawn, strict=True):
        passes = [deck[start : start + 6] for start in range(0, 60, 6)]
        assert all(sorted(each) == [0, 1, 2, 3, 4, 5] for each in passes) and len(set(passes)) > 5
    assert exact(lambda dice: dice.roll(pips, "").face() == dice.roll(pips, "").face())[True] * 6 == 1


def test_every_order_of_a_shuffle_is_as_likely():
    card, orders = Deck("three", 3).number("card", range(3)), Counter()
    for seed in range(3000):
        shoe = Shoe(seed)
        orders[shoe.deal(card), shoe.deal(card)] += 1
    assert len(orders) == 6 and all(abs(times - 500) < 85 for times in orders.values())


def passes(game):
    """Each number drawn, with its place on the card, a hundred draws at a time."""
    drawn = [(note.detail, note.face) for entry in game.log for note in entry.notes if note.kind == "roll"]
    assert [face for _, face in drawn] == [face for entry in game.log for face in entry.faces]
    return [Counter(drawn[start : start + 100]) for start in range(0, len(drawn), 100)]


def repeats(game):
    return any(
        times > (5 if place == MIDDLE.name else 1) for each in passes(game) for (place, _), times in each.items()
    )


def test_a_game_deals_without_replacement():
    for seed in range(5):
        game = wb.Game(*TEAMS, seed=seed, rules=DEALT).play()
        assert len(passes(game)) > 2 and not repeats(game)
        assert repeats(wb.Game(*TEAMS, seed=seed).play())


def test_undo_and_saved_games_restore_the_deck(tmp_path):
    straight, game, rng = wb.Game(*TEAMS, seed=4, rules=DEALT).play(), wb.Game(*TEAMS, seed=4, rules=DEALT), Random(1)
    while not game.over:
        game.undo() if rng.random() < 0.3 else game.step()
        if rng.random() < 0.04:
            game = wb.load(game.save(tmp_path / "game.json"))
    assert game.log == straight.log


def test_a_persons_decisions_do_not_disturb_the_deck():
    game = wb.Game(*TEAMS, seed=4, rules=DEALT, managers="person")
    while not game.play().over:
        game.answer(None)
    by_the_book = wb.Game(*TEAMS, seed=4, rules=DEALT, managers=lambda question, situation: None).play()
    assert not repeats(game) and game.log[:30] == by_the_book.log[:30]


def test_a_person_may_draw_her_own_cards():
    game = wb.Game(*TEAMS, rules=DEALT, dice="person")
    assert game.step().prompt == "Draw a middle number for the batter's control."
    with pytest.raises(wb.InputError, match="1 to 20"):
        game.answer(21)


def test_exact_odds_leave_the_deck_out():
    odds, independent = wb.game_odds(*TEAMS, rules=DEALT), wb.game_odds(*TEAMS)
    assert "deck" in odds.left_out and "deck" not in independent.left_out
    assert not odds.rules.options.deck and odds.home_win == independent.home_win
