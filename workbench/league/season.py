"""A league's real season: its players' records, their totals and its teams' results."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from workbench.league.record import BATTER, PITCHER, Record, Totals


class Club(NamedTuple):
    """A real team. A result that is not known is None."""

    id: str
    name: str
    league: str = ""
    division: str = ""
    games: int | None = None
    wins: int | None = None
    losses: int | None = None
    runs: int | None = None
    runs_against: int | None = None
    #: Its ids on other sites.
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Season:
    name: str
    #: A player who both batted and pitched has two, with one id.
    records: tuple[Record, ...]
    totals: Totals
    clubs: tuple[Club, ...] = ()
    credit: str = ""
    #: What was skipped, merged or repaired in reading it.
    notes: tuple[str, ...] = ()

    @property
    def batters(self) -> tuple[Record, ...]:
        return tuple(record for record in self.records if record.role == BATTER)

    @property
    def pitchers(self) -> tuple[Record, ...]:
        return tuple(record for record in self.records if record.role == PITCHER)
