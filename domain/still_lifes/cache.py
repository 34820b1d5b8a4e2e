"""Finished searches on disk: a header line, a SHA-256 of the rest, then NumPy arrays."""

import hashlib
import io
import logging
from pathlib import Path

import numpy as np

from domain.files import replacing
from domain.still_lifes.figures import Columns

FORMAT_VERSION = 1  # raise it when the columns, their order or the search's results change

log = logging.getLogger(__name__)


def read(folder: Path, cells: int, mirrored: bool) -> Columns | None:
    """Read a search, or None if its file is absent, unreadable, damaged, or for something else."""
    try:
        with _path(folder, cells, mirrored).open("rb") as file:
            header, checksum, payload = file.readline(), file.readline(), file.read()
    except OSError:
        return None
    if header + checksum != _preamble(cells, mirrored, payload):
        return None
    arrays = io.BytesIO(payload)
    return Columns(*(np.load(arrays) for _ in Columns._fields))


def write(folder: Path, cells: int, mirrored: bool, columns: Columns) -> None:
    """Save a search atomically. A failure costs only a warning, and a search next time."""
    arrays = io.BytesIO()
    for column in columns:
        np.save(arrays, column)
    payload = arrays.getvalue()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(_path(folder, cells, mirrored)) as file:
            file.writelines([_preamble(cells, mirrored, payload), payload])
    except OSError as error:
        log.warning("The search could not be cached in %s: %s", folder, error.strerror)


def _preamble(cells: int, mirrored: bool, payload: bytes) -> bytes:
    suffix = ", mirrored" if mirrored else ""
    header = f"Tidelife still lifes, format {FORMAT_VERSION}, {cells} cells{suffix}"
    return f"{header}\n{hashlib.sha256(payload).hexdigest()}\n".encode()


def _path(folder: Path, cells: int, mirrored: bool) -> Path:
    suffix = "-mirrored" if mirrored else ""
    return folder / f"still-lifes-{cells}{suffix}.census"
