"""Any failure, as one sentence for a visitor."""

import logging

from pydantic import ValidationError

from domain.errors import TidelifeError

LONGEST = 400


def in_words(error: BaseException) -> str:
    """A failure that nobody foresaw is logged with its traceback, and still told."""
    if isinstance(error, TidelifeError):
        return _shortened(str(error))
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "message"
        return _shortened(f"{place}: {fault['msg'].removeprefix('Value error, ')}")
    logging.getLogger("tidelife").error("Unexpected error", exc_info=error)
    return _shortened(f"Something went wrong inside Tidelife: {error!r}")


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"
