"""Rolling dice, and reading the dice that people type or paste."""
