"""One neutral report of a duel, and its renderers."""
