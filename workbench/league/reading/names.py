"""A player's name as "First Last", and the rows that are not a player's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_PARTICLES = frozenset("van von de del della der den di da dos du la las le los mc mac st st. san santa ten el".split())  # noqa: SIM905
_ASIDE = re.compile(r" \([^()]*\)|\[[^][]*\]")
_MARKS = re.compile(r"(?:^[*#†‡]+|[*#+†‡^?]+(?=[ ,]|$))")
_NOT_A_PLAYER = re.compile(
    r"""\b(?:(?:sub)?totals?|totales|opponents?|glossary|legend|lg\ ?avg|averages|rank\ in|per\ \d+
        |pitchers|batters|hitters|players|catchers|infielders|outfielders|starters|relievers|reserves|others)\b
    |\b(?:league|lg|team|mlb|al|nl|conference|ncaa|division|overall)\.?\ (?:average|avg|mean|stats)\b
    |^(?:team|tm|league|all|overall|conference|average|avg|mean|median|sum|opp|opps|bench|bullpen|career|other)\W*$
    |^(?:source|notes?|provided\ by|generated)\b""",
    re.IGNORECASE | re.VERBOSE,
)


class Name(NamedTuple):
    text: str
    #: "*", "#", "?" or "".
    mark: str = ""
    id: str = ""
    school: str = ""


def is_not_a_player(label: str) -> bool:
    return _NOT_A_PLAYER.search(label.replace("_", " ")) is not None


def _parts(cell: str) -> tuple[list[str], list[str]]:
    """What the commas part, and apart from that any "Jr."."""
    parts = [part for each in _ASIDE.sub(" ", cell).split(",") if (part := each.strip())]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    return [part for part in parts if part not in suffixes], suffixes


def commas_lead_to_schools(cells: Iterable[str]) -> bool:
    """Whether a column reads "Ann Lee, Tulsa" and not "Lee, Ann": nearly all have a whole name before the comma."""

    def is_whole(name: str) -> bool:
        words = [word for word in name.lower().split() if word not in _PARTICLES and not _SUFFIX.fullmatch(word)]
        return sum(word[0].isalpha() for word in words) > 1

    wholes = [is_whole(parts[0]) for cell in set(cells) if len(parts := _parts(cell)[0]) == 2]
    return len(wholes) > 1 and sum(wholes) > 0.75 * len(wholes)


def read_name(cell: str, schools: bool = False, team: str = "") -> Name:
    cell, _, site_id = cell.partition("\\")
    # A shirt number, a row of dots that leads to the figures, and the Hall of Fame's label.
    cell = re.sub(r"^#?\d{1,3}\.? +(?:- )?(?=\D)|,? +#\d{1,3}$|\.{2,}$| HOF$", "", cell)
    if twice := re.fullmatch(r"(.{4,}[ ,].+?) ?(?:#?\d{1,3} ?)?\1", cell):
        cell = twice[1]
    cell = re.sub(r"\*\*(.+)\*\*", r"\1", cell).replace("’", "'")
    marks = re.findall(r"[*#?]", "".join(_MARKS.findall(cell)))
    parts, suffixes = _parts(_MARKS.sub("", cell))
    school = ""
    if len(parts) > 2 or (len(parts) == 2 and (schools or parts[1].lower() == team.lower())):
        school = parts.pop()
    if len(parts) == 2 and _SUFFIX.fullmatch((given := parts[1].split())[-1]) and len(given) > 1:
        parts[1], suffixes = " ".join(given[:-1]), given[-1:]
    text = " ".join(" ".join([*parts[::-1], *suffixes]).split())
    return Name(text, marks[0] if marks else "", site_id.strip(), school)
