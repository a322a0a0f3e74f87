"""A duel in play: replay, undo and corrections. It is handed its game."""
