"""Fitted cards kept on disk, one JSON file each, so that a league is fitted once."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from platformdirs import user_cache_path

from workbench.errors import InputError
from workbench.files import disk
from workbench.files.card import Card
from workbench.files.library import from_data
from workbench.league.fitting import Fitter
from workbench.league.record import Record

VARIABLE = "WORKBENCH_CACHE"


def cache_folder() -> Path:
    chosen = os.environ.get(VARIABLE, "").strip()
    return disk.as_path(chosen) if chosen else user_cache_path("diamond-workbench", appauthor=False)


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


@cache
def _code(system: str) -> str:
    """Changes with the system's rules, charts or fitter, so that a card never outlives what made it."""
    package = Path(__file__).parent.parent
    sources = [*(package / "systems" / system).rglob("*.py"), *(package / "league" / "fitting").rglob("*.py")]
    sources += (disk.bundled("cards") / system).rglob("*.toml")
    return _digest(sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in sources))


class CardCache:
    """It needs no lock: a file is replaced in one move, and two kernels that fit one card write the same bytes."""

    def __init__(self, fitter: Fitter) -> None:
        self.fitter = fitter

    @cached_property
    def _league(self) -> str:
        fitter = self.fitter
        return f"{fitter.system}-{_digest(fitter.version, _code(fitter.system), fitter.totals)}"

    def card(self, record: Record) -> Card:
        key = _digest(replace(record, stints=()))
        path = cache_folder() / "cards" / self._league / f"{key}.json"
        # A file that is missing, damaged or not this card's is simply made again.
        with suppress(ValueError, KeyError, TypeError):
            saved = disk.parse(disk.read_bytes(path).decode(), path.name)
            if saved["check"] == _digest(self._league, key, saved["card"]):
                found: Card = from_data(saved["card"], record.name)
                return found
        card = self.fitter.fit(record)
        data = card.to_dict()
        # With nowhere to keep it, the card is as good and only slower.
        with suppress(OSError, InputError):
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.write(path, json.dumps({"check": _digest(self._league, key, data), "card": data}))
        return card
