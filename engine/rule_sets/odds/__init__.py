"""The exact odds of a duel under a rule set. Rolls are counted in whole numbers, and chances then kept in floats."""
