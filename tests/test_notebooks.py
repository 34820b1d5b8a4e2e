import io
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

import tidelife
from domain import game_of_life, ocean, still_lifes
from tests.domain.ocean.classes import busy
from tests.serving import ROOT
from tests.species_files import EXAMPLES
from tidelife import Board, Ocean, Prey, TidelifeError, census


def test_the_example_notebook_runs_and_draws():
    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [kind for output in outputs for kind in output.get("data", ())]
    assert [shown.count(kind) for kind in ("image/png", "image/svg+xml", "text/html")] == [4, 1, 2]


def test_one_import_gives_every_name_and_needs_neither_flask_nor_pandas():
    for package in game_of_life, ocean, still_lifes:
        assert all(getattr(tidelife, name) is getattr(package, name) for name in package.__all__)
    check = "import sys, tidelife; assert not {'flask', 'webapp', 'pandas'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=ROOT)


def colours_of(thing):
    image = Image.open(io.BytesIO(thing._repr_png_())).convert("RGB")
    assert max(image.size) < 800
    return sorted(count for count, _ in image.getcolors())


def test_things_draw_themselves_whatever_their_size():
    assert (
        colours_of(census(4)[0])[0]
        == colours_of(Board((0, 0), (1, 0), (5, 5), (9, 0)))[0]
        == 4 * 13**2
    )
    assert len(colours_of(Board((0, 0), (10**30, 5)))) == 2
    assert len(colours_of(Board())) == 1
    herring = type("Herring", (Prey,), {})
    assert colours_of(Ocean.from_picture("f..\nf.#")) == [256, 512, 768]
    (sea := Ocean(2000, 3, seed=1)).add(Prey, 2000)
    sea.add(herring, 2000)
    assert len(colours_of(sea)) == 3


@pytest.mark.parametrize("steps", [0, 1, 5000])
def test_a_history_is_a_chart_and_a_table(steps):
    history = busy().run(steps, keep_going=True)
    words = {it.text for it in ElementTree.fromstring(history._repr_svg_()).findall(".//{*}text")}
    assert {"prey", "predator", "Step", "Population"} <= words
    frame = history.to_frame()
    assert frame.index.tolist() == [*range(1, steps + 1)]
    assert frame["prey.eaten"].tolist() == history.deaths["eaten"]["prey"].tolist()


def test_a_table_without_pandas_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(TidelifeError, match="needs pandas"):
        busy().run(1).to_frame()
