"""One package for each rulebook. Importing this registers them."""

from workbench.systems import dugout_steps, fourth_street

__all__ = ["dugout_steps", "fourth_street"]
