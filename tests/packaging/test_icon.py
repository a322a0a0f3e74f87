import pytest
from PIL import Image

from frozen.icon import write_icon


@pytest.mark.parametrize(("name", "kind", "side"), [("app.ico", "ICO", 256), ("app.icns", "ICNS", 1024)])
def test_the_icon_is_drawn_with_clear_corners(tmp_path, name, kind, side):
    with Image.open(write_icon(tmp_path / name)) as icon:
        assert (icon.format, icon.size) == (kind, (side, side))
        picture = icon.convert("RGBA")
    assert picture.getpixel((0, 0))[3] == 0
    assert picture.getpixel((side // 2, side // 2))[3] == 255
