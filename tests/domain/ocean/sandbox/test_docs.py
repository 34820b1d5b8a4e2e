"""What docs/code.md shows and lists is so."""

import re
import shlex

from domain.ocean import Scenario, Simulation
from domain.ocean.sandbox.vocabulary import BUILT_INS
from tests.species_files import MANUAL
from webapp.cli import main

PAGE = (MANUAL / "code.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_it_lists_the_built_ins():
    assert f"`{' '.join(BUILT_INS)}`" in PAGE


def test_its_scenario_runs():
    run = Simulation(Scenario.from_toml(block("toml")), seed=1)
    assert run.run(5).populations["herring"][-1] > 200


def test_its_command_prints_what_the_species_file_would(capsys, monkeypatch):
    monkeypatch.chdir(MANUAL.parent)
    command = [*shlex.split(block("console"))[1:], "--seed", "1", "--csv", "-"]
    assert main(command) == 0
    sandboxed = capsys.readouterr().out
    assert main([word.replace("--code", "--species") for word in command]) == 0
    assert "cod_health_ill" in sandboxed
    assert capsys.readouterr().out == sandboxed
