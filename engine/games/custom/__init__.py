"""The game that is made from a guild's own rule set."""
