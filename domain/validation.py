"""What pydantic finds wrong with a value, in Tidelife's own words."""

from pydantic_core import ErrorDetails

WHOLE = "must be a whole number"
COMPLAINTS = {  # by pydantic's name for each
    "missing": "is missing",
    "extra_forbidden": "is not expected here",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), WHOLE),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "must be a list"),
    "dict_type": "must be a table",
    "int_parsing_size": "is too large",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_type": "must be text",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_long": "can hold at most {max_length:,} items",
    "too_short": "has too few items",
    "literal_error": "must be {expected}",
    "union_tag_invalid": "must be one of {expected_tags}, not {tag!r:.40}",
    "union_tag_not_found": "needs {discriminator}",
    **dict.fromkeys(("value_error", "assertion_error"), "{error}"),
}


def complaint_about(fault: ErrorDetails) -> str:
    """Return the words that follow a value's name, such as "must be at least 1"."""
    return COMPLAINTS.get(fault["type"], "cannot be understood").format_map(fault.get("ctx", {}))
