"""A card or a team that is being edited."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Generic, TypeVar

from workbench.errors import InputError
from workbench.files.document import Document
from workbench.files.library import load
from workbench.files.tables import Faults
from workbench.views.shelf import Shelf

D = TypeVar("D", bound=Document)

MOST_UNDOS = 500


class Draft(Generic[D]):
    def __init__(self, saved: D) -> None:
        self.saved = self.now = saved
        self.earlier: list[D] = []
        #: The edit that was last refused: its key, what was typed and why.
        self.faults: dict[str, tuple[str, str]] = {}
        #: The keys that a refit must leave alone.
        self.locked: frozenset[str] = frozenset()
        self._sliding = ""

    @property
    def unsaved(self) -> bool:
        return self.now != self.saved

    def become(self, edited: D, sliding: str = "") -> None:
        """One drag of a slider is one step to undo."""
        self.faults = {}
        if edited != self.now:
            if not sliding or sliding != self._sliding:
                self.earlier = [*self.earlier[-MOST_UNDOS:], self.now]
            self.now, self._sliding = edited, sliding

    def edit(self, key: str, value: Any, typed: str, sliding: bool = False) -> None:
        """A value that is refused is flagged, and the last good one stays."""
        try:
            unchanged = value is None and self.now.get(key) is None
            self.become(self.now if unchanged else self.now.edit({key: value}), key * sliding)
        except Faults as error:
            fault = error.faults[0]
            self.faults = {key: (typed, fault.problem if fault.key == key and value is not None else str(fault))}

    def undo(self) -> None:
        if self.earlier and not self.faults:
            self.now = self.earlier.pop()
        self.faults, self._sliding = {}, ""

    def save(self, shelf: Shelf, key: str, subfolder: str) -> tuple[str, Path]:
        """Write it over its own file, unless that has changed since it was opened. Returns its key and its path."""
        path = shelf.path_for(key)
        if path is None or (path.exists() and not self._is_in(path)):
            path = shelf.new_path(subfolder, self.now.name, ".toml")
        key = shelf.save(self.now, path)
        self.saved = self.now
        return key, path

    def _is_in(self, path: Path) -> bool:
        try:
            return bool(load(path) == self.saved)
        except InputError:
            return False
