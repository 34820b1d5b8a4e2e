"""A whole run as bytes: a NumPy archive of plain arrays, one of them JSON. Nothing is pickled."""

import io
import json
import zipfile
from tokenize import TokenError

import numpy as np
from pydantic import BaseModel, NonNegativeInt

from domain.errors import InputError
from domain.ocean.history import Extinction
from domain.ocean.layout import CODES, Array
from domain.ocean.recording import Recording
from domain.ocean.scenario import Scenario
from domain.ocean.state import GROUPS, Checkpoint, State

FORMAT_VERSION = 1
DAMAGE = (
    *(ValueError, TypeError, LookupError, EOFError, OSError, RuntimeError),
    *(SyntaxError, TokenError, zipfile.BadZipFile),
)


class _Present(BaseModel):
    step: NonNegativeInt
    changes_made: NonNegativeInt
    scenario: Scenario
    codes: dict[str, int]
    extinctions: tuple[Extinction, ...]


def dumps(recording: Recording, state: State) -> bytes:
    saved = state.checkpoint()
    present = _Present.model_validate(saved, from_attributes=True).model_dump(mode="json")
    header = {"format": FORMAT_VERSION, "recording": recording.to_dict(), "present": present}
    arrays = saved.arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    np.savez(archive := io.BytesIO(), allow_pickle=False, **arrays)
    return archive.getvalue()


def loads(data: bytes) -> tuple[Recording, State]:
    try:
        return _load(dict(np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False)))
    except DAMAGE as error:
        cause = error if isinstance(error, InputError) else "it is damaged"
        raise InputError(f"the saved ocean cannot be read: {cause}") from None


def _load(arrays: dict[str, Array]) -> tuple[Recording, State]:
    header = json.loads(arrays.pop("header").tobytes())
    if header["format"] != FORMAT_VERSION:
        raise InputError(f"it has format {header['format']}, and this is format {FORMAT_VERSION}")
    recording = Recording.from_dict(header["recording"])
    present = _Present.model_validate(header["present"])
    codes = set(present.codes.values()) & set(range(1, CODES))
    if present.codes.keys() != present.scenario.species.keys() or len(codes) != len(present.codes):
        raise InputError("its species and their codes do not match")
    arrays["recent"] = arrays["recent"].reshape(-1, len(GROUPS))
    return recording, State.restore(Checkpoint(**dict(present), arrays=arrays))
