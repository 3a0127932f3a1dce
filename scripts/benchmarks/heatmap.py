"""Heat maps in SVG. Each cell carries its figure, so the colours are only a help."""

import html
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# Seconds by (row, column): infinite for a failure, absent if not tried.
Times = dict[tuple[int, int], float]

CELL_WIDTH, CELL_HEIGHT = 30, 22
LEFT, TOP = 48, 92
# Up to these seconds: the fill, the ink and the legend. They darken steadily, to read in grey.
SHADES = [
    (0.01, "#fff7d6", "black", "under 10 ms"),
    (0.1, "#fdc874", "black", "under 100 ms"),
    (math.inf, "#ec7f3b", "black", "slower"),
]
FAILED = ("#4a1c40", "white", "– out of time")
UNTRIED = ("#d9d9d9", "black", "blank: not tried, as a smaller size failed")


@dataclass(frozen=True)
class Axis:
    name: str
    ticks: Sequence[int]


def label(seconds: float) -> str:
    return "–" if seconds == math.inf else str(math.ceil(seconds * 1000))


def shade(seconds: float) -> tuple[str, str]:
    fitting = ((fill, ink) for below, fill, ink, _ in SHADES if seconds < below)
    return next(fitting, FAILED[:2])


def text(x: float, y: float, words: str, style: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{html.escape(words)}</text>'


def box(x: float, y: float, fill: str) -> str:
    size = f'width="{CELL_WIDTH - 1}" height="{CELL_HEIGHT - 1}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}"/>'


def panel(left: int, name: str, rows: Axis, columns: Axis, times: Times) -> Iterator[str]:
    middle = left + CELL_WIDTH * len(columns.ticks) / 2
    yield text(middle, TOP - 42, name, 'text-anchor="middle" font-size="14" font-weight="bold"')
    yield text(middle, TOP - 23, columns.name)
    yield text(left - 6, TOP - 6, rows.name, 'text-anchor="end"')
    for across, column in enumerate(columns.ticks):
        yield text(left + CELL_WIDTH * (across + 0.5), TOP - 6, str(column))
    for down, row in enumerate(rows.ticks):
        y = TOP + CELL_HEIGHT * down
        yield text(left - 6, y + 15, str(row), 'text-anchor="end"')
        for across, column in enumerate(columns.ticks):
            x, seconds = left + CELL_WIDTH * across, times.get((row, column))
            if seconds is None:
                yield box(x, y, UNTRIED[0])
                continue
            fill, ink = shade(seconds)
            style = f'text-anchor="middle" fill="{ink}"'
            yield box(x, y, fill) + text(x + CELL_WIDTH / 2, y + 15, label(seconds), style)


def legend(y: int) -> Iterator[str]:
    for rank, (fill, _, words) in enumerate([*(entry[1:] for entry in SHADES), FAILED, UNTRIED]):
        x = LEFT + 135 * rank
        yield box(x, y, fill) + text(x + CELL_WIDTH + 5, y + 15, words, "")


def draw(title: str, rows: Axis, columns: Axis, panels: dict[str, Times]) -> str:
    stride = LEFT + CELL_WIDTH * len(columns.ticks)
    bottom = TOP + CELL_HEIGHT * len(rows.ticks)
    width, height = max(stride * len(panels) + 20, 880), bottom + 52
    head = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
    parts = [
        f'<svg {head} font-family="sans-serif" font-size="11">',
        f"<title>{html.escape(title)}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        text(LEFT, 22, title, 'font-size="14"'),
    ]
    for rank, (name, times) in enumerate(panels.items()):
        parts += panel(LEFT + stride * rank, name, rows, columns, times)
    return "\n".join([*parts, *legend(bottom + 16), "</svg>\n"])
