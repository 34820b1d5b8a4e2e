"""What surrounds a pattern in a paste: quotation marks, code tags, prose and other patterns.

No step here adds or removes a line, so a message can name the line as the user sees it.
"""

import re

from domain.game_of_life.formats.limits import MAX_COMMENTS, MAX_HEAD
from domain.game_of_life.formats.reading import Reading
from domain.game_of_life.rules.rule import Rule, RuleError
from domain.words import quoted

FLAGS = re.IGNORECASE | re.MULTILINE
FENCE = "```"
CLOSING_TAG = "[/code]"

END_OF_QUOTATION = re.compile(r"^([ \t]*+>.*+\n)[ \t]*+(?=\n\s*+[^>])", FLAGS)
QUOTATION_MARKS = re.compile(r"^(?:[ \t]*+>)++ ?", FLAGS)
UP_TO_OPENING_TAG = re.compile(r"^(?![#!])(?:[^\[\n]++|\[(?!/?code\]))*+\[code\](?=.)", FLAGS)
INLINE_CODE = re.compile(r"^[ \t]*+`++([^`\n]++)`++[ \t]*+$", FLAGS)

HEADER = r"(?:#Life[ \t]*+1\.0|\[M2\]|x[ \t]*+=[ \t]*+\d|!Name:)"
HEADERS_AND_NOTES = re.compile(
    r"(?:\s*+(?:#(?![#.]).*+|\[M2\].*+|(?:x|y|rule) *+=.*+))*+\s*+", FLAGS
)
NEXT_PART = re.compile(rf"\n(?=[ \t]*+(?:{FENCE}|{HEADER}))", FLAGS)
LOOKS_LIKE_A_PATTERN = re.compile(
    r"""^[ \t]*+(?:
        \[M2\]
      | (?![#!]) .*? \bx\ *+=\ *+\d++[ ,]*+y\ *+=\ *+\d               # the header of an RLE
      | (?=[\db$]*+o) (?=[bo]*+[\d$]) [\dbo$]++!                       # RLE without one
      | (?:\#Life\ *+1\.0|!Name:).*+ (?:\n[#!].*+){0,50}+ \n[-+\d.*o]  # a header, notes and cells
      | x[spq]\d++_[0-9a-z]++                                           # an apgcode
      | (?=[. ]*+\n?[. ]*+[o*]) (?:[.o*][.o* ]*+(?:\n\ *+|\Z)){2}      # two rows of a picture
      | (?-i:\.*+O[.O]{2,}+)$                                           # one that is a figure
      | (?:[-X\#]{2,}+(?:\n\ *+|\Z)){3}                                # three, in other symbols
      | (?:[\[ ]*+[01][01,;\t \]]++(?:\n|\Z|(?=\[))){2}                # two rows of a matrix
    )""",
    FLAGS | re.VERBOSE,
)
CHANGES_CELLS = re.compile(r"\b(?:PASTE|RANDOMI[SZ]E|KILLGLIDERS)\b")
RULE_IN_PROSE = re.compile(
    r"^[ \t]*+(?:#R[ \t]++(\S*/\S*)|(?![#!]).*?\b(B[0-8][-\w]*+/S(?:[0-8][-\w]*+)?)(?![-/\w]))",
    FLAGS,
)


def unwrapped(text: str) -> str:
    """Remove the marks that a mail, forum or chat puts in front of a text's lines."""
    if ">" in text:
        text = QUOTATION_MARKS.sub("", END_OF_QUOTATION.sub(rf"\1{FENCE}", text))
    if "[code]" in text:
        text = UP_TO_OPENING_TAG.sub("", text)
    return INLINE_CODE.sub(r"\1", text) if "`" in text else text


def end_of_pattern(text: str, start: int) -> int:
    """Find where the pattern's code block or quotation closes, or the next header begins."""
    headers = HEADERS_AND_NOTES.match(text, start)
    cells = headers.end() if headers else start
    next_part = NEXT_PART.search(text, cells)
    end = next_part.end() if next_part else len(text)
    tag = text.find(CLOSING_TAG, cells, end)
    return tag if tag >= 0 else end


def first_prose(text: str) -> str | None:
    lines = (line.strip() for line in text[:MAX_HEAD].split("\n"))
    return next((line for line in lines if line and not line.startswith((FENCE, "[", "#"))), None)


def read_afterword(reading: Reading) -> None:
    """Take all that follows the pattern as comments, up to the limits on comments."""
    for line in reading.lines(reading.end, reading.end + MAX_HEAD):
        if len(reading.comments) == MAX_COMMENTS:
            break
        if line not in (FENCE, CLOSING_TAG):
            reading.add_comment(re.sub(r"^#[CD]?", "", line))


def warn_of_other_patterns(reading: Reading, start: int) -> None:
    for begin, end in (0, start), (reading.end, reading.end + MAX_HEAD):
        if found := LOOKS_LIKE_A_PATTERN.search(reading.text[begin:end]):
            reading.warnings.append(
                f"the text holds more than one pattern: the one at line {reading.line_at(start)}"
                f" was read, and the one at line {reading.line_at(begin + found.start())} was not"
            )
            return


def warn_of_scripts(reading: Reading) -> None:
    """Warn of any command in a LifeViewer script that would change the cells."""
    comments = " ".join(reading.comments)
    scripts = (piece.partition("]]")[0] for piece in comments.split("[[")[1:])
    if commands := sorted({name for script in scripts for name in CHANGES_CELLS.findall(script)}):
        reading.warnings.append(
            f"its LifeViewer script was not run, so what {' and '.join(commands)} would do to the"
            " cells is missing"
        )


def warn_of_other_rules(reading: Reading, start: int) -> None:
    """Warn if the prose above the pattern names another rule than the one it was read in."""
    for found in RULE_IN_PROSE.finditer(reading.text, 0, start):
        spelling = found[1] or found[2]
        if not _is_spelling_of(reading.rule, spelling):
            reading.warnings.append(
                f"line {reading.line_at(found.start())} mentions the rule {quoted(spelling)},"
                f" but the pattern was read as {reading.rule.unbounded()}"
            )
            return


def _is_spelling_of(rule: Rule, spelling: str) -> bool:
    try:
        return Rule.parse(spelling).unbounded() == rule.unbounded()
    except RuleError:
        return False
