"""A restart: from a run with changes to the plain scenario that starts it afresh.

The page's Restart, an experiment and a sweep all begin from this. No step is replayed.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from domain.errors import InputError
from domain.ocean.model.arrays import WATER, Array
from domain.ocean.refusals import unknown
from domain.ocean.run.changes import (
    AddSpecies,
    Change,
    EditSpecies,
    Paint,
    PaintField,
    PaintPlankton,
    RemoveSpecies,
    Stroke,
)
from domain.ocean.run.log import naming_change
from domain.ocean.run.recording import Recording
from domain.ocean.run.state import RunState
from domain.ocean.scenario import maps
from domain.ocean.scenario.names import species_name
from domain.ocean.scenario.own_ocean import draw_field_map, read_field_map
from domain.ocean.scenario.parameters import SETTINGS
from domain.ocean.scenario.scenario import PAINTED_KEYS, Scenario


def restarted(
    run: Recording,
    rules: Scenario | None = None,
    changes_made: int | None = None,
    settings: Mapping[str, object] = {},
    keep_painting: bool = True,
) -> Scenario:
    """Give the scenario that scatters each species' count round all that was painted.

    That is whatever was painted at any step and not since erased, plankton included. The `rules`
    are those after `changes_made` of the run's changes, and by default those at its end.
    """
    rules = rules or _last_rules(run)
    width = SETTINGS["width"].check(settings.get("width", rules.width))
    height = SETTINGS["height"].check(settings.get("height", rules.height))
    pictures: dict[str, object] = dict.fromkeys(PAINTED_KEYS)
    if keep_painting:
        painting = _painting_of(run, len(run.log) if changes_made is None else changes_made)
        pictures = painting.pictures(rules, width, height)
    return rules.with_settings({**settings, **pictures})


def _last_rules(run: Recording) -> Scenario:
    """Return the rules after all changes. Skip strokes, which could crowd out a new species."""
    if not run.log:
        return run.scenario
    state = RunState.start(run.scenario, seed=0, runs_python=False)
    for number, entry in enumerate(run.log, 1):
        if not isinstance(entry.change, Stroke):
            with naming_change(number):
                entry.change.make(state)
    return state.scenario.with_setting("seed", run.seed)


def _painting_of(run: Recording, changes_made: int) -> "_Painting":
    """Collect all of a run's painting, in the species that it has after `changes_made` changes.

    In a rewound run, the strokes that are still to come count too.
    """
    painting = _Painting(run.scenario)
    present_numbers = dict(painting.numbers)
    for number, entry in enumerate(run.log, 1):
        with naming_change(number):
            painting.follow(entry.change)
        if number == changes_made:
            present_numbers = dict(painting.numbers)
    painting.numbers = present_numbers
    return painting


class _Painting:
    """The painted cells, by a number that a species keeps when renamed and no later one reuses."""

    def __init__(self, start: Scenario) -> None:
        self.numbers = {name: number for number, name in enumerate(start.species, 1)}
        self._numbers_used = len(self.numbers)
        self._cells = np.zeros((start.height, start.width), np.uint16)
        self._plankton = np.zeros((start.height, start.width), np.uint8)
        if start.map:
            by_symbol = {start.species[name].symbol: n for name, n in self.numbers.items()}
            self._cells[:] = maps.read(start.map.split(), by_symbol)
        if start.plankton_map:
            self._plankton[:] = maps.read_plankton(start.plankton_map)
        self._fields = {
            name: read_field_map(name, text, start.width, start.height)
            for name, text in (start.field_maps or {}).items()
        }
        self._code_may_add_species = bool(start.all_classes)

    def follow(self, change: Change) -> None:
        match change:
            case Paint(species=name):
                number = WATER if name is None else self.numbers[self._present(name)]
                self._cells[self._places(change.cells)] = number
            case PaintPlankton(bare=bare):
                code = maps.BARE if bare else maps.HAS_PLANKTON
                self._plankton[self._places(change.cells)] = code
            case PaintField(field=field, value=value):
                painted = self._fields.setdefault(field, np.full(self._cells.shape, np.nan))
                painted[self._places(change.cells)] = value
            case AddSpecies(name=name, python=python):
                self._number(species_name(name))
                self._code_may_add_species |= python is not None
            case EditSpecies(name=name, rename=str(new)):
                self.numbers[species_name(new)] = self.numbers.pop(self._present(name))
            case RemoveSpecies(name=name):
                del self.numbers[self._present(name)]

    def pictures(self, rules: Scenario, width: int, height: int) -> dict[str, object]:
        """Draw the painting in the symbols of these rules, cut or padded to a size."""
        codes = np.zeros(self._numbers_used + 1, np.uint8)
        symbols = {}
        for code, (name, number) in enumerate(self.numbers.items(), 1):
            codes[number], symbols[code] = code, rules.species[name].symbol
        fields = {name: it for name, it in self._fields.items() if name in rules.fields}
        plankton = self._plankton if rules.plankton else self._plankton[:0]
        return {
            "map": _drawn(codes[self._cells], symbols, width, height),
            "plankton_map": _drawn(plankton, maps.PLANKTON_SYMBOLS, width, height),
            "field_maps": {
                name: draw_field_map(_resized(values, width, height, np.nan))
                for name, values in fields.items()
            },
        }

    def _number(self, name: str) -> None:
        self._numbers_used += 1
        self.numbers[name] = self._numbers_used

    def _present(self, typed: str) -> str:
        if (name := species_name(typed)) not in self.numbers:
            if not self._code_may_add_species:
                raise unknown(name, name, self.numbers)
            self._number(name)
        return name

    def _places(self, cells: Sequence[tuple[int, int]]) -> tuple[list[int], list[int]]:
        height, width = self._cells.shape
        for x, y in cells:
            if not (0 <= x < width and 0 <= y < height):
                raise InputError(f"({x}, {y}) is outside the {width}x{height} ocean")
        return [y for _, y in cells], [x for x, _ in cells]


def _drawn(codes: Array, symbols: Mapping[int, str], width: int, height: int) -> str | None:
    """Draw codes as text, cut or padded to a size. Return None if the picture would be blank."""
    kept = _resized(codes, width, height, WATER)
    return maps.draw(kept, symbols) if kept.any() else None


def _resized(cells: Array, width: int, height: int, blank: float) -> Array:
    kept = cells[:height, :width]
    return np.pad(
        kept, [(0, height - len(kept)), (0, width - kept.shape[1])], constant_values=blank
    )
