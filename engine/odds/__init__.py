"""Solvers for exact odds. They know no game: each game's own model calls them."""
