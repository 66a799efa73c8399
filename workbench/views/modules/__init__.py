"""The running game: a live page for each running and stealing module."""

from workbench.views.modules.page import RunningGame

__all__ = ["RunningGame"]
