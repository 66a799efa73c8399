"""A game's log: one entry for each step."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import overload

from workbench.baseball.commentary import describe_change, describe_play
from workbench.baseball.play import Play, Settled, settle
from workbench.baseball.state import State
from workbench.baseball.step import Step
from workbench.chance import Note
from workbench.drawing import Drawn


class Entry(Drawn):
    """One step. It reads as a sentence, and `explanation` opens it to the dice and the arithmetic."""

    __slots__ = ("_notes", "after", "at_pitch", "before", "faces", "stand_in", "step")

    def __init__(
        self,
        step: Step,
        before: State,
        at_pitch: State,
        after: State,
        faces: Sequence[int] = (),
        stand_in: bool = False,
        notes: Sequence[Note] | Callable[[], Sequence[Note]] = (),
    ) -> None:
        self.step = step
        self.before = before
        self.at_pitch = at_pitch
        self.after = after
        self.faces = faces
        self.stand_in = stand_in
        self._notes = notes

    @property
    def play(self) -> Play | None:
        return self.step.play

    @property
    def settled(self) -> Settled | None:
        play = self.step.play
        return settle(play, self.at_pitch.bases, self.at_pitch.outs) if play else None

    @property
    def runs(self) -> int:
        return sum(self.after.score) - sum(self.before.score)

    @property
    def notes(self) -> Sequence[Note]:
        if callable(self._notes):
            self._notes = self._notes()
        return self._notes

    @property
    def sentence(self) -> str:
        step = self.step
        parts = [describe_change(self.before, change) for change in step.changes]
        parts += step.before.lines if step.before else ()
        if step.play:
            parts.append(describe_play(self.at_pitch, step.play, step.count))
        parts += step.after.lines if step.after else ()
        return " ".join(parts)

    @property
    def explanation(self) -> str:
        return "\n".join(note_line(note) for note in self.notes if note.kind != "cell")

    def __str__(self) -> str:
        return self.sentence + (" [stand-in]" if self.stand_in else "")

    def __repr__(self) -> str:
        return f"<{self.before.half_name}: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Entry):
            return NotImplemented
        return (self.step, self.after, tuple(self.faces)) == (other.step, other.after, tuple(other.faces))

    def __hash__(self) -> int:
        return hash((self.step.play, self.after.turns))


def note_line(note: Note) -> str:
    if note.kind == "roll":
        return f"{note.detail} for {note.text}: {face_text(note)}"
    return f"  Stand-in chart: {note.text}." if note.kind == "stand_in" else f"  {note.text}"


def face_text(note: Note) -> str:
    return f"{note.face:02}" if note.detail == "d100" else str(note.face)


class Log(Sequence[Entry], Drawn):
    """The entries so far. It does not change when the game goes on."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = tuple(entries)

    @overload
    def __getitem__(self, index: int) -> Entry: ...
    @overload
    def __getitem__(self, index: slice) -> Log: ...
    def __getitem__(self, index: int | slice) -> Entry | Log:
        return Log(self._entries[index]) if isinstance(index, slice) else self._entries[index]

    def __len__(self) -> int:
        return len(self._entries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._entries == tuple(other)

    def halves(self) -> list[list[Entry]]:
        """The entries of each half inning."""
        halves: dict[str, list[Entry]] = {}
        for entry in self._entries:
            halves.setdefault(entry.before.half_name, []).append(entry)
        return list(halves.values())

    def text(self, explain: bool = False) -> str:
        lines = []
        for half in self.halves():
            lines.append(half[0].before.half_name)
            for entry in half:
                score = "  ({}-{})".format(*entry.after.score) if entry.runs else ""
                lines.append(f"  {entry}{score}")
                if explain:
                    lines += [f"      {line}" for line in entry.explanation.splitlines()]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return self.text()
