"""Statistics in, fitted cards out, and seasons replayed."""
