"""The double-click app: how PyInstaller is to build it, and the script that it starts with."""
