"""Replayed seasons beside the real one."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from workbench.baseball.play import HITS, OUTCOMES
from workbench.baseball.rules import Rules
from workbench.drawing import Drawn
from workbench.league.record import AVERAGES, Record
from workbench.league.replay.games import TALLIED, Played
from workbench.league.replay.playing_time import PlayingTime
from workbench.league.roster import Player
from workbench.league.season import Season
from workbench.odds.states import Floats

#: An interval holds this share of the replayed seasons.
INTERVAL = 0.9
#: What every replay leaves out, besides the options that the exact odds of a game do.
LEFT_OUT = ("exact_matchups", "real_schedule", "home_advantage", "home_parks", "bench_fielding", "platooning")
_BATTING = ("PA", "AB", "H", "2B", "3B", "HR", "RBI", "BB", "SO", "HBP", *AVERAGES)
_PITCHING = ("PA", "outs", "H", "HR", "BB", "SO", "HBP", "R", "AVG", "OBP", "RA9")


def _beside(index: pd.Index[str], about: Any, replayed: Mapping[str, Any], real: Mapping[str, Any]) -> pd.DataFrame:
    """Four columns for each figure: its mean, the ends of its interval, and the real one."""
    columns = dict(about)
    for name, values in replayed.items():
        by_season = pd.DataFrame(values, dtype=float)
        low, high = by_season.quantile([(1 - INTERVAL) / 2, (1 + INTERVAL) / 2]).to_numpy()
        columns |= {name: by_season.mean().to_numpy(), f"{name}_low": low, f"{name}_high": high}
        columns[f"{name}_real"] = np.array(real[name], dtype=float)
    return pd.DataFrame(columns, index=index)


def _over(part: Any, whole: Any) -> Floats:
    return np.where(whole > 0, part / np.maximum(whole, 1), np.nan)


def _real(record: Record, name: str) -> float | None:
    if name == "RA9":
        runs, outs = record["R"], record["outs"]
        return 27 * runs / outs if outs and runs is not None else None
    return record.average(name) if name in AVERAGES else record[name]


def _lines(stints: list[Player], tallies: Any, figures: Sequence[str]) -> pd.DataFrame:
    """`tallies` is [season, stint, `TALLIED`]. A traded player has one row."""
    records = {stint.season.id: stint.season for stint in stints}
    rows = {player: row for row, player in enumerate(records)}
    summed = np.zeros((len(tallies), len(records), len(TALLIED)), np.int32)
    for at, stint in enumerate(stints):
        summed[:, rows[stint.season.id]] += tallies[:, at]
    counts: dict[str, Any] = dict(zip(TALLIED, np.moveaxis(summed, 2, 0), strict=True))
    counts |= {"PA": sum(counts[each] for each in OUTCOMES), "H": sum(counts[each] for each in HITS), "SO": counts["K"]}
    counts["AB"] = counts["PA"] - sum(counts[each] for each in ("BB", "HBP", "SF", "SH"))
    for name, (over, under) in AVERAGES.items():
        counts[name] = _over(sum(counts[each] for each in over), sum(counts[each] for each in under))
    counts["RA9"] = _over(27 * counts["R"], counts["outs"])
    table = _beside(
        pd.Index(list(records), name="id"),
        {"name": [each.name for each in records.values()], "team": [each.team for each in records.values()]},
        {name: counts[name] for name in figures},
        {name: [_real(record, name) for record in records.values()] for name in figures},
    )
    return table.sort_values("PA", ascending=False, kind="stable")


class Replay(Drawn):
    """An estimate, from seasons of drawn games.

    In `standings`, `batters` and `pitchers`, a column such as "HR" is the mean of the seasons, nine in ten of them
    fell from "HR_low" to "HR_high", and "HR_real" is what really happened.
    """

    def __init__(self, season: Season, rules: Rules, seed: int, times: list[PlayingTime], played: list[Played]) -> None:
        self.name, self.seasons, self.seed = season.name, len(played), seed
        #: The rules that were played, and what is missing from the games.
        self.rules, self.left_out = rules.solvable, (*rules.left_out, *LEFT_OUT)
        teams, batting, pitching = (np.stack(each) for each in zip(*played, strict=True))
        self.batters = _lines([player for time in times for player, _ in time.batters], batting, _BATTING)
        self.pitchers = _lines([player for time in times for player in time.pitchers], pitching, _PITCHING)
        clubs = pd.DataFrame(season.clubs).set_index("id")
        #: Each team's wins in each season.
        self.wins = pd.DataFrame(teams[:, :, 0], pd.RangeIndex(1, len(played) + 1, name="season"), clubs.index)
        real = {"W": clubs["wins"], "L": clubs["losses"], "R": clubs["runs"], "RA": clubs["runs_against"]}
        about = {name: clubs[name] for name in ("name", "league", "division")}
        standings = _beside(clubs.index, about, dict(zip(real, np.moveaxis(teams, 2, 0), strict=True)), real)
        won = pd.DataFrame(_over(teams[:, :, 0], teams[:, :, :2].sum(axis=2)).T, clubs.index)
        races = [clubs["league"], clubs["division"]]
        first = won == won.groupby(races).transform("max")
        standings["first"] = (first / first.groupby(races).transform("sum")).mean(axis=1)
        #: "first" is the share of seasons in which a team won its division, with ties shared.
        self.standings = standings.sort_values(["league", "division", "W"], ascending=[True, True, False])
        #: For one team. The real figure and the correlation are NaN where the real results are not known.
        self.runs_per_game = float(teams[:, :, 2].sum() / teams[:, :, :2].sum())
        known = clubs[["runs", "games"]].dropna()
        self.real_runs_per_game = float(known["runs"].sum() / known["games"].sum()) if len(known) else math.nan
        wins = standings[["W", "W_real"]].dropna()
        self.wins_correlation = float(wins["W"].corr(wins["W_real"])) if wins.nunique().min() > 1 else math.nan

    def __repr__(self) -> str:
        real = "" if math.isnan(self.real_runs_per_game) else f" (really {self.real_runs_per_game:.2f})"
        wins = (
            "" if math.isnan(self.wins_correlation) else f" Wins correlate {self.wins_correlation:.2f} with the real."
        )
        table = self.standings[["name", "W", "W_low", "W_high", "W_real", "R", "R_real", "RA", "RA_real"]]
        return (
            f"{self.name} in {self.rules.system.name}: an estimate from {self.seasons:,} "
            f"season{'s' * (self.seasons != 1)}, seed {self.seed}.\n"
            f"{self.runs_per_game:.2f} runs a game{real}.{wins}\n"
            f"{table.to_string(float_format='{:.0f}'.format, na_rep='')}\n"
            f"Left out: {', '.join(self.left_out).replace('_', ' ')}."
        )
