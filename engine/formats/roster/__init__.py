"""The roster as a spreadsheet or as JSON."""
