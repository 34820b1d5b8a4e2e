"""An apgcode as a pattern, such as `xq4_153`. A Catagolue link may give its rule after a slash."""

import re

from domain.errors import InputError
from domain.game_of_life.apgcode import decode
from domain.game_of_life.board import Board
from domain.game_of_life.formats.reading import LIFE, Reading, quoted
from domain.game_of_life.names import NAMES

CODE = re.compile(r"(?:\S*/)?(x([spq])([0-9]{1,9})_([0-9a-z]+))(?:/(\S+))?", re.IGNORECASE)
MAX_LENGTH = 1_000_000


def read(reading: Reading, start: int) -> Board:
    lines = reading.lines(start)
    line = next(lines)
    if len(line) > MAX_LENGTH:
        raise reading.error(f"an apgcode may have at most {MAX_LENGTH:,} characters")
    if not (found := CODE.fullmatch(line)):
        raise reading.error(f"{quoted(line)} is not an apgcode")
    code, kind, number, body, rule = found.groups()
    reading.set_rule(rule or "")
    board = _decoded(reading, body.lower())
    if kind.lower() == "s" and int(number) != board.count():
        raise reading.error(f"{quoted(code)} promises {number} cells, but has {board.count()}")
    if next(lines, None):
        raise reading.error("an apgcode must stand alone, but more text follows it")
    reading.name = NAMES.get(code.lower(), "") if reading.rule == LIFE else ""
    reading.loose_size = (box.width, box.height) if (box := board.bounds) else None
    return board


def _decoded(reading: Reading, body: str) -> Board:
    try:
        return Board(*decode(body), store=reading.store)
    except InputError as error:
        raise reading.error(str(error)) from None
