"""What becomes of a picture that the GM brings."""

import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms
from PySide6.QtCore import QRect

from engine.errors import MalformedError
from gui.roster import pictures
from gui.roster.pictures import read_picture, stored_copy
from tests.pictures import BLUE, RED, encoded, is_near, plain, red_over_blue

KINDS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
pytestmark = pytest.mark.usefixtures("qapp")


def stored(content):
    image = read_picture(content)
    side = min(image.width(), image.height())
    return stored_copy(image, QRect(0, 0, side, side))


def opened(content):
    return Image.open(io.BytesIO(content))


def noise():
    return Image.frombytes("RGB", (160, 160), random.Random(1).randbytes(160 * 160 * 3))


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_becomes_a_small_jpeg_whatever_its_file_is_called(kind, tmp_path):
    (tmp_path / "face.png").write_bytes(encoded(red_over_blue((900, 900)), kind))
    copy = opened(stored(tmp_path / "face.png"))
    assert (copy.format, copy.size) == ("JPEG", (512, 512))
    assert is_near(copy.getpixel((250, 50)), RED) and is_near(copy.getpixel((250, 450)), BLUE)


@pytest.mark.parametrize("size", [(200, 300), (2400, 3000)])
@pytest.mark.parametrize(("orientation", "turn"), [(6, 90), (3, 180), (8, 270)])
def test_a_photograph_is_turned_upright_and_loses_its_metadata(orientation, turn, size):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = orientation, "Secret camera"
    content = encoded(red_over_blue(size).rotate(turn, expand=True), "JPEG", exif=exif, comment="Secret place")
    image = read_picture(content)
    assert image.width() / image.height() == pytest.approx(size[0] / size[1], 0.01)
    assert is_near(image.pixelColor(10, 10).getRgb(), RED) and is_near(
        image.pixelColor(10, image.height() - 9).getRgb(), BLUE
    )
    assert b"Secret" in content and b"Secret" not in stored(content) and not opened(stored(content)).getexif()


def test_transparency_is_kept_but_an_unused_alpha_channel_is_not():
    image = Image.new("RGBA", (80, 80), (0, 0, 0, 0))
    image.paste((*RED, 255), (20, 20, 60, 60))
    copy = opened(stored(encoded(image)))
    assert (copy.format, copy.getpixel((2, 2))[3], copy.getpixel((40, 40))) == ("PNG", 0, (*RED, 255))
    assert opened(stored(encoded(Image.new("RGBA", (80, 80), (*RED, 255))))).format == "JPEG"


def test_odd_pictures_keep_their_colours():
    red, profile = Image.new("RGB", (40, 40), RED), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for content in (
        encoded(red.convert("CMYK"), "JPEG"),
        encoded(red, "JPEG", icc_profile=profile, progressive=True) + b"a telephone's film",
        encoded(red, "GIF", save_all=True, append_images=[Image.new("RGB", (40, 40), BLUE)]),
        plain(size=(1, 1)),
        plain(size=(9000, 2), kind="PNG"),
    ):
        assert is_near(opened(stored(content)).getpixel((0, 0)), RED)


@pytest.mark.parametrize("kind", KINDS)
def test_half_a_download_is_refused(kind):
    content = encoded(noise(), kind)
    for length in (14, len(content) // 2, len(content) * 9 // 10):
        with pytest.raises(MalformedError, match="is damaged, or only a part"):
            read_picture(content[:length])


def test_too_many_pixels_are_refused_by_the_header_alone():
    content = bytearray(plain(kind="PNG"))
    content[16:24] = struct.pack(">II", 30_000, 20_000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(MalformedError, match="it is 30,000 by 20,000 pixels, and the limit is 52 million"):
        read_picture(bytes(content))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "the file is empty", id="empty"),
        pytest.param(b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG, WebP, GIF or BMP", id="svg"),
        pytest.param(plain(kind="TIFF", size=(4, 4)), "not a PNG, JPEG", id="tiff"),
        pytest.param(plain() + bytes(2**20), "over the limit of 1 MB", id="large"),
        pytest.param(None, "cannot be read", id="gone"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(content, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 2**20)
    if content is not None:
        (tmp_path / "face.png").write_bytes(content)
    with pytest.raises(MalformedError, match=f"“face.png” cannot be used as a portrait: .*{cause}"):
        read_picture(tmp_path / "face.png")
