"""Printed pages: records, blank sheets, character sheets and standings."""
