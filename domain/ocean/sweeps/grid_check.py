"""Whether every setting of a sweep can be run, found by trying only a few of them.

With all else fixed, the numbers that a scenario accepts for a key have no gaps: if 10 prey fit
and 90 do, so do 50. A grid is therefore sound if its corners are, and the first bad setting of
any other can be found by bisection. Each try reads the whole painted map.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product

from domain.errors import InputError
from domain.ocean.refusals import SettingError
from domain.ocean.scenario.scenario import Scenario
from domain.words import as_sentence

Value = int | float | str
Settings = dict[str, Value]
Grid = list[Sequence[Value]]  # the values along each axis


def check_grid(scenario: Scenario, axes: Mapping[str, Sequence[Value]]) -> None:
    """Refuse the first setting that cannot be run, in the order of the sweep's rows."""
    numeric = [scenario.parameter(key).kind == "number" for key in axes]

    @cache
    def refusal(*values: Value) -> SettingError | None:
        return _refusal(scenario, dict(zip(axes, values, strict=True)))

    def is_bad(grid: Grid) -> bool:
        return any(refusal(*corner) for corner in product(*map(_ends, grid, numeric)))

    grid = list(axes.values())
    if is_bad(grid):
        for axis in range(len(grid)):
            grid[axis] = [_first_bad_value(grid, axis, is_bad)]
        if error := refusal(*(value for [value] in grid)):
            raise error


def _ends(values: Sequence[Value], is_numeric: bool) -> Sequence[Value]:
    return (min(values), max(values)) if is_numeric else values


def _first_bad_value(grid: Grid, axis: int, is_bad: Callable[[Grid], bool]) -> Value:
    def is_bad_up_to(last: int) -> bool:
        return is_bad([*grid[:axis], grid[axis][: last + 1], *grid[axis + 1 :]])

    return grid[axis][bisect_left(range(len(grid[axis])), True, key=is_bad_up_to)]


def _refusal(scenario: Scenario, settings: Settings) -> SettingError | None:
    try:
        scenario.with_settings(settings)
    except InputError as error:
        where = " and ".join(f"{key}={value}" for key, value in settings.items())
        spoken = (f"{scenario.parameter(key).label} at {value}" for key, value in settings.items())
        why = error.sentence if isinstance(error, SettingError) else as_sentence(str(error))
        sentence = f"{' and '.join(spoken)} cannot be run. {why}"
        return SettingError(f"with {where}", str(error), sentence)
    return None
