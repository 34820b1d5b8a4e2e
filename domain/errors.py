"""The errors whose text is meant for the person at the keyboard."""


class TidelifeError(Exception):
    """Something could not be done; the message is one line that names the cause."""


class InputError(TidelifeError, ValueError):
    """A file, rule, setting or message is wrong, or past a stated limit."""


class Cancelled(TidelifeError):
    """Long work was stopped on request."""
