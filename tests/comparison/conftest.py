import pytest

import workbench as wb
from workbench.chance import D20


class Twenty(wb.System):
    """A single on a d20 up to the batter's `hit` plus the pitcher's `gives`. It is additive, in steps of 1/20."""

    name = "twenty"

    def pitch(self, dice, s):
        return (
            "1B"
            if dice.roll(D20, "the swing").at_most(s.batter.batting["hit"] + s.pitcher.pitching["gives"])
            else "out"
        )


def side(name, hits, gives):
    lineup = [wb.card("twenty", f"{name} {at}", batting={"hit": hit}) for at, hit in enumerate(hits)]
    return wb.team(name, lineup, wb.card("twenty", f"{name} pitcher", pitching={"gives": gives}))


@pytest.fixture(scope="session")
def twenties():
    """The batters' ratings have a variance of 2/3, and the pitchers' of 1."""
    wb.register_system(Twenty)
    return side("Aces", [4, 5, 6] * 3, 3), side("Deuces", [4, 5, 6] * 3, 1)


@pytest.fixture(scope="session")
def averages():
    team = wb.team("Average", [wb.load("reference/average_batter")] * 9, wb.load("reference/average_pitcher"))
    return team, team
