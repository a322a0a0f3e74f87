"""The Guild rules page: the editor of rule sets."""
