"""A tournament on paper: blank to pin up, or with its results and places."""
