"""A card that is being edited."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from workbench.errors import InputError
from workbench.files.card import Card
from workbench.files.library import load
from workbench.files.tables import Faults
from workbench.views.shelf import Shelf

MOST_UNDOS = 500


@dataclass
class Draft:
    saved: Card
    card: Card
    earlier: list[Card] = field(default_factory=list)
    #: The edit that was last refused: its key, what was typed and why.
    faults: dict[str, tuple[str, str]] = field(default_factory=dict)
    _sliding: str = ""

    @property
    def unsaved(self) -> bool:
        return self.card != self.saved

    def become(self, card: Card, sliding: str = "") -> None:
        """One drag of a slider is one step to undo."""
        self.faults = {}
        if card != self.card:
            if not sliding or sliding != self._sliding:
                self.earlier = [*self.earlier[-MOST_UNDOS:], self.card]
            self.card, self._sliding = card, sliding

    def edit(self, key: str, value: Any, typed: str, sliding: bool = False) -> None:
        """A value that is refused is flagged, and the last good card stays."""
        try:
            unchanged = value is None and self.card.get(key) is None
            self.become(self.card if unchanged else self.card.edit({key: value}), key * sliding)
        except Faults as error:
            fault = error.faults[0]
            self.faults = {key: (typed, fault.problem if fault.key == key and value is not None else str(fault))}

    def undo(self) -> None:
        if self.earlier and not self.faults:
            self.card = self.earlier.pop()
        self.faults, self._sliding = {}, ""

    def save(self, shelf: Shelf, key: str) -> tuple[str, Path]:
        """Write it over its own file, unless that has changed since it was opened. Returns its key and its path."""
        path = shelf.path_for(key)
        if path is None or (path.exists() and not self._is_in(path)):
            path = shelf.new_path(self.card.system, self.card.name, ".toml")
        key = shelf.save(self.card, path)
        self.saved = self.card
        return key, path

    def _is_in(self, path: Path) -> bool:
        try:
            return bool(load(path) == self.saved)
        except InputError:
            return False
