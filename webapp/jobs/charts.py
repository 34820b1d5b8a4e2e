"""The jobs that serve every page's charts."""

from domain.charts.figure import Figure, Format
from domain.charts.files import chart_file
from webapp.jobs.process import JobContext


def drawn(context: JobContext, posted: bytes, format: Format) -> tuple[str, bytes]:
    """Check a figure's JSON, and return its title and its file."""
    figure = Figure.model_validate_json(posted)
    return figure.title, chart_file(figure, format)
