"""What the page needs from an ocean's log, kept up so that no change has to read all of it."""

from bisect import bisect_left
from dataclasses import dataclass

from domain.ocean import EditOcean, LoggedChange, Paint, PaintField, PaintPlankton, SetParameter
from domain.ocean.run.changes import Stroke
from domain.ocean.run.lineage import SPECIES_CHANGES
from domain.ocean.run.log import Log

MOST_MARKS = 200
STEPS_IN_A_GESTURE = 20


@dataclass(frozen=True)
class LogIndex:
    """The places in the log of the changes that the page shows."""

    gestures: tuple[int, ...] = ()  # the last change of each drag of a slider or the brush
    species_changes: tuple[int, ...] = ()
    first_paint: int | None = None

    @staticmethod
    def of(log: Log) -> "LogIndex":
        index = LogIndex()
        for nth in range(len(log)):
            index = index.with_change(log, nth)
        return index

    def with_change(self, log: Log, nth: int) -> "LogIndex":
        """Return the index for a log whose nth change is new, and replaces any later ones."""
        change = log[nth].change
        gestures = _before(self.gestures, nth - 1)
        if nth > 0 and not _one_gesture(log[nth - 1], log[nth]):
            gestures += (nth - 1,)
        gestures += (nth,)
        species = _before(self.species_changes, nth)
        if isinstance(change, (*SPECIES_CHANGES, EditOcean)):
            species += (nth,)
        paint = self.first_paint
        if paint is None or paint >= nth:
            paint = nth if isinstance(change, Stroke) else None
        return LogIndex(gestures[-MOST_MARKS:], species, paint)


def _before(places: tuple[int, ...], end: int) -> tuple[int, ...]:
    return places[: bisect_left(places, end)]


def _one_gesture(earlier: LoggedChange, later: LoggedChange) -> bool:
    soon = later.step - earlier.step <= STEPS_IN_A_GESTURE
    match earlier.change, later.change:
        case (SetParameter(key=a), SetParameter(key=b)) | (Paint(species=a), Paint(species=b)):
            return soon and a == b
        case PaintField(field=a), PaintField(field=b):
            return soon and a == b
        case PaintPlankton(), PaintPlankton():
            return soon
    return False
