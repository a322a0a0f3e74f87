#!/bin/sh
# For the Linux and macOS launchers: runs run.py with a Python that is new enough, and keeps an error on screen.
python=python3
for candidate in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done

if command -v "$python" >/dev/null; then
    "$python" "$(dirname -- "$0")/../run.py" "$@" && exit
    status=$?
else
    echo "Duel Sheet needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again." >&2
    status=1
fi
if [ -t 0 ]; then
    printf '\nPress Enter to close this window. '
    read -r _
fi
exit "$status"
