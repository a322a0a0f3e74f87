"""What outlasts a duel: characters, house rules, the ledger and the daily limit."""
