"""Any failure, as one sentence for a visitor."""

import logging

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from domain.errors import Cancelled, InputError, TidelifeError
from domain.validation import complaint_about
from domain.words import as_sentence
from webapp.limits import Refused
from webapp.storage import StorageError

LONGEST = 400


class InternalError(TidelifeError):
    """A failure that is no fault of the visitor's. It has been logged."""


def picklable_error(error: Exception) -> TidelifeError:
    """Copy an error's message and broad kind, which is all that another process needs."""
    kinds = (Cancelled, Refused, StorageError, InternalError, InputError, TidelifeError)
    found = (kind for kind in kinds if isinstance(error, kind))
    otherwise = TidelifeError if isinstance(error, ValidationError) else InternalError
    return next(found, otherwise)(user_message(error))


def user_message(error: BaseException) -> str:
    """Put an error into words for a visitor. An unforeseen one is logged with its traceback."""
    if isinstance(error, TidelifeError):
        return _shortened(error.sentence)
    if isinstance(error, ValidationError):
        return _shortened(_fault_in_words(error.errors()[0]))
    logging.getLogger("tidelife").error("Unexpected error", exc_info=error)
    return _shortened(f"Something went wrong inside Tidelife: {error!r}")


def _fault_in_words(fault: ErrorDetails) -> str:
    if isinstance(cause := fault.get("ctx", {}).get("error"), TidelifeError):
        return user_message(cause)
    if isinstance(cause, ValueError):  # one of our own checks, which says it all
        return as_sentence(str(cause))
    return f"The {_field_of(fault)} {complaint_about(fault)}."


def _field_of(fault: ErrorDetails) -> str:
    """Name the field at fault, skipping the indices and union members in its location."""
    names = [part for part in map(str, fault["loc"]) if part.isidentifier() and part != "int"]
    return names[-1].replace("_", " ") if names else "message"


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"
