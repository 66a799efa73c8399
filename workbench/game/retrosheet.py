"""A game as a Retrosheet event file."""

from __future__ import annotations

import datetime
import re
import unicodedata
from collections.abc import Iterator, Sequence

from workbench.baseball.diamond import BATTER, POSITIONS, SECOND, Count
from workbench.baseball.ending import Ending
from workbench.baseball.log import Entry
from workbench.baseball.side import Change
from workbench.baseball.state import State
from workbench.errors import InputError, shown
from workbench.game.decisions import decisions
from workbench.game.notation import event_text
from workbench.game.scorebook import Scorebook

_NUMBERS = {name: number for number, name in enumerate((*POSITIONS, "DH", "pinch_hitter", "pinch_runner"), 1)}


def event_file(first: State, entries: Sequence[Entry], ending: Ending, date: object) -> str:
    if first._replace(count=None) != State(first.sides):
        raise InputError("An event file begins with the first batter, and this game began from a later situation.")
    try:
        day = datetime.date.fromisoformat(str(date).strip().replace("/", "-")[:10])
    except ValueError:
        raise InputError(f'date: {shown(date)} is not allowed. Give one such as "2024-07-04".') from None
    return "".join(f"{record}\n" for record in _Writer(first, entries, ending).records(day))


def _plain(name: str) -> str:
    """ASCII with no quote or comma, which a spreadsheet will not take for a formula."""
    text = unicodedata.normalize("NFKD", name.replace("’", "'")).encode("ascii", "ignore").decode()
    text = " ".join(text.replace('"', "'").replace(",", " ").split())[:60]
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _player_id(name: str, number: int) -> str:
    words = re.findall("[a-z]+", _plain(name).lower().replace("'", "")) or ["x"]
    return f"{words[-1][:4]:-<4}{words[0][0]}{number:03}"


def _team_ids(first: State) -> tuple[str, str]:
    away, home = (f"{re.sub('[^A-Z]', '', _plain(team.name).upper())[:3]:X<3}" for team in first.sides)
    return (away, home) if away != home else (f"{away[:2]}1", f"{home[:2]}2")


class _Writer:
    def __init__(self, first: State, entries: Sequence[Entry], ending: Ending) -> None:
        self._first, self._entries, self._ending = first, entries, ending
        self._book = Scorebook(first, entries, ending)
        self._ids = [
            [_player_id(card.name, 500 * side + number) for number, card in enumerate(team.roster, 1)]
            for side, team in enumerate(first.sides)
        ]
        #: The position that the file last gave each player, by side and roster number.
        self._listed: dict[tuple[int, int], str] = {}

    def records(self, day: datetime.date) -> Iterator[str]:
        book, sides = self._book, self._first.sides
        away, home = _team_ids(self._first)
        decided = {decision: self._ids[side][player] for (side, player), decision in decisions(book).items()}
        yield f"id,{home}{day.isoformat().replace('-', '')}0"
        yield "version,2"
        info = {
            "visteam": away,
            "hometeam": home,
            "date": day.isoformat().replace("-", "/"),
            "number": 0,
            "usedh": str(any("DH" in team.positions for team in sides)).lower(),
            "innings": self._ending.innings,
            **({"tiebreaker": SECOND} if self._ending.extra_runner else {}),
            "pitches": "count",
            **{key: decided.get(decision, "") for key, decision in (("wp", "W"), ("lp", "L"), ("save", "S"))},
        }
        yield from (f"info,{key},{value}" for key, value in info.items())
        for side, team in enumerate(sides):
            for slot, player in enumerate(team.order):
                yield self._player("start", side, player, slot, team.positions[slot])
            if "P" not in team.positions:
                yield self._player("start", side, team.pitcher, None, "P")
        yield from self._plays()
        for side, staff in enumerate(book.pitching):
            yield from (f"data,er,{self._ids[side][player]},{each.counts['ER']}" for player, each in staff.items())

    def _plays(self) -> Iterator[str]:
        unearned = {(run.entry, run.base) for run in self._book.runs if not run.runner.earned}
        half_under_way = ""
        for number, entry in enumerate(self._entries):
            state = entry.before
            for change in entry.step.changes:
                yield from self._change(state, change)
                state = state.after_change(change)
            state, play, settled = entry.at_pitch, entry.play, entry.settled
            if not (play and settled):
                continue
            yield from self._take_the_field(state)
            if state.half_name != half_under_way and self._ending.has_runner(state.inning):
                yield f"radj,{self._ids[state.half][state.player(SECOND)]},{SECOND}"
            half_under_way = state.half_name
            if settled.moves:
                gifts = [base for base in settled.scorers if (number, base) in unearned]
                yield self._play(state, entry.step.count, event_text(play, settled, state.bases, gifts))
        if self._book.last.called:
            yield 'com,"The game was called."'

    def _change(self, state: State, change: Change) -> Iterator[str]:
        if change.role == "switch":
            return
        team, pitcher = state.sides[change.side], change.role == "pitcher"
        slot = team.slot_of(change)
        position = "P" if slot is None or pitcher else change.role if change.role in _NUMBERS else team.positions[slot]
        # Readers take the count to say who answers for a walk, which a pitcher on the batting side cannot.
        yield self._play(state, None if pitcher and change.side == state.half else state.count, "NP")
        yield self._player("sub", change.side, change.entering, slot, position)

    def _take_the_field(self, state: State) -> Iterator[str]:
        """Pinch hitters and runners who stay in the game, and fielders who have changed places."""
        side, team = 1 - state.half, state.fielding
        for slot, (player, position) in enumerate(zip(team.order, team.positions, strict=True)):
            if position not in ("DH", "P", self._listed[side, player]):
                yield self._play(state, state.count, "NP")
                yield self._player("sub", side, player, slot, position)

    def _play(self, state: State, count: Count | None, event: str) -> str:
        balls_strikes = "{}{}".format(*count) if count else "??"
        return (
            f"play,{state.inning},{state.half},{self._ids[state.half][state.player(BATTER)]},{balls_strikes},,{event}"
        )

    def _player(self, record: str, side: int, player: int, slot: int | None, position: str) -> str:
        self._listed[side, player] = position
        player_id = self._ids[side][player]
        name = _plain(self._first.sides[side].roster[player].name) or player_id
        return f'{record},{player_id},"{name}",{side},{0 if slot is None else slot + 1},{_NUMBERS[position]}'
