"""The Vega duel, by Joe Pombo and Dark Slayers Inc."""
