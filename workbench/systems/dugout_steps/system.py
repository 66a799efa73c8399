"""Dugout Steps as a rule system."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from workbench.baseball.rules import Rules
from workbench.baseball.situation import Situation
from workbench.baseball.system import Rule, System
from workbench.chance import Dice
from workbench.systems.dugout_steps import codes, interaction
from workbench.systems.dugout_steps.card import Card
from workbench.systems.dugout_steps.park import Park
from workbench.systems.dugout_steps.steps import steps


class DugoutSteps(System):
    name = "dugout_steps"
    title = "Dugout Steps Baseball"
    card = Card
    park = Park
    steps = staticmethod(steps)

    def pitch(self, dice: Dice, situation: Situation) -> str:
        return codes.read_cards(dice, interaction.facing_in(situation, {})).code

    def codes(self, rules: Rules) -> Mapping[str, str]:
        return codes.CODES

    def matchup(self, situation: Situation, **choices: Any) -> Rule:
        impact = interaction.facing_in(situation, choices).duel.impact
        return lambda dice: "defense" if interaction.throw(dice)[0].at_most(impact) else "batter"

    def result_code(self, situation: Situation, **choices: Any) -> Rule:
        facing = interaction.facing_in(situation, choices)
        return lambda dice: codes.read_cards(dice, facing).code

    def cell_read(self, situation: Situation, **choices: Any) -> Rule:
        facing = interaction.facing_in(situation, choices)
        return lambda dice: cell if (cell := codes.read_cards(dice, facing)).owner else None
