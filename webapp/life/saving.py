"""A Life world as bytes: an .npz of quadtrees, with the rest as JSON among them.

Unlike a pattern file this has no size limit, so whatever was saved can be opened.
"""

import io
import json
import zipfile

import numpy as np

from domain.game_of_life import Board, Store
from domain.game_of_life.board import Quadtree
from domain.game_of_life.timeline import Moment
from webapp.life.undo import About, Snapshot
from webapp.storage import StorageError

VERSION = 1


def to_bytes(snapshot: Snapshot, stride: int) -> bytes:
    """Of the past, the chart is kept, and the last edit, which is where Reset leads."""
    earlier = [edit for edit in snapshot.edits if edit.generation <= snapshot.now.generation]
    moments = {
        moment.generation: moment for moment in (snapshot.now, earlier[-1], snapshot.edits[-1])
    }
    arrays: dict[str, np.ndarray] = {}
    described = []
    for number, (generation, board, edited) in enumerate(moments.values()):
        arrays[f"leaves{number}"], arrays[f"nodes{number}"], origin = board.quadtree()
        described.append([generation, str(board.rule), origin, edited])
    facts = {"version": VERSION, "moments": described, "stride": stride}
    text = json.dumps(facts | {"chart": snapshot.chart, "about": snapshot.about})
    file = io.BytesIO()
    np.savez(file, facts=np.frombuffer(text.encode(), np.uint8), allow_pickle=False, **arrays)
    return file.getvalue()


def from_bytes(state: bytes, store: Store) -> tuple[Snapshot, int]:
    try:
        with np.load(io.BytesIO(state)) as arrays:
            return _read(dict(arrays), store)
    except (zipfile.BadZipFile, ValueError, KeyError, EOFError) as error:
        raise StorageError(f"This saved world is damaged, and was left as it is: {error}") from None


def _read(arrays: dict[str, np.ndarray], store: Store) -> tuple[Snapshot, int]:
    facts = json.loads(arrays["facts"].tobytes())
    if facts["version"] > VERSION:
        raise StorageError("This world was saved by a newer Tidelife. Upgrade to open it.")
    moments = []
    for number, (generation, rule, origin, edited) in enumerate(facts["moments"]):
        tree = Quadtree(arrays[f"leaves{number}"], arrays[f"nodes{number}"], tuple(origin))
        moments.append(
            Moment(generation, Board.from_quadtree(tree, rule=rule, store=store), edited)
        )
    edits = sorted((moment for moment in moments if moment.edited), key=lambda m: m.generation)
    name, author, comments = facts["about"]
    chart = [tuple(row) for row in facts["chart"]]
    return Snapshot(moments[0], edits, chart, About(name, author, tuple(comments))), facts["stride"]
