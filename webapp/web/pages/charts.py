"""Any page's chart as a file, and a file of observed numbers as data for a chart."""

from flask import Blueprint, Response, request

from domain.charts.figure import MEDIA_TYPES, Format
from webapp.jobs import charts
from webapp.web.asking import ask
from webapp.web.responses import download

blueprint = Blueprint("charts", __name__)


@blueprint.post("/api/charts/figure.<any(svg, png):format>")
def figure(format: Format) -> Response:
    """Draw the `Figure` that is posted. It needs no world, so watchers may ask too."""
    posted = request.get_data()
    title, content = ask(charts.drawn, posted, format, upload_size=len(posted))
    return download(content, title, f".{format}", MEDIA_TYPES[format])


@blueprint.post("/api/charts/observed")
def observed() -> dict[str, object]:
    """Read the table that is posted. The page keeps the numbers, and the server nothing."""
    file = request.get_data()
    return ask(charts.observed, file, upload_size=len(file))
