"""Takes off what stands round a grid: a short title, lines of numbers, a frame and an index."""

import re

from domain.game_of_life.grids.blocks import RULED_LINE
from domain.game_of_life.grids.grid import BLANK, Line
from domain.game_of_life.grids.symbols import FIELD, SEPARATOR, SPACED_OUT
from domain.words import quoted

MOST_LINES_OF_A_MARGIN = 16
LONGEST_TITLE = 200
FEWEST_OF_AN_INDEX = 3
COUNTING = "0123456789" * 10  # the last digits of the numbers of columns

WHOLE_NUMBER = r"[-+]?(?:0|[1-9][0-9]{0,14})"
PAIR = re.compile(rf"\s*+{WHOLE_NUMBER}[\s,;]++{WHOLE_NUMBER}[\s,;]*+")
NUMBER_LINE = re.compile(r"\s*+[1-9][0-9]{0,8}(?:[\s,;xX*\xd7]++[0-9]{1,9}){0,4}[\s,;]*+")
ROW_NUMBER = re.compile(r"\s*+([0-9]{1,7})(?:\s*?[:|,;\t)]| |$)")

NO_SEPARATORS = str.maketrans("", "", " ,;\t|")

UPRIGHTS = str.maketrans("│┃║", "|||")
SIDES = re.compile(r"^\s*+\||\|\s*+$")
# A line across a frame whose sides are |: +---+, box-drawing characters, or Markdown's |---|---|.
CROSSBAR = re.compile(r"[-+=_#*~ \u2500-\u257f]++|\s*+\|?+(?:\s*+:?+-{3,}+:?+\s*+\|){2,}+[-: ]*+")
SYMBOLS_OF_FRAMES = "-=_~#*+@█"
SYMBOLS_OF_LIVE_CELLS_TOO = "#*+@█"


def numbers_in(text: str) -> list[int]:
    """Return the numbers of a line such as `20 30`, `20x30` or `20 30 100`, and else none."""
    return [*map(int, re.findall("[0-9]+", text))] if NUMBER_LINE.fullmatch(text) else []


def left_out(lines: list[Line]) -> str:
    numbers = quoted(" / ".join(line.text.strip() for line in lines))
    return f"line {lines[0].number} has numbers that are not cells, and were left out: {numbers}"


# ----- Above and below -----


def without_titles_and_numbers(rows: list[Line]) -> tuple[list[Line], list[Line]]:
    """Take titles and lines of numbers off both ends. Return the rows left, and those lines."""
    of_cells = (row.text for row in rows if not _is_surely_of_numbers(row.text))
    longest = max(map(_run_together, of_cells), key=len, default="")
    above = _margin(rows, longest, most_numbers=5)
    rows = rows[len(above) :]
    below = _margin(rows[::-1], longest, most_numbers=1)
    rows = rows[: len(rows) - len(below)]
    return rows, sorted(above + below)


def _margin(rows: list[Line], longest_row: str, most_numbers: int) -> list[Line]:
    """Return the titles and lines of numbers that the rows begin with."""
    count = 0
    for place, row in enumerate(rows[:MOST_LINES_OF_A_MARGIN]):
        if not row.text.strip():
            continue
        if _counts_columns(row.text):
            break
        is_of_numbers = _is_of_numbers(row.text, longest_row, most_numbers)
        if not is_of_numbers and not _is_a_title(row.text, rows[place + 1 :], longest_row):
            break
        count = place + 1
    return rows[:count]


def _is_of_numbers(text: str, longest_row: str, most_numbers: int) -> bool:
    """Tell a line such as `10 10` from a row of a matrix, which has the same digits."""
    numbers = numbers_in(text)
    if not 0 < len(numbers) <= most_numbers or 0 in numbers[:2]:
        return False
    if _is_surely_of_numbers(text):
        return True
    is_shorter = len(_run_together(text)) < len(longest_row)
    is_one_digit_a_field = len(numbers) > 1 and max(numbers) == 1
    return is_shorter and not is_one_digit_a_field and set(longest_row) != {"1"}


def _is_surely_of_numbers(text: str) -> bool:
    return bool(numbers_in(text)) and bool(re.search("[2-9]", text))


def _is_a_title(text: str, rows: list[Line], longest_row: str) -> bool:
    """Tell whether most of a line is foreign to the rows that follow, like `t=0` or `Hi`."""
    characters = _run_together(text)
    if not rows or (len(characters) == len(longest_row) and len(set(characters)) <= 2):
        return False
    texts = [row.text for row in rows if not RULED_LINE.fullmatch(row.text)]
    own = set(characters[:LONGEST_TITLE])
    foreign = {each for each in own if not any(each in text for text in texts)}
    if len(foreign) == 1 and foreign <= set(".01OoXx*#?"):  # all live cells may be in the first row
        return False
    return 2 * sum(map(characters.count, foreign)) > len(characters)


def _run_together(text: str) -> str:
    return text.translate(NO_SEPARATORS)


# ----- A frame -----


def without_frame(rows: list[Line], warnings: list[str]) -> list[Line]:
    """Take off a frame that has | for its sides, or one that is drawn in a third symbol."""
    if not all(row.text.isascii() for row in rows):
        rows = [Line(number, text.translate(UPRIGHTS)) for number, text in rows]
    if any("|" in row.text for row in rows):
        between_bars = (row for row in rows if not CROSSBAR.fullmatch(row.text))
        rows = [Line(number, SIDES.sub("", text)) for number, text in between_bars]
    first = next((place for place, row in enumerate(rows) if row.text.strip()), len(rows))
    for symbol in SYMBOLS_OF_FRAMES:
        if inside := _inside_a_frame(symbol, rows[first:]):
            if symbol in SYMBOLS_OF_LIVE_CELLS_TOO:
                warnings.append(f"the border of {symbol!r} was read as a frame, not as cells")
            return inside
    return rows


def _inside_a_frame(symbol: str, rows: list[Line]) -> list[Line]:
    """Return what a border of one symbol holds, if that has two other symbols and not this one."""
    if len(rows) < 2 or symbol not in rows[0].text + rows[-1].text:
        return []
    bar = f"{symbol}{BLANK},;\t" + ("+" if symbol in "-=" else "")  # + makes a corner
    has_top, has_bottom = (not row.text.strip(bar) for row in (rows[0], rows[-1]))
    inside = rows[has_top : len(rows) - has_bottom]
    if all(row.text.strip()[:1] == row.text.strip()[-1:] == symbol for row in inside):
        inside = [Line(number, text.strip()[1:-1]) for number, text in inside]
    if any(symbol in row.text for row in inside):
        return []
    held = set(SEPARATOR.sub("", "".join(row.text for row in inside)))
    if all(SPACED_OUT.fullmatch(row.text) or SEPARATOR.search(row.text) for row in rows):
        held.discard(BLANK)  # it only stands between the cells
    return inside if len(held) > 1 else []


# ----- An index -----


def without_index(rows: list[Line]) -> list[Line]:
    """Take off a line that numbers the columns, and the number at the start of each row."""
    filled = [row for row in rows if row.text.strip()]
    if len(filled) > 1 and _counts_columns(filled[0].text):
        rows, fewest = filled[1:], 2
    elif len(filled) > 2 and SEPARATOR.match(filled[0].text) and _are_numbered(filled[1:]):
        rows, fewest = filled[1:], 2  # the heading of so few columns does not look like a count
    else:
        fewest = FEWEST_OF_AN_INDEX
    filled = [row for row in rows if row.text.strip()]
    if len(filled) < fewest or not _are_numbered(filled):
        return rows
    return [Line(number, ROW_NUMBER.sub("", text, count=1)) for number, text in filled]


def _counts_columns(text: str) -> bool:
    """Tell whether a line is such as `0 1 2 3`, `row,V1,V2,V3` or `0123456789012`."""
    fields = FIELD.findall(text[: len(COUNTING)])[:10]
    endings = fields[0] if len(fields) == 1 else "".join(field[-1] for field in fields)
    digits = endings if endings[:1].isdigit() else endings[1:]
    return len(digits) >= FEWEST_OF_AN_INDEX and COUNTING.find(digits[:10]) in (0, 1)


def _are_numbered(rows: list[Line]) -> bool:
    """Tell whether the rows begin with 0, 1, 2… or 1, 2, 3…, and are not just pairs of numbers."""
    first = ROW_NUMBER.match(rows[0].text)
    if not first or int(first[1]) > 1 or all(PAIR.fullmatch(row.text) for row in rows):
        return False
    found = (ROW_NUMBER.match(row.text) for row in rows)
    return all(each and int(each[1]) == number for number, each in enumerate(found, int(first[1])))
