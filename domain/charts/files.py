"""A figure as the content of an SVG or a PNG file."""

from domain.charts.figure import Figure, Format


def chart_file(figure: Figure, format: Format) -> bytes:
    """Draw a figure. Only now is matplotlib imported, as that takes most of a second."""
    from domain.charts.layout import draw

    return draw(figure, format)
