import random

import pytest

from webapp.worlds.series import MOST_OTHER_ROWS, WHOLE_ROWS, Series, SeriesCursor

NOISE = random.Random(1)
ROWS = [(time, NOISE.randrange(100, 200), NOISE.randrange(100, 200)) for time in range(60_000)]
ROWS[123], ROWS[31_000] = (123, 999, 150), (31_000, 150, 1)


def played(series, first, end):
    for start in range(first, end, 100):
        series = series.with_rows(ROWS[start : start + 100], peaks=(1, 2))
        assert len(series) <= 2 * WHOLE_ROWS + MOST_OTHER_ROWS
        assert series.is_whole(max(start + 100 - WHOLE_ROWS, first), start + 99)
    return series


def test_a_long_series_is_bounded_and_keeps_its_peaks_and_its_recent_past():
    rows = played(Series(), 0, len(ROWS)).rows
    assert {ROWS[0], ROWS[123], ROWS[31_000]} <= set(rows) <= set(ROWS)
    assert rows == sorted(rows)
    assert rows[-WHOLE_ROWS:] == ROWS[-WHOLE_ROWS:]


def test_a_thinned_stretch_is_filled_in_when_it_is_played_and_the_end_stays_whole():
    series = played(Series(), 0, len(ROWS))
    assert not series.is_whole(25_000, 25_100)
    series = played(series, 10_000, 30_000)
    assert set(ROWS[25_000:30_000]) | set(ROWS[-WHOLE_ROWS:]) <= set(series.rows) <= set(ROWS)


def test_rows_that_are_there_already_change_nothing():
    series = Series.of(ROWS[:500])
    assert series.with_rows(ROWS[100:400]) is series


def apply(news, rows):
    rows[news["keep"] : len(rows) - news["tail"]] = news["rows"]
    return len(news["rows"])


def test_a_viewer_stays_in_step_through_growth_jumps_cuts_and_thinning():
    chance, series, cursor, copy, now = random.Random(2), Series(), SeriesCursor(), [], 0
    for _ in range(1500):
        if chance.random() < 0.02:
            now = max(0, now + chance.randrange(-900, 900))
            series = series.before(now) if chance.random() < 0.3 else series
        series = series.with_rows(ROWS[now : (now := now + chance.randrange(1, 40))])
        news = cursor.news(series)
        apply(news, copy)
        assert copy == series.rows
    assert len(series) < series.end / 2


@pytest.mark.parametrize(("first", "most"), [(60_000, 2), (20_000, 130)], ids=["end", "gap"])
def test_a_frame_carries_few_rows(first, most):
    series, cursor, copy = played(Series(), 0, len(ROWS)), SeriesCursor(), []
    apply(cursor.news(series), copy)
    sent = 0
    for time in range(first, first + 300):
        series = series.with_rows([(time, 150, 150)])
        sent += apply(cursor.news(series), copy)
    assert sent <= 300 * most


def test_numbers_that_javascript_would_round_travel_as_text():
    news = SeriesCursor().news(Series.of([(0, 5), (2**53 + 1, 7), (2**60, 3**50)]))
    assert news["rows"] == [[0, 5], [str(2**53 + 1), 7], [str(2**60), str(3**50)]]
