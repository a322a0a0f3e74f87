"""Opens, tests or builds Duel Sheet from a checkout. `python3 packaging/run.py --help` lists the commands."""

# An old Python must get as far as the message, so this file uses no newer syntax.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Duel Sheet needs Python 3.11 or newer, and this is Python "
        + sys.version.split()[0]
        + ". Install a newer one from https://www.python.org/downloads/ and start it with that."
    )

if __name__ == "__main__":
    from runner.commands import main

    sys.exit(main(sys.argv[1:]))
