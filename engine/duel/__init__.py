"""What all games share: the set-up, log entries, prompts, replay, undo and corrections."""
