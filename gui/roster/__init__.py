"""The roster page: characters, their ledgers, and roster files."""
