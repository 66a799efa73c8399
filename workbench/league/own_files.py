"""A season from a user's own files."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from workbench.errors import InputError
from workbench.league.reading import records_in
from workbench.league.record import BATTER, PITCHER, Record, Totals, joined
from workbench.league.season import Club, Season

_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".html", ".htm")
_NOT_A_TEAMS_NAME = {"batting", "pitching", "hitting", "batters", "pitchers", "hitters", "stats"}


def _sources(given: Any) -> list[Any]:
    if isinstance(given, str | os.PathLike) and os.path.isdir(given):  # noqa: PTH112 (Path would raise)
        try:
            found = sorted(each for each in Path(given).iterdir() if each.suffix.lower() in _TABLES)
        except OSError as error:
            raise InputError(f"{given}: cannot be read ({error.strerror}).") from None
        # Excel and macOS leave files of their own beside a user's.
        if not (found := [each for each in found if not each.name.startswith(("~$", "."))]):
            raise InputError(f"{given}: holds no {', '.join(_TABLES)} file.")
        return found
    several = getattr(given, "value", given)
    return list(several) if isinstance(several, list | tuple) else [given]


def _team_of(origin: str) -> str:
    """ "owls_batting.csv" and "owls_pitching.csv" are both the Owls'."""
    if origin.startswith("The ") and not PurePath(origin).suffix:
        return "Team"
    words = PurePath(origin).stem.replace("_", " ").replace("-", " ").split()
    kept = [word[0].upper() + word[1:] for word in words if word.lower() not in _NOT_A_TEAMS_NAME]
    return " ".join(kept) or "Team"


def players_in(given: Any) -> tuple[list[Record], list[str]]:
    """The players in one source, a list or a folder of them, or a mapping from teams' names to those; and the notes."""
    by_team = given if isinstance(given, Mapping) and "content" not in given else {None: given}
    lines: list[Record] = []
    notes: list[str] = []
    for team, sources in by_team.items():
        for source in _sources(sources):
            records, origin, its_notes = records_in(source)
            lines += [replace(each, team=str(team or each.team or _team_of(origin))) for each in records]
            notes += [f"{origin}: {note}" for note in its_notes]
    if not lines:
        raise InputError("There are no players. Give a year, or files of statistics.")
    return _with_batting(_seasons(_identified(lines), notes)), notes


def _identified(lines: list[Record]) -> list[Record]:
    """Each with an id of his own, which his batting and his pitching share. A file's ids are believed."""
    given = {(line.name, line.team, line.year): line.id for line in lines if line.id != line.name}
    teams: dict[str, set[str | None]] = defaultdict(set)
    years: dict[str, set[int]] = defaultdict(set)
    for line in lines:
        teams[line.name].add(line.team)
        years[line.id] |= {line.year} if line.year else set()
    seen: Counter[tuple[object, ...]] = Counter()
    identified = []
    for line in lines:
        player = line.id if line.id != line.name else given.get((line.name, line.team, line.year), line.name)
        tags: list[object] = [line.year] if len(years[line.id]) > 1 else []
        # A database's export has ids in place of names.
        if player == line.name and (" " in player or not any(map(str.isdigit, player))):
            tags += [line.team] * (len(teams[line.name]) > 1)
        # The same figures twice are one line, in two files. Other figures are a namesake's, or another table's.
        spell = (player, *tags, line.role, line.team)
        if not seen[*spell, repr(line)]:
            seen.update([spell, (*spell, repr(line))])
            tags += [seen[spell]] * (seen[spell] > 1)
            identified.append(replace(line, id=f"{player} ({', '.join(map(str, tags))})" if tags else player))
    return identified


def _seasons(lines: list[Record], notes: list[str]) -> list[Record]:
    stints: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for line in lines:
        stints[line.role, line.id].append(line)
    notes += [f"{each[0].name}'s {len(each)} stints were added up." for each in stints.values() if len(each) > 1]
    return [joined(each) for each in stints.values()]


def _with_batting(records: list[Record]) -> list[Record]:
    batters = {record.id: record for record in records if record.role == BATTER}
    return [
        replace(record, batting=own, bats=record.bats or own.bats, fielding=own.fielding or record.fielding)
        if record.role == PITCHER and (own := batters.get(record.id))
        else record
        for record in records
    ]


def _sum(stints: Iterable[Record], role: str, count: str) -> int | None:
    known = [value for stint in stints if stint.role == role and (value := stint[count]) is not None]
    return sum(known) if known else None


def season_from(given: Any) -> Season:
    """A team's results are its pitchers' wins, losses and runs, and its batters' runs, where the files have them."""
    records, notes = players_in(given)
    teams: dict[str, list[Record]] = defaultdict(list)
    for stint in (stint for record in records for stint in record.teams):
        teams[stint.team or ""].append(stint)
    clubs = []
    for team, stints in sorted(teams.items()):
        wins, losses, against = (_sum(stints, PITCHER, count) for count in ("W", "L", "R"))
        games = (wins + losses or None) if wins is not None and losses is not None else None
        clubs.append(Club(team, team, "", "", games, wins, losses, _sum(stints, BATTER, "R"), against))
    return Season("Your league", tuple(records), Totals.of(records), tuple(clubs), notes=tuple(notes))
