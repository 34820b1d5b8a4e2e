import pytest

from domain.progress import Progress
from domain.still_lifes import cache, cached_census, census

DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:-1],
    "lengthened": lambda data: data + b"\0",
    "one bit": lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    "another version": lambda data: data.replace(b"format ", b"format 9"),
    "not ours": lambda data: b"\xff\xfe" * 100,
}


@pytest.mark.parametrize("cells", [3, 10])
def test_a_finished_search_is_not_repeated(cells, data_dir):
    assert cached_census(cells, data_dir) is None
    found, progress = census(cells, data_dir), Progress()
    assert census(cells, data_dir, progress=progress).csv() == found.csv()
    assert progress.total == 0
    assert cached_census(cells, data_dir).sheet() == found.sheet()


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_recomputed_and_mended(damage, data_dir):
    expected = census(9, data_dir).csv()
    (file,) = data_dir.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert cached_census(9, data_dir) is None
    assert census(9, data_dir).csv() == expected
    assert cached_census(9, data_dir).csv() == expected


def test_the_file_of_another_size_is_not_believed(data_dir):
    census(8, data_dir)
    cache._path(data_dir, 8, False).rename(cache._path(data_dir, 9, False))
    assert cached_census(9, data_dir) is None


def test_a_folder_that_cannot_be_made_loses_nothing(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert len(census(8, tmp_path / "file" / "data")) == 10
    assert "could not be cached" in caplog.text


def test_a_failed_write_leaves_no_draft(data_dir):
    cache._path(data_dir, 8, False).mkdir(parents=True)
    assert len(census(8, data_dir)) == 10
    assert list(data_dir.iterdir()) == [cache._path(data_dir, 8, False)]
