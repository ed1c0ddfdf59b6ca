"""The dice emoji's names and pictures."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from bot.render.dice_images import draw_emoji
from bot.render.emoji import FACES, LOST, NAMES, die_name


def picture(name):
    return Image.open(BytesIO(draw_emoji(name)))


def pips(image):
    """Counts the separate patches of near black."""
    dark = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L").point(lambda v: v < 50)
    count = 0
    while (at := dark.tobytes().find(1)) >= 0:
        ImageDraw.floodfill(dark, (at % dark.width, at // dark.width), 0)
        count += 1
    return count


def area(name):
    return sum(picture(name).getchannel("A").tobytes()) / 255


def test_the_names_are_short_and_distinct():
    assert (die_name(5), die_name(5, dented=True)) == ("d5", "d5x")
    assert len(set(NAMES)) == 13


@pytest.mark.parametrize("name", NAMES)
def test_each_is_a_smooth_png_on_transparency(name):
    image = picture(name)
    assert (image.format, image.mode, image.size) == ("PNG", "RGBA", (128, 128))
    assert image.getpixel((0, 0))[3] == 0
    assert set(image.getchannel("A").tobytes()) > {0, 255}


@pytest.mark.parametrize("dented", [False, True])
def test_each_face_has_its_pips(dented):
    assert [pips(picture(die_name(face, dented=dented))) for face in FACES] == list(FACES)


def test_whole_dented_and_lost_differ_in_shape():
    assert all(area(die_name(face, dented=True)) < 0.92 * area(die_name(face)) for face in FACES)
    assert picture(LOST).getpixel((64, 64))[3] == 0
