"""The Duel page: set-up, cards, wizard, dice tray and log."""
