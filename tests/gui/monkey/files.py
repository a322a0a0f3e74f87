"""The paths that the monkey gives to file dialogs. All are in its own folder."""

import json
import re
from collections import Counter

from PySide6.QtWidgets import QFileDialog

from tests.duels import SAMPLES
from tests.gui.monkey import stored_data, tournaments

_KINDS = (".duel.json", ".pdf", ".csv", ".xlsx", ".xls", ".ods", ".json", ".toml", ".zip", ".png", ".jpg", ".webp")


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
        if dialog.nameFilters()[0].startswith("Tournament") and source.random() < 0.9:
            (path := stem.with_suffix(".tournament.json")).write_bytes(tournaments.good_file(running, source))
            return path
        wanted = re.findall(r"\*(\.\w+)", dialog.nameFilters()[0])
        if dialog.nameFilters()[0].startswith("Rule sets") and source.random() < 0.8:
            return self._rule_set_file(stem, running)
        if ".pdf" in wanted:
            wanted = [".duel.json"] * 4 + [".pdf", ".json", ".toml"]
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

    def _rule_set_file(self, stem, running):
        """Under a name that is taken, if there is one."""
        text = self._source.choice(sorted(SAMPLES.glob("*.rules.toml"))).read_text(encoding="utf-8")
        name = next((each.name for each in running.rule_sets.own), "Sent")
        text = re.sub("(?m)^name = .*", lambda _: f"name = {json.dumps(name, ensure_ascii=False)}", text, count=1)
        (path := stem.with_suffix(".rules.toml")).write_text(text, encoding="utf-8")
        return path
