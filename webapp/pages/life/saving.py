"""A Life world as bytes. Unlike a pattern file these have no size limit, so they always open."""

from collections.abc import Iterator

import numpy as np

from domain.game_of_life import Board, Store
from domain.game_of_life.board import Quadtree
from domain.game_of_life.timeline import Moment, edit_before
from webapp.pages.life.state import About, LifeState
from webapp.runs.archive import pack, unpacked
from webapp.runs.series import Series
from webapp.runs.world import Json

VERSION = 2  # 1 had two arrays for each board, and three boards at most
BYTES_OF_EARLIER_EDITS = 2**20

Arrays = dict[str, np.ndarray]


class Saver:
    """It remembers the boards of its last save, most of which the next one needs again."""

    def __init__(self) -> None:
        self._trees: dict[int, tuple[Board, Quadtree]] = {}

    def to_bytes(self, state: LifeState, stride: int) -> bytes:
        kept = [*self._worth_keeping(state)]
        self._trees = {id(moment.board): (moment.board, tree) for moment, tree in kept}
        trees = [tree for _, tree in kept]
        facts = {
            "moments": [[m.generation, str(m.board.rule), t.origin, m.edited] for m, t in kept],
            "sizes": [[len(tree.leaves), len(tree.nodes)] for tree in trees],
            "stride": stride,
            "chart": state.series.rows,
            "about": state.about,
        }
        leaves, nodes, _ = zip(*trees, strict=True)
        return pack(VERSION, facts, {"leaves": np.concat(leaves), "nodes": np.concat(nodes)})

    def _worth_keeping(self, state: LifeState) -> Iterator[tuple[Moment, Quadtree]]:
        """The present, every edit that it and its future follow from, and some before those."""
        now, room = state.now, BYTES_OF_EARLIER_EDITS
        needed_from = edit_before(state.edits, now.generation).generation
        for moment in (now, *(e for e in reversed(state.edits) if e.generation != now.generation)):
            known = self._trees.get(id(moment.board))
            tree = known[1] if known else moment.board.quadtree()
            if moment.generation < needed_from:
                room -= tree.leaves.nbytes + tree.nodes.nbytes
            if room < 0:
                return
            yield moment, tree


def from_bytes(state: bytes, store: Store) -> tuple[LifeState, int]:
    with unpacked(state, VERSION) as (facts, arrays):
        moments = []
        for described, parts in zip(facts["moments"], _tree_parts(facts, arrays), strict=True):
            generation, rule, origin, edited = described
            board = Board.from_quadtree(Quadtree(*parts, tuple(origin)), rule=rule, store=store)
            moments.append(Moment(generation, board, edited))
        edits = tuple(sorted((m for m in moments if m.edited), key=lambda m: m.generation))
        name, author, comments = facts["about"]
        about, series = About(name, author, tuple(comments)), Series.of(facts["chart"])
        return LifeState(moments[0], edits, series, about), facts["stride"]


def _tree_parts(facts: Json, arrays: Arrays) -> list[tuple[np.ndarray, np.ndarray]]:
    if facts["version"] == 1:
        return [(arrays[f"leaves{n}"], arrays[f"nodes{n}"]) for n in range(len(facts["moments"]))]
    leaf_ends, node_ends = np.cumsum(facts["sizes"], axis=0)[:-1].T
    leaves, nodes = np.split(arrays["leaves"], leaf_ends), np.split(arrays["nodes"], node_ends)
    return [*zip(leaves, nodes, strict=True)]
