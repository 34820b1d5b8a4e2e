"""Which pages another site may show in a frame, and which sites those are."""

import re
from collections.abc import Iterable

from flask import current_app, request

from domain.errors import InputError

FRAMED_PATHS = "/embed/"
ORIGIN = re.compile(r"(https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)(/.*)?")


def checked_origins(origins: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_checked, origins))


def _checked(origin: str) -> str:
    if not (found := ORIGIN.fullmatch(origin.strip().lower())):
        raise InputError(
            f"--allow-frame takes one origin, such as https://moodle.school.example, not {origin!r}"
        )
    if found[2] not in (None, "/"):
        raise InputError(f"--allow-frame allows a whole site, so leave out the path: {found[1]}")
    return found[1]


def is_framed_page() -> bool:
    return request.path.startswith(FRAMED_PATHS)


def frame_ancestors() -> str:
    """List the sites that may frame this request's page, for its security policy."""
    allowed = current_app.config["FRAMING_ORIGINS"] if is_framed_page() else ()
    return " ".join(allowed) or "'none'"
