"""The app around the pages: start-up, the window, menus and commands, and crashes."""
