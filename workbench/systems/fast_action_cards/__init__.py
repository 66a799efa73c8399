"""The fast action cards: a deck that settles the running game. This project is not affiliated with its makers."""

from workbench.baseball.modules import register_module
from workbench.systems.fast_action_cards.calculators import advance_odds, grounder_odds
from workbench.systems.fast_action_cards.module import FastActionCards

register_module(FastActionCards)

__all__ = ["advance_odds", "grounder_odds"]
