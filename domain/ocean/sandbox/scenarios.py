"""Scenarios that hold code: those that are written by hand, and the one that shows a text off."""

from pathlib import Path

from domain.ocean.sandbox.advice import refuse_slips
from domain.ocean.sandbox.checker import checked_tree
from domain.ocean.sandbox.errors import FILE, CodeError
from domain.ocean.sandbox.module import build_module, line_at_fault, module_of
from domain.ocean.sandbox.services import printing_to
from domain.ocean.scenario.classes import brought_up_to_date, document_with, with_whole_model
from domain.ocean.scenario.scenario import Scenario
from domain.ocean.scenario.species import Table
from domain.ocean.scripting.declarations import calls_of
from domain.ocean.scripting.quantities import MistakeAt
from domain.ocean.scripting.species_code import LoadedFile, scenario_of_model
from domain.words import as_sentence


def check_new_code(code: str) -> None:
    """Run a text's own statements, and refuse also the slips that stored code is let off."""
    refuse_slips(checked_tree(code))
    if hasattr(build_module(code).ocean, "settings"):  # not from the cache, which prints nothing
        with printing_to(lambda _: None):
            scenario_of_code(code)


def scenario_of_code(code: str, title: str = "Code") -> Scenario:
    """Make the default ocean with the classes of some code, as `load_model` does for a file."""
    module = module_of(code)
    try:
        scenario = scenario_of_model(
            [*module.declarations.values()], module.ocean, title, module.doc
        )
    except MistakeAt as mistake:
        line = line_at_fault(checked_tree(code), module.ocean.__name__, "settings")
        raise CodeError(as_sentence(str(mistake)), line) from None
    return scenario.with_code_of_its_classes(code)


def loaded_code(code: str, title: str = "Code") -> LoadedFile:
    """Describe some code as a species file is, for the command line."""
    module = module_of(code)
    return LoadedFile(
        Path(FILE),
        classes=tuple(module.declarations.values()),
        scenario=scenario_of_code(code, title),
        has_settings=hasattr(module.ocean, "settings"),
        is_one_model=_is_one_model(code),
    )


def _is_one_model(code: str) -> bool:
    return bool(module_of(code).ocean or calls_of("become", code))


def _with_classes_of_its_code(table: Table) -> Table:
    """Give a scenario's tables their classes, or newer ones if its code has been edited."""
    code, without = table["code"], table | {"code": None, "code_hash": None}
    classes = [*module_of(code).declarations.values()]
    scenario = brought_up_to_date(Scenario.from_dict(document_with(classes, without)), classes)
    if _is_one_model(code):
        scenario = with_whole_model(scenario, classes, classes)
    return scenario.with_code_of_its_classes(code).to_whole_dict()


Scenario.read_code = staticmethod(_with_classes_of_its_code)
