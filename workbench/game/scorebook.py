"""The official scorer's book: every player's figures, from a game's log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from workbench.baseball import credit
from workbench.baseball.diamond import BATTER, OCCUPIED, POSITIONS, Count
from workbench.baseball.ending import Ending
from workbench.baseball.log import Entry
from workbench.baseball.play import HITS, Play, Settled
from workbench.baseball.side import Change
from workbench.baseball.state import State
from workbench.game.earned import HalfInning, Runner

#: A walk goes to the pitcher who left on one of these counts.
_HITTERS_COUNTS = (Count(2, 0), Count(2, 1), Count(3, 0), Count(3, 1), Count(3, 2))
_PINCH = {"pinch_hitter": "PH", "pinch_runner": "PR"}
_BOTH_CREDITED = {"HR": "HR", "BB": "BB", "HBP": "HBP", "K": "SO"}


@dataclass
class Appearance:
    """One player's day at bat, on the mound or in the field."""

    #: The game as it stood when he came in.
    came_in: State
    order: int = 0
    positions: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def plays(self, position: str) -> None:
        if position not in self.positions[-1:]:
            self.positions.append(position)


class Run(NamedTuple):
    #: The place of its play in the log, and the base that the scorer began that play on.
    entry: int
    base: int
    side: int
    runner: Runner
    #: The scoring side's own pitcher at the time, and its lead once the run was in.
    pitcher_of_record: int
    lead: int


class Scorebook:
    """`batting`, `pitching` and `fielding` hold each side's players by roster number, in order of appearance."""

    def __init__(self, first: State, entries: Sequence[Entry], ending: Ending) -> None:
        self.first, self.last, self.ending = first, entries[-1].after if entries else first, ending
        self.batting: tuple[dict[int, Appearance], ...] = ({}, {})
        self.pitching: tuple[dict[int, Appearance], ...] = ({}, {})
        self.fielding: tuple[dict[int, Appearance], ...] = ({}, {})
        self.runs: list[Run] = []
        self.left_on_base = [0, 0]
        #: Who answers for a walk or a strikeout, if he left in the middle of this plate appearance.
        self._left_count: dict[str, int] = {}
        for side, team in enumerate(first.sides):
            for slot, player in enumerate(team.order):
                self.batting[side][player] = Appearance(first, slot + 1, [team.positions[slot]])
            self._take_the_field(first, side)
        placed = ending.has_runner(first.inning) and (first.bases, first.outs) == ("-2-", 0)
        #: None until the first pitch of a half inning, since a placed runner belongs to whoever throws it.
        self._half = HalfInning(first, placed=False) if OCCUPIED[first.bases] and not placed else None
        for number, entry in enumerate(entries):
            self._follow(number, entry)
        for run in self.runs:
            self.pitching[1 - run.side][run.runner.pitcher].counts.update(R=1, ER=int(run.runner.earned))

    def _follow(self, number: int, entry: Entry) -> None:
        state = entry.before
        for change in entry.step.changes:
            self._substitute(state, change)
            state = state.after_change(change)
        state, after, play, settled = entry.at_pitch, entry.after, entry.play, entry.settled
        on_base = len(OCCUPIED[state.bases])
        if play and settled:
            self._take_the_field(state, 1 - state.half)
            self._score(number, state, play, settled)
            on_base += bool(play.outcome) - len(settled.scorers) - (settled.outs - state.outs)
            if play.outcome or settled.outs == 3:
                self._left_count = {}
        if self._half and (after.over or after.half != state.half):
            self.left_on_base[state.half] += on_base
            self._half = None

    def _take_the_field(self, state: State, side: int) -> None:
        team = state.sides[side]
        self.pitching[side].setdefault(team.pitcher, Appearance(state))
        for position in POSITIONS:
            player = team.at(position)
            self.fielding[side].setdefault(player, Appearance(state)).plays(position)
            if player in team.order:
                self.batting[side][player].plays(position)

    def _substitute(self, state: State, change: Change) -> None:
        side, team = change.side, state.sides[change.side]
        if change.role == "switch":
            return
        if (slot := team.slot_of(change)) is not None:
            position = _PINCH.get(change.role, team.positions[slot])
            self.batting[side][change.entering] = Appearance(state, slot + 1, [position])
        if change.role == "pitcher":
            self.pitching[side][change.entering] = Appearance(state)
            if side != state.half and state.count in _HITTERS_COUNTS:
                self._left_count["BB"] = change.leaving
        elif change.role == "pinch_hitter" and state.count and state.count.strikes == 2:
            self._left_count.setdefault("K", change.leaving)

    def _score(self, number: int, state: State, play: Play, settled: Settled) -> None:
        side, moves = state.half, settled.moves
        batters, pitchers = self.batting[side], self.pitching[1 - side]
        pitcher = charged = state.fielding.pitcher
        if play.outcome:
            batter = self._left_count.get("K") if play.outcome == "K" else None
            if batter is None:
                batter = state.player(BATTER)
                if state.batting.positions[state.slot(BATTER)] == "DH" and batters[batter].counts["PA"]:
                    batters[batter].plays("DH")
            if play.outcome == "BB":
                charged = self._left_count.get("BB", pitcher)
            _plate_appearance(batters[batter].counts, pitchers[charged].counts, play, settled)
        for name, tries in (("SB", credit.stolen_bases(moves)), ("CS", credit.caught_stealing(moves))):
            for move in tries:
                batters[state.player(move.runner)].counts[name] += 1
        miscue = credit.miscue(moves)
        pitchers[pitcher].counts.update(
            outs=settled.outs - state.outs, WP=int(miscue == "wild_pitch"), BK=int(miscue == "balk")
        )
        self._half = self._half or HalfInning(state, placed=True)
        scorers = self._half.score(state, play, settled, charged)
        for runs, (base, runner) in enumerate(zip(settled.scorers, scorers, strict=True), 1):
            batters[state.player(base)].counts["R"] += 1
            self.runs.append(Run(number, base, side, runner, state.batting.pitcher, state.lead + runs))
        self._field(state, settled)

    def _field(self, state: State, settled: Settled) -> None:
        def add(figure: str, fielder: str | int) -> None:
            self.fielding[1 - state.half][state.fielding.at(POSITIONS[int(fielder) - 1])].counts[figure] += 1

        chains = [move.out_by for move in credit.outs_made(settled.moves)]
        for chain in chains:
            add("PO", chain[-1])
            for assisting in set(chain[:-1]):
                add("A", assisting)
        for fielder in credit.errors(settled.moves):
            add("E", fielder)
        if credit.miscue(settled.moves) == "passed_ball":
            add("PB", 2)
        if len(chains) == 2 and credit.turned_two(settled.moves):
            for turning in set("".join(chains)):
                add("DP", turning)


def _plate_appearance(batter: Counter[str], pitcher: Counter[str], play: Play, settled: Settled) -> None:
    outcome = play.outcome
    both = ["H"] * (outcome in HITS) + ([_BOTH_CREDITED[outcome]] if outcome in _BOTH_CREDITED else [])
    pitcher.update(["BF", *both])
    batter.update(["PA", *both])
    if outcome not in ("BB", "HBP"):
        batter[settled.sacrifice or "AB"] += 1
    if outcome in ("2B", "3B"):
        batter[outcome] += 1
    two = settled.grounded_into_two and len(credit.outs_made(settled.moves)) == 2
    batter.update(RBI=settled.batted_in, IBB=int(play.intentional), GIDP=int(two))
