"""How each kind of result draws itself in a notebook cell."""
