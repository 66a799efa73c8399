"""The pitchers of record: who won, who lost and who saved the game."""

from __future__ import annotations

from workbench.baseball.diamond import AT_HOME, OCCUPIED
from workbench.game.scorebook import Appearance, Scorebook


def decisions(book: Scorebook) -> dict[tuple[int, int], str]:
    """A "W", an "L" and any "S", by side and roster number. A tie, or a game that is not official, has none."""
    away, home = book.last.score
    side = int(home > away)
    if not book.last.over or away == home or not _is_official(book, side):
        return {}
    # A lead that the game was started with, and never lost, is the starters'.
    go_ahead = next((run for run in reversed(book.runs) if run.side == side and run.lead == 1), None)
    winner = go_ahead.pitcher_of_record if go_ahead else book.first.sides[side].pitcher
    loser = go_ahead.runner.pitcher if go_ahead else book.first.sides[1 - side].pitcher
    staff = {player: day for player, day in book.pitching[side].items() if day.counts["BF"] or day.counts["outs"]}
    winner = _winner(book, side, winner, staff)
    given = {(side, winner): "W", (1 - side, loser): "L"}
    finisher = next(reversed(staff), winner)
    if finisher != winner and _saves(staff[finisher], side):
        given[side, finisher] = "S"
    return given


def _regulation(book: Scorebook) -> int:
    """Five innings of nine, and four of seven."""
    return min(5, book.ending.innings // 2 + 1)


def _is_official(book: Scorebook, winners: int) -> bool:
    last = book.last
    halves = 2 * (last.inning - 1) + last.half
    return not last.called or halves >= 2 * _regulation(book) - (winners == AT_HOME)


def _winner(book: Scorebook, side: int, of_record: int, staff: dict[int, Appearance]) -> int:
    players = list(book.pitching[side])
    later = [player for player in players[players.index(of_record) + 1 :] if player in staff]
    if not later:
        return of_record
    own = book.pitching[side][of_record].counts
    best = max(later, key=lambda player: staff[player].counts["outs"] - 3 * staff[player].counts["R"])
    if of_record == players[0]:
        first = book.first
        # The starter is taken to have pitched whatever came before a starting situation.
        before = 3 * (first.inning - 1) + (first.outs if first.half != side else 3 * first.half)
        innings = (before + sum(day.counts["outs"] for day in staff.values()) + 2) // 3
        return of_record if before + own["outs"] >= 3 * min(_regulation(book), max(1, innings - 1)) else best
    brief_and_bad = own["outs"] < 3 and own["ER"] >= 2
    return best if brief_and_bad and staff[best].counts["R"] < own["ER"] else of_record


def _saves(day: Appearance, side: int) -> bool:
    state, outs = day.came_in, day.counts["outs"]
    lead = state.score[side] - state.score[1 - side]
    on_base = len(OCCUPIED[state.bases]) if state.half != side else 0
    return outs > 0 and lead > 0 and (lead <= on_base + 2 or (lead <= 3 and outs >= 3) or outs >= 9)
