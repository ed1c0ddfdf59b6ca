"""A sheet to draw on, in pixels from the top left. Only a worker imports this, for matplotlib is large."""

from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Literal
from unicodedata import category, normalize

from matplotlib import get_data_path
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.image import imsave
from matplotlib.path import Path as Outline
from matplotlib.transforms import IdentityTransform

WIDTH = 720  # Twice a phone's, so that text of 26 pixels reads as 13.
_DPI = 72  # A point is a pixel.
Align = Literal["left", "centre", "right"]


def _font_file(bold: bool) -> str:
    """The font that comes with matplotlib, so that a chart is the same on every host."""
    return str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))


@cache
def _font(size: int, bold: bool) -> FontProperties:
    return FontProperties(fname=_font_file(bold), size=size)


@cache
def _glyphs() -> set[int]:
    regular, bold = (set(get_font(_font_file(bold)).get_charmap()) for bold in (False, True))
    return regular & bold


def drawable(text: str) -> str:
    """With an ellipsis for each stretch that the font lacks."""
    shown = ""
    for letter in normalize("NFC", " ".join(text.split())):
        if category(letter) in ("Cc", "Cf") or letter == "\ufe0f":
            continue
        shown += letter if ord(letter) in _glyphs() else "" if shown.endswith("…") else "…"
    return shown


class Canvas:
    """Straight onto matplotlib's renderer: figures and axes are slow to load, and bars need neither."""

    def __init__(self, height: int, background: str) -> None:
        self._agg = RendererAgg(WIDTH, height, _DPI)  # type: ignore[no-untyped-call]
        self._renderer: RendererBase = self._agg
        self._height = height
        self.box(0, 0, WIDTH, height, background)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        top, bottom = self._height - y, self._height - y - height
        corners = [(x, top), (x + width, top), (x + width, bottom), (x, bottom), (x, top)]
        pen = self._renderer.new_gc()
        pen.set_linewidth(0)
        self._renderer.draw_path(pen, Outline(corners, closed=True), IdentityTransform(), to_rgba(colour))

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
        room: float = WIDTH,
    ) -> None:
        """Plain text, never mathematics, cut short to fit the room."""
        font, shown = _font(size, bold), drawable(text)
        while (width := self._width(shown, font)) > room and len(shown) > 1:
            shown = shown[: min(len(shown) - 2, int(len(shown) * room / width))].rstrip() + "…"
        pen = self._renderer.new_gc()
        pen.set_foreground(colour)
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._renderer.draw_text(pen, left, baseline, shown, font, 0, ismath=False)

    def _width(self, text: str, font: FontProperties) -> float:
        return self._renderer.get_text_width_height_descent(text, font, ismath=False)[0]

    def png(self) -> bytes:
        pixels, file = self._agg.buffer_rgba(), BytesIO()  # type: ignore[no-untyped-call]
        imsave(file, pixels, format="png", origin="upper", pil_kwargs={"compress_level": 3})
        return file.getvalue()
