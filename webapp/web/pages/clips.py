"""The address of a world's clips."""

import json

from flask import Blueprint, Response, request

from webapp.clips.clip import MOST_BYTES, MOST_FRAMES
from webapp.limits import MB
from webapp.web.context import services
from webapp.web.pages.worlds import requested_job
from webapp.web.responses import download
from webapp.worlds.filming import ClipRequest, clip_file

blueprint = Blueprint("clips", __name__)
blueprint.add_app_template_global(
    lambda: {"frames": MOST_FRAMES, "mb": MOST_BYTES // MB}, "clip_limits"
)

TYPES = {"gif": "image/gif", "frames": "application/octet-stream", "html": "text/html"}


@blueprint.get("/api/worlds/<item_id>/clip.<any(gif, frames, html):format>")
def clip(item_id: str, format: str) -> Response:
    item = services().storage.item(item_id)
    fields = {name: value for name, value in request.args.items() if name != "job"}
    asked = ClipRequest.model_validate(fields)
    with requested_job() as job:
        content, about = services().runs.ask(
            item, clip_file, asked, format, item.name, on_progress=job.report
        )
    response = download(content, item.name, f".{format}", TYPES[format])
    response.headers["Tidelife-Clip"] = json.dumps(about)
    return response
