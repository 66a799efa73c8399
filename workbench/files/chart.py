"""Charts and parks: the game's own, or stand-ins for those that its rulebook does not print."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import ValidationInfo, field_validator, model_validator

from workbench.baseball.system import maker_named
from workbench.chance import Dice
from workbench.errors import one_of
from workbench.files.document import Document
from workbench.files.tables import Fault, Flag, Text, choice


class _Printed(Document):
    stand_in: Flag = False
    #: What a stand-in's figures rest on.
    basis: Text | None = None

    @model_validator(mode="after")
    def _stand_in_has_basis(self) -> Self:
        if self.stand_in and not self.basis:
            raise Fault("basis", "is missing. A stand-in says in one line what it rests on.")
        return self

    def consult(self, dice: Dice) -> Self:
        """Mark the dice's path if this is a stand-in."""
        if self.stand_in:
            dice.stand_in(self.name)
        return self


class Chart(_Printed):
    kind: Annotated[str, choice("chart")]
    #: Which of its system's charts this is.
    chart: str

    @field_validator("chart", mode="plain")
    @classmethod
    def _as_its_system_spells_it(cls, name: object, info: ValidationInfo) -> str:
        """A rule set files a chart under this name."""
        charts = maker_named(info.data.get("system")).charts
        return one_of("", name, [each for each, model in charts.items() if issubclass(cls, model)])


class Park(_Printed):
    kind: Annotated[str, choice("park")]
