"""What a kernel might work out. Run as a script, it also shares a working folder, and prints its results."""

import json
from pathlib import Path

import workbench as wb
from tests.support import leagues
from workbench import lab


def jobs():
    # No other test has these rules or this league, so their odds are not yet cached.
    rules, (away, home) = wb.rules("run_rule", innings=4, mercy=23), wb.sample_teams("run_rule")
    files = [leagues.batting(team, 131) for team in ("Voles", "Wrens")]
    files += [leagues.pitching(team, 1270, 70, relievers=False) for team in ("Voles", "Wrens")]
    league = wb.load_league(files, "reference")

    def on_base(card):
        return float(wb.plate_appearance(card, home.pitcher, rules=rules).obp)

    return {
        "sweep": lambda: wb.sweep(away.lineup[0], "batting.control", range(5), on_base)["value"].tolist(),
        "game_odds": lambda: [wb.game_odds(away, home, rules=rules).home_win],
        "sample_scores": lambda: wb.sample_scores(home, away, 500, 1, rules=rules, progress=False).sum().tolist(),
        "best_plan": lambda: (
            wb.best_plan(away, home, rules=rules, progress=False).table.select_dtypes("number").sum().tolist()
        ),
        "replay": lambda: league.replay(2, seed=1, progress=False).standings["R"].tolist(),
    }


def share(folder):
    lab.furnish(folder)
    card = wb.load("reference/average_batter")
    for rate in range(30):
        assert wb.load(card.edit({"batting.HR": rate}).save(folder / "shared.toml")).name == card.name


if __name__ == "__main__":
    work = jobs()
    print("ready", flush=True)
    share(Path())
    print(json.dumps({name: job() for name, job in reversed(work.items())}))
