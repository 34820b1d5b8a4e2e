"""The jobs that serve every page's charts."""

from domain.charts.figure import Figure, Format
from domain.charts.files import chart_file
from domain.charts.observed import read_observed
from webapp.jobs.process import JobContext


def drawn(context: JobContext, posted: bytes, format: Format) -> tuple[str, bytes]:
    """Check a figure's JSON, and return its title and its file."""
    figure = Figure.model_validate_json(posted)
    return figure.title, chart_file(figure, format)


def observed(context: JobContext, file: bytes) -> dict[str, object]:
    """Read a file of observed numbers, for the page."""
    table = read_observed(file)
    columns = [column._asdict() for column in table.columns]
    return {
        "timeName": table.time_name,
        "times": table.times,
        "columns": columns,
        "notes": table.notes,
    }
