"""`python -m gui` is the `duelsheet` command."""

import sys

from gui.shell.app import main

sys.exit(main())
