"""What a rule set means: its checks, its play, its words and its odds. The `custom` game is built on it."""
