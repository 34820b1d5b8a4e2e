"""A model's own quantities in a world, on the command line, in clips and in experiments."""

import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from domain.ocean import Recording, Simulation
from domain.ocean.run.table import replayed_table
from domain.ocean.scripting.species_code import SpeciesCode
from tests.domain.ocean.bay import BAY, POND
from tests.serving import until
from tests.species_files import SPRINTER, forget_species, written
from tests.webapp.ocean.worlds import CAP, do, ignore
from webapp.cli.ocean import ocean as command
from webapp.clips import files
from webapp.clips.ocean import OceanFilming
from webapp.worlds.ocean.world import OceanWorld

SAMPLE = Path(__file__).parents[1] / "stored" / "ocean-5.npz"
SMALL = "--set width=16 --set height=12 --set prey.count=0 --set predator.count=0 --seed 1"
SMALL += " --set stone.count=0 --set coral.count=0 --set cod.count=40"


@pytest.fixture
def code(tmp_path):
    return SpeciesCode.load([written(tmp_path, BAY)])


def pond_world(code):
    world = OceanWorld.opened(b"", CAP, code)
    world.open(Recording.from_toml(POND, code.classes))
    return world


def played(world, steps):
    for _ in range(steps):
        world.advance(1, ignore)
    return world


def test_the_chart_has_the_columns_of_the_csv_and_is_saved(code):
    world = played(pond_world(code), 30)
    table = [*world.table()]
    assert table == [*replayed_table(world.simulation.recording(), ignore)]
    assert {"cod_health_ill", "cod_shade_mean", "cod.disease", "cod.net", "catch"} < {*table[0]}
    assert "Predator" in [line["label"] for line in world.setup()["lines"]]
    assert [*OceanWorld.from_bytes(world.to_bytes(), CAP).table()] == table


def test_a_removed_species_that_the_code_brings_back_has_a_line_again(code):
    world = pond_world(code)
    do(world, "alter", change={"type": "add_species", "name": "predator"})
    do(played(world, 8), "alter", change={"type": "remove_species", "name": "predator"})
    [line] = (it for it in played(world, 7).setup()["lines"] if it["name"] == "predator")
    assert [(span["after"], span["until"]) for span in line["spans"]] == [(8, None)]


def test_a_stored_model_opens_without_its_file_and_goes_on_with_it(code):
    expected = played(pond_world(code), 35)
    forget_species()
    world = OceanWorld.opened(SAMPLE.read_bytes(), CAP, None)
    assert "--species fish.py" in world.setup()["codeNews"]["words"]
    assert world.status()["measures"]["cod_health_well"] > 0
    world.take_code(code)
    assert [*played(world, 35 - world.time).table()] == [*expected.table()]


def test_a_slider_shows_what_the_code_has_set(code):
    world = played(pond_world(code), 14)
    [cod] = (each for each in world.setup()["species"] if each["name"] == "cod")
    assert cod["parameters"]["breed_every"]["value"] == 3
    do(world, "restart", seed=1)
    assert world.simulation.scenario.value_of("cod.breed_every") == 4


def test_saving_the_file_reloads_its_ocean_in_one_step_of_undo(code, tmp_path):
    world = played(pond_world(code), 3)
    world.take_code(SpeciesCode.load([written(tmp_path, BAY.replace("def catch", "def haul"))]))
    assert [*played(world, 1).status()["measures"]][-1] == "haul"
    world.take_code(SpeciesCode.load([written(tmp_path, BAY.partition("class Bay")[0])]))
    assert played(world, 1).setup()["ownOcean"] is None
    do(world, "undo")
    assert world.setup()["ownOcean"]["label"] == "Bay"


def test_among_several_files_a_species_brings_its_ocean_and_no_other_file_disturbs(tmp_path):
    paths = [written(tmp_path, BAY), written(tmp_path, SPRINTER, "other.py")]
    world = OceanWorld.opened(b"", CAP, SpeciesCode.load(paths))
    assert not world.simulation.scenario.all_classes
    [cod] = (each["python"] for each in world.setup()["absentClasses"] if each["name"] == "cod")
    change = {"type": "add_species", "name": "cod", "settings": {"count": 9}, "python": cod}
    do(world, "alter", change=change)
    assert world.simulation.field_map("reserve").sum() == 4 * 80
    written(tmp_path, "class", "other.py")
    world.take_code(SpeciesCode.load(paths))
    assert (played(world, 2).time, world.setup()["codeNews"]) == (2, None)
    do(world, "undo")
    assert not world.simulation.scenario.all_classes


def test_a_clip_has_the_states_the_field_and_the_measure(code):
    run = Simulation(Recording.from_toml(POND, code.classes).fitted_to(code)[0].scenario)
    filming = OceanFilming(run)
    for _ in range(9):
        run.advance()
        filming.add_frame(run)
    lines = {line.label: line for line in filming.clip.lines}
    assert lines["Cod ill"].counts[9] == run.measures["cod_health_ill"]
    assert (lines["Catch"].counts[9], lines["Catch"].has_own_panel) == (run.measures["catch"], True)
    assert [key.label for key in filming.clip.keys] == ["Reserve, 0 to 1"]
    assert (filming.clip.tiles() == (0xD6, 0x27, 0x28)).all(axis=-1).any()
    assert files.png(filming.clip, True).startswith(b"\x89PNG")


def test_the_command_line_has_them_all(code, tmp_path):
    def ocean(words):
        result = CliRunner().invoke(command, f"{words} --species {tmp_path} {SMALL}".split())
        assert result.exit_code == 0, result.exception
        return result.stdout

    outputs = f"--csv {tmp_path}/steps.csv --creatures {tmp_path}/all.csv --figure {tmp_path}/f.svg"
    told = json.loads(ocean(f"run --steps 6 --set bay.effort=30 --json {outputs}"))
    *_, last = csv.DictReader(io.StringIO((tmp_path / "steps.csv").read_text()))
    assert {"cod_health_ill", "cod_shade_mean", "cod.disease", "catch"} < told["measures"].keys()
    assert all(
        f"{'' if value is None else value}" == last[key] for key, value in told["measures"].items()
    )
    assert (tmp_path / "all.csv").read_text().count(",cod,") == told["populations"]["cod"]
    assert all(words in (tmp_path / "f.svg").read_text() for words in ("Cod ill", "Catch"))
    [row] = csv.DictReader(io.StringIO(ocean("sweep --steps 6 --runs 1 --vary bay.effort=30")))
    assert row["catch_final"] == last["catch"]


def test_an_experiment_offers_every_number_and_those_that_its_runs_add(serve, code, tmp_path):
    visitor = serve(species=[tmp_path / "fish.py"]).visitor()
    plan = {"across": "bay.effort", "across_values": "0,200", "runs": "1", "steps": "2"}
    address = visitor.post("/api/experiments", params=plan | {"base": "python"}).json()["address"]
    until(lambda: not visitor.get(f"/api{address}").json()["job"]["running"])
    offered = {each["label"]: each for each in visitor.get(f"/api{address}").json()["measures"]}
    assert {"Catch: mean value", "Cod: mean number with health ill"} < offered.keys()
    assert offered["Cod: total deaths of net"]["otherwise"] == 0
    idle, busy = csv.DictReader(io.StringIO(visitor.get(f"/api{address}/runs.csv").text))
    assert int(idle["cod_net_total"]) == 0 < int(busy["cod_net_total"])
