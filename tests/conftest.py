import pytest


@pytest.fixture(autouse=True)
def own_note_of_the_data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the real note of where the data folder has gone."""
    folder = tmp_path_factory.getbasetemp() / "config"
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder))
