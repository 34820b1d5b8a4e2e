"""Any failure, as one sentence for a visitor."""

import logging

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from domain.errors import Cancelled, InputError, TidelifeError
from domain.words import as_sentence
from webapp.limits import Refused
from webapp.storage import StorageError

LONGEST = 400
WHOLE = "must be a whole number"
FAULTS = {  # by pydantic's name for each
    "missing": "is missing",
    "extra_forbidden": "is not expected here",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    "int_parsing_size": "is too large",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_type": "must be text",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_long": "can hold at most {max_length:,} items",
    "literal_error": "must be {expected}",
}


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
    details = fault.get("ctx", {})
    if isinstance(cause := details.get("error"), TidelifeError):
        return user_message(cause)
    if isinstance(cause, ValueError):  # one of our own checks, which says it all
        return as_sentence(str(cause))
    complaint = FAULTS.get(fault["type"], "cannot be understood").format_map(details)
    return f"The {_field_of(fault)} {complaint}."


def _field_of(fault: ErrorDetails) -> str:
    """Name the field at fault, skipping the indices and union members in its location."""
    names = [part for part in map(str, fault["loc"]) if part.isidentifier() and part != "int"]
    return names[-1].replace("_", " ") if names else "message"


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"
