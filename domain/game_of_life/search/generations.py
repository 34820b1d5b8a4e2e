"""Reading a template that gives several generations, or cells that never change.

    rlifesrc: an RLE each    Logic Life Search    grids
    ?o?$?o?$?o?!             0  a  *              .o=
    3?$3o$3?!                1 -a  0              ?o=

                             0  a  *              oo=
                             0  b  1              ?.=

Each becomes rows of Logic Life Search's words: 0, 1, * for free, and names, with = besides.
Any other text is left to the readers of patterns.
"""

import re
from itertools import groupby
from typing import NamedTuple

from domain.errors import InputError
from domain.game_of_life.errors import PatternError
from domain.game_of_life.grids.grid import Line
from domain.game_of_life.grids.run_lengths import rows_of_runs
from domain.game_of_life.search.problem import LONGEST_PERIOD, LONGEST_SIDE
from domain.words import counted, quoted

Rows = list[list[str]]

DEAD, ALIVE, FREE, UNCHANGING = "0", "1", "*", "="
SYMBOLS = dict.fromkeys(".bB0-_", DEAD) | dict.fromkeys("oOA1*xX", ALIVE)
SYMBOLS |= {"?": FREE, "=": UNCHANGING}

SEPARATORS = re.compile(r'[\s,;"]+')
WORD = re.compile(r"-*(?:\*|\w+)['\u2019]*")
RUNS = re.compile(r"[0-9boOAB.?=$!\s]+")
RULE = re.compile(r"(?:^[#!]?|,)\s*rule\s*[=:]\s*([^\s;\"]*[^\s;\",])", re.IGNORECASE)
SIZE = re.compile(r"\s*x\s*=\s*[0-9]+\s*,\s*y\s*=\s*[0-9]+(\s*,\s*rule\s*=\s*\S+)?", re.IGNORECASE)
LABEL = re.compile(r"\W*(?:gen(?:eration)?|phase|step)\W+[0-9]+\W*|\W*t ?= ?[0-9]+\W*|```.*", re.I)
PROSE = re.compile(r"[^\W\d_]{3}")


class Generations(NamedTuple):
    """The cells of each generation, all of one size."""

    grids: list[Rows]
    is_of_lls: bool = False  # Logic Life Search, which gives the first generation again at the end


def read_generations(text: str, warnings: list[str]) -> Generations | None:
    """Read a template of several generations, or with a =. Return None for any other text.

    Whatever is doubtful in it is added to `warnings`.
    """
    lines = [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]
    lines = [Line(number, _cells_on(line)) for number, line in lines if not _is_comment(line)]
    has_runs = any(RUNS.fullmatch(line.text) and re.search("[$!]", line.text) for line in lines)
    found = _of_runs(lines, warnings) if has_runs else _of_grids(_blocks_of(lines), warnings)
    if not found:
        return None
    if len(found.grids) > LONGEST_PERIOD + 1:
        raise InputError(f"A template has at most {LONGEST_PERIOD + 1} generations.")
    if max(len(found.grids[0]), len(found.grids[0][0])) > LONGEST_SIDE:
        raise InputError(f"A template is from 1 to {LONGEST_SIDE} cells a side.")
    return found


def rule_named_in(text: str) -> str | None:
    return next((found[1] for line in text.split("\n") if (found := RULE.search(line))), None)


def _is_comment(line: str) -> bool:
    is_the_end_of_runs = line.strip() == "!"
    return line.lstrip(' \t"').startswith(("#", "!")) and not is_the_end_of_runs


def _cells_on(line: str) -> str:
    """Leave out a comment, an RLE's header, a rule, and a label such as "Generation 2"."""
    line = line.partition("#")[0]
    line = line[size.end() :] if (size := SIZE.match(line)) else line
    return "" if RULE.match(line) or LABEL.fullmatch(line) else line.strip(' \t,;"')


def _of_runs(lines: list[Line], warnings: list[str]) -> Generations | None:
    """Read RLEs as rlifesrc does, to which a cell that is not written is free."""
    runs = "".join(line.text for line in lines if RUNS.fullmatch(line.text))
    pieces = [piece for piece in runs.split("!") if piece.strip()]
    if UNCHANGING not in runs and (len(pieces) < 2 or "?" not in runs):
        return None
    warnings += _of_other_lines(lines)
    try:
        grids = [rows_of_runs(piece, LONGEST_SIDE) for piece in pieces]
    except InputError:
        raise InputError(f"A template is from 1 to {LONGEST_SIDE} cells a side.") from None
    if not runs.rstrip().endswith("!"):
        warnings.append("the text may have been cut off: the last RLE does not end with '!'")
    cells = [[[SYMBOLS[symbol] for symbol in row] for row in rows] for rows in grids]
    return Generations(_padded(cells, FREE if len(cells) > 1 else DEAD))


def _of_other_lines(lines: list[Line]) -> list[str]:
    """Warn of the prose round some RLEs, and refuse a line of them that is damaged."""
    warnings, is_inside = [], False
    for line in (line for line in lines if line.text):
        if RUNS.fullmatch(line.text):
            is_inside = not line.text.endswith("!")
        elif is_inside or "$" in line.text or not PROSE.search(line.text):
            stray = RUNS.sub("", line.text)[0]
            raise PatternError(f"{stray!r} is no cell: use b, o, ? or =", line.number)
        else:
            warnings.append(_left_out(line))
    return warnings[:1]


def _blocks_of(lines: list[Line]) -> list[list[Line]]:
    """Split lines at the empty ones. If those follow every row, only two or more count."""
    blocks = [[*block] for has_text, block in groupby(lines, lambda x: bool(x.text)) if has_text]
    if any(len(block) > 1 for block in blocks):
        return blocks
    rows = enumerate(line for [line] in blocks)
    spaced_alike = groupby(rows, lambda row: row[1].number - 2 * row[0])
    return [[line for _, line in block] for _, block in spaced_alike]


def _of_grids(blocks: list[list[Line]], warnings: list[str]) -> Generations | None:
    titles = [line for block in blocks for line in block if _is_prose(line, block)]
    blocks = [rows for block in blocks if (rows := [line for line in block if line not in titles])]
    text = " ".join(line.text for block in blocks for line in block)
    if UNCHANGING in text or "?" in text:
        found = _of_symbols(blocks, text, warnings)
    else:
        found = _of_words(blocks) if _is_of_lls(blocks, set(SEPARATORS.split(text))) else None
    if found and titles:
        warnings.append(_left_out(titles[0]))
    return found


def _is_prose(line: Line, block: list[Line]) -> bool:
    """Tell a title from a row, whose words are as many as the next row's, or include a cell."""
    words = SEPARATORS.split(line.text)
    if not PROSE.search(line.text) or _is_all_cells(line.text):
        return False
    is_like_a_row = any(len(SEPARATORS.split(x.text)) == len(words) for x in block if x != line)
    if len(words) == 1:
        return sum(symbol in SYMBOLS for symbol in line.text) < len(line.text) / 2
    return not (is_like_a_row and all(map(WORD.fullmatch, words))) and FREE not in words


def _of_symbols(blocks: list[list[Line]], text: str, warnings: list[str]) -> Generations | None:
    """Read grids in which ? is free. As in plaintext, the end of a short row is dead."""
    if not _has_unchanging_cells([line.text for block in blocks for line in block]):
        if len(blocks) == 1 or "?" not in text:
            return None
        if uneven := next((block for block in blocks if len(block) != len(blocks[0])), None):
            warnings.append(
                f"the grid at line {uneven[0].number} is not as high as the first, so they were"
                " not read as generations"
            )
            return None
    if "*" in text and "1" in text:
        raise PatternError("it has both * and ? for a free cell: use only one", blocks[0][0].number)
    _check_heights(blocks)
    return Generations(_padded([[_symbols_of(line) for line in block] for block in blocks], DEAD))


def _has_unchanging_cells(rows: list[str]) -> bool:
    """Tell a = that is a cell from one in a setting, or in a line above or below a drawing."""
    marked = [row for row in rows if UNCHANGING in row and _is_all_cells(row)]
    is_among_others = any(set(SEPARATORS.sub("", row)) != {UNCHANGING} for row in marked)
    return is_among_others or len(marked) == len(rows) or bool(marked and "?" in "".join(rows))


def _is_all_cells(text: str) -> bool:
    return set(SEPARATORS.sub("", text)) <= set(SYMBOLS)


def _symbols_of(line: Line) -> list[str]:
    symbols = SEPARATORS.sub("", line.text)
    if stray := next((symbol for symbol in symbols if symbol not in SYMBOLS), None):
        raise PatternError(f"{stray!r} is no cell: use . for dead, o, ? or =", line.number)
    return [SYMBOLS[symbol] for symbol in symbols]


def _is_of_lls(blocks: list[list[Line]], words: set[str]) -> bool:
    """Tell Logic Life Search's words from a drawing in two symbols, such as 0 and *."""
    if not blocks or not any(SEPARATORS.search(line.text) for line in blocks[0]):
        return False
    if len(blocks) == 1:
        return FREE in words and len(words) > 2 and all(map(WORD.fullmatch, words))
    if words <= {DEAD, ALIVE, FREE}:
        return FREE in words
    has_names = any(re.fullmatch(r"-?[^\W\d]\w*", word) for word in words)
    return has_names and "." not in words and (len(words) > 2 or FREE in words)


def _of_words(blocks: list[list[Line]]) -> Generations:
    _check_heights(blocks)
    width = len(SEPARATORS.split(blocks[0][0].text))
    return Generations([[_words_of(line, width) for line in block] for block in blocks], True)


def _words_of(line: Line, width: int) -> list[str]:
    words = SEPARATORS.split(line.text)
    if len(words) != width:
        cells = counted(len(words), "cell")
        raise PatternError(f"this row has {cells}, but the first has {width}", line.number)
    return [_plain_word(word, line) for word in words]


def _plain_word(word: str, line: Line) -> str:
    """Check a word, and work out its minus signs, each of which means "not"."""
    if not WORD.fullmatch(word):
        raise PatternError(f"{quoted(word)} is no cell: use 0, 1, * or a name", line.number)
    if word.endswith(("'", "\u2019")):
        cause = (
            f"the ' of {word[:20]} lets a cell break the rule, which Find never does: take it out"
        )
        raise PatternError(cause, line.number)
    name = word.lstrip("-")
    if (len(word) - len(name)) % 2 == 0:
        return name
    return {DEAD: ALIVE, ALIVE: DEAD, FREE: FREE}.get(name, f"-{name}")


def _check_heights(blocks: list[list[Line]]) -> None:
    for block in blocks:
        if len(block) != len(blocks[0]):
            raise PatternError(
                f"this generation has {counted(len(block), 'row')}, but the first has"
                f" {len(blocks[0])}. An empty line starts a generation, so write out every row",
                block[0].number,
            )


def _padded(grids: list[Rows], cell: str) -> list[Rows]:
    height = max(1, *map(len, grids))
    width = max(1, *(len(row) for rows in grids for row in [*rows, []]))
    tall = (rows + [[] for _ in range(height - len(rows))] for rows in grids)
    return [[row + [cell] * (width - len(row)) for row in rows] for rows in tall]


def _left_out(line: Line) -> str:
    return f"line {line.number} holds no cells, and was left out: {quoted(line.text)}"
