"""Finding a player or a team by id or by name, however it is typed."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from workbench.errors import InputError, hint, shown
from workbench.league.reading.names import read_name
from workbench.league.record import Record
from workbench.league.season import Club

MOST_SUGGESTED = 6


def _words(text: str) -> list[str]:
    """Without accents, capitals or punctuation."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text[:200]) if not unicodedata.combining(each))
    words = re.findall(r"\w+", re.sub(r"['’]", "", plain.casefold()))
    # "A. J.", "A.J." and "AJ" are one name.
    return re.sub(r"\b(\w) (?=\w\b)", r"\1", " ".join(words)).split()


def _text(what: str, given: object) -> str:
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise InputError(f"{what}: {shown(given)} is not a name or an id.")
    return given.strip() if isinstance(given, str) else shown(given)


class Index:
    """One record for each player."""

    def __init__(self, players: Iterable[Record]) -> None:
        busiest = sorted(players, key=lambda record: -(record.trips or 0))
        self._players = [(record, _words(record.name)) for record in busiest]

    def _tiers(self, who: object) -> list[list[Record]]:
        """Those with this id; this name; all these words; words that begin so; and a name spelt nearly so."""
        text = _text("player", who)
        words = _words(read_name(text[:200]).text)
        bare = [word for word in words if word not in ("jr", "sr", "ii", "iii")]
        players = self._players if bare else []
        spellings = {each for _, name in players for each in (" ".join(name), *name[-1:])}
        near = difflib.get_close_matches(" ".join(bare), spellings, MOST_SUGGESTED, 0.75)
        return [
            [record for record, _ in self._players if record.id.casefold() == text.casefold()],
            [record for record, name in players if name == words],
            [record for record, name in players if set(bare) <= set(name)],
            [record for record, name in players if all(any(each.startswith(word) for each in name) for word in bare)],
            [record for each in near for record, name in players if each in (" ".join(name), *name[-1:])],
        ]

    def like(self, who: object) -> list[Record]:
        """The likeliest first."""
        *matches, near = self._tiers(who)
        return list({record.id: record for tier in matches for record in tier}.values()) or list(dict.fromkeys(near))

    def one(self, who: object, league: str) -> Record:
        found = next(filter(None, self._tiers(who)[:3]), [])
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{league}: {shown(who)} could be {_listed(found)}. Give an id.")
        ids = {record.id: record for record, _ in self._players}
        near = self.like(who) or [ids[each] for each in difflib.get_close_matches(str(who)[:80].lower(), ids, 3, 0.75)]
        guess = f" Did you mean {_listed(near)}?" if near else " See league.players."
        raise InputError(f"{league}: there is no player {shown(who)}.{guess}")


def _listed(records: Sequence[Record]) -> str:
    names = [
        f"{each.name} ({', '.join(part for part in (each.id, each.team) if part and part != each.name)})"
        for each in records[:MOST_SUGGESTED]
    ]
    return " or ".join(names + [f"{len(records) - MOST_SUGGESTED} more"] * (len(records) > MOST_SUGGESTED))


def club_named(who: object, clubs: Sequence[Club], league: str) -> Club:
    """By its id here or on other sites, by its name, or by any words of its name that no other team has."""
    text = _text("team", who)
    words = _words(text)
    tiers = (
        [club for club in clubs if club.id == text],
        [club for club in clubs if words in (_words(club.id), _words(club.name))],
        [club for club in clubs if words in map(_words, club.aliases)],
        [club for club in clubs if words and set(words) <= set(_words(club.name))],
    )
    found = next(filter(None, tiers), [])
    if len(found) > 1:
        listed = " or ".join(f"{club.name} ({club.id})" for club in found)
        raise InputError(f"{league}: {shown(who)} could be {listed}. Give an id.")
    if not found:
        names = {word: club.id for club in clubs for word in (club.name.lower(), *club.name.lower().split()[-1:])}
        near = difflib.get_close_matches(text[:80].lower(), names, 1, 0.75)
        advice = hint(names[near[0]] if near else text, ["average", *(club.id for club in clubs)])
        raise InputError(f"{league}: there is no team {shown(who)}. {advice}")
    return found[0]
