"""Running a species' own code: any failure is told by its file and line, and it cannot hang."""

import linecache
import sysconfig
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from traceback import FrameSummary, StackSummary, format_exception_only, walk_tb
from typing import TypeVar

import domain
from domain.errors import Cancelled, TidelifeError
from domain.interruption import watched

Result = TypeVar("Result")

SECONDS_FOR_A_TURN, SECONDS_TO_LOAD = 5, 20
MOST_FRAMES = 12
CHANGING_A_FIELD = (
    "To change a field, assign all of it, as in self.oil = self.oil * 0.9,"
    " or one cell, as in self[x, y].oil = 1"
)
NOT_OWN = ("<", *domain.__path__, *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))


class SpeciesError(TidelifeError):
    """A failure of a species' code. `frames` is the part of the traceback in its own files."""

    def __init__(self, message: str, frames: str = "") -> None:
        super().__init__(message)
        self.frames = frames
        self.sentence = message if message.endswith((".", "?")) else f"{message}."


def guarded(
    work: Callable[[], Result],
    position: Callable[[], object] = lambda: None,
    limit: float = SECONDS_TO_LOAD,
) -> Result:
    """Do `work`. Raise a SpeciesError if it fails, or `position` stalls for `limit` seconds."""
    try:
        return watched(work, position, limit)
    except (Cancelled, SpeciesError):
        raise
    except BaseException as error:
        is_main = threading.current_thread() is threading.main_thread()
        if isinstance(error, KeyboardInterrupt) and is_main:  # Ctrl-C reaches no other thread
            raise
        raise located(error) from error


def located(error: BaseException) -> SpeciesError:
    """Tell an error by the file and the line of the user's own code that it came from."""
    frames = [*_own_frames(error)][-MOST_FRAMES:]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        name = Path(error.filename).name
        frames.append(FrameSummary(name, error.lineno, "<module>", line=error.text or ""))
    if place := getattr(error, "place_in_species", None):
        file, line, name = place
        frames.append(FrameSummary(Path(file).name, line, name, line=linecache.getline(file, line)))
    where = f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""
    return SpeciesError(where + _cause(error), "".join(StackSummary.from_list(frames).format()))


def _cause(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    if isinstance(error, TypeError) and str(error).startswith("super(type, obj)"):
        return "after become() it is of another class, and cannot use super(): return from there"
    if isinstance(error, ValueError) and str(error).endswith("is read-only"):
        return f"ValueError: {error}. {CHANGING_A_FIELD}"
    words = str(error) if isinstance(error, TidelifeError) else format_exception_only(error)
    return " ".join("".join(words).split())[:300]


def _own_frames(error: BaseException) -> Iterator[FrameSummary]:
    """Yield the frames in the user's files, without folders, with the lines as they were loaded."""
    for frame, number in walk_tb(error.__traceback__):
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        if file == frame.f_globals.get("__file__") and "__source__" in frame.f_globals:
            line = "".join(frame.f_globals["__source__"].split("\n")[number - 1 : number])
            yield FrameSummary(Path(file).name, number, name, line=line)
        elif not file.startswith(NOT_OWN):
            yield FrameSummary(Path(file).name, number, name, line=linecache.getline(file, number))
