"""Works out where each line of a pasted chat goes in a duel, and plays it."""
