from fractions import Fraction

import pytest

import workbench as wb
from tests.support.run_rule import BATTER, PITCHER
from workbench.systems import run_rule


@pytest.mark.parametrize(
    ("batter", "pitcher", "independent", "dealt"),
    [(0, 11, "9/100", "1/11"), (5, 4, "229/400", "25/44"), (3, 3, "19/40", "95/198"), (57, -57, 1, 1), (-99, 99, 0, 0)],
)
def test_control(batter, pitcher, independent, dealt):
    assert run_rule.control_odds(batter, pitcher) == Fraction(independent)
    assert run_rule.control_odds(batter, pitcher, deck=True) == Fraction(dealt)
    cards = BATTER.edit({"batting.control": batter}), PITCHER.edit({"pitching.control": pitcher})
    odds = wb.matchup_odds(*cards)
    assert (odds["batter"], odds["defense"]) == (Fraction(independent), 1 - Fraction(independent))


@pytest.mark.parametrize(
    ("steal", "hundredths"), [(84, (84, 28, 8)), (80, (80, 26, 8)), (79, (79, 26, 0)), (0, (0, 0, 0))]
)
def test_steals(steal, hundredths):
    runner = BATTER.edit({"running.steal": steal})
    for base, number in zip((2, 3, 4), hundredths, strict=True):
        assert run_rule.steal_chance(steal, base) == Fraction(number, 100)
        assert wb.steal_odds(runner, PITCHER, base=base)["safe"] == Fraction(number, 100)
    assert wb.steal_odds(runner, PITCHER, base=4)["stays"] == (steal < 80)


@pytest.mark.parametrize(
    "call",
    [
        lambda: run_rule.control_odds(100, 0),
        lambda: run_rule.control_odds(0, "4"),
        lambda: run_rule.control_odds(0, 0, deck="yes"),
        lambda: run_rule.steal_chance(101),
        lambda: run_rule.steal_chance(80, base=1),
        lambda: wb.result_codes(BATTER, PITCHER, count="0-0"),
        lambda: wb.matchup_odds(BATTER, PITCHER, guess="fast"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(wb.InputError):
        call()


def batter(name, control, on_base=35, singles=60, attempt=0, steal=0):
    results = {"1B": singles, "BB": 100}
    batting = {"control": control, "on_base": on_base, "strikeout": 20, "results": results}
    return wb.card("run_rule", name, batting=batting, running={"attempt": attempt, "steal": steal})


def test_the_sample_games_first_inning():
    """Ratings that the rulebook leaves out are chosen to agree with it. 99 is a strikeout check that it skips."""
    rest = [batter(f"Batter {at}", 0) for at in range(9)]
    visitors = [batter("Leadoff", 0, 27), batter("Second", 3, singles=83, attempt=27), batter("Third", -1), *rest[:6]]
    hosts = [
        batter("One", 5, attempt=30, steal=80),
        *map(batter, ("Two", "Three", "Four", "Five", "Six"), (2, -3, 3, 16, 2)),
    ]
    starter = PITCHER.edit({"pitching.control": 4, "pitching.strikeout": 30})
    away = wb.team("Visitors", visitors, starter, ratings={"error": 4})
    home = wb.team("Hosts", hosts + rest[6:], PITCHER, ratings={"error": 3})
    steps = [
        [18, 6, 88, 99, 90, 80],
        [17, 2, 15, 14, 19],
        [97, 3, 6, 29, 67, 97],
        [4, 5, 31, 80],
        [22, 57],
        [9, 4, 25, 30, 25],
        [15, 7, 36, 99, 88, 39],
        [1, 8, 86, 45, 29, 2, 44],
        [],
        [15, 8, 49, 91, 36, 10],
    ]

    def manager(question, situation):
        return {("Three", "tactic"): "hit_and_run", ("Five", "pitch"): "walk"}.get(
            (situation.batter.name, question.topic.name)
        )

    game = wb.Game(away, home, dice=[draw for step in steps for draw in step], managers=manager).play("inning")
    assert [list(entry.faces) for entry in game.log] == steps
    assert [(entry.play.outcome, entry.settled.bases, entry.settled.outs) for entry in game.log] == [
        ("out", "---", 1),
        ("1B", "1--", 1),
        ("out", "---", 3),
        ("BB", "1--", 0),
        ("", "-2-", 0),
        ("1B", "1--", 0),
        ("out", "-2-", 1),
        ("error", "-23", 1),
        ("BB", "123", 1),
        ("out", "---", 3),
    ]
    assert [move.out_by for at in (0, 2) for move in game.log[at].play.moves] == ["63", "16", "63"]
    assert [(line.runs, line.hits, line.errors) for line in game.line_score()] == [(0, 1, 1), (1, 1, 0)]
    assert list(game.box_score().line.LOB) == [0, 2]
    assert (game.state.inning, game.state.half) == (2, 0)
