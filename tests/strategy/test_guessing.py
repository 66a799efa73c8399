"""The linear programme against games solved by hand, and 4th Street's pitch and guess."""

from typing import NamedTuple

import numpy as np
import pytest

import workbench as wb
from workbench.baseball.situation import DEFENSE, OFFENSE, Orders, Topic
from workbench.strategy.zero_sum import solve_game


@pytest.mark.parametrize("scale", [1, 1e-7])
@pytest.mark.parametrize(
    ("payoffs", "value", "rows", "columns"),
    [
        # 3p - 2(1 - p) = -p + (1 - p) at p = 3/7, and 3q - (1 - q) = -2q + (1 - q) at q = 2/7.
        ([[3, -1], [-2, 1]], 1 / 7, [3 / 7, 4 / 7], [2 / 7, 5 / 7]),
        ([[4, 2], [1, 0]], 2, [1, 0], [0, 1]),
        # Rock, paper and scissors, where rock beats scissors twice over.
        ([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], 0, [1 / 4, 1 / 2, 1 / 4], [1 / 4, 1 / 2, 1 / 4]),
    ],
)
def test_games_solved_by_hand(payoffs, value, rows, columns, scale):
    found = solve_game(scale * np.array(payoffs))
    assert [found.value / scale, *found.rows, *found.columns] == pytest.approx([value, *rows, *columns], abs=1e-9)


def test_neither_side_gains_by_leaving_its_mix():
    rng = np.random.default_rng(1)
    for _ in range(30):
        payoffs = rng.integers(0, 4, rng.integers(1, 5, 2))
        value, rows, columns = solve_game(payoffs)
        assert (rows @ payoffs).min() == pytest.approx(value) == (payoffs @ columns).max()


CHOICES = {"selector": "Selector", "high": "High", "low": "Low"}
GUESS = Topic("guess", OFFENSE, "Guess:", CHOICES, True, (), ("high", "low"))
PITCH = GUESS._replace(name="pitch", side=DEFENSE)


class Calls(NamedTuple):
    guess: str
    pitch: str


class HighLow(wb.System):
    """A right guess is a home run, 3 times in 10 if it was high and 1 in 10 if low. Both selectors toss a coin."""

    name = "high_low"
    topics = (GUESS, PITCH)

    def call(self, dice, s):
        return Calls(*(s.ask(dice, topic, tuple(CHOICES), "selector") for topic in self.topics))

    def pitch(self, dice, s):
        guess, pitch = (dice.choose({"high": 1, "low": 1}, "a coin") if c == "selector" else c for c in s.calls)
        homers = {"high": 3, "low": 1}[pitch] * (guess == pitch)
        return dice.choose({"HR": homers, "out": 10 - homers}, "the swing")


def test_a_whole_guessing_game_by_hand():
    wb.register_system(HighLow)
    card = wb.card("high_low", "Anyone", batting={}, pitching={})
    team = wb.team("Anyones", [card] * 9, card)
    row = wb.guessing_game(team, team, outs=2).turn
    # By the selectors a tenth of the turns are home runs, so with two out one is worth 1 + 1/9.
    homer = 10 / 9
    expected = {"value": 0.075 * homer, "selectors": 0.1 * homer, "guess_high": 0.25, "pitch_high": 0.25}
    expected |= {"pitcher_gives": 0, "pitcher_risks": 0.075 * homer, "batter_gives": 0, "batter_risks": 0.025 * homer}
    assert row[list(expected)].to_dict() == pytest.approx(expected, abs=1e-10)


def test_fourth_street():
    teams = wb.sample_teams()
    game = wb.guessing_game(*teams, batter=4, outs=1)
    assert game.turn["selectors"] == pytest.approx(wb.inning_runs(*teams, batter=4, outs=1).mean(), abs=1e-9)
    for count, row in game.table.iterrows():
        payoffs = game.payoffs(count).iloc[:2, :2].to_numpy()
        (a, b), (c, d) = payoffs
        assert row.guess_fast == pytest.approx((d - c) / (a - b - c + d))
        assert row.pitch_fast == pytest.approx((d - b) / (a - b - c + d))
        assert row.value == pytest.approx((a * d - b * c) / (a - b - c + d))
        assert row.pitcher_risks >= row.pitcher_gives >= 0 and row.batter_risks >= row.batter_gives >= 0
    assert game.table.value["3-0"] > game.table.value["0-0"] > game.table.value["0-2"]


def test_runners_who_move_during_the_turn_are_followed():
    teams = wb.sample_teams()
    quiet = {"tactic": "swing", "pitch": "selector", "contact": "off", "charge": "nobody"}
    rules = wb.rules(manager=Orders(tuple(quiet.items())))
    where = {"batter": 2, "bases": "1-3", "outs": 1, "rules": rules}
    assert wb.guessing_game(*teams, **where).turn["selectors"] == pytest.approx(wb.inning_runs(*teams, **where).mean())


def test_a_system_without_the_game_says_so():
    with pytest.raises(wb.InputError, match="run_rule has no game of pitch and guess"):
        wb.guessing_game(*wb.sample_teams("run_rule"))
