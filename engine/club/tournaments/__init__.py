"""Tournaments. One is its set-up plus a list of results, and its bracket is worked out from those two."""
