"""The window. It holds no rule and no file format."""
