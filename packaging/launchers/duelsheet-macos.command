#!/bin/sh
# Opens Duel Sheet from this checkout. The Finder runs it in Terminal, which shows the set-up and any error.
exec "$(dirname -- "$0")/../runner/start.sh" "$@"
