"""The paths that the monkey gives to file dialogs. All are in its own folder."""

import re
from collections import Counter

from PySide6.QtWidgets import QFileDialog

from tests.gui.monkey import stored_data

_KINDS = (".duel.json", ".pdf", ".csv", ".xlsx", ".xls", ".ods", ".json", ".toml", ".zip")


class Files:
    def __init__(self, folder, source):
        self._folder, self._source = folder, source
        self._count, self._made = 0, Counter()
        folder.mkdir()

    def path_for(self, dialog, running):
        source = self._source
        self._count += 1
        stem = self._folder / f"file-{self._count}"
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            stem.mkdir()
            return stem
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return stem if source.random() < 0.9 else stem / "no such folder"
        wanted = re.findall(r"\*(\.\w+)", dialog.nameFilters()[0])
        if ".pdf" in wanted:
            wanted = [".duel.json"] * 4 + [".pdf"]
        saved = sorted(path for path in self._folder.iterdir() if path.suffix in wanted)
        if saved and source.random() < 0.2:
            return source.choice(saved)
        suffix = source.choice([kind for kind in wanted if kind in _KINDS and source.random() < 0.95] or _KINDS)
        path = stem.with_suffix(suffix)
        if suffix == ".zip":
            stored_data.back_up(running, path)
        else:
            path.write_bytes(stored_data.good_file(suffix, running, source, self._made[suffix]))
            self._made[suffix] += 1
        if source.random() < 0.15:
            whole = path.read_bytes()
            path.write_bytes(source.choice([b"", source.randbytes(300), whole[: len(whole) // 2]]))
        return path
