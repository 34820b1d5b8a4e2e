"""A whole run as bytes: a NumPy archive of plain arrays, two of them JSON. Nothing is pickled."""

import io
import json

import numpy as np
from pydantic import BaseModel, NonNegativeInt

from domain.errors import DAMAGE, InputError
from domain.ocean.analysis.history import Extinction
from domain.ocean.model.arrays import CODES, Array
from domain.ocean.run.log import Log
from domain.ocean.run.recording import Recording
from domain.ocean.run.state import GROUPS, Checkpoint, State
from domain.ocean.run.timeline import Timeline
from domain.ocean.scenario.scenario import Scenario

FORMAT_VERSION = 2  # 1 had its changes in the header, and did not say when each species died


class _Present(BaseModel):
    step: NonNegativeInt
    changes_made: NonNegativeInt
    scenario: Scenario
    codes: dict[str, int]
    extinctions: tuple[Extinction, ...]
    died_at: dict[int, NonNegativeInt] = {}


def dumps(origin: Scenario, timeline: Timeline, state: State) -> bytes:
    saved, start = state.checkpoint(), Recording(origin, origin.seed, timeline.furthest)
    present = _Present.model_validate(saved, from_attributes=True).model_dump(mode="json")
    header = {"format": FORMAT_VERSION, "recording": start.to_dict(), "present": present}
    changes = f"[{','.join(entry.json for entry in timeline.log)}]"
    texts = {"header": json.dumps(header), "changes": changes}
    arrays = {name: np.frombuffer(text.encode(), np.uint8) for name, text in texts.items()}
    np.savez(archive := io.BytesIO(), allow_pickle=False, **saved.arrays, **arrays)
    return archive.getvalue()


def loads(data: bytes) -> tuple[Scenario, Timeline, State, bool]:
    """The origin, the timeline, the state, and whether that says when each species died."""
    try:
        return _load(dict(np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False)))
    except DAMAGE as error:
        cause = error if isinstance(error, InputError) else "it is damaged"
        raise InputError(f"the saved ocean cannot be read: {cause}") from None


def _load(arrays: dict[str, Array]) -> tuple[Scenario, Timeline, State, bool]:
    header = json.loads(arrays.pop("header").tobytes())
    if header["format"] not in (1, FORMAT_VERSION):
        raise InputError(f"it has format {header['format']}, and this is format {FORMAT_VERSION}")
    if is_current := header["format"] == FORMAT_VERSION:
        header["recording"]["run"]["changes"] = json.loads(arrays.pop("changes").tobytes())
    recording = Recording.from_dict(header["recording"])
    timeline = Timeline(Log.of(recording.log), recording.steps or 0)
    return recording.scenario, timeline, _state(header["present"], arrays), is_current


def _state(facts: object, arrays: dict[str, Array]) -> State:
    present = _Present.model_validate(facts)
    codes = set(present.codes.values()) & set(range(1, CODES))
    is_matched = present.codes.keys() == present.scenario.species.keys()
    if not (is_matched and len(codes) == len(present.codes) and present.died_at.keys() <= codes):
        raise InputError("its species and their codes do not match")
    arrays["recent"] = arrays["recent"].reshape(-1, len(GROUPS))
    return State.restore(Checkpoint(**dict(present), arrays=arrays))
