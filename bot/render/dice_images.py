"""The pictures of the dice emoji. Discord shows them at about 20 pixels, on dark and on light backgrounds."""

from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from bot.render.emoji import FACES, LOST, die_name

SIZE = 128
SCALE = 4  # Pillow draws hard edges, so shapes are drawn larger and reduced.

IVORY, IVORY_EDGE = "#f7f1e1", "#7d7462"
AMBER, AMBER_EDGE = "#f5ad42", "#85500a"
PIP = "#1c1a17"
GREY = "#868a93"

# In pixels of the finished picture.
MARGIN, CORNER, EDGE, LOST_EDGE = 4, 22, 4, 9
PIP_RADIUS, PIP_SPACING = 12, 30
# The piece that is missing from a corner. A dented die has its pips moved clear of it.
BREAK = ((60, 0), (74, 18), (94, 14), (98, 33), (112, 36), (108, 54), (128, 68), (128, 0))
DENTED_CENTRE, DENTED_RADIUS, DENTED_SPACING = (54, 74), 11, 26

_DIAGONAL = ((-1, -1), (1, 1))  # It avoids the broken corner.
_CORNERS = (*_DIAGONAL, (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _DIAGONAL,
    3: (*_DIAGONAL, (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_DICE = {die_name(face, dented=dented): (face, dented) for face in FACES for dented in (False, True)}


def draw_emoji(name: str) -> bytes:
    """A PNG, for any of `emoji.NAMES`."""
    image = _lost() if name == LOST else _die(*_DICE[name])
    png = BytesIO()
    image.reduce(SCALE).save(png, "PNG")
    return png.getvalue()


def _die(face: int, dented: bool) -> Image.Image:
    outside, inside = _square(0), _square(EDGE)
    if dented:
        corners = [(x * SCALE, y * SCALE) for x, y in BREAK]
        for mask in (outside, inside):
            ImageDraw.Draw(mask).polygon(corners, fill=0)
        ImageDraw.Draw(inside).line(corners, fill=0, width=2 * EDGE * SCALE, joint="curve")
    # The dark edge is what sets a pale die off from the light theme.
    image = Image.new("RGBA", outside.size, AMBER_EDGE if dented else IVORY_EDGE)
    image.paste(AMBER if dented else IVORY, mask=inside)
    x, y = DENTED_CENTRE if dented else (SIZE // 2, SIZE // 2)
    radius, spacing = (DENTED_RADIUS, DENTED_SPACING) if dented else (PIP_RADIUS, PIP_SPACING)
    for column, row in _PIPS[face]:
        centre = (x + column * spacing) * SCALE, (y + row * spacing) * SCALE
        ImageDraw.Draw(image).circle(centre, (radius + 4 if face == 1 else radius) * SCALE, fill=PIP)
    image.putalpha(outside)
    return image


def _lost() -> Image.Image:
    outline = ImageChops.subtract(_square(0), _square(LOST_EDGE))
    image = Image.new("RGBA", outline.size, GREY)
    image.putalpha(outline)
    return image


def _square(inset: int) -> Image.Image:
    mask = Image.new("L", (SIZE * SCALE, SIZE * SCALE))
    near, far = (MARGIN + inset) * SCALE, (SIZE - MARGIN - inset) * SCALE - 1
    ImageDraw.Draw(mask).rounded_rectangle((near, near, far, far), (CORNER - inset) * SCALE, fill=255)
    return mask
