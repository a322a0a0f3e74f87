"""Pictures for portraits, made with Pillow, which the window does not use to read them."""

import io

from msgspec.structs import replace
from PIL import Image, ImageDraw

RED, GREEN, BLUE = (220, 20, 20), (20, 200, 20), (20, 20, 220)


def encoded(image, kind="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def plain(colour=RED, size=(64, 64), kind="JPEG"):
    return encoded(Image.new("RGB", size, colour), kind)


def red_over_blue(size=(200, 200)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0], size[1] // 2))
    return image


def bust(number=0, size=512):
    """A made-up head and shoulders, another for each number."""
    ground, cloak, hair, skin = (
        colours[number % len(colours)]
        for colours in (
            ("#33475e", "#5e3340", "#2f5448", "#57492b", "#453a63"),
            ("#9aa3ad", "#1f7a6d", "#8a2f2f", "#c9a24a"),
            ("#7a3b1c", "#e5d08f", "#1d1a1a"),
            ("#e0ac86", "#f0cdb0", "#8d5a3c", "#c68b5e", "#86a865", "#a9b3bd", "#d9a07a"),
        )
    )
    image = Image.new("RGB", (1024, 1024), ground)
    draw = ImageDraw.Draw(image)
    draw.ellipse((270, 130, 754, 860 if number % 2 else 620), hair)
    draw.ellipse((130, 760, 894, 1400), cloak)
    draw.rounded_rectangle((440, 620, 584, 840), 70, skin)
    draw.ellipse((325, 230, 699, 720), skin)
    draw.chord((305, 170, 719, 560), 180, 360, hair)
    for left in (410, 574):
        draw.ellipse((left, 440, left + 40, 480), "#201a18")
    draw.arc((445, 520, 579, 625), 25, 155, "#5b2a22", 14)
    return encoded(image.resize((size, size), Image.Resampling.LANCZOS), "JPEG", quality=86)


def portrayed(store, character, picture, **changes):
    return replace(character, portrait=store.portraits.add(picture), **changes)


def is_near(colour, other):
    return all(abs(one - two) < 30 for one, two in zip(colour[:3], other, strict=True))
