"""Charts as pictures. Each is an opaque card, so that it reads alike on Discord's dark and light themes."""

from bot.render.charts.canvas import WIDTH, Canvas, drawable
from bot.render.charts.contents import Bar, Bars, Chart, Grid, Histogram, Panel
from bot.render.figures import Tone

CARD, TRACK, INK, FAINT = "#1f2430", "#394154", "#f4f5f7", "#b9c0cf"
# Told apart by the colour-blind too, and every bar has its label besides.
TONES: dict[Tone, str] = {"good": "#56b4e9", "bad": "#f0b03c", "grave": "#f26d5b", "wear": "#b8a6e8"}
LEFT, RIGHT = 28, WIDTH - 28
CONTENT_WIDTH = RIGHT - LEFT
_TITLE, _HEADING, _BAR, _ROW, _PLOT, _FOOT = 66, 58, 38, 56, 130, 44
_UNSEEN = 0.002  # A total this much rarer than the likeliest wouldn't show.


def draw(chart: Chart) -> bytes:
    height = _TITLE + sum(map(_height, chart.panels)) + (_FOOT if chart.footnote else 0) + 20
    canvas = Canvas(height, CARD)
    canvas.text(LEFT, 52, chart.title, INK, size=32, bold=True, max_width=CONTENT_WIDTH)
    histograms = [panel for panel in chart.panels if isinstance(panel, Histogram)]
    top = _TITLE
    for panel in chart.panels:
        canvas.text(
            LEFT, top + 42, panel.heading, INK, bold=True, max_width=260 if isinstance(panel, Grid) else CONTENT_WIDTH
        )
        if isinstance(panel, Bars):
            _bars(canvas, top + _HEADING, panel)
        elif isinstance(panel, Grid):
            _grid(canvas, top + _HEADING, panel)
        else:
            _histogram(canvas, top + _HEADING, panel, histograms)
        top += _height(panel)
    if chart.footnote:
        canvas.text(LEFT, top + 36, chart.footnote, FAINT, size=22, max_width=CONTENT_WIDTH)
    return canvas.png()


def _height(panel: Panel) -> int:
    if isinstance(panel, Histogram):
        return _HEADING + _PLOT + 70
    return _HEADING + (_BAR * len(panel.bars) if isinstance(panel, Bars) else _ROW * len(panel.rows))


def _bar(canvas: Canvas, x: float, y: float, width: float, height: float, bar: Bar) -> None:
    canvas.box(x, y, width, height, colour=TRACK)
    if bar.chance:
        canvas.box(x, y, max(3, width * bar.chance), height, colour=TONES[bar.tone])


def _bars(canvas: Canvas, top: int, panel: Bars) -> None:
    figures = 175 if any(len(bar.text) > 6 for bar in panel.bars) else 125
    for index, bar in enumerate(panel.bars):
        y = top + index * _BAR
        canvas.text(LEFT, y + 23, bar.label, INK, max_width=250)
        _bar(canvas, LEFT + 260, y=y, width=CONTENT_WIDTH - 260 - figures, height=28, bar=bar)
        canvas.text(RIGHT, y + 23, bar.text, INK, bold=figures == 125, align="right")


def _grid(canvas: Canvas, top: int, panel: Grid) -> None:
    columns = [LEFT + 260 + 140 * index for index in range(3)]
    for x, bar in zip(columns, panel.rows[0].bars, strict=True):
        canvas.text(x, top - 16, bar.label, TONES[bar.tone], bold=True)
    for index, row in enumerate(panel.rows):
        y, name = top + index * _ROW, drawable(row.name)
        canvas.text(LEFT, y + 28, f"No. {row.number} {name}" if "…" in name else name, INK, max_width=245)
        for x, bar in zip(columns, row.bars, strict=True):
            canvas.text(x, y + 24, bar.text, INK)
            _bar(canvas, x, y=y + 32, width=124, height=12, bar=bar)


def _histogram(canvas: Canvas, top: int, panel: Histogram, every: list[Histogram]) -> None:
    """All of a chart's share their scales, so that they can be compared."""
    spreads = [spread for one in every for spread in (one.chances, one.beside) if spread]
    peaks = [max(spread.values()) for spread in spreads]
    seen = [t for one, peak in zip(spreads, peaks, strict=True) for t, chance in one.items() if chance > _UNSEEN * peak]
    margin = max(0, 6 - max(seen) + min(seen)) // 2
    totals = range(max(0, min(seen) - margin), max(seen) + margin + 1)
    width, floor = (CONTENT_WIDTH - 20) / len(totals), top + 36 + _PLOT
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step * width >= 24 + 16 * len(str(totals[-1])))
    canvas.text(LEFT, top + 18, panel.caption, FAINT, size=24, max_width=CONTENT_WIDTH)
    canvas.box(LEFT, floor, CONTENT_WIDTH, 2, colour=TRACK)
    series = [*([(panel.beside, TONES["bad"])] if panel.beside else []), (panel.chances, TONES[panel.tone])]
    gap = width * 0.08 if width > 10 else 0
    thickness = (width - 2 * gap) / len(series)
    for index, total in enumerate(totals):
        x = LEFT + 10 + index * width
        for place, (spread, colour) in enumerate(series):
            if chance := spread.get(total):
                height = max(1, _PLOT * chance / max(peaks))
                canvas.box(x + gap + place * thickness, floor - height, thickness, height, colour=colour)
        if not total % step:
            canvas.text(x + width / 2, floor + 28, str(total), FAINT, size=24, align="centre")
