"""The @TREE of a rule file, which is a diagram already: a node a line, the root last.

num_states=2
num_neighbors=4
num_nodes=7
1 0 1            its depth, then for each state a next state or, higher up, an earlier node
"""

import re
from collections.abc import Iterable

import numpy as np

from domain.game_of_life.rules.diagram import Diagram, check_size
from domain.game_of_life.rules.errors import FaultyLine, RuleError
from domain.game_of_life.rules.neighbourhoods import MIDDLE, NE, NW, SE, SW, E, N, S, W
from domain.game_of_life.rules.rule_table import Line
from domain.game_of_life.rules.transition import MOST_STATES
from domain.words import quoted

ORDERS = {4: (N, W, E, S, MIDDLE), 8: (NW, NE, SW, SE, N, W, E, S, MIDDLE)}
SETTING = re.compile(r"(num_states|num_neighbou?rs|num_nodes)\s*[=:]\s*([0-9]{1,9})", re.IGNORECASE)
NODE = re.compile(r"[0-9]{1,9}(?:\s++[0-9]{1,9})++")


def diagram_of_tree(lines: Iterable[Line]) -> Diagram:
    settings, nodes = {}, []
    for number, words in lines:
        if setting := SETTING.fullmatch(words):
            settings[setting[1].lower().replace("bour", "bor")] = int(setting[2])
        elif NODE.fullmatch(words):
            nodes.append((number, [*map(int, words.split())]))
        else:
            raise FaultyLine(number, f"{quoted(words)} is no node of a tree")
    states, order = settings.get("num_states", 0), ORDERS.get(settings.get("num_neighbors", 0))
    if not order or not 2 <= states <= MOST_STATES:
        raise RuleError(f"a tree needs num_states, up to {MOST_STATES}, and num_neighbors, 4 or 8")
    if not nodes or len(nodes) != settings.get("num_nodes") or nodes[-1][1][0] != len(order):
        raise RuleError(f"a tree has num_nodes nodes, and the last is of depth {len(order)}")
    check_size(len(nodes) * states)
    levels = _levels(nodes, states, len(order))
    return Diagram(order, tuple(np.array(rows, np.int32) for rows in [levels[0][-1:], *levels[1:]]))


def _levels(nodes: list[tuple[int, list[int]]], states: int, depth: int) -> list[list[list[int]]]:
    """Group the nodes by level from the top down, and number each level's from 0."""
    rows: list[list[list[int]]] = [[] for _ in range(depth + 1)]
    places = [{state: state for state in range(states)}, *({} for _ in range(depth))]
    for node, (number, (own, *children)) in enumerate(nodes):
        fits = len(children) == states and 1 <= own <= depth
        if not fits or not places[own - 1].keys() >= set(children):
            raise FaultyLine(number, f"a node needs {states} children of the next depth down")
        places[own][node] = len(rows[own])
        rows[own].append([places[own - 1][child] for child in children])
    return rows[:0:-1]
