"""A Life world as bytes. Unlike a pattern file these have no size limit, so they always open."""

import numpy as np

from domain.game_of_life import Board, Store
from domain.game_of_life.board import Quadtree
from domain.game_of_life.timeline import Moment
from webapp.life.undo import About, Snapshot
from webapp.runs.archive import pack, unpacked

VERSION = 1


def to_bytes(snapshot: Snapshot, stride: int) -> bytes:
    arrays: dict[str, np.ndarray] = {}
    described = []
    for number, (generation, board, edited) in enumerate(_worth_keeping(snapshot)):
        arrays[f"leaves{number}"], arrays[f"nodes{number}"], origin = board.quadtree()
        described.append([generation, str(board.rule), origin, edited])
    facts = {"moments": described, "stride": stride, "chart": snapshot.chart}
    return pack(VERSION, facts | {"about": snapshot.about}, arrays)


def from_bytes(state: bytes, store: Store) -> tuple[Snapshot, int]:
    with unpacked(state, VERSION) as (facts, arrays):
        moments = []
        for number, (generation, rule, origin, edited) in enumerate(facts["moments"]):
            tree = Quadtree(arrays[f"leaves{number}"], arrays[f"nodes{number}"], tuple(origin))
            board = Board.from_quadtree(tree, rule=rule, store=store)
            moments.append(Moment(generation, board, edited))
        edits, chart = [m for m in moments if m.edited], [tuple(row) for row in facts["chart"]]
        name, author, comments = facts["about"]
        about = About(name, author, tuple(comments))
        return Snapshot(moments[0], edits, chart, about), facts["stride"]


def _worth_keeping(snapshot: Snapshot) -> list[Moment]:
    """The present, the edit that it follows from, and the last edit, where Reset leads."""
    now, edits = snapshot.now, snapshot.edits
    earlier = [edit for edit in edits if edit.generation <= now.generation]
    return list({moment.generation: moment for moment in (now, earlier[-1], edits[-1])}.values())
