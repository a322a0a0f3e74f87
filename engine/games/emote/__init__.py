"""Bolsar's D20 duel and the free fight, by High Executor Bolsar."""
