"""What every HTTP answer shares: the rate limit, safe headers, errors in words, downloads."""

import io
from pathlib import PurePosixPath

from flask import Blueprint, Response, jsonify, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from domain.errors import TidelifeError
from domain.words import is_in_word
from webapp.limits import Refused
from webapp.problems import InternalError, user_message
from webapp.storage import NotFound, StorageError
from webapp.web.context import services
from webapp.web.framing import frame_ancestors, is_framed_page
from webapp.web.visitors import Forbidden, check_may_see, visitor

blueprint = Blueprint("responses", __name__)
blueprint.add_app_template_global(is_framed_page)

SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors {}"
)
SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
STATUSES = {
    NotFound: 404,
    Forbidden: 403,
    Refused: 429,
    StorageError: 507,
    InternalError: 500,
    TidelifeError: 400,
    ValidationError: 400,
    Exception: 500,
}
UNCOUNTED = ("static", "home.thumbnail", "life.thumbnail")  # a page asks for many of these at once


@blueprint.before_app_request
def count_request() -> None:
    if request.endpoint not in UNCOUNTED:
        services().rate.count(visitor())


@blueprint.before_app_request
def keep_pupils_worlds_private() -> None:
    if item_id := (request.view_args or {}).get("item_id"):
        check_may_see(services().storage, item_id, visitor())


@blueprint.after_app_request
def secure(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers["Content-Security-Policy"] = SECURITY_POLICY.format(frame_ancestors())
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@blueprint.after_app_request
def correct_static_type(response: Response) -> Response:
    """Set a static file's type. On Windows, Python's guess may be one that browsers refuse."""
    known = STATIC_TYPES.get(PurePosixPath(request.path).suffix)
    if known and request.endpoint == "static" and response.status_code < 400:
        response.mimetype = known
    return response


@blueprint.app_errorhandler(Exception)
def explain(error: Exception) -> ResponseReturnValue:
    message, status = _message_and_status(error)
    if request.path.startswith("/api/"):
        return jsonify(message=message), status
    return render_template("problem.html", message=message), status


def _message_and_status(error: Exception) -> tuple[str, int]:
    if isinstance(error, RequestEntityTooLarge):
        return f"A file may hold at most {services().limits.upload_mb:,} MB.", 413
    if isinstance(error, HTTPException):
        return error.description or error.name, error.code or 500
    status = next(code for kind, code in STATUSES.items() if isinstance(error, kind))
    return user_message(error), status


def download(content: bytes, name: str, suffix: str, mimetype: str = "text/plain") -> Response:
    """Answer with a file to download, under a name that a visitor may have chosen."""
    file = io.BytesIO(content)
    return send_file(file, mimetype, as_attachment=True, download_name=file_stem(name) + suffix)


def file_stem(name: str) -> str:
    """Make a name that a visitor chose safe as that of a file, on any system."""
    words = "".join(each if is_in_word(each) or each == "'" else " " for each in name).split()
    return "-".join(words)[:80] or "tidelife"


def csv_download(content: bytes, name: str) -> Response:
    return download(content, name, ".csv", "text/csv")
