"""Setting up a quest fight."""
