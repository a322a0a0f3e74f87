#!/bin/sh
# Opens Duel Sheet from this checkout. A terminal appears only to show the set-up, or an error.
self=$(readlink -f -- "$0")
start=$(dirname -- "$self")/../runner/start.sh

in_terminal() {
    for terminal in x-terminal-emulator gnome-terminal ptyxis kgx konsole xfce4-terminal mate-terminal xterm; do
        command -v "$terminal" >/dev/null || continue
        case $terminal in
            gnome-terminal | ptyxis | kgx) exec "$terminal" -- "$@" ;;
            xfce4-terminal | mate-terminal) exec "$terminal" -x "$@" ;;
            *) exec "$terminal" -e "$@" ;;
        esac
    done
}

if [ ! -t 0 ]; then
    # With no terminal to be had, in_terminal returns, and the work is done unseen.
    "$start" ready </dev/null >/dev/null 2>&1 || in_terminal "$start" "$@"
    said=$("$start" "$@" 2>&1) && exit
    status=$?
    printf '%s\n' "$said" >&2
    last_lines=$(printf '%s\n' "$said" | tail -n 40)
    in_terminal sh -c 'printf "%s\n\nPress Enter to close this window. " "$1"; read -r _' sh "$last_lines"
    exit "$status"
fi
exec "$start" "$@"
