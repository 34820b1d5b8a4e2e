"""The seam between a board and the engines: what each can do, and which one a rule needs."""

from abc import ABC, abstractmethod

from domain.game_of_life.engines.cells import as_matrix, as_tree
from domain.game_of_life.engines.dense import grid
from domain.game_of_life.engines.hashlife.state_tree import layer_of, state_tree_of
from domain.game_of_life.engines.hashlife.store import Store
from domain.game_of_life.engines.hashlife.tree import Tree
from domain.game_of_life.engines.layers import Layers, members
from domain.game_of_life.rules.rule import Rule
from domain.progress import Poll


class Engine(ABC):
    """Steps a rectangle of cells, on any topology."""

    cost: int  # of stepping a tile, as a multiple of the bit matrix's

    @abstractmethod
    def stepped(
        self, layers: Layers, rule: Rule, phase: int, generations: int, store: Store, report: Poll
    ) -> Layers: ...


class JumpingEngine(Engine):
    """An engine that can also hand its cells to HashLife on the endless plane, and back."""

    @abstractmethod
    def tree_of(self, layers: Layers, store: Store) -> Tree: ...

    @abstractmethod
    def layers_of(self, tree: Tree, rule: Rule) -> Layers: ...


class TwoStates(JumpingEngine):
    cost = 1

    def stepped(
        self, layers: Layers, rule: Rule, phase: int, generations: int, store: Store, report: Poll
    ) -> Layers:
        return Layers(as_matrix(layers.live).stepped(rule, phase, generations))

    def tree_of(self, layers: Layers, store: Store) -> Tree:
        return as_tree(layers.live, store)

    def layers_of(self, tree: Tree, rule: Rule) -> Layers:
        return Layers(tree)


class ManyStates(JumpingEngine):
    cost = 16

    def stepped(
        self, layers: Layers, rule: Rule, phase: int, generations: int, store: Store, report: Poll
    ) -> Layers:
        return grid.stepped(layers, rule, generations, grid.by_lookups, store, report)

    def tree_of(self, layers: Layers, store: Store) -> Tree:
        trees = [(weight, as_tree(cells, store)) for weight, cells in layers.weighted()]
        return state_tree_of(trees)

    def layers_of(self, tree: Tree, rule: Rule) -> Layers:
        return Layers.of(layer_of(tree, member) for member in members(rule.states))


class LongRange(Engine):
    cost = 32

    def stepped(
        self, layers: Layers, rule: Rule, phase: int, generations: int, store: Store, report: Poll
    ) -> Layers:
        return grid.stepped(layers, rule, generations, grid.by_running_sums, store, report)


TWO_STATES, MANY_STATES, LONG_RANGE = TwoStates(), ManyStates(), LongRange()


def engine_for(rule: Rule) -> Engine:
    if rule.transition.tables:
        return TWO_STATES
    return MANY_STATES if rule.transition.lookup else LONG_RANGE


def cost_of(rule: Rule) -> int:
    """Return the cost of stepping a cell, as a multiple of Life's."""
    return engine_for(rule).cost * rule.transition.slowness
