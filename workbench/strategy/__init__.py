"""Solved strategy: the best plan for a half inning, the guessing game and the batting order."""
