"""Conway's Life and its relatives: boards, pattern files, and what a figure is."""

from domain.game_of_life.analysis.identification import Identity, identify
from domain.game_of_life.analysis.objects.census import (
    KeepsEmitting,
    NotSettled,
    ObjectCensus,
    object_census,
)
from domain.game_of_life.analysis.soups.batch import RuleExplodes
from domain.game_of_life.analysis.soups.search import SoupResults, SoupSearch, search_soups
from domain.game_of_life.analysis.soups.soup import soup_of
from domain.game_of_life.board import Board, OutOfMemory, Store, default_store
from domain.game_of_life.errors import PatternError
from domain.game_of_life.formats import FORMATS, dumps, load, loads
from domain.game_of_life.geometry import Orientation, Rect
from domain.game_of_life.pattern import Pattern
from domain.game_of_life.rewinding.parts import CannotRewind
from domain.game_of_life.rules.rule import Rule, RuleError
from domain.game_of_life.search.answers import Answer
from domain.game_of_life.search.finding import find
from domain.game_of_life.search.template import Template

__all__ = [
    "FORMATS",
    "Answer",
    "Board",
    "CannotRewind",
    "Identity",
    "KeepsEmitting",
    "NotSettled",
    "ObjectCensus",
    "Orientation",
    "OutOfMemory",
    "Pattern",
    "PatternError",
    "Rect",
    "Rule",
    "RuleError",
    "RuleExplodes",
    "SoupResults",
    "SoupSearch",
    "Store",
    "Template",
    "default_store",
    "dumps",
    "find",
    "identify",
    "load",
    "loads",
    "object_census",
    "search_soups",
    "soup_of",
]
