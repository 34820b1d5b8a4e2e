"""Results as a notebook wants them: a pandas table."""

from typing import Any

from domain.errors import TidelifeError


def data_frame(table: Any, index: str | None = None) -> Any:
    try:
        import pandas
    except ImportError:
        raise TidelifeError("to_frame() needs pandas: install the extra 'notebook'") from None
    frame = pandas.DataFrame(table)
    return frame.set_index(index) if index else frame
