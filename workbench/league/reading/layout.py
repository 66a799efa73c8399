"""Finding the tables in a grid, and which of their columns are batting, pitching and fielding."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.baseball.diamond import POSITIONS
from workbench.errors import InputError
from workbench.league.reading import cells
from workbench.league.reading.grids import Grid, Row
from workbench.league.reading.headings import FIELDING, FIGURES, NAMES, Heading, heading_of, is_header
from workbench.league.record import BATTER, PITCHER

FIELDER = "fielder"
_WORDS = {
    BATTER: "batting|batters?|hitting|hitters?|offense",
    PITCHER: "pitching|pitchers?",
    FIELDER: "fielding|defense",
}
_OF_BATTERS = {"PA", "AB", "RBI", "AVG", "OBP", "SLG", "SB", "SB-attempts"}
#: A card turns on these, so two columns that disagree about one are not chosen between.
_VITAL = {"PA", "AB", "H", "2B", "3B", "HR", "BB", "SO", "HBP", "IP", "outs"}
Columns = dict[str, int]
Found = dict[int, Heading]


@dataclass
class Block:
    """A row of headings and the rows under it."""

    header: Row
    #: The row just above, which may be a title or group the headings.
    above: list[str]
    title: str
    spaced: bool
    rows: list[Row] = field(default_factory=list)

    def column(self, at: int) -> list[str]:
        return [row.cells[at] if at < len(row.cells) else "" for row in self.rows]


class Layout(NamedTuple):
    #: The columns that say who a player is.
    who: Columns
    #: The columns of figures for each role. The key is None where each row names its own.
    roles: dict[str | None, Columns]
    fielding: Columns
    #: The columns that give his time at each position.
    time_at: Columns


def role_named(text: str) -> str | None:
    named = [role for role, words in _WORDS.items() if re.search(rf"\b(?:{words})\b", text, re.IGNORECASE)]
    return named[0] if len(named) == 1 else None


def blocks(grid: Grid) -> tuple[list[Block], list[Row]]:
    """The tables, and the rows that are in none: titles and repeated headings."""
    found: list[Block] = []
    outside: list[Row] = []
    before = Row(0, [])
    for row in grid.rows:
        if not is_header(row.cells):
            (found[-1].rows if found else outside).append(row)
        elif found and _same(row.cells, found[-1].header.cells) and not role_named(" ".join(before.cells)):
            outside.append(row)
        else:
            has_figures = sum(cell.isdigit() for cell in before.cells) > 1
            found.append(Block(row, [] if has_figures else before.cells, grid.title, grid.spaced))
        before = row
    return [block for block in found if block.rows], outside


def _same(one: list[str], other: list[str]) -> bool:
    return len(one) == len(other) and all(
        a == b or heading_of(a) == heading_of(b) for a, b in zip(one, other, strict=True)
    )


def layout_of(block: Block, role: str | None, origin: str) -> Layout:
    headings = {at: heading for at, cell in enumerate(block.header.cells) if (heading := heading_of(cell))}
    for at, cell in enumerate(block.above):
        # A heading that spans both rows stands in the upper one.
        below = block.header.cells[at] if at < len(block.header.cells) else ""
        spans = not below or below.startswith("Unnamed")
        if spans and sum(map(bool, block.above)) > 1 and (heading := heading_of(cell)):
            headings[at] = heading
    headings = dict(sorted(headings.items()))
    sections: dict[str | None, Found]
    who = _best({at: each for at, each in headings.items() if each.meaning not in FIGURES}, block, origin)
    if "name" not in who and "last" not in who and (at_name := _names_column(block, headings)) is not None:
        who["name"] = at_name
    if "role" in who and not any(map(role_named, block.column(who["role"]))):
        del who["role"]
    sections = {None: headings} if "role" in who else _grouped(block, headings, origin) or _guessed(headings)
    in_field = sections.pop(FIELDER, {})
    roles: dict[str | None, Columns] = {}
    for named, section in sections.items():
        figures = {at: each for at, each in section.items() if each.meaning in FIGURES}
        if columns := _best(figures, block, origin):
            own = named or (None if "role" in who else _role_of(section, block, role, origin))
            if own != FIELDER:
                roles[own] = columns
    first = min(in_field, default=len(block.header.cells))
    time_at = {
        cell.upper(): at for at, cell in enumerate(block.header.cells) if at > first and cell.upper() in POSITIONS
    }
    fielding = {meaning: who.pop(meaning) for meaning in FIELDING if meaning in who}
    return Layout(who, roles, fielding if "PO" in fielding else {}, time_at if len(time_at) > 6 else {})


def _grouped(block: Block, headings: Found, origin: str) -> dict[str | None, Found]:
    """The sections that an upper row of headings marks out."""
    starts = {at: role for at, cell in enumerate(block.above) if (role := role_named(cell))}
    if len(set(starts.values())) < 2 or block.spaced:
        return {}
    vital = [at for at, heading in headings.items() if heading.meaning in _VITAL]
    # A label stands over its group's first column, or over its last if the columns were turned round.
    leads = min(vital, default=len(block.above)) >= min(starts)
    if not leads and max(vital) > max(starts):
        return {}
    sections: dict[str | None, Found] = {}
    for at, heading in headings.items():
        start = min(starts, key=lambda each: (each > at if leads else each < at, abs(each - at)))
        sections.setdefault(starts[start], {})[at] = heading
        if {"RBI": BATTER, "ERA": PITCHER}.get(heading.meaning, starts[start]) != starts[start]:
            raise InputError(
                f"{origin}, row {block.header.number}: {heading.meaning} stands under {block.above[start]!r}, so the "
                "two rows of headings do not line up. Mend the upper row, or remove it."
            )
    return sections


def _guessed(headings: Found) -> dict[str | None, Found]:
    """With no upper row, a new section shows by repeating the headings of the one before."""
    meanings = {at: heading.meaning for at, heading in headings.items()}
    gloves = min((at for at, meaning in meanings.items() if meaning in ("PO", "chances")), default=max(headings) + 1)
    earlier = {meaning for at, meaning in meanings.items() if at < gloves}
    pitching = [at for at, heading in headings.items() if heading.pitching and heading.meaning in FIGURES]
    end = min((at for at in pitching if at > gloves), default=max(headings) + 1)
    in_field = {
        at: heading
        for at, heading in headings.items()
        if gloves <= at < end
        and (heading.meaning in (*earlier, *FIELDING, "1B", "2B", "3B", "attempts", "SB-attempts"))
    }
    if not earlier & (_VITAL - {"IP", "outs"}):
        in_field = {at: heading for at, heading in in_field.items() if heading.meaning in FIELDING}
    rest = {at: heading for at, heading in headings.items() if at not in in_field}
    batting = [at for at, each in rest.items() if each.meaning in ("PA", "AB", "RBI") and not each.pitching]
    if pitching and batting:
        order = (BATTER, PITCHER) if batting[0] < pitching[0] else (PITCHER, BATTER)
        cut = max(batting[0], pitching[0])
        while meanings.get(cut - 1) in ("G", "GS", "W", "L", "W-L", "G-GS"):
            cut -= 1
        left, right = ({at: each for at, each in rest.items() if (at < cut) == side} for side in (True, False))
        before, after = ({each.meaning for each in side.values()} for side in (left, right))
        if len(before & after & _VITAL) > 1 or (order[0] == BATTER and {"H", "RBI"} <= before):
            return {order[0]: left, order[1]: right, FIELDER: in_field}
    return {None: rest, FIELDER: in_field}


def _role_of(section: Found, block: Block, given: str | None, origin: str) -> str:
    meanings = {heading.meaning for heading in section.values()}
    if not meanings & (_VITAL - {"IP", "outs"} | {"AVG", "OBP", "ERA", "WHIP", "K%", "K/9"}) and "PO" in (
        heading.meaning for cell in block.header.cells if (heading := heading_of(cell))
    ):
        return FIELDER
    innings = meanings & {"IP", "outs"} and not meanings & {"AB", "RBI"}
    if innings or any(heading.pitching and heading.meaning != "HBP" for heading in section.values()):
        return PITCHER
    titled = role_named(" ".join(block.above)) or role_named(block.title)
    if role := given or (BATTER if "RBI" in meanings else titled if titled != FIELDER else None):
        return role
    if meanings & _OF_BATTERS:
        return BATTER
    raise InputError(
        f"{origin}, row {block.header.number}: these could be batters or pitchers, for there is no PA, AB, IP or BF "
        'column. Add one, or give role="batter" or role="pitcher".'
    )


def _best(headings: Found, block: Block, origin: str) -> Columns:
    """One column for each meaning."""
    candidates: dict[str, list[int]] = {}
    for at in sorted(headings, key=lambda at: (all(map(cells.is_blank, block.column(at))), headings[at].rank)):
        candidates.setdefault(headings[at].meaning, []).append(at)
    for meaning, (best, *others) in candidates.items():
        for other in others if meaning in _VITAL else ():
            pairs = zip(block.rows, block.column(best), block.column(other), strict=True)
            clash = next(
                (each for each in pairs if each[1] != each[2] and not any(map(cells.is_blank, each[1:]))), None
            )
            if clash and headings[other].rank == headings[best].rank:
                raise InputError(
                    f"{origin}: columns {best + 1} and {other + 1} are both headed {block.header.cells[best]!r}, and "
                    f"row {clash[0].number} has {clash[1]!r} in one and {clash[2]!r} in the other. Remove one."
                )
    # A pitching table may give games and starts twice: at any position, and then as a pitcher.
    return {meaning: places[-1 if meaning == "GS" else 0] for meaning, places in candidates.items()}


def _names_column(block: Block, headings: Found) -> int | None:
    """The first column, under a heading that is not known, whose cells look like different people's names."""
    for at in range(min(len(block.header.cells), 6)):
        filled = [cell for cell in block.column(at) if cell]
        wordy = [cell for cell in filled if re.search(r"[^\W\d]{2}.*[ ,].*[^\W\d]|[^\W\d]\. ?[^\W\d]{2}", cell)]
        has_id = any(heading.meaning in NAMES for heading in headings.values())
        if at not in headings and not has_id and len(set(wordy)) > len(filled) / 2:
            return at
    return None
