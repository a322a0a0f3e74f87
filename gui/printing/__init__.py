"""Previewing, saving and printing PDFs."""
