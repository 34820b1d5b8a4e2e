from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

from domain.errors import Cancelled, InputError
from domain.game_of_life.analysis.apgcode import decode, encode
from domain.game_of_life.analysis.symmetry import symmetry_of
from domain.progress import CancelFlag, Progress
from domain.still_lifes import LARGEST, cached_census, census, search, starts
from domain.still_lifes.apgcode_kernel import CLASS_NAMES, encode_figures
from domain.still_lifes.islands import are_pseudo
from domain.still_lifes.search import Shard
from tests.domain.still_lifes import naive

# From 1 cell on: OEIS A019473 and A056613.
STRICT = (0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121, 240, 619, 1353, 3286, 7773, 19044, 45759, 112243)
PSEUDO = (0, 0, 0, 0, 0, 0, 0, 1, 1, 7, 16, 55, 110, 279, 620, 1645, 4067, 10843, 27250, 70637)


def found_by(shard):
    return sorted(search.search(shard, CancelFlag()).tolist())


@pytest.mark.parametrize("cells", range(1, 19))
def test_counts_equal_the_oeis(cells):
    """Past 16, where a search that adds an island only to mend another begins to miss some."""
    counts = census(cells).counts()
    assert sum(counts["strict"].values()) == STRICT[cells - 1]
    assert sum(counts["pseudo"].values()) == PSEUDO[cells - 1]


@pytest.mark.parametrize("cells", range(3, 9))
def test_the_naive_search_finds_the_same(cells):
    found = {figure.apgcode: figure.kind for figure in census(cells)}
    assert found == naive.still_lifes(cells, width=6, height=6)


def test_each_figure_is_what_the_definitions_say():
    for figure in [*census(12), *census(17)[::20]]:
        assert figure.kind == naive.kind(set(figure.cells))
        assert figure.apgcode == f"xs{len(figure.cells)}_{encode(figure.cells)}"


def test_a_figure_that_splits_in_three_but_not_in_two_is_pseudo():
    cells = set(decode("bd0mk2sgz1785d0mq"))  # Gabriel Nivasch's triple pseudo still life
    assert naive.kind(cells) == "pseudo"
    assert are_pseudo(np.array([sorted(cells)], np.uint8)).tolist() == [True]


def test_bulk_encoding_equals_the_plain_one():
    rng = np.random.default_rng(1)
    for cells, side in [(4, 4), (5, 3), (6, 4), (8, 4), (9, 16), (22, 30)]:
        picks = [rng.choice(side * side, cells, replace=False) for _ in range(300)]
        given = np.stack(np.divmod(picks, side), axis=-1).astype(np.uint8)
        encoded = encode_figures(given)
        for figure, body, number, turned in zip(given.tolist(), *encoded, strict=True):
            assert body.decode() == encode(map(tuple, figure))
            assert CLASS_NAMES[number] == symmetry_of(map(tuple, figure)).name
            assert set(map(tuple, turned.tolist())) == set(decode(body.decode()))


def test_shards_divide_the_work_evenly_and_without_overlap():
    parts = [found_by(Shard(15, number, 5)) for number in range(5)]
    assert sorted(figure for part in parts for figure in part) == found_by(Shard(15, 0, 1))
    assert max(map(len, parts)) < 2 * min(map(len, parts))


def test_no_figure_is_lost_when_there_are_more_than_expected(monkeypatch):
    expected = found_by(Shard(11, 0, 1))
    monkeypatch.setattr(search, "ROOM_FOR_FIGURES", 1)
    assert found_by(Shard(11, 0, 1)) == expected


def test_progress_counts_the_shards():
    progress = Progress()
    census(10, progress=progress)
    assert progress.done == progress.total > 1


def test_a_cancelled_search_stops_and_caches_nothing(tmp_path):
    progress = Progress()

    class CancellingPool(ThreadPoolExecutor):
        def submit(self, *job):
            future = super().submit(*job)
            future.add_done_callback(lambda _: progress.cancel.set())
            return future

    with CancellingPool(1) as pool, pytest.raises(Cancelled):
        census(LARGEST, tmp_path, pool, progress)
    assert progress.done < progress.total
    assert cached_census(LARGEST, tmp_path) is None


def test_the_kernel_itself_heeds_the_flag():
    block, shard, cancel = 0b100001011, Shard(4, 0, 1), CancelFlag()

    def count():
        room = np.empty((9, 4), np.uint16)
        start = starts._start_from(block)
        return search._explore(
            search._blank_search(start, shard), start.decisions, 0, room, cancel.raised
        )

    assert count() == 1
    cancel.set()
    assert count() == 0


def test_a_dask_cluster_finds_the_same():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        assert census(12, executor=client.get_executor(pure=False)).csv() == census(12).csv()


@pytest.mark.parametrize("cells", [0, -4, LARGEST + 1, 10**30, 8.0, "8", None])
def test_a_size_out_of_range_is_refused(cells, tmp_path):
    for function in (census, cached_census):
        with pytest.raises(InputError, match=f"from 1 to {LARGEST} cells"):
            function(cells, tmp_path)
