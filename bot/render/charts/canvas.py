"""A sheet to draw on, in pixels from the top left. Only a worker imports this, so that the bot loads no Pillow."""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Literal
from unicodedata import category, normalize

from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]
from bidi import get_display  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

WIDTH = 720  # Twice a phone's, so that text of 26 pixels reads as 13.
_FONTS = Path(__file__).parent / "fonts"
_MISSING = "\uffff"  # Not a character, so it draws the font's box for what it lacks.
_ARABIC = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})  # The font lacks that ligature.
Align = Literal["left", "centre", "right"]


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Our own file and the basic layout, which needs no system library, so that a chart is the same on every host."""
    file = _FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.FreeTypeFont(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _can_draw(letter: str) -> bool:
    # Pillow doesn't list a font's characters.
    fonts = _font(26, False), _font(26, True)
    return all(bytes(font.getmask(letter)) != bytes(font.getmask(_MISSING)) for font in fonts)


def drawable(text: str) -> str:
    """With an ellipsis for each stretch that the font lacks."""
    shown = ""
    for letter in normalize("NFC", " ".join(text.split())):
        if category(letter) in ("Cc", "Cf") or letter == "\ufe0f":
            continue
        shown += letter if _can_draw(letter) else "" if shown.endswith("…") else "…"
    return shown


class Canvas:
    def __init__(self, height: int, background: str) -> None:
        self._image = Image.new("RGB", (WIDTH, height), background)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        """On whole pixels, so that its edges are sharp."""
        self._image.paste(colour, (round(x), round(y), round(x + width), round(y + height)))

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        colour: str,
        *,
        size: int = 26,
        bold: bool = False,
        align: Align = "left",
        max_width: float = WIDTH,
    ) -> None:
        """Cut short to fit `max_width`."""
        # The basic layout neither joins Arabic letters nor runs from right to left: hence `reshape` and `get_display`.
        font, shown = _font(size, bold), drawable(_ARABIC.reshape(text))
        while (width := font.getlength(shown)) > max_width and len(shown) > 1:
            shown = shown[: min(len(shown) - 2, int(len(shown) * max_width / width))].rstrip() + "…"
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._draw.text((round(left), round(baseline)), get_display(shown), fill=colour, font=font, anchor="ls")

    def png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "png", compress_level=3)
        return file.getvalue()
