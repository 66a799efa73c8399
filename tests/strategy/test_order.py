"""The search for a batting order."""

from itertools import count

import pytest

import workbench as wb
from tests.support import toy
from workbench.strategy import order

OUT, WALKER, SLUGGER = {"out": 1}, {"BB": 1, "out": 1}, {"HR": 1, "out": 1}


def test_the_walker_is_put_just_ahead_of_the_slugger():
    team = toy.team(*[OUT] * 4, SLUGGER, OUT, OUT, OUT, WALKER)
    team = team.edit({f"lineup.{at}.card": team.lineup[0] for at in (2, 3, 4, 6, 7, 8)})
    found = wb.better_order(team, team, batting="home", seconds=600, rules=wb.rules("toy", innings=1), progress=False)
    # The slugger homers half the time, and half of those times the walker is on. Nobody bats twice.
    assert (found.runs_before, found.runs, found.settled) == (0, pytest.approx(0.75), True)
    assert found.was.index(9) < found.was.index(5) <= 2
    assert found.team.lineup == tuple(team.lineup[at - 1] for at in found.was)
    assert found.team.positions == tuple(team.positions[at - 1] for at in found.was)
    assert "Some other order may score more" in found._repr_html_()


@pytest.mark.parametrize("designated_hitter", [True, False])
def test_a_search_that_is_cut_short_gives_exact_runs_and_says_so(monkeypatch, designated_hitter):
    monkeypatch.setattr(order, "monotonic", count().__next__)
    away, home = toy.lively_teams()
    rules = wb.rules("toy", innings=1, designated_hitter=designated_hitter)
    found = wb.better_order(away, home, seconds=100, rules=rules, progress=False)
    assert not found.settled and found.runs > found.runs_before
    assert found.runs == pytest.approx(wb.inning_runs(found.team, home, rules=rules).mean())
    assert found.runs_before == pytest.approx(wb.inning_runs(away, home, rules=rules).mean())
