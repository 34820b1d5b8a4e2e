"""The one place where the bytes of a user's file become text."""

import re
from typing import Literal

from domain.errors import InputError

BYTE_ORDER_MARK = "\ufeff"
LINE_END = re.compile(r"\r\r\n|\r\n?")  # Python's csv module writes \r\r\n on Windows
NOT_UTF8 = "the file is not UTF-8 text: save it as UTF-8"


def text_of(content: str | bytes, errors: Literal["strict", "replace"] = "strict") -> str:
    """Decode a file as UTF-8, drop its byte-order mark, and end every line with a line feed.

    Use "replace" where a stray byte can only spoil a comment.
    """
    try:
        text = content if isinstance(content, str) else content.decode("utf-8", errors)
    except UnicodeDecodeError:
        raise InputError(NOT_UTF8) from None
    text = text.removeprefix(BYTE_ORDER_MARK)
    return LINE_END.sub("\n", text) if "\r" in text else text
