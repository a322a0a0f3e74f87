"""What Windows shows under Properties › Details, in the Task Manager and in Open with."""

from typing import Any

from engine.version import __version__

_ENGLISH, _UNICODE = 0x409, 1200


def version_details(program: str, description: str) -> Any:
    # It imports a library that PyInstaller brings only on Windows.
    from PyInstaller.utils.win32 import versioninfo as windows  # type: ignore[import-untyped, import-not-found, unused-ignore]

    numbers = (*(int(part) for part in __version__.split(".")), 0)
    details = {
        "ProductName": "Duel Sheet",
        "FileDescription": description,
        "ProductVersion": __version__,
        "FileVersion": __version__,
        "OriginalFilename": f"{program}.exe",
    }
    table = windows.StringTable(
        f"{_ENGLISH:04X}{_UNICODE:04X}", [windows.StringStruct(*row) for row in details.items()]
    )
    language = windows.VarStruct("Translation", [_ENGLISH, _UNICODE])
    return windows.VSVersionInfo(
        windows.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [windows.StringFileInfo([table]), windows.VarFileInfo([language])],
    )
