"""What crosses to a worker process and back must arrive whole."""

import importlib
import inspect
import pickle
import pkgutil
from dataclasses import replace

import pytest

import domain
from domain.game_of_life import PatternError, Rect, Rule
from tests.domain.game_of_life.boards import both_forms


def error_classes():
    for found in pkgutil.walk_packages(domain.__path__, "domain."):
        for _, kind in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
            if issubclass(kind, BaseException) and kind.__module__ == found.name:
                yield kind


def example_of(kind):
    if not inspect.isfunction(kind.__init__):
        return kind("a cause")
    parameters = inspect.signature(kind).parameters.values()
    return kind(*("a cause" if each.annotation is str else 2**20 for each in parameters))


def test_every_error_survives():
    kinds = list(error_classes())
    assert PatternError in kinds
    for error in map(example_of, kinds):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


@pytest.mark.parametrize("edges", ["P", "T"])
def test_a_board_off_centre_keeps_its_cells(edges):
    rule = replace(Rule.parse(f"B3/S23:{edges}8,6"), area=Rect(100, 200, 8, 6))
    cells = {(100, 200), (107, 205)}
    for board in both_forms(cells, rule=rule):
        copy = pickle.loads(pickle.dumps(board))
        assert (set(copy), copy.rule) == (cells, rule)
