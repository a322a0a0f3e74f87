"""Cards, passages and sheets, in words and figures that a view can show without knowing the game."""
