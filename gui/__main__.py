"""`python -m gui` is the `duelsheet` command."""

import sys

from gui.app import main

sys.exit(main())
