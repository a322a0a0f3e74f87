"""What each command of run.py needs, and what it then runs."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from runner import system
from runner.environment import Environment
from runner.shell import CHECKOUT, SetupError, become, call, say

USAGE = """\
usage: python3 packaging/run.py [FILE... | COMMAND]

Sets up what Duel Sheet needs, in .venv, and opens it.
Each FILE is a duel, a PDF record, a tournament or a set of rules.

commands:
  test [ARGS]    run the tests, with no screen; ARGS go to pytest
  soak [--seed N] [--actions N]
                 drive the window at random, 100,000 times unless told
  check          run ruff, mypy and import-linter
  build          make the double-click app and its archive in dist/
  smoke [ARGS]   build, then try the app, the wheel and the git URL
  windows [test | build] [ARGS]
                 under Wine: run the tests, then build the Windows installer
                 and try it; or only the step that is named (Linux)
  bench [ARGS]   run the benchmarks
  screenshots    retake the pictures in the manual
  menu           add this checkout to the applications menu (Linux)
  ready          exit with 0 if the app can open without any set-up"""
REFUSED = 2
INTERRUPTED = 130

_environment = Environment(CHECKOUT)


def main(arguments: list[str]) -> int:
    name, *rest = arguments or [""]
    try:
        if name in ("-h", "--help", "help"):
            print(USAGE)
            return 0
        if name in _WITH_ARGUMENTS:
            return _WITH_ARGUMENTS[name](rest)
        if rest and name in _PLAIN:
            raise SetupError(f"“{rest[0]}” was not expected after “{name}”.\n\n{USAGE}")
        return _PLAIN[name]() if name in _PLAIN else start([file for file in arguments if file])
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"Duel Sheet cannot go on: {error}. Its folder, {CHECKOUT}, must be one that you may write to.")
    except KeyboardInterrupt:
        say("Stopped. An unfinished set-up is done again at the next start.")
        return INTERRUPTED
    return REFUSED


def start(files: list[str]) -> int:
    for file in files:
        if not Path(file).exists():
            raise SetupError(f"“{file}” is neither a file nor a command.\n\n{USAGE}")
    libraries = system.window_libraries()
    if libraries is None:
        raise SetupError(
            "There is no display to open the Duel Sheet window on. Start it from a desktop.\n"
            "The tests need none: python3 packaging/run.py test"
        )
    if system.missing(libraries):
        # A system without the printing library has no printer, so that alone is no reason to ask for a password.
        system.provide(libraries | system.PRINTING)
    # -P, or the modules beside the script could hide a library's.
    script = Path(__file__).with_name("open_window.py")
    return become(_environment.prepare(), "-P", script, *(str(Path(file).absolute()) for file in files))


def ready() -> int:
    return int(not _environment.is_ready() or bool(system.missing(system.window_libraries() or {})))


def test(arguments: list[str]) -> int:
    system.provide(system.QT | system.X11)  # one test has Qt try a display that is not there
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["MALLOC_PERTURB_"] = "165"  # glibc spoils freed memory, so a widget used after deletion always crashes
    return call(_environment.prepare("test"), "-m", "pytest", *arguments, folder=CHECKOUT)


def soak(arguments: list[str]) -> int:
    system.provide(system.QT | system.PRINTING)
    return call(_environment.prepare("test"), "-m", "tests.gui.monkey", *arguments, folder=CHECKOUT)


def check() -> int:
    """Runs every check, so that one failure hides no other."""
    python = _environment.prepare("test")
    checks = {
        "ruff check": ("-m", "ruff", "check"),
        "ruff format": ("-m", "ruff", "format", "--check"),
        "mypy": ("-m", "mypy", "--strict"),
        # Not its script, which names the folder that the environment was made in.
        "import-linter": ("-c", "from importlinter.cli import lint_imports_command as lint; lint()"),
    }
    failed = [name for name, words in checks.items() if call(python, *words, folder=CHECKOUT)]
    say(f"Failed: {', '.join(failed)}" if failed else f"Passed: {', '.join(checks)}")
    return int(bool(failed))


def build() -> int:
    # Debian's python3 comes without the shared library that the app is to carry.
    version = f"3.{sys.version_info.minor}"
    python = {f"libpython{version}.so.1.0": f"libpython{version}"} if sys.base_prefix == "/usr" else {}
    system.provide(system.QT | system.X11 | system.BUILDING | python)
    return call(_environment.prepare("build"), "-m", "frozen.build", folder=CHECKOUT / "packaging")


def smoke(arguments: list[str]) -> int:
    system.provide(system.QT | system.X11 | system.PRINTING | system.BUILDING | system.SMOKE)
    _environment.prepare("test", "build")
    return build() or test(["-m", "smoke", "tests/packaging", *arguments])


def windows(arguments: list[str]) -> int:
    _require_linux("Wine is used")
    if arguments and arguments[0] not in ("test", "build"):
        raise SetupError(f"“{arguments[0]}” was not expected after “windows”.\n\n{USAGE}")
    system.provide(system.QT | system.SMOKE | system.WINE)
    python = _environment.prepare("test")
    os.chdir(CHECKOUT / "packaging")
    return become(python, "-m", "wine", *arguments)


def bench(arguments: list[str]) -> int:
    import shutil

    libraries, screen = system.window_libraries(), []
    if libraries is None and (xvfb := shutil.which("xvfb-run")):
        libraries, screen = system.QT | system.X11, [xvfb, "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
    elif libraries is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    system.provide(libraries or system.QT)
    # The benchmarks share the tests' way of driving the window.
    return call(*screen, _environment.prepare("test", "bench"), "-m", "tests.bench", *arguments, folder=CHECKOUT)


def screenshots() -> int:
    system.provide(system.QT)
    return call(_environment.prepare("test"), "-m", "tests.screenshots", folder=CHECKOUT)


def menu() -> int:
    from runner.menu import add_to_menu

    _require_linux("A menu entry is made")
    launcher = CHECKOUT / "packaging" / "launchers" / "duelsheet-linux.sh"
    entry = add_to_menu(launcher, CHECKOUT / "resources" / "icons" / "duelsheet.svg")
    say(f"Duel Sheet is in your applications menu. To take it out, delete {entry}")
    return 0


def _require_linux(what: str) -> None:
    if sys.platform != "linux":
        raise SetupError(f"{what} on Linux only.")


_WITH_ARGUMENTS: dict[str, Callable[[list[str]], int]] = {
    "test": test,
    "soak": soak,
    "smoke": smoke,
    "windows": windows,
    "bench": bench,
}
_PLAIN: dict[str, Callable[[], int]] = {
    "check": check,
    "build": build,
    "menu": menu,
    "ready": ready,
    "screenshots": screenshots,
}
