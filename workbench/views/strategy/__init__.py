"""The strategy page, and the drawings that its results use in a cell of their own."""
