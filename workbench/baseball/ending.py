"""When a game is over."""

from __future__ import annotations

from typing import NamedTuple

from workbench.baseball.diamond import AT_HOME


class Ending(NamedTuple):
    innings: int = 9
    #: The lead that ends a game early, from `mercy_inning` on. 0 is no such rule.
    mercy: int = 0
    mercy_inning: int = 5
    #: Each extra half inning starts with the last batter on second.
    extra_runner: bool = False

    def margin(self, inning: int) -> int:
        """The lead that decides the game in this inning, or 0 if none does."""
        if inning >= self.innings:
            return 1
        return self.mercy if inning >= self.mercy_inning else 0

    def is_decided(self, inning: int, half: int, outs: int, home_lead: int) -> bool:
        margin = self.margin(inning)
        if not margin or (half != AT_HOME and outs < 3):
            return False
        return home_lead >= margin or (half == AT_HOME and outs == 3 and -home_lead >= margin)

    def has_runner(self, inning: int) -> bool:
        return self.extra_runner and inning > self.innings
