"""A whole run as bytes: a NumPy archive of plain arrays, some of them JSON. Nothing is pickled."""

import io
import json
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import BaseModel, Field, NonNegativeInt

from domain.errors import DAMAGE, InputError, TooNew
from domain.ocean.analysis.extinctions import GROUPS
from domain.ocean.analysis.history import Extinction
from domain.ocean.model.arrays import CODES, MAX_OWN_CAUSES, Array
from domain.ocean.run.log import Log
from domain.ocean.run.playing import replayed
from domain.ocean.run.recording import Recording
from domain.ocean.run.state import Checkpoint, RunState
from domain.ocean.run.timeline import Timeline
from domain.ocean.scenario.python_class import Name
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scripting.attributes import NO_ATTRIBUTES, Attributes

# Format 1 had its changes in the header, and did not say when each species died.
# Format 2 had no Python species, plankton or bodies, and always began from a seed.
# Format 3 had no map of plankton, and did not note the shape of an attribute that is an array.
# Format 4 had no subclass of Ocean, no own genes, states or causes, and a record for each body.
FORMAT_VERSION = 5
CELL_STEPS_WORTH_A_REPLAY = 600_000_000


class _Facts(BaseModel):
    """A checkpoint without its arrays."""

    step: NonNegativeInt
    changes_made: NonNegativeInt
    scenario: Scenario
    codes: dict[str, int]
    extinctions: tuple[Extinction, ...]
    died_at: dict[int, NonNegativeInt] = {}
    causes: tuple[Name, ...] = Field((), max_length=MAX_OWN_CAUSES)
    measured: dict[str, float | None] = {}
    has_started: bool = False
    overridden: dict[str, Any] = {}


def dumps(origin: Scenario, timeline: Timeline, state: RunState) -> bytes:
    if not timeline.keeps_checkpoints:
        state.note_attributes()
    recording = Recording(origin, origin.seed, timeline.furthest)
    header = {"format": FORMAT_VERSION, "recording": recording.to_dict()}
    header["present"], arrays = _written(state.checkpoint())
    for name, saved in timeline.pinned.items():
        header[name], own = _written(saved)
        arrays |= {f"{name}.{key}": array for key, array in own.items()}
    changes = f"[{','.join(entry.json for entry in timeline.log)}]"
    arrays |= {"header": _as_array(json.dumps(header)), "changes": _as_array(changes)}
    np.savez(archive := io.BytesIO(), allow_pickle=False, **arrays)
    return archive.getvalue()


def _written(saved: Checkpoint) -> tuple[dict[str, Any], dict[str, Array]]:
    facts = _Facts.model_validate(saved, from_attributes=True)
    attributes = saved.attributes
    data = attributes if isinstance(attributes, Attributes) else attributes.as_data()
    try:
        rows = {"attributes": _as_array(json.dumps(data))}
    except ValueError:
        raise InputError("a creature's attribute has more digits than can be saved") from None
    return facts.model_dump(mode="json", exclude_none=True), saved.arrays | rows


def _as_array(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


def loads(data: bytes) -> tuple[Scenario, Timeline, RunState]:
    try:
        return _load(dict(np.lib.npyio.NpzFile(io.BytesIO(data), allow_pickle=False)))
    except TooNew:
        raise
    except DAMAGE as error:
        cause = error if isinstance(error, InputError) else "it is damaged"
        raise InputError(f"the saved ocean cannot be read: {cause}") from None


def _load(arrays: dict[str, Array]) -> tuple[Scenario, Timeline, RunState]:
    header = json.loads(arrays.pop("header").tobytes())
    if header["format"] > FORMAT_VERSION:
        raise TooNew("This ocean was saved by a newer Tidelife. Upgrade to open it.")
    if header["format"] > 1:
        header["recording"]["run"]["changes"] = json.loads(arrays.pop("changes").tobytes())
    recording = Recording.from_dict(header["recording"])
    origin = recording.scenario
    timeline = Timeline(Log.of(recording.log), recording.steps or 0)
    for name in header.keys() & {"start", "reload"}:
        own = {key: arrays.pop(f"{name}.{key}") for key in _keys_under(name, arrays)}
        setattr(timeline, name, _checkpoint(header[name], own))
    present = _checkpoint(header["present"], arrays)
    state = RunState.restore(present, origin.seed or 0)
    if state.python:  # keep the present as a checkpoint, since replaying Python is slow
        timeline.checkpoints = {present.step: present}
    if header["format"] == 1:
        _find_out_when_species_died(origin, timeline, state)
    return origin, timeline, state


def _keys_under(name: str, arrays: dict[str, Array]) -> list[str]:
    return [key.removeprefix(f"{name}.") for key in arrays if key.startswith(f"{name}.")]


def _checkpoint(written: object, arrays: dict[str, Array]) -> Checkpoint:
    facts = _Facts.model_validate(written)
    codes = set(facts.codes.values()) & set(range(1, CODES))
    is_matched = facts.codes.keys() == facts.scenario.species.keys()
    if not (is_matched and len(codes) == len(facts.codes) and facts.died_at.keys() <= codes):
        raise InputError("its species and their codes do not match")
    arrays["recent"] = arrays["recent"].reshape(-1, len(GROUPS))
    text = arrays.pop("attributes", None)
    attributes = NO_ATTRIBUTES if text is None else Attributes(*json.loads(text.tobytes()))
    if not isinstance(attributes.nbytes, int):
        raise InputError("it is damaged")
    return Checkpoint(**dict(facts), arrays=arrays, attributes=attributes)


def _find_out_when_species_died(origin: Scenario, timeline: Timeline, state: RunState) -> None:
    """Replay a run of format 1 to date its deaths. If it is too long, the dead count as absent."""
    is_quick = state.step * state.engine.map.size <= CELL_STEPS_WORTH_A_REPLAY
    if is_quick and (state.absent or state.extinctions):
        replay = replayed(origin, replace(timeline), None, state.step)
        state.died_at, state.extinctions = replay.died_at, replay.extinctions
