"""The manual, the list of keys, and About."""
