"""What several pages show of the season: histories, head-to-head and paid marks."""
