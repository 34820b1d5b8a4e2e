from pathlib import Path

import pytest

from domain.errors import InputError
from domain.ocean import PRESETS, Recording, Simulation
from tests.webapp.ocean.worlds import (
    CAP,
    add_herring,
    classroom,
    do,
    eventful,
    everything,
    ignore,
    paint,
    slide,
)
from webapp.limits import Refused
from webapp.storage import StorageError
from webapp.worlds.ocean import saving
from webapp.worlds.ocean.world import OceanWorld
from webapp.worlds.series import MOST_OTHER_ROWS, WHOLE_ROWS

STORED = Path(__file__).parent.parent / "stored"


@pytest.fixture
def world():
    return classroom()


def marks(world):
    return [(mark["time"], mark["label"]) for mark in world.setup()["marks"]]


def test_a_drag_is_one_mark_and_one_undo(world):
    world.advance(10, ignore)
    before = everything(world)
    for value in 4, 5, 6:
        slide(world, "predator.starve_after", value, stroke=7)
        world.advance(3, ignore)
    assert marks(world) == [(16, "Predator starve after: 6")]
    do(world, "undo")
    assert everything(world) == before
    assert not marks(world)
    assert not world.status()["undoes"]


def test_an_extinction_stops_the_run_once_and_is_marked(world):
    slide(world, "predator.eats", [])
    assert not world.advance(50, ignore)
    reason = f"The last predator died at step {world.time}."
    assert world.status()["stopped"] == reason
    assert world.status()["verdict"]["outcome"] == "predators-extinct"
    assert marks(world)[-1] == (world.time, reason)
    assert world.advance(5, ignore)
    assert not world.status()["stopped"]


def test_the_verdict_keeps_up_with_the_run(world):
    for _ in range(20):
        world.advance(100, ignore)
    verdict = world.simulation.verdict
    assert world.status()["verdict"] == vars(verdict)
    assert verdict.outcome == "oscillating"


def test_going_back_keeps_the_future_until_an_edit():
    world = eventful()
    end = everything(world)
    do(world, "seek", time=5)
    assert world.time == 5
    assert "herring" not in world.status()["populations"]
    do(world, "seek", time=10**30)
    assert everything(world) == end
    do(world, "seek", time=25)
    slide(world, "edges", "wrap")
    assert world.series.rows[-1][0] == 25
    assert [time for time, _ in marks(world)] == [0, 20, 25]


def test_reset_returns_to_the_last_change():
    world = eventful()
    end = everything(world)
    do(world, "reset")
    assert world.time == world.series.rows[-1][0] == 30
    world.advance(30, ignore)
    assert everything(world) == end


def test_a_long_run_keeps_each_species_peak(world):
    history = Simulation(world.simulation.origin).advance(
        WHOLE_ROWS + MOST_OTHER_ROWS + 500, keep_going=True
    )
    while world.time < len(history):
        world.advance(len(history) - world.time, ignore)
    heading, *rows = world.table()
    assert WHOLE_ROWS < len(rows) < WHOLE_ROWS + MOST_OTHER_ROWS
    for name, numbers in history.populations.items():
        assert max(row[heading.index(name)] for row in rows[1:]) == numbers.max()


def test_a_restart_with_the_same_seed_repeats_the_run_and_a_new_seed_does_not(world):
    paint(world, "stone", (0, 0), (1, 0))
    do(world, "restart", seed=1)
    world.advance(30, ignore)
    first = everything(world)
    do(world, "restart", seed=1)
    world.advance(30, ignore)
    assert everything(world) == first
    do(world, "restart")
    assert world.time == 0
    assert world.setup()["seed"] != 1


def test_a_restart_keeps_species_traits_and_painting():
    world = eventful()
    do(world, "restart", settings={"width": 6, "height": 200, "prey.count": 100}, seed=2)
    simulation = world.simulation
    assert simulation.scenario.species["prey"].lifespan == 40
    assert simulation.scenario.species["herring"].count == 10
    assert [simulation.inspect(*cell).species for cell in [(1, 0), (5, 5)]] == ["stone", "predator"]
    do(world, "restart", keep_painting=False)
    assert not world.setup()["painted"]


def test_a_painted_map_is_cut_or_padded_to_a_new_size(world):
    world.open(Recording.from_toml('map = "#.#\\n.##"\n[species.stone]'))
    do(world, "restart", settings={"width": 2, "height": 3})
    assert str(world.simulation) == "#.\n.#\n.."


@pytest.mark.parametrize("command", [{"type": "clear"}, {"type": "preset", "name": "prey-die"}])
def test_undo_brings_back_a_replaced_ocean(command):
    world = eventful()
    before = everything(world)
    do(world, **command)
    assert world.time == 0
    do(world, "undo")
    assert everything(world) == before


def test_clear_empties_the_water_and_keeps_the_species():
    world = eventful()
    do(world, "clear")
    assert set(str(world.simulation)) == {".", "\n"}
    assert world.status()["populations"] == {"prey": 0, "predator": 0, "herring": 0}


def test_defaults_are_what_the_ocean_began_with_through_renames_restarts_and_saves():
    start = PRESETS["food-chain"].scenario
    world = OceanWorld(CAP, Simulation(start, seed=1))
    do(world, "alter", change={"type": "edit_species", "name": "prey", "rename": "Cod"})
    slide(world, "cod.lifespan", 3)
    slide(world, "plankton.regrow_after", 2)
    do(world, "restart", seed=1)
    world = OceanWorld.from_bytes(world.to_bytes(), CAP)
    do(world, "defaults")
    now = world.simulation.scenario
    assert now.species["cod"].lifespan == start.species["prey"].lifespan
    assert now.plankton == start.plankton
    do(world, "undo")
    assert world.simulation.scenario.species["cod"].lifespan == 3


def test_defaults_are_not_guessed_from_a_title_or_a_colour(world):
    colour = world.simulation.scenario.species["prey"].colour
    herring = f'[species.herring]\nbased_on = "prey"\ncolour = "{colour}"\nlifespan = 7'
    world.open(Recording.from_toml(f'title = "Competition"\n{herring}'))
    start = world.simulation.scenario
    slide(world, "herring.lifespan", 9)
    do(world, "defaults")
    assert world.simulation.scenario == start


def test_an_added_species_goes_back_to_what_it_was_added_with(world):
    settings = {"based_on": "prey", "lifespan": 7}
    do(world, "alter", change={"type": "add_species", "name": "sprat", "settings": settings})
    slide(world, "sprat.lifespan", 9)
    do(world, "defaults")
    assert world.simulation.scenario.species["sprat"].lifespan == 7


def edit(world, seen, **settings):
    change = {"type": "edit_species", "name": "predator", "settings": settings}
    do(world, "alter", change=change, seen=seen)


def test_an_edit_does_not_write_over_a_change_that_it_has_not_seen(world):
    slide(world, "predator.starve_after", 9)
    with pytest.raises(InputError, match="has become 9 since you opened this"):
        edit(world, {"starve_after": 3}, starve_after=4)
    add_herring(world)
    edit(world, {"eats": ["prey"], "starve_after": 9}, eats=[], starve_after=4)
    predator = world.simulation.scenario.species["predator"]
    assert (predator.eats, predator.starve_after) == (("herring",), 4)


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"width": 4096, "height": 4096}, Refused, "there is room for 256 MB"),
        ({"width": 10**9}, InputError, "width: must be from 1 to 4,096"),
        ({"prey.count": 5000}, InputError, "do not fit"),
        ({"prey.lifespan": 5}, InputError, "changes live"),
    ],
)
def test_a_refused_restart_changes_nothing(world, settings, error, words):
    before = everything(world)
    with pytest.raises(error, match=words):
        do(world, "restart", settings=settings)
    assert everything(world) == before
    assert not world.status()["undoes"]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_comes_with_its_notes(world, name):
    do(world, "preset", name=name)
    assert PRESETS[name].to_try in world.setup()["notes"]


@pytest.mark.parametrize("sample", ["ocean-1.npz", "ocean-2.npz", "ocean-3.npz", "ocean-4.npz"])
def test_a_stored_sample_continues_exactly(sample):
    saved = OceanWorld.from_bytes((STORED / sample).read_bytes(), CAP)
    live = eventful()
    for world in saved, live:
        world.advance(40, ignore)
    assert everything(saved) == everything(live)
    assert marks(saved) == marks(live)


@pytest.mark.parametrize("length", [1, 100, 5000, -30])
def test_a_damaged_state_is_told(world, length):
    with pytest.raises(StorageError, match="damaged"):
        OceanWorld.from_bytes(world.to_bytes()[:length], CAP)


def test_a_newer_state_is_told(world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(saving, "VERSION", saving.VERSION + 1)
        state = world.to_bytes()
    with pytest.raises(StorageError, match="newer Tidelife"):
        OceanWorld.from_bytes(state, CAP)


def test_a_restart_keeps_what_was_painted_in_a_species_since_renamed(world):
    add_herring(world)
    paint(world, "Herring", (3, 3), (4, 3))
    world.advance(2, ignore)
    do(world, "alter", change={"type": "edit_species", "name": "herring", "rename": "Red cod"})
    do(world, "restart", settings={"red_cod.count": 0})
    assert world.status()["populations"]["red_cod"] == 2


def test_a_species_that_dies_out_is_marked_though_its_group_lives(world):
    orca = {"based_on": "predator", "count": 3, "eats": [], "starve_after": 4, "lifespan": 10_000}
    do(world, "alter", change={"type": "add_species", "name": "orca", "settings": orca})
    assert world.advance(10, ignore)
    assert marks(world) == [(0, "Added orca"), (5, "Orca died out.")]
