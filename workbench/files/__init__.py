"""Reading and saving cards, teams, parks and charts."""
