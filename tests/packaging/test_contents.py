from importlib.util import find_spec
from pathlib import Path

from frozen.contents import chardet_files, chardet_modules


def test_the_app_is_given_chardets_compiled_modules_and_its_models():
    assert "chardet.pipeline.orchestrator" in chardet_modules()
    assert [name for name in chardet_modules() if not find_spec(name)] == []
    assert "models.bin" in {Path(source).name for source, folder in chardet_files() if Path(folder).name == "models"}
