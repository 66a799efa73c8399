"""A rule set: a system with its options, charts, park and manager."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from workbench.baseball.ending import Ending
from workbench.baseball.situation import Manager
from workbench.baseball.system import System

#: The common options that need the score or a game's history, with the values that turn them off.
_NEEDS_HISTORY = {"substitutions": False, "plays_to_score": False}


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    """Make one with `workbench.rules`."""

    system: System
    options: Any
    charts: Mapping[str, Any] = field(default_factory=dict)
    #: None plays in the home team's park.
    park: Any = None
    manager: Manager | None = None

    @cached_property
    def ending(self) -> Ending:
        return Ending(*(getattr(self.options, name) for name in Ending._fields))

    @cached_property
    def left_out(self) -> tuple[str, ...]:
        """The options in force that the exact odds of an inning or a game cannot hold."""
        off = {**self.system.needs_history, **_NEEDS_HISTORY}
        return tuple(name for name, value in off.items() if getattr(self.options, name) != value)

    @cached_property
    def solvable(self) -> Rules:
        """These rules with everything in `left_out` turned off."""
        if not self.left_out:
            return self
        off = {**self.system.needs_history, **_NEEDS_HISTORY}
        return replace(self, options=self.options.model_copy(update=off))

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        # A manager need not be hashable, and this object keeps it alive for as long as its id is in use.
        options = tuple(self.options.model_dump().items())
        return (self.system, options, tuple(self.charts.values()), self.park, id(self.manager))

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._key == other._key

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules, (self.system, self.options, self.charts, self.park, self.manager)

    def __repr__(self) -> str:
        changed = self.options.model_dump(exclude_defaults=True)
        changed |= {name: value for name in ("park", "manager") if (value := getattr(self, name))}
        return f"rules({', '.join([repr(self.system.name), *(f'{k}={v!r}' for k, v in changed.items())])})"
