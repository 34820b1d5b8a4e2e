import random
from contextlib import suppress

import pytest

from domain.charts.observed import read_observed
from domain.errors import InputError

YEARS, HARES, LYNXES = [1900, 1901, 1902, 1903], [3000.5, 47200, 702, 77.4], [4, None, 9.8, 3520]
BODY = "1900,3000.5,4\n1901,47200,\n1902,702,9.8\n1903,77.4,3520\n"
CLEAN = "Year,Hare,Lynx\n" + BODY
WITH_NA = CLEAN.replace(",\n", ",NA\n")
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
ACROSS = "Year,1900,1901,1902,1903\nHare,3000.5,47200,702,77.4\nLynx,4,,9.8,3520\n"


def each_line(text, change):
    return "".join(change(nth, line) + "\n" for nth, line in enumerate(text.splitlines()))


def indexed(text, heading, first):
    return each_line(text, lambda nth, line: f"{nth - 1 + first},{line}" if nth else heading + line)


FORMS = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": each_line(CLEAN, lambda _, line: f"| {line.replace(',', ' | ')} |"),
    "spaces": each_line(WITH_NA, lambda _, line: "  " + line.replace(",", "   ")),
    "spaces and tabs": each_line(WITH_NA, lambda _, it: it.replace(",", "\t", 1).replace(",", " ")),
    "spaces, decimal commas": WITH_NA.replace(",", " ").replace(".", ","),
    "semicolons": "sep=;\n" + EUROPEAN,
    "points for thousands": EUROPEAN.replace("3000", "3.000").replace("47200", "47.200"),
    "spaces for thousands": EUROPEAN.replace("3000", "3 000").replace("47200", "47\u202f200"),
    "commas for thousands": CLEAN.replace("3000.5", '"3,000.5"').replace("3520", '"3,520"'),
    "quoted": each_line(EUROPEAN, lambda _, line: '"' + line.replace(";", '","') + '"'),
    "title": "Pelts, 1900 to 1903\n\n" + CLEAN,
    "title of three parts": "Pelts, Canada, thousands\n" + CLEAN,
    "title over spaces": "Pelts from 1900 to 1903\n" + WITH_NA.replace(",", " "),
    "comments": '# From "a book, 1942\n# 12, 13, 14\n' + CLEAN.replace("1902", "# lean\n1902"),
    "numpy": "# " + WITH_NA.replace(",", " "),
    "headings of two lines": '"Year\n",Hare,"\nLynx"\n' + BODY,
    "units": "Year,Hare,Lynx\n,pelts,pelts\n" + BODY,
    "empty rows and columns": each_line(CLEAN, lambda _, it: f",{it.replace(',', ',,')},\n,,,"),
    "notes": CLEAN + "\nTotal,1,2\nSource: a book, 1942\n1 Rounded\n",
    "a column of words": each_line(CLEAN, lambda nth, it: f"{'Canada' if nth else 'Place'},{it}"),
    "short rows": CLEAN.replace(",\n", "\n"),
    **{f"missing as {it}": CLEAN.replace(",\n", f",{it}\n") for it in ("NaN", "-", "#N/A", "?")},
    "R": indexed(WITH_NA, '"",', 1),
    "R without a heading for its index": indexed(WITH_NA, "", 1),
    "R with spaces": indexed(WITH_NA, "", 1).replace(",", " "),
    "pandas": indexed(CLEAN, ",", 0),
    "pandas twice": indexed(indexed(CLEAN, "Unnamed: 0,", 0), ",", 0),
    "years as the index": CLEAN.removeprefix("Year"),
    "years last": each_line(CLEAN, lambda _, line: f"{line[5:]},{line[:4]}"),
    "out of order": "".join(CLEAN.splitlines(True)[nth] for nth in (0, 3, 1, 4, 2)),
    "dates": each_line(CLEAN, lambda nth, it: f"{it[:4]}-01-01{it[4:]}" if nth else it),
    "across": ACROSS,
    "across, with a title and no corner": "Pelts, by year\n" + ACROSS.removeprefix("Year"),
    "across, from pandas": ",0,1,2,3\n" + ACROSS,
    "across, with spaces": ACROSS.replace(",,", ",NA,").replace(",", " ").removeprefix("Year"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_is_read_as_people_save_it(form):
    table = read_observed(FORMS[form].encode())
    assert (table.time_name, table.times) == ("Year", YEARS)
    assert table.columns == [("Hare", HARES), ("Lynx", LYNXES)]


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "Pelts\n" + BODY,
        "# Pelts, by year\n" + BODY,
        "# Pelts\n" + WITH_NA.partition("\n")[2].replace(",", " "),
        each_line(BODY, lambda nth, line: f"{nth},{line}"),
        each_line(ACROSS, lambda _, line: line[5:]),
    ],
)
def test_columns_without_headings_are_numbered(text):
    table = read_observed(text.encode())
    assert (table.time_name, table.times) == ("Year", YEARS)
    assert table.columns == [("Series 1", HARES), ("Series 2", LYNXES)]


def test_what_was_left_out_or_assumed_is_told():
    table = read_observed(b'Day,Snowshoe hare,Site\n1,"1,200",a\n2,950,b\nMean,1075,\n')
    assert (table.times, table.columns) == ([1, 2], [("Snowshoe hare", [1200, 950])])
    assert table.notes == [
        "The column 'Site' was left out, as it is not numbers.",
        "Line 4 was left out.",
        "'1,200' was read as 1200.",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no table of numbers"),
        ("Lynx\n4\n6\n", "no table of numbers"),
        ("Hare,Lynx\n30,4\n70,6\n47,9\n", "no column looks like times"),
        ("Year;Hare\n1900;1.200\n1901;950\n", "line 2, '1.200' may be 1200 or 1.200"),
        ("Year\tHare\n1900\t1,200\n1901\t950\n", "line 2, '1,200' may be 1200 or 1.200"),
        (
            "Year;Hare\n1900;1.5\n1901;2,5\n1902;3,5\n",
            "line 2, '1.5' does not have a decimal comma",
        ),
        (CLEAN.replace("9.8", "9,8"), "line 4, .* has 4 cells, and line 1 has 3"),
        ("Pelts, by year\n" + BODY, "# before a title"),
        (CLEAN.replace(",", " "), "line 3, .* write NA"),
        (CLEAN.replace("702", "c. 700"), "line 4, 'c. 700' is not a number"),
        (CLEAN.replace("3000.5,4", "many,few"), "line 2, 'many' is not a number"),
        (CLEAN.replace("1902", "1901"), "line 3 and line 4 are both of '1901'"),
        (CLEAN.replace("1902", ""), "line 4 has no time"),
        (CLEAN.replace("1901", '"1901'), "quotation mark .* never closed"),
        (CLEAN.replace("702", "1e999"), "past the limit"),
        ("Year Snowshoe hare\n1900 1\n1901 2\n", "line 1 has 3 words over 2 columns"),
        ("Date,Hare\n01/02/1900,3\n01/03/1900,4\n", "write it as 1900-12-31"),
        ("Year,Kind,Count\n1900,hare,3\n1900,lynx,4\n1901,hare,5\n", "each species a column"),
        ("PK\x03\x04", "save it as CSV"),
        ("t" + ",n" * 13 + "\n1" + ",5" * 13 + "\n2" + ",6" * 13, "at most 12"),
        pytest.param("t,n\n" + "1,2\n" * 5001, "at most 5,000", id="long"),
        pytest.param(CLEAN * 100 + "x," * 1000, "400,000 cells", id="wide"),
        pytest.param("1,2\n" * 300_000, "at most 1 MB", id="large"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        read_observed(text.encode())


def test_a_mangled_table_is_read_or_refused_and_never_crashes():
    chance = random.Random(1)
    for _ in range(500):
        letters = list(chance.choice([*FORMS.values()]))
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(letters) + 1)
            letters[at : at + chance.choice([0, 1, 9])] = chance.choice(',;\t \n"#.-1x\0²')
        with suppress(InputError):
            table = read_observed("".join(letters).encode())
            assert table.times[0] < table.times[-1]
