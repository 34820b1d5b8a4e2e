"""A world's saved state: a NumPy archive of plain arrays, with its facts as JSON among them."""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np
from pydantic_core import to_json

from domain.errors import DAMAGE, TooNew
from webapp.storage import StorageError
from webapp.worlds.world import Json


def pack(version: int, facts: Json, arrays: Mapping[str, np.ndarray]) -> bytes:
    text = np.frombuffer(to_json({"version": version} | facts), np.uint8)
    file = io.BytesIO()
    np.savez(file, facts=text, allow_pickle=False, **arrays)
    return file.getvalue()


@contextmanager
def unpacked(state: bytes, newest: int) -> Iterator[tuple[Json, dict[str, np.ndarray]]]:
    """Give a state's facts and arrays. Any failure to read them is reported as damage."""
    try:
        arrays = dict(np.lib.npyio.NpzFile(io.BytesIO(state), allow_pickle=False))
        facts = json.loads(arrays.pop("facts").tobytes())
        if facts["version"] > newest:
            raise StorageError("This world was saved by a newer Tidelife. Upgrade to open it.")
        yield facts, arrays
    except TooNew as error:
        raise StorageError(str(error)) from None
    except DAMAGE as error:
        raise StorageError(f"This saved world is damaged, and was left as it is: {error}") from None
