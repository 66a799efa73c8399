"""A team's tables kept on disk, as plain arrays, so that a season is solved once."""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

import numpy as np

from workbench.baseball.rules import Rules
from workbench.files.rule_sets import rules_to_data
from workbench.league.cache import CardCache, code_in, digest, keep
from workbench.league.replay.playing_time import playing_time
from workbench.league.replay.tables import STATES, Table, Tables
from workbench.league.roster import Player, Roster


def path_of(cards: CardCache, rules: Rules, team: str, players: list[Player]) -> Path | None:
    """None where the rules hold code, a manager or a module, that may be another tomorrow."""
    if rules.manager or rules.modules:
        return None
    engine = code_in("chance", "baseball", "odds", "league")
    return cards.folder / f"{digest(engine, rules_to_data(rules.solvable), team, players)}.npz"


def save(path: Path, tables: Tables) -> None:
    every = [table for batter in tables.batting for table in batter]
    columns: dict[str, Any] = {
        name: np.concatenate(arrays) for name, *arrays in zip(Table._fields, *every, strict=True)
    }
    file = io.BytesIO()
    np.savez_compressed(
        file, name=path.name, sides=tables.sides, throws=tables.throws, factors=tables.factors, **columns
    )
    keep(path, file.getvalue())


def load(path: Path, team: str, players: list[Player]) -> Tables | None:
    """None if the file is missing or damaged, which the archive's checksums show."""
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as archive:
            saved = {name: archive[name] for name in ("name", "sides", "throws", "factors", *Table._fields)}
    except Exception:  # A damaged archive fails in the zip, the compression or the array's header.
        return None
    if str(saved["name"]) != path.name:
        return None
    hands = len(saved["sizes"]) // STATES // len(saved["sides"])
    chances, sizes = (np.split(saved[name], len(saved["sides"]) * hands) for name in ("chances", "sizes"))
    ends = np.cumsum([each.sum() for each in sizes])[:-1]
    every = list(map(Table, chances, sizes, np.split(saved["shares"], ends), np.split(saved["ways"], ends)))
    batting = [every[at : at + hands] for at in range(0, len(every), hands)]
    time = playing_time(Roster(players), team)
    return Tables(time, batting, saved["sides"].tolist(), saved["throws"].tolist(), saved["factors"])
