"""MCell's files, which are read only. Every line begins with a tag, and the cells are RLE.

#MCell 4.20
#GAME Generations
#RULE /2/3
#BOARD 80x60
#WRAP 1
#L .A$AB
"""

import re
import string
from collections import defaultdict

from domain.game_of_life.board import Board
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.formats.scanner import (
    ALIVE,
    DEAD,
    DIGIT,
    IGNORED,
    LETTERS,
    NEXT_ROW,
    Scanner,
    alphabet,
    lettered_states,
)
from domain.words import quoted

PREFIXES = "abcdefghij"
SYNTAX = {string.digits: DIGIT, string.whitespace: IGNORED, "$": NEXT_ROW, ".": DEAD}
MANY_STATES = alphabet(SYNTAX | lettered_states(PREFIXES))
AGES = alphabet(SYNTAX | {LETTERS: ALIVE, PREFIXES: IGNORED})  # with two states, they only colour
GAMES = ("", "life", "generations", "larger than life")
TAGGED = re.compile(r"#([A-Za-z]+) ?(.*)")
NOT_CELLS = re.compile(r"^(?:[ \t]*+#L(?![A-Z])|.*+)", re.MULTILINE | re.IGNORECASE)
SIZE = re.compile(r"([0-9]{1,9}) *x *([0-9]{1,9})", re.IGNORECASE)


def read(reading: Reading, start: int) -> Board:
    _read_settings(reading, start)
    cells = NOT_CELLS.sub(lambda other: " " * len(other[0]), reading.text[: reading.end])
    scanner = Scanner(reading, MANY_STATES if reading.states > 2 else AGES, "MCell", cells)
    scanner.check(start)
    return _centred(scanner.board(start), reading)


def _read_settings(reading: Reading, start: int) -> None:
    settings: dict[str, str] = defaultdict(str)
    rule_at = start
    for found in filter(None, map(TAGGED.match, reading.lines(start))):
        tag, words = found[1].upper(), found[2]
        if tag == "D":
            reading.add_comment(words)
        elif tag != "L":
            settings[tag] += words.strip()
        if tag in ("RULE", "GOLLY"):
            rule_at = reading.offset
    reading.offset = rule_at
    if settings["GAME"].lower() not in GAMES and not settings["GOLLY"]:
        raise reading.error(f"MCell's game {quoted(settings['GAME'])} is not supported")
    rule = settings["GOLLY"] or settings["RULE"]
    reading.set_rule(rule if ":" in rule else rule + _edges(reading, settings))


def _edges(reading: Reading, settings: dict[str, str]) -> str:
    if not settings["BOARD"]:
        return ""
    if not (size := SIZE.fullmatch(settings["BOARD"])):
        raise reading.error(f"#BOARD takes a size such as 80x60, not {quoted(settings['BOARD'])}")
    return f":{'T' if settings['WRAP'] == '1' else 'P'}{size[1]},{size[2]}"


def _centred(board: Board, reading: Reading) -> Board:
    """Centre cells on a bounded board as Golly does, keeping empty rows and columns before them."""
    topology, box = (reading.chosen_rule or reading.rule).topology, board.bounds
    if not topology or not box:
        return board
    (left, top), (width, height) = topology.corner, topology.size
    return board.shifted(left + (width - box.width + 1) // 2, top + (height - box.height + 1) // 2)
