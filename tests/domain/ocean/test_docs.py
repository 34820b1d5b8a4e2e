import re
import shlex

import pytest

from domain.ocean import Simulation
from tests.species_files import MANUAL, manuals_sprinter, written
from webapp.cli import main

PAGES = "".join((MANUAL / name).read_text(encoding="utf-8") for name in ("ocean.md", "species.md"))


def examples(language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGES, re.DOTALL)
    assert found
    return [each for each in found if each != manuals_sprinter()]  # the commands run that


@pytest.mark.parametrize("code", examples("python"), ids=lambda code: str(len(code)))
def test_a_python_example_passes_its_own_assertions(code):
    assert "assert " in code
    exec(code, {"__name__": "example"})


@pytest.mark.parametrize("text", examples("toml"), ids=lambda text: text.split()[0])
def test_a_toml_example_runs(text):
    assert len(Simulation.from_toml(text).advance(200, keep_going=True)) == 200


@pytest.mark.parametrize("command", "".join(examples("console")).splitlines())
def test_a_command_succeeds(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, manuals_sprinter())
    assert main(shlex.split(command)[1:]) == 0


def test_the_examples_of_a_models_own_quantities_work(tmp_path, monkeypatch):
    page = (MANUAL / "models.md").read_text(encoding="utf-8")
    model, script = re.findall("```python\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    written(tmp_path, model, "bay.py")
    exec(script, {"__name__": "example"})
    for command in re.findall("^tidelife (.*)", page, re.MULTILINE):
        assert main(shlex.split(command)) == 0
