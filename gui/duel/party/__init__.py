"""The views of a party fight."""
