"""One line for each player: stints are summed, and repeats and unlabelled totals dropped."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from workbench.league.reading.headings import FIELDING
from workbench.league.reading.lines import Line, Notes
from workbench.league.record import COUNTS, MAIN_COUNTS

_SEVERAL_TEAMS = re.compile(r"tot(?:al)?|all|multiple|\d+ ?(?:tms?|teams)", re.IGNORECASE)
_CHECKED = (*MAIN_COUNTS, "AB")


def _size(line: Line) -> int:
    return max(int(line.figures.get(count, 0)) for count in _CHECKED)


def _sums(lines: list[Line]) -> dict[str, int]:
    """A count that is missing from any stint in which he played is unknown."""
    played = [line for line in lines if _size(line)] or lines
    known = [count for count in (*COUNTS, *FIELDING) if all(count in line.figures for line in played)]
    return {count: sum(line.figures.get(count, 0) for line in lines) for count in known}


def _total_among(lines: list[Line]) -> Line | None:
    """The line that is the sum of two or more others, in too many counts for it to be chance."""
    if sum(bool(_size(line)) for line in lines) < 3:
        return None
    largest, sums = max(lines, key=_size), _sums(lines)
    counts = [count for count in _CHECKED if sums.get(count)]
    is_total = len(counts) >= 3 and all(2 * largest.figures[count] == sums[count] for count in counts)
    return largest if is_total else None


def without_pooled(lines: list[Line], notes: Notes) -> list[Line]:
    """One table's lines, less those that stand for many players under a name that does not say so."""

    def has_mean_age(line: Line) -> bool:
        return re.fullmatch(r"\d+[.,]0*[1-9]\d*", line.about.get("age", "")) is not None

    pooled = list(filter(has_mean_age, lines))
    pooled = pooled if len(pooled) < len(lines) / 3 else []
    for role in {line.role for line in lines}:
        same = [line for line in lines if line.role == role]
        if (total := _total_among(same)) and sum(line.name.text == total.name.text for line in same) == 1:
            pooled.append(total)
    rows = {line.row: line.name.text for line in pooled}
    for row, name in sorted(rows.items()):
        notes.skip(row, name, "it adds up several players")
    return [line for line in lines if line.row not in rows]


def merged(lines: list[Line], notes: Notes) -> list[Line]:
    groups: dict[tuple[object, ...], list[Line]] = defaultdict(list)
    for line in lines:
        about = line.about
        told_by = ("age", "jersey", "hand", "bats", "throws")
        who = about.get("id") or (line.name.text.casefold(), line.name.mark, *map(about.get, told_by))
        groups[line.role, about.get("year"), who].append(line)
    return [line for group in groups.values() for line in (group if len(group) == 1 else _one_player(group, notes))]


def _repeats(line: Line, earlier: Line) -> bool:
    shared = [count for count in _CHECKED if count in line.figures and count in earlier.figures]
    same_spell = all(line.about.get(key) == earlier.about.get(key) for key in ("team", "stint"))
    return same_spell and all(line.figures[count] == earlier.figures[count] for count in shared)


def _one_player(group: list[Line], notes: Notes) -> list[Line]:
    name = group[0].name.text
    lines: list[Line] = []
    for line in group:
        if earlier := next((each for each in lines[:20] if _repeats(line, each)), None):
            earlier.figures = line.figures | earlier.figures
            notes.mended.append(f"{name} is given twice, in rows {earlier.row} and {line.row}, and is counted once.")
        else:
            lines.append(line)
    if len(lines) == 1:
        return lines
    rows = ", ".join(str(line.row) for line in lines[:12])
    teams = [line.about.get("team", "") for line in lines]
    labelled = [line for line, team in zip(lines, teams, strict=True) if _SEVERAL_TEAMS.fullmatch(team)]
    largest = max(lines, key=_size)
    if any(teams) and "team" not in largest.about:
        # FanGraphs gives the total's team as dashes, which read as a blank.
        labelled.append(largest)
    total = max(labelled, key=_size) if labelled else _total_among(lines)
    stints = [line for line in lines if line is not total and line not in labelled]
    main = max(stints or lines, key=_size)
    if total:
        notes.mended.append(f"{name} has rows {rows}; row {total.row} is the total, and is used.")
        return [replace(total, about=total.about | {key: main.about[key] for key in ("team",) if key in main.about})]
    one_table = len({line.table for line in lines}) == 1
    if len(set(teams)) == len(teams) or (one_table and {"id", "stint"} & main.about.keys()):
        notes.mended.append(f"{name} has rows {rows}, which were added up as one player's stints.")
        return [replace(main, figures=_sums(lines))]
    notes.mended.append(f"{name} has rows {rows}, which were kept apart: nothing shows that they are stints.")
    return lines
