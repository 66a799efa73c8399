"""One package for each rulebook. Importing this registers them."""

from workbench.systems import apba_dvgc, dugout_steps, fast_action_cards, fourth_street, reference, run_rule

__all__ = ["apba_dvgc", "dugout_steps", "fast_action_cards", "fourth_street", "reference", "run_rule"]
