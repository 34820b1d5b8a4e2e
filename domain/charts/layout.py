"""The one layout of every chart for a report: a title, a caption, panels and a legend, on white."""

import io
import textwrap
import threading
import warnings
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Sheet
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend
from matplotlib.transforms import ScaledTranslation

from domain.charts.figure import Figure, Format, Plot, TileMap, shortened
from domain.charts.panels import LegendEntries, draw_plot, draw_tiles
from domain.pictures import GRID, INK, PAPER, TEXT

# Sizes are in inches.
PANEL_SIZES = {1: (9.0, 4.2), 2: (5.0, 3.5), 3: (3.9, 3.0), 4: (3.1, 2.5)}  # by columns
ROW_OF_TILES, MARGIN, TITLE_LINE, CAPTION_LINE = 1.3, 0.14, 0.26, 0.18
LETTERS_AN_INCH = {"title": 8, "caption": 13}
LONGEST_ENTRY, MOST_ENTRIES = 80, 120  # of the legend
DOTS_AN_INCH = 160
STYLE = {
    "font.size": 10,
    "text.color": TEXT,
    "text.parse_math": False,  # a name with $ in it is no formula
    "axes.edgecolor": INK,
    "axes.labelcolor": TEXT,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.facecolor": "none",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "grid.color": GRID,
    "grid.linewidth": 0.6,
    "lines.solid_capstyle": "round",
    "legend.frameon": False,
    "agg.path.chunksize": 5000,
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "tidelife",  # with no date either, equal figures give equal files
}
METADATA: dict[Format, dict[str, Any]] = {"svg": {"Date": None}, "png": {}}

_ONE_AT_A_TIME = threading.Lock()  # matplotlib's style belongs to the whole process


def draw(figure: Figure, format: Format) -> bytes:
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        file = io.BytesIO()
        _sheet_of(figure).savefig(file, format=format, metadata=METADATA[format])
        return file.getvalue()


def _sheet_of(figure: Figure) -> Sheet:
    """Lay a figure out. The sheet grows to hold the heading and the legend, so no panel shrinks."""
    columns = min(figure.columns, len(figure.panels))
    panel_width, panel_height = PANEL_SIZES[columns]
    rows = [figure.panels[at : at + columns] for at in range(0, len(figure.panels), columns)]
    heights = [max(_height_of(panel, panel_height) for panel in row) for row in rows]
    sheet = Sheet((columns * panel_width, sum(heights)), DOTS_AN_INCH, facecolor=PAPER)
    sheet.set_layout_engine(layout := ConstrainedLayoutEngine(w_pad=MARGIN, h_pad=MARGIN / 2))
    FigureCanvasAgg(sheet)
    grid = sheet.add_gridspec(len(rows), columns, height_ratios=[it - 0.8 for it in heights])
    entries: LegendEntries = {}
    for nth, panel in enumerate(figure.panels):
        axes, size = sheet.add_subplot(grid[nth]), (panel_width, heights[nth // columns])
        if isinstance(panel, Plot):
            entries |= draw_plot(axes, panel, size)
        else:
            entries |= draw_tiles(axes, panel, size)
    above, below = _add_heading(sheet, figure), _add_legend(sheet, entries)
    sheet.set_figheight(height := above + sum(heights) + below)
    layout.set(rect=(0, below / height, 1, sum(heights) / height))
    return sheet


def _height_of(panel: Plot | TileMap, usual: float) -> float:
    if isinstance(panel, Plot):
        return usual
    return usual * 1.2 if panel.rows > 1 else ROW_OF_TILES


def _add_heading(sheet: Sheet, figure: Figure) -> float:
    """Write the title and the caption at the top, and return the height that they take."""
    taken = MARGIN
    for words, letters, line_height, font in (
        (figure.title, LETTERS_AN_INCH["title"], TITLE_LINE, {"size": 13, "weight": "bold"}),
        (figure.caption, LETTERS_AN_INCH["caption"], CAPTION_LINE, {"size": 9, "color": INK}),
    ):
        for line in textwrap.wrap(words, int(letters * sheet.get_figwidth())):
            offset = ScaledTranslation(MARGIN, -taken, sheet.dpi_scale_trans)
            sheet.text(0, 1, line, font, va="top", transform=sheet.transFigure + offset)
            taken += line_height
    return taken


def _add_legend(sheet: Sheet, entries: LegendEntries) -> float:
    """Put the legend at the foot, in as many columns as fit, and return its height."""
    if not entries:
        return MARGIN / 2
    shown = [*entries.items()][:MOST_ENTRIES]
    labels = [shortened(label, LONGEST_ENTRY) for (label, _), _ in shown]
    for columns in range(min(len(shown), 6), 0, -1):
        legend = Legend(sheet, [it for _, it in shown], labels, loc="lower center", ncols=columns)
        width, height = (pixels / sheet.dpi for pixels in legend.get_window_extent().size)
        if width <= sheet.get_figwidth() - 2 * MARGIN:
            break
    sheet.legends.append(legend)
    return height + MARGIN
