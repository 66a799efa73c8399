"""The running game's page, without a browser."""

import pytest

import workbench as wb
from tests.support.modules import Bare
from tests.support.pages import downloads, problems, text
from workbench.files.library import read
from workbench.views import GameTable, RunningGame
from workbench.views.modules.page import TABS


def test_the_odds_follow_the_ratings():
    page = RunningGame(host=Bare.name)
    assert "Chance number 25 of 36" in text(page, "odds_apba_dvgc")
    page.act("set", "throw", 3)
    assert "Chance number 22 of 36" in text(page, "odds_apba_dvgc")
    page.act("tab", "fast_action_cards")
    page.act("show_as", "fraction")
    assert "Advances 1/3 12 of 36 Throw 1/12 3 of 36 Holds 7/12" in text(page, "odds_fast_action_cards")
    page.act("set", "br", 5)
    assert problems(page) == {}
    runs = wb.inning_runs(*page.teams, rules=wb.rules(Bare.name, running="fast_action_cards")).mean()
    assert f"{runs:.3f}" in text(page, "inning_fast_action_cards")
    offered = downloads(page)
    page.act("download")
    assert read(offered[0][1], "runner").get("fast_action_cards.br") == 5
    page.act("reset")
    assert "Advances 1/3" in text(page, "odds_fast_action_cards")


@pytest.mark.parametrize("module", TABS)
def test_every_control_can_be_taken_to_its_ends(module):
    page = RunningGame(module, Bare.name)
    for key, control in TABS[module].controls.items():
        allowed = control.allowed
        for value in (allowed[0], allowed[-1]) if isinstance(allowed, range) else map(str, allowed):
            page.act("set", key, value)
            assert "problem" not in page.html(f"odds_{module}") + page.html("message")
    assert problems(page) == {}


def test_the_game_table_starts_a_game_with_modules():
    table = GameTable(
        wb.Game(*wb.sample_teams(Bare.name), rules=wb.rules(Bare.name, running="apba_dvgc", slow_speed=3))
    )
    table.act("set_up", "running", "fast_action_cards")
    table.act("set_up", "stealing", "apba_dvgc")
    table.act("new_game")
    assert problems(table) == {}
    assert table.game.rules == wb.rules(Bare.name, running="fast_action_cards", stealing="apba_dvgc")


def test_a_bad_value_is_refused_and_the_last_good_one_stays():
    page = RunningGame("fast_action_cards", Bare.name)
    page.act("set", "br", 9)
    assert "from 1 to 5" in problems(page)["message"]
    assert page.teams[0].lineup[0].get("fast_action_cards.br") == 3
