"""The Records page, the standings, duels that come from files, and backups."""
