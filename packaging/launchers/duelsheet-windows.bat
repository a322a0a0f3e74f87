@echo off
rem Opens Duel Sheet from this checkout. This window shows the set-up, and stays open after an error.
setlocal
title Duel Sheet

rem Each is tried, not looked for: without Python, Windows has a "python" that only points to its store.
set "python=py -3"
%python% -c "" >nul 2>&1 && goto run
set "python=python"
%python% -c "" >nul 2>&1 && goto run
echo Duel Sheet needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and try again.
goto failed

:run
%python% "%~dp0..\run.py" %* && exit /b 0

:failed
echo.
pause
exit /b 1
