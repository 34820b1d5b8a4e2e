"""Writing out the runs of a small RLE as rows of symbols, whatever the symbols stand for."""

import re

from domain.errors import InputError

RUN = re.compile(r"([0-9]*)([^0-9])")


def rows_of_runs(runs: str, longest_side: int) -> list[str]:
    """Expand the cells of an RLE, such as `2o?$b!`, into rows: `oo?` and `b`."""
    rows = [""]
    for digits, symbol in RUN.findall("".join(runs.partition("!")[0].split())):
        count = min(int(digits[:9] or 1), longest_side + 1)
        if symbol == "$":
            rows += [""] * count
        else:
            rows[-1] += symbol * count
        if max(len(rows) - (not rows[-1]), len(rows[-1])) > longest_side:
            raise InputError(f"it may be at most {longest_side:,} cells a side")
    return rows if rows[-1] else rows[:-1]
