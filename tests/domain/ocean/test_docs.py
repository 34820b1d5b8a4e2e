import re
import shlex
from pathlib import Path

import pytest

from domain.ocean import Simulation
from webapp.cli import main

PAGE = (Path(__file__).parents[3] / "docs" / "ocean.md").read_text(encoding="utf-8")


def examples(language):
    found = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    assert found
    return found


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
    assert main(shlex.split(command)[1:]) == 0
