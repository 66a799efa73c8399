"""One package for each rulebook. Importing this registers them."""

from workbench.systems import fourth_street

__all__ = ["fourth_street"]
