"""The commands of run.py. They run before anything is installed, so they use the standard library alone."""
