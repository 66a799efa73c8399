"""The game table."""

from workbench.views.table.page import GameTable

__all__ = ["GameTable"]
