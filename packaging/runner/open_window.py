"""Opens the window, in the checkout's environment. It needs no .pth file, which iCloud may hide again at any moment."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    from gui.shell.app import main

    sys.exit(main())
