from pathlib import Path

import pytest
from PIL import Image

from tests.domain.charts.reading import words_in
from tests.species_files import EXAMPLES
from tests.webapp.experiments.scenarios import HERRING
from webapp.cli import main

SWEEP = "sweep classroom --seed 1 --runs 2 --steps 20"


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(line):
    assert main(["ocean", *line.split(), "--figure", "f.svg"]) == 0
    return set(words_in(Path("f.svg").read_bytes()))


def test_a_run_is_drawn_with_its_losses():
    Path("herring.toml").write_text(HERRING)
    words = drawn("run herring.toml --seed 7 --steps 30")
    assert {"Step", "Population", "Herring", "Herring died out.", "30 steps from seed 7."} <= words
    assert main(["ocean", "run", "classroom", "--steps", "0", "--figure", "F.PNG"]) == 0
    assert Image.open("F.PNG").format == "PNG"


def test_a_measure_is_named_in_words_as_on_the_page():
    Path("epidemic.py").write_bytes((EXAMPLES / "epidemic.py").read_bytes())
    assert "Share infected" in drawn("run --species epidemic.py --seed 1 --steps 2")


@pytest.mark.parametrize(
    ("varied", "expected"),
    [
        ("", {"As in the scenario", "One seed"}),
        ("--vary prey.lifespan=30,10", {"Prey lifespan", "Mean", "Range of the seeds", "One seed"}),
        ("--vary neighbours=4,8 --vary predator.count=0,9", {"Outcome", "No predators"}),
    ],
)
def test_a_sweep_is_drawn_and_still_prints_its_rows(varied, expected, capsys):
    assert expected | {"Prey: mean number"} <= drawn(f"{SWEEP} {varied}")
    assert len(capsys.readouterr().out.splitlines()) == 1 + 2 * 2 ** varied.count("--vary")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run --figure f.pdf", "end its name with .svg or .png"),
        (f"{SWEEP} --figure f", "end its name with .svg or .png"),
        (f"{SWEEP} --figure nowhere/f.svg", "there is no folder nowhere"),
        (f"{SWEEP} --vary width=60 --vary height=30 --vary prey.count=9 --figure f.svg", "two"),
    ],
)
def test_a_figure_that_cannot_be_drawn_is_refused_before_any_work(line, words, capsys):
    assert main(["ocean", *line.split()]) != 0
    output = capsys.readouterr()
    assert words in output.err
    assert not output.out
