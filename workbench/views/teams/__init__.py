"""Real teams: making and editing one, and replaying a season."""

from workbench.views.teams.editor import TeamEditor
from workbench.views.teams.season import SeasonReplay

__all__ = ["SeasonReplay", "TeamEditor"]
