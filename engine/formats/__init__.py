"""The files that people exchange."""
