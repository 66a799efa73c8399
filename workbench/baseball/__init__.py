"""The game of baseball: bases, plays, innings, managers and scoring. It knows no rule system."""
