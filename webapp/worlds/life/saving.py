"""A Life world as bytes. Unlike a pattern file these have no size limit, so they always open."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from domain.game_of_life import Board, Rule, Store
from domain.game_of_life.board import Quadtree
from domain.game_of_life.rules.rule_file import RuleFile
from domain.game_of_life.timeline import Moment
from domain.game_of_life.trails import has_trails, history_rule, plain_rule
from webapp.worlds.life.state import About, LifeState
from webapp.worlds.saved_state import pack, unpacked
from webapp.worlds.series import Series
from webapp.worlds.world import Json

# 3 had no trails; 2 had one tree for each board, and no rule files; 1 had two arrays for each tree
VERSION = 4
BYTES_OF_EARLIER_EDITS = 2**20

Arrays = dict[str, np.ndarray]
RuleFiles = tuple[RuleFile, ...]
Trees = list[Quadtree]  # of a board's layers


class Saver:
    """Saves a world, and remembers the boards' trees, most of which the next save needs again."""

    def __init__(self) -> None:
        self._trees: dict[int, tuple[Board, Trees]] = {}

    def to_bytes(self, state: LifeState, stride: int, rule_files: RuleFiles) -> bytes:
        kept = [*self._worth_keeping(state)]
        self._trees = {id(moment.board): (moment.board, trees) for moment, trees in kept}
        trees = [tree for _, layers in kept for tree in layers]
        transitions = dict.fromkeys([*rule_files, *(m.board.rule.transition for m, _ in kept)])
        files = [each for each in transitions if isinstance(each, RuleFile)]
        facts = {
            "moments": [_described(moment, layers, files) for moment, layers in kept],
            "with_trails": [n for n, (moment, _) in enumerate(kept) if has_trails(moment.board)],
            "trails_since": state.trails_since,
            "sizes": [[len(tree.leaves), len(tree.nodes)] for tree in trees],
            "rule_files": [file.text for file in files],
            "rule_files_on_offer": len(rule_files),
            "stride": stride,
            "chart": state.series.rows,
            "about": state.about,
        }
        leaves, nodes, _ = zip(*trees, strict=True)
        return pack(VERSION, facts, {"leaves": np.concat(leaves), "nodes": np.concat(nodes)})

    def _worth_keeping(self, state: LifeState) -> Iterator[tuple[Moment, Trees]]:
        """Yield the present, every edit that it and its future follow from, and some earlier."""
        now, room = state.now, BYTES_OF_EARLIER_EDITS
        needed_from = state.last_own_edit.generation
        for moment in (now, *(e for e in reversed(state.edits) if e.generation != now.generation)):
            known = self._trees.get(id(moment.board))
            trees = known[1] if known else [layer.quadtree() for layer in moment.board.layers()]
            if moment.generation < needed_from:
                room -= sum(tree.leaves.nbytes + tree.nodes.nbytes for tree in trees)
            if room < 0:
                return
            yield moment, trees


def _described(moment: Moment, trees: Trees, files: list[RuleFile]) -> list[object]:
    """List a moment's generation, rule, layers' origins, whether it is an edit, and rule file."""
    rule = plain_rule(moment.board.rule)
    own_files = [place for place, file in enumerate(files) if file == rule.transition]
    return [moment.generation, str(rule), [tree.origin for tree in trees], moment.edited, own_files]


def from_bytes(state: bytes, store: Store) -> tuple[LifeState, int, RuleFiles]:
    with unpacked(state, VERSION) as (facts, arrays):
        files = tuple(map(RuleFile.read, facts.get("rule_files", ())))
        parts = deque(_tree_parts(facts, arrays))
        moments: list[Moment] = []
        for generation, spelling, origins, edited, own_files in _described_moments(facts):
            trees = [Quadtree(*parts.popleft(), tuple(origin)) for origin in origins]
            layers = [Board.from_quadtree(tree, store=store) for tree in trees]
            rule = Rule.parse(spelling, [files[n] for n in own_files])
            keeps_trails = len(moments) in facts.get("with_trails", ())
            board = Board.from_layers(layers, history_rule(rule) if keeps_trails else rule)
            moments.append(Moment(generation, board.at_generation(generation), edited))
        edits = tuple(sorted((m for m in moments if m.edited), key=lambda m: m.generation))
        name, author, comments = facts["about"]
        about, series = About(name, author, tuple(comments)), Series.of(facts["chart"])
        on_offer = files[: facts.get("rule_files_on_offer", 0)]
        saved = LifeState(moments[0], edits, series, about, trails_since=facts.get("trails_since"))
        return saved, facts["stride"], on_offer


def _described_moments(facts: Json) -> list[Any]:
    if facts["version"] < 3:
        return [
            [time, rule, [origin], edited, []] for time, rule, origin, edited in facts["moments"]
        ]
    return list(facts["moments"])


def _tree_parts(facts: Json, arrays: Arrays) -> list[tuple[np.ndarray, np.ndarray]]:
    if facts["version"] == 1:
        return [(arrays[f"leaves{n}"], arrays[f"nodes{n}"]) for n in range(len(facts["moments"]))]
    leaf_ends, node_ends = np.cumsum(facts["sizes"], axis=0)[:-1].T
    leaves, nodes = np.split(arrays["leaves"], leaf_ends), np.split(arrays["nodes"], node_ends)
    return [*zip(leaves, nodes, strict=True)]
