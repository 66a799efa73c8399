"""A game played step by step, with its box score and its files."""

from workbench.files.library import OTHER_KINDS
from workbench.game.game import Game

OTHER_KINDS["game"] = Game._open

__all__ = ["Game"]
