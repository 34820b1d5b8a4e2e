import random

from webapp.runs.series import CAPACITY, Bookmark, Series


def test_a_long_series_is_bounded_and_keeps_its_peaks():
    noise = random.Random(1)
    rows = [(time, noise.randrange(100, 200), noise.randrange(100, 200)) for time in range(60_000)]
    rows[123], rows[31_000] = (123, 999, 150), (31_000, 150, 1)
    series = Series()
    for start in range(0, len(rows), 100):
        series.extend(rows[start : start + 100], peaks=(1, 2))
        assert len(series.rows) <= CAPACITY
    assert {rows[0], rows[123], rows[31_000], rows[-1]} <= set(series.rows) <= set(rows)
    assert series.rows == sorted(series.rows)


def test_a_viewer_stays_in_step_through_growth_cuts_and_thinning():
    chance, series, bookmark, copy, sent = random.Random(2), Series([(0, 0)]), Bookmark(), [], 0
    for _ in range(1500):
        end = series.rows[-1][0]
        if chance.random() < 0.005:
            series.cut(end - chance.randrange(min(end, 300) + 1) + 1)
            end = series.rows[-1][0]
        series.extend((end + n, chance.randrange(99)) for n in range(chance.randrange(20)))
        news = bookmark.news(series)
        copy[news["keep"] :] = news["rows"]
        sent += len(news["rows"])
        assert copy == series.rows
    assert sent < 1500 * 60
