import math
from collections import Counter
from random import Random

import pytest

import workbench as wb
from tests.support.run_rule import BATTER, CLEAN, IN_PLAY, ON, PITCHER, random_team

AWAY, HOME = wb.sample_teams("run_rule")
SAMPLES = wb.team("Samples", [BATTER] * 9, PITCHER)
STRIKEOUT, HOMER = [1, 20, 100, 1], [*ON, 70, 100]


@pytest.mark.parametrize(
    ("inning", "half", "score", "draws", "over"),
    [
        (4, "bottom", (9, 0), STRIKEOUT, False),
        (5, "top", (8, 0), STRIKEOUT, False),
        (5, "top", (0, 8), STRIKEOUT, True),
        (5, "bottom", (8, 0), STRIKEOUT, True),
        (5, "bottom", (7, 0), STRIKEOUT, False),
        (4, "bottom", (0, 7), HOMER, False),
        (6, "bottom", (0, 7), HOMER, True),
        (7, "bottom", (1, 0), STRIKEOUT, True),
        (7, "bottom", (0, 0), STRIKEOUT, False),
    ],
)
def test_seven_innings_and_the_eight_run_rule(inning, half, score, draws, over):
    game = wb.Game(SAMPLES, SAMPLES, dice=draws, start={"inning": inning, "half": half, "outs": 2, "score": score})
    game.step()
    assert (game.over, game.state.bases, len(game.log)) == (over, "---", 1)


def test_the_extra_inning_runner_is_an_option():
    rules, start = wb.rules("run_rule", extra_runner=True), {"inning": 7, "half": "bottom", "outs": 2}
    assert wb.Game(SAMPLES, SAMPLES, dice=STRIKEOUT, start=start, rules=rules).step().after.bases == "-2-"


def test_games_agree_with_game_odds_when_the_eight_run_rule_is_common():
    away, home = (team.edit({"pitcher.pitching.control": 20, "pitcher.pitching.on_base": 58}) for team in (AWAY, HOME))
    odds, games = wb.game_odds(away, home), 600
    played = [wb.Game(away, home, seed=seed, rules=odds.rules).play() for seed in range(games)]
    assert sum(game.state.inning < 7 for game in played) > games / 4
    wins = sum(game.score[1] > game.score[0] for game in played) / games
    assert wins == pytest.approx(odds.home_win, abs=4 * math.sqrt(0.25 / games))
    unbroken = wb.game_odds(away, home, rules=wb.rules("run_rule", mercy=0))
    total = [sum(game.score) for game in played]
    mean = sum(total) / games
    error = math.sqrt(sum((each - mean) ** 2 for each in total)) / games
    assert mean == pytest.approx(sum(runs.mean() for runs in odds.runs.values()), abs=4 * error)
    assert mean != pytest.approx(sum(runs.mean() for runs in unbroken.runs.values()), abs=4 * error)


def test_average_cards_play_like_division_one_in_2023():
    batter, pitcher = wb.load("run_rule/average_batter"), wb.load("run_rule/average_pitcher")
    odds, team = wb.plate_appearance(batter, pitcher), wb.team("Average", [batter] * 9, pitcher)
    rates = [odds.avg, odds.obp, odds.slg, odds["K"], odds["BB"] + odds["HBP"], odds["HR"]]
    assert rates == pytest.approx([0.267, 0.347, 0.395, 0.156, 0.110, 0.0203], rel=0.04)
    assert sum(runs.mean() for runs in wb.game_odds(team, team).runs.values()) / 2 == pytest.approx(4.21, rel=0.04)


@pytest.mark.parametrize(
    ("draws", "told", "gone"),
    [
        ([80], "", None),
        ([81, 23], "Dot Hollowell is hurt, and is out for this game and 3 more.", "Dot Hollowell"),
        ([100, 10], "Nell Windlass is hurt, and is out for the rest of this game.", "Nell Windlass"),
        ([81, 100], "Bea Thunderby is hurt, and is out for the rest of this game.", "Bea Thunderby"),
    ],
)
def test_injuries(draws, told, gone):
    game = wb.Game(AWAY, SAMPLES, seed=1, dice=[*ON, 100, 60, *draws])
    assert game.step().sentence == f"Skye Tumblewood is hit by the pitch. {told}".strip()
    game.hand_over()
    game.step()
    side = game.state.sides[0]
    playing = {card.name for card in (*side.lineup, side.roster[side.pitcher])}
    assert {card.name for card in (*AWAY.lineup, AWAY.pitcher)} - playing == ({gone} - {None})


def test_injuries_can_be_turned_off():
    game = wb.Game(AWAY, SAMPLES, dice=[*ON, 100, 60], rules=wb.rules("run_rule", injuries=False))
    assert game.step().play.outcome == "HBP"


def test_a_pitcher_who_is_the_designated_hitter_leaves_both_places():
    team = AWAY.edit({"lineup.5.card": AWAY.pitcher})
    assert wb.Game(team, HOME, seed=2).play().to_retrosheet()
    game = wb.Game(team, SAMPLES, dice=[*ON, 100, 60, 81, 5])
    game.step()
    game.hand_over()
    game.step()
    side = game.state.sides[0]
    assert AWAY.pitcher not in (*side.lineup, side.roster[side.pitcher])


def test_a_step_explains_itself_and_names_its_cells():
    entry = wb.Game(SAMPLES, SAMPLES, dice=[*IN_PLAY, 90, CLEAN]).step()
    cells = [note.text for note in entry.notes if note.kind == "cell"]
    assert cells == ["batting.control", "pitching.control", "batting.on_base", "batting.strikeout"]
    assert "the batter has control" in entry.explanation and "G6M, in red" in entry.explanation and entry.stand_in


def test_random_cards_and_managers_never_raise():
    rng, seen = Random(5), Counter()
    for seed in range(40):
        options = {name: rng.random() < 0.5 for name in ("deck", "redraw_walks", "extra_runner")}
        rules = wb.rules("run_rule", automatic_steals=rng.choice(["second", "all"]), **options)
        teams = random_team(rng, "Away"), random_team(rng, "Home")
        game = wb.Game(
            *teams, seed=seed, rules=rules, managers=lambda q, s: rng.choice([*q.options, *[None] * 5])
        ).play()
        assert tuple(game.box_score().line.R) == game.score
        assert game.to_retrosheet() and game.log.text(explain=True)
        seen.update(entry.play.outcome for entry in game.log if entry.play)
        if seed < 3:
            odds = wb.game_odds(*teams, rules=rules)
            assert odds.home_win + odds.away_win == pytest.approx(1)
    assert len(seen) == 10


@pytest.mark.parametrize(
    "parts", [{"running": "fast_action_cards"}, {"running": "apba_dvgc", "stealing": "apba_dvgc"}], ids=str
)
def test_modules_take_over_the_runners_and_leave_the_batter(parts):
    rules, plain = wb.rules("run_rule", **parts), wb.rules("run_rule")
    assert dict(wb.plate_appearance(BATTER, PITCHER, rules=rules)) == dict(wb.plate_appearance(BATTER, PITCHER))
    rng, changed = Random(2), 0
    for seed in range(10):
        changed += (
            wb.Game(AWAY, HOME, seed, rules=rules).play().log != wb.Game(AWAY, HOME, seed, rules=plain).play().log
        )
        game = wb.Game(AWAY, HOME, seed, rules=rules, managers=lambda q, s: rng.choice([*q.options, *[None] * 5]))
        assert tuple(game.play().box_score().line.R) == game.score
    assert changed >= 8
