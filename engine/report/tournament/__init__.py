"""A tournament laid out and put in words, for the window, the PDF and the command line alike."""
