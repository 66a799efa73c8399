import math
from fractions import Fraction

import pytest

import workbench as wb
from workbench.odds.comparison.running import REAL


def value(table, rules, measure, column="value"):
    return table.set_index(["rules", "measure"]).loc[(rules, measure), column]


def test_a_house_rule_beside_the_book():
    away, home = wb.sample_teams("run_rule")
    house = wb.rules("run_rule", mercy=0, extra_runner=True)
    table = wb.compare({"house": house, "book": wb.rules("run_rule")}, away, home)
    ours, theirs = wb.game_odds(away, home, rules=house), wb.game_odds(away, home)
    assert value(table, "house", "home_win") == ours.home_win
    assert value(table, "book", "runs_away", "difference") == theirs.runs["away"].mean() - ours.runs["away"].mean() != 0
    assert value(table, "book", "runs", "stand_in_share") == theirs.stand_in_share
    assert "injuries" in value(table, "book", "runs", "left_out")
    assert not table.duplicated(["rules", "measure"]).any()


def test_outcomes_and_run_expectancy_by_hand(twenties):
    table = wb.compare({"book": "twenty"}, *twenties)
    # Batters average 5 and pitchers 2, of 20.
    assert [value(table, "book", name) for name in ("1B", "out", "AVG", "HR")] == pytest.approx([0.35, 0.65, 0.35, 0])
    even = [team.edit({f"lineup.{at}.card.batting.hit": 5 for at in range(1, 10)}) for team in twenties]
    # With the bases full and two out, every single before the next out is a run: 6/14 for one side, 8/12 for the other.
    assert value(wb.compare({"even": "twenty"}, *even), "even", "2 out, 123") == pytest.approx((6 / 14 + 8 / 12) / 2)


def test_games_of_different_lengths_say_so(twenties):
    table = wb.compare({"nine": "twenty", "softball": "run_rule"}, teams={"twenty": twenties})
    assert math.isnan(value(table, "softball", "runs", "difference"))
    assert value(table, "softball", "home_win", "note") == "A game of 7 innings, where nine plays 9."
    assert not math.isnan(value(table, "softball", "0 out, ---", "difference"))
    assert value(table, "softball", "runs", "away") == wb.sample_teams("run_rule")[0].name


def test_a_label_can_have_its_own_teams(twenties):
    table = wb.compare({"a": "twenty", "b": "twenty"}, *twenties, teams={"b": twenties[::-1]})
    assert value(table, "a", "home_win") + value(table, "b", "home_win") == pytest.approx(1)
    assert value(table, "a", "home_win") > 0.6


def test_bad_arguments_are_named(twenties):
    for arguments, named, message in [
        (({},), {}, "nothing to compare"),
        (({"a": 3},), {}, "3 is not a rule set"),
        ((["refrence"],), {}, "Did you mean 'reference'"),
        ((["reference", "reference"],), {}, "Two rule sets are called"),
        ((["reference"], *twenties), {}, "Aces is for twenty, not reference"),
        ((["twenty"], twenties[0]), {}, "Give both"),
        ((["twenty"], "a", "b"), {}, "'a' is not a team"),
        ((["twenty"],), {}, "has no sample teams"),
        ((["twenty"],), {"teams": twenties}, "teams: .* is not allowed"),
        ((["twenty"],), {"teams": {"twenty": twenties[0]}}, r"Give \(away, home\)"),
        ((["twenty"],), {"teams": {"twnty": twenties}}, "Did you mean 'twenty'"),
    ]:
        with pytest.raises(wb.InputError, match=message):
            wb.compare(*arguments, **named)


def test_an_additive_game_is_found_to_be_additive(twenties):
    table = wb.compare_sweep("twenty", *twenties)
    assert table.batter_rate.nunique() >= 6 and table.pitcher_rate.nunique() == 5
    assert list(table.rate) == pytest.approx(list(table.additive))
    assert (table.rate - table.odds_ratio).abs().max() > 0.03


def test_reference_is_found_to_follow_the_odds_ratio():
    table = wb.compare_sweep("reference", outcome="K")
    assert table.batter_rate.min() < 0.11 and table.batter_rate.max() > 0.35
    # Its odds ratio is over eight results at once, and the model's over two, so they are near but not the same.
    assert (table.rate - table.odds_ratio).abs().mean() < (table.rate - table.additive).abs().mean() / 2


def test_a_sweep_reaches_pitchers_whose_skill_is_in_their_columns():
    table = wb.compare_sweep("fourth_street")
    assert (
        table.pitcher_rate.min() < table.league_rate[0] - 0.04 < table.league_rate[0] + 0.04 < table.pitcher_rate.max()
    )


def test_control_shares_the_variance(twenties):
    table = wb.compare_control("twenty", *twenties).set_index("outcome")
    assert list(table.loc["1B", ["batter", "pitcher", "matchup"]]) == pytest.approx([2 / 5, 3 / 5, 0])
    assert table.loc["HR", ["batter", "pitcher", "matchup"]].isna().all()


def test_the_finest_step_is_one_face_of_the_die(twenties):
    table = wb.compare_steps(["twenty", "reference"], teams={"twenty": twenties}).set_index(
        ["rules", "outcome", "side"]
    )
    assert list(table.loc[("twenty", "1B", "pitcher"), ["finest", "key"]]) == [0.05, "pitching.gives"]
    assert table.loc[("twenty", "HR", "batter"), "steps"] == 0
    assert table.loc[("Reference", "HR", "batter"), "finest"] == 0.0001


@pytest.fixture(scope="module")
def running():
    return wb.compare_running().set_index(["rules", "play", "runner", "arm"]).sort_index()


def test_every_running_game_is_there_and_adds_up(running):
    games = " ".join(running.index.unique("rules"))
    assert all(name in games for name in ("4th Street", "Dugout Steps", "Run Rule", "APBA", "Fast action", REAL))
    assert list(running[["safe", "out", "holds"]].sum(axis=1)) == pytest.approx([1] * len(running))
    assert "steal of second" not in running.loc["Fast action cards"].index.unique("play")


def test_running_figures_by_hand(running):
    def fates(*key):
        return list(running.loc[key, ["safe", "out", "holds"]])

    assert fates(REAL, "steal of second", "all", "all") == pytest.approx([2236 / 3124, 888 / 3124, 0])
    # A good jump on 6 of 20, and then safe on 12 of 20.
    assert fates("4th Street Baseball", "steal of second", "average", "average") == pytest.approx([0.18, 0.12, 0.7])
    # Speed 80 multiplies the odds by 13/7, and so does an arm of 20.
    safe = 173 * Fraction(13, 7) ** 2
    expected = [float(each / (safe + 41)) for each in (safe, 5, 36)]
    assert fates("Reference", "third to home on a fly", "fast", "weak") == pytest.approx(expected)
    for play in ("second to home on a single", "first to third on a single", "first to home on a double"):
        assert fates("Reference", play, "average", "average") == pytest.approx(
            fates(REAL, play, "all", "all"), abs=0.02
        )


def test_a_fast_runner_steals_more_in_every_game(running):
    steals = running.xs(("steal of second", "average"), level=("play", "arm")).safe.unstack()
    assert len(steals) >= 5 and (steals.fast > steals.slow).all()


def test_a_game_with_no_running_rules_holds_every_runner(twenties):
    table = wb.compare_running({"plain": "twenty"}, *twenties)
    singles = table[(table.rules == "plain") & table.play.str.endswith("single")]
    assert len(singles) == 18 and (singles.holds == 1).all()


def test_a_deck_against_dice():
    away, home = wb.sample_teams("run_rule")
    table = wb.compare_deck({"softball": "run_rule"}, games=150, seed=3).set_index("measure")
    odds = wb.game_odds(away, home)
    dealt = wb.rules("run_rule", **odds.rules.options.model_dump() | {"deck": True})
    runs = [sum(wb.Game(away, home, 3_000_000 + number, rules=dealt).play().score) for number in range(150)]
    mean = sum(runs) / 150
    half = 1.96 * math.sqrt(sum((each - mean) ** 2 for each in runs) / 149 / 150)
    assert list(table.loc["runs", ["deck", "low", "high"]]) == pytest.approx([mean, mean - half, mean + half], abs=1e-4)
    assert table.loc["home_win", "dice"] == odds.home_win


def test_control_from_a_deck_is_exact():
    team = wb.team("Even", [wb.load("run_rule/average_batter")] * 9, wb.load("run_rule/average_pitcher"))
    row = wb.compare_deck("run_rule", team, team, games=2).iloc[-1]
    assert (row.method, row.dice, row.deck) == ("exact", 19 / 40, 95 / 198)


def test_a_game_with_no_deck_is_refused(twenties):
    with pytest.raises(wb.InputError, match=r"twenty has no deck.*Run Rule.*Fast action"):
        wb.compare_deck("twenty", *twenties)
