"""The steps of `run.py windows`. Each runs even if an earlier one has failed, as far as it can."""

import os
import shutil
import signal
import sys

from frozen import installer
from frozen.build import DIST, INSTALLER
from runner.display import virtual_display
from runner.shell import CHECKOUT, SetupError, call, say
from wine import downloads
from wine.checkout import WindowsCheckout
from wine.prefix import FOLDER_VARIABLE, Prefix, new_prefix


def main(step: str = "", *for_pytest: str) -> int:
    downloads.fetch()
    with virtual_display() as display, new_prefix(display) as prefix:
        checkout = WindowsCheckout(prefix)
        checkout.create()
        statuses = {}
        if step != "build":
            statuses["the tests"] = checkout.run("test", *for_pytest, minutes=120)
        if step != "test":
            statuses["the build"] = _build(checkout)
            if not statuses["the build"]:
                statuses["the installed app"] = _try_installer(prefix, *for_pytest)
    for name, status in statuses.items():
        say(f"Under Wine, {name} {'FAILED' if status else 'passed'}.")
    return int(any(statuses.values()))


def _build(checkout: WindowsCheckout) -> int:
    DIST.mkdir(exist_ok=True)
    INSTALLER.unlink(missing_ok=True)
    if status := checkout.run("build", minutes=30):
        return status
    made = checkout.folder / DIST.name
    for archive in made.glob("*.zip"):
        shutil.copy(archive, DIST)
    say("NSIS for Windows is a 32-bit program, which this Wine cannot run, so NSIS for Linux makes the installer.")
    if status := installer.make_installer("makensis", made / "duelsheet", checkout.folder / "build", INSTALLER):
        return status
    say(f"The installer is {INSTALLER} ({INSTALLER.stat().st_size / 1e6:.1f} MB)")
    return 0


def _try_installer(prefix: Prefix, *for_pytest: str) -> int:
    os.environ.update({FOLDER_VARIABLE: str(prefix.folder), "DISPLAY": prefix.variables["DISPLAY"]})
    return call(sys.executable, "-m", "pytest", "-m", "wine", "tests/packaging", *for_pytest, folder=CHECKOUT)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that Wine is stopped then too
    try:
        sys.exit(main(*sys.argv[1:]))
    except SetupError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")
