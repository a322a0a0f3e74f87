"""The interface that a game fills in: its metadata, set-up, log entries, prompts and outcomes."""
