"""A seeded monkey that drives the real window by key and click. `python3 packaging/run.py soak` runs it."""
