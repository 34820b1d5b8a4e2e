"""An apgcode as a pattern, such as `xq4_153`. A Catagolue link may give its rule after a slash."""

import re

from domain.errors import InputError
from domain.game_of_life.analysis.apgcode import decode
from domain.game_of_life.analysis.identification import repeat_of
from domain.game_of_life.analysis.names import NAMES
from domain.game_of_life.board import Board
from domain.game_of_life.formats.reading import LIFE, Reading
from domain.words import quoted

CODE = re.compile(r"(?:\S*/)?(x([spq])([0-9]{1,9})_([0-9a-z]+))(?:/(\S+))?", re.IGNORECASE)
MAX_LENGTH = 1_000_000
MAX_PERIOD_CHECKED = 1_000
MAX_CELLS_CHECKED = 10_000
KINDS = {"s": "a still life", "p": "an oscillator of period {}", "q": "a spaceship of period {}"}


def read(reading: Reading, start: int) -> Board:
    line = next(reading.lines(start)).split()[0].strip("\"',")
    reading.end = reading.text.index(line, start) + len(line)  # what follows it is comment
    if len(line) > MAX_LENGTH:
        raise reading.error(f"an apgcode may have at most {MAX_LENGTH:,} characters")
    if not (found := CODE.fullmatch(line)):
        raise reading.error(f"{quoted(line)} is not an apgcode")
    code, kind, number, body, rule = found.groups()
    reading.set_rule(rule or "")
    board = _decoded(reading, body.lower())
    _check_prefix(reading, board, kind.lower(), int(number))
    reading.name = NAMES.get(code.lower(), "") if reading.rule == LIFE else ""
    reading.loose_size = (box.width, box.height) if (box := board.bounds) else None
    return board


def _check_prefix(reading: Reading, board: Board, kind: str, number: int) -> None:
    """Refuse a code whose cells are not what its prefix says, as after a typing mistake."""
    if kind == "s" and number != board.count():
        raise reading.error(f"the apgcode promises {number} cells, but has {board.count()}")
    period = 1 if kind == "s" else number
    if not board or period > MAX_PERIOD_CHECKED or board.count() > MAX_CELLS_CHECKED:
        return
    rules = {rule.unbounded() for rule in (reading.rule, reading.chosen_rule) if rule}
    if not any(_repeats_as_promised(board.with_rule(rule), period, kind == "q") for rule in rules):
        raise reading.error(
            f"the apgcode promises {KINDS[kind].format(number)}, but in {reading.rule} it is not"
            " one; if it is for another rule, add that after a slash, as in /b36s23"
        )


def _repeats_as_promised(board: Board, period: int, moves: bool) -> bool:
    repeat = repeat_of(board, within=period)
    return repeat is not None and repeat.period == period and any(repeat.shift) == moves


def _decoded(reading: Reading, body: str) -> Board:
    try:
        return Board(*decode(body), store=reading.store)
    except InputError as error:
        raise reading.error(str(error)) from None
