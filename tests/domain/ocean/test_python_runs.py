"""Species written in Python, in a Simulation: rewinding, saving, failing and changing."""

import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import pytest

from domain.errors import Cancelled, InputError
from domain.interruption import stop_when
from domain.ocean import (
    PRESETS,
    EditSpecies,
    Paint,
    Recording,
    SetParameter,
    Simulation,
    SpeciesError,
    Sweep,
    load_species,
)
from domain.ocean.scripting import python_species
from domain.ocean.scripting.species_code import SpeciesCode
from domain.ocean.scripting.species_file import SpeciesFile
from tests.domain.ocean.classes import Gene, busy, numbers
from tests.species_files import EXAMPLES, SPRINTER, forget_species, written

IMPORTER = "from sprinting import Sprinter\nclass Racer(Sprinter): pass"
POND = "width = 14\nheight = 10\nseed = 1\n[species.predator]\neats = ['any prey']\n"


def run_of(path, *names, more="count = 30"):
    code = SpeciesCode.load([path])
    tables = "".join(
        f"[species.{name}]\n{more}\n" for name in names or (it.key for it in code.classes)
    )
    return Simulation.from_recording(Recording.from_toml(POND + tables, code.classes))


def everything(run):
    cells = (run.inspect(x, y) for y in range(10) for x in range(14))
    return run.step, [*cells], run.extinct_at


def test_an_ocean_and_a_simulation_turn_into_each_other_exactly():
    ocean = busy(Gene)
    ocean.run(6)
    run = Simulation.from_ocean(ocean)
    expected = numbers(ocean.run(40, keep_going=True))
    assert numbers(run.run(40, keep_going=True)) == expected
    run.rewind(6)
    assert numbers(run.to_ocean().run(40, keep_going=True)) == expected
    (loaded := Simulation.from_bytes(run.to_bytes())).advance(9)
    loaded.rewind(6)
    assert numbers(loaded.advance(40, keep_going=True)) == expected
    with pytest.raises(InputError, match="from 6 to 46"):
        run.rewind(5)
    with pytest.raises(InputError, match="began as an Ocean"):
        run.to_toml()


def test_a_stock_run_turns_into_an_ocean_with_its_verdict():
    run = Simulation(PRESETS["classroom"].scenario, seed=1)
    run.advance(400)
    ocean = run.to_ocean()
    assert numbers(ocean.run(600)) == numbers(run.advance(600))
    assert (ocean.verdict, str(ocean)) == (run.verdict, str(run))
    assert ocean.verdict.outcome == "oscillating"


def test_an_oceans_scenario_starts_the_same_history_and_can_be_swept():
    scenario = (ocean := busy(Gene)).to_scenario()
    assert scenario.species["gene"].colour != scenario.species["predator"].colour
    assert scenario.species["gene"].count == ocean.populations["gene"]
    sweep = Sweep(scenario, {"gene.mutation_size": "0:0.3:0.1"}, runs=1, steps=5)
    assert sweep.to_frame()["gene.mutation_size"].tolist() == [0, 0.1, 0.2, 0.3]


KEEPSAKES = """
    import collections, dataclasses, enum, typing
    import numpy as np
    from tidelife import Prey

    class Mood(enum.Enum):
        CALM, WARY = 1, 2

    @dataclasses.dataclass
    class Genome:
        size: float

    class Spot(typing.NamedTuple):
        x: int

    class Hoarder(Prey):
        def on_birth(self, parent):
            self.parent, self.home, self.mood = parent, self.cell, Mood.CALM
            self.shared = parent.shared if parent else collections.defaultdict(list)
            self.genome, self.spot = Genome(self.ocean.random.random()), Spot(self.cell.x)
            self.path, self.seen = collections.deque(maxlen=3), {self.cell, "a", (1, 2)}
            self.weights, self.big = np.arange(2.0), [2**70, float("inf"), np.int8(3)]
            self.big.append(self.big)
            self.ocean.births = getattr(self.ocean, "births", 0) + 1

        def choose_move(self, cells):
            self.path.append(self.cell)
            self.shared[self.mood].append(self.id)
            self.weights *= 1.5
            self.mood = Mood.WARY if self.mood is Mood.CALM else Mood.CALM
            assert self.home in self.seen and self.big[3] is self.big and self.spot.x == self.home.x
            turn = len(self.shared[self.mood]) + self.path[0].x + self.weights[1]
            turn += self.ocean.births
            elder = self.parent or self
            return cells[int(turn + 9 * elder.genome.size + elder.alive) % len(cells)]
"""


def test_attributes_come_back_whole_after_a_rewind_a_save_and_a_spell_without_the_file(tmp_path):
    path = written(tmp_path, KEEPSAKES)
    run = run_of(path)
    run.advance(30, keep_going=True)
    saved = run.to_bytes()
    run.advance(10, keep_going=True)
    expected = everything(run)
    assert run.populations["hoarder"] > 20
    run.rewind(27)
    run.advance(13, keep_going=True)
    assert everything(run) == expected

    forget_species()
    orphan = Simulation.from_bytes(saved)
    with pytest.raises(SpeciesError, match=r"Hoarder needs fish\.py"):
        orphan.advance()
    with pytest.raises(SpeciesError, match=r"Hoarder needs fish\.py"):
        orphan.apply(Paint(species="hoarder", cells=[(x, 0) for x in range(14)]))
    orphan.apply(SetParameter(key="hoarder.colour", value="#123456"))
    load_species(path)
    (run := Simulation.from_bytes(orphan.to_bytes())).advance(10, keep_going=True)
    assert everything(run) == expected


def test_an_attribute_that_cannot_be_kept_is_named_but_does_not_stop_a_plain_run(tmp_path):
    code = SPRINTER + "        self.plan = lambda: 0\n"
    run = run_of(written(tmp_path, code))
    with pytest.raises(SpeciesError, match=r"Sprinter\.plan holds a function"):
        run.advance()
    assert run.step == Simulation.from_bytes(run.to_bytes()).step == 0
    assert len(Simulation(run.origin, rewindable=False).advance(3)) == 3


def test_an_error_gives_the_students_own_frames_and_leaves_the_step_before(tmp_path):
    code = (
        SPRINTER
        + "        self.check()\n\n    def check(self):\n        1 / (self.ocean.steps - 3)\n"
    )
    run, sound = run_of(written(tmp_path, code)), run_of(written(tmp_path, SPRINTER))
    with pytest.raises(SpeciesError) as failure:
        run.advance(10)
    last = len(code.splitlines())
    assert str(failure.value) == f"fish.py, line {last}: ZeroDivisionError: division by zero"
    assert failure.value.frames == (
        f'  File "fish.py", line {last - 3}, in live\n    self.check()\n'
        f'  File "fish.py", line {last}, in check\n    1 / (self.ocean.steps - 3)\n'
    )
    sound.advance(3)
    assert everything(run) == everything(sound)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("self.move(None)", "needs an empty cell"),
        ("self.die(); self.cell", "is dead"),
        ("self.ocean.step()", r"cannot call ocean\.step"),
        ("self.ocean.set_traits(Sprinter, stamina=11)", "must be from 0 to 10"),
        ("self.stamina = 2", "belongs to the species"),
        ("self.ocean[0, 0].object = self", "a cell changes only"),
        ("raise SystemExit", "SystemExit"),
        ("self.live()", "RecursionError"),
        ("while True: pass", "stopped here after 0.3 seconds"),
    ],
)
def test_any_mistake_is_told_with_its_line(tmp_path, monkeypatch, line, words):
    monkeypatch.setattr(python_species, "SECONDS_FOR_A_TURN", 0.3)
    run = run_of(written(tmp_path, f"{SPRINTER}        {line}\n"))
    before = everything(run)
    with pytest.raises(SpeciesError, match=rf"^fish\.py, line \d+: .*{words}"):
        run.advance()
    assert everything(run) == before


def test_a_wrong_choice_is_told_by_its_method(tmp_path):
    run = run_of(
        written(tmp_path, f"{SPRINTER}\n    def choose_move(self, cells):\n        return 0\n")
    )
    with pytest.raises(
        SpeciesError, match=r"fish\.py, line \d+: Sprinter\.choose_move must return"
    ):
        run.advance()


def test_a_slow_step_is_cancelled_on_request_and_only_a_stuck_turn_is_blamed(tmp_path):
    slow = run_of(written(tmp_path, f"import time\n{SPRINTER}        time.sleep(0.04)\n"))
    stuck = run_of(written(tmp_path, f"{SPRINTER}        while True: pass\n"))
    with stop_when(lambda: True):
        with pytest.raises(Cancelled):
            slow.advance()
        with pytest.raises(SpeciesError, match="stopped here on request"):
            stuck.advance()
    assert slow.step == stuck.step == 0


def test_newer_code_takes_over_the_living_and_the_past_replays_with_the_old(tmp_path):
    run = run_of(written(tmp_path, SPRINTER))
    run.apply(SetParameter(key="sprinter.stamina", value=7))
    run.apply(SetParameter(key="sprinter.lifespan", value=50))
    run.advance(4)
    early = everything(run)
    run.advance(2)
    newer = SPRINTER.replace("turns = 0", "lifespan = 60\n    nerve = Trait(0.5, 0, 1)")
    file = SpeciesFile.read(written(tmp_path, newer.replace("self.turns += 1", "self.turns = -1")))
    run.apply(EditSpecies(name="sprinter", python=file.declarations()["sprinter"]))
    traits = run.scenario.species["sprinter"]
    assert (traits.stamina, traits.lifespan, traits.nerve) == (7, 60, 0.5)
    run.advance(1)
    assert {dict(it.attributes).get("turns") for it in everything(run)[1] if it} == {"-1", None}
    late, saved, text = everything(run), run.to_bytes(), run.to_toml()
    run.rewind(4)
    assert everything(run) == early
    code = SpeciesCode.load([file.path])
    assert Recording.from_toml(text).fitted_to(code) == (Recording.from_toml(text), [])

    forget_species()
    code = SpeciesCode.load([file.path])
    (run := Simulation.from_bytes(saved)).rewind(6)
    run.advance(1)
    assert everything(run) == late
    with pytest.raises(InputError, match="as far as step 6"):
        run.rewind(5)
    recording, [words] = Recording.from_toml(text).fitted_to(code)
    assert "another fish.py" in words
    assert not any(entry.is_reload for entry in recording.log)


def test_one_species_file_cannot_import_another(tmp_path):
    files = written(tmp_path, SPRINTER, "sprinting.py"), written(tmp_path, IMPORTER, "racing.py")
    [problem] = SpeciesCode.load(files).problems
    assert "racing.py imports sprinting.py" in str(problem)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("class A(Prey)\n    pass", r"fish\.py, line 2: SyntaxError"),
        ("import no_such_module", r"fish\.py, line 2: ModuleNotFoundError"),
        ("class _Base(Prey): pass", r"fish\.py has no species"),
        ("class A(Prey): lifespan = 0", r"class A: a\.lifespan: must be from 1"),
        ("class A(Prey): eats = ['prey']", "class A: A has no trait 'eats'"),
        ("class A(Prey): count = Trait(1, 0, 2)", "'count' cannot name a Trait"),
        ("class A(Prey): size = Trait(9, 0, 2)", r"line 2: a Trait's default"),
        ("class Water(Prey): pass", "is reserved"),
        (
            "class A(Prey):\n def on_birth(self): pass",
            r"line 3 should be `def on_birth\(self, parent",
        ),
        ("class A(Prey):\n def __init__(self, size): pass", r"`def __init__\(self\)`"),
        ("class A(Prey): age = 0", "its age would hide"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, code, words):
    with pytest.raises(SpeciesError, match=words):
        load_species(written(tmp_path, f"from tidelife import Prey, Trait\n{code}\n"))


def test_a_file_is_the_same_whatever_its_line_ends(tmp_path):
    plain = SpeciesFile.read(path := written(tmp_path, SPRINTER))
    path.write_bytes(SPRINTER.replace("\n", "\r\n").encode("utf-8-sig"))
    assert SpeciesFile.read(path).hash == plain.hash
    path.write_bytes(SPRINTER.encode("utf-16"))
    with pytest.raises(InputError, match="save it as UTF-8"):
        SpeciesFile.read(path)


def test_classes_get_looks_of_their_own_and_a_warning_for_unseeded_draws(tmp_path):
    code = """
        from random import choice
        from tidelife import Prey
        class Cod(Prey): pass
        class Shad(Cod): symbol, color = "S", "#ABCDEF"
        class Sole(Shad): pass
    """
    path = written(tmp_path, dedent(code))
    species = run_of(path, "prey", "cod", "shad", "sole", more="count = 1").scenario.species
    assert (
        len({it.symbol for it in species.values()})
        == len({it.colour for it in species.values()})
        == 5
    )
    assert species["shad"].colour == "#abcdef"
    assert "self.ocean.random" in SpeciesCode.load([path]).files[0].warnings[0]


def test_a_stored_file_can_name_no_code_but_that_which_was_given(tmp_path):
    path = written(tmp_path, SPRINTER)
    text = run_of(path).to_toml()
    assert str(tmp_path) not in text
    forget_species()
    with pytest.raises(SpeciesError, match="is not loaded"):
        Simulation.from_toml(text.replace('"fish.py"', f"'{path}'"))
    assert not [name for name in sys.modules if name.startswith("tidelife_species")]


def example(name, steps, **settings):
    code = SpeciesCode.load([EXAMPLES / name])
    [species] = (python.key for python in code.classes)
    tables = f"[species.{species}]\ncount = 100\n"
    start = "width = 40\nheight = 30\nseed = 1\n" + "[species.prey]\n" * ("school" not in name)
    scenario = Recording.from_toml(start + tables, code.classes).scenario
    run = Simulation(scenario.with_settings({f"{species}.{k}": v for k, v in settings.items()}))
    return run.advance(steps, keep_going=True), run.to_ocean()


def test_sardines_keep_company():
    def company(sociability):
        _, ocean = example(
            "schooling.py", 10, sociability=sociability, breed_every=100, lifespan=999
        )
        return sum(fish.company_at(fish.cell) for fish in ocean.objects) / len(ocean.objects)

    assert company(1) > 2.5 * company(0)


def test_an_ambusher_waits_and_counts_its_meals():
    history, ocean = example("ambusher.py", 3, lifespan=9999, breed_every=9999)
    hunters = [each for each in ocean.objects if each.species == "ambusher"]
    assert sum(each.meals for each in hunters) == history.deaths["eaten"]["prey"].sum() > 0
    hungry = {each: each.cell for each in hunters if each.hunger < 3}
    ocean.step()
    assert {each.cell == cell for each, cell in hungry.items() if each.hunger} == {True}


def test_lice_kill_nobody_but_shorten_lives():
    with ThreadPoolExecutor() as threads:
        (harmless, _), (harmful, ocean) = threads.map(
            lambda harm: example("parasite.py", 8, harm=harm), (0, 10)
        )
    assert not harmful.deaths["eaten"]["prey"].any()
    assert harmful.deaths["age"]["prey"].sum() > 1.5 * harmless.deaths["age"]["prey"].sum()
    assert any(getattr(each, "bites", 0) for each in ocean.objects)


COUNTER = """
from tidelife import Prey
BORN = []
class Tally: born = 0
LOG = dict(tally=Tally())
class Cod(Prey):
    born = 0
    def on_birth(self, parent):
        if parent: {}
"""


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Cod.born += 1", r"Cod\.born"),
        ("BORN.append(1)", "BORN"),
        ("Tally.born += 1", r"Tally\.born"),
        ("LOG['tally'].born += 1", "LOG"),
    ],
)
def test_a_variable_that_all_oceans_share_is_refused_by_name(tmp_path, line, name):
    run = run_of(written(tmp_path, COUNTER.format(line)))
    with pytest.raises(SpeciesError, match=f"{name} was changed by a creature"):
        run.advance(20)
    with pytest.raises(SpeciesError, match=f"{name} was changed by a creature"):
        [*Sweep(run.origin, {"neighbours": 4}, runs=1, steps=20).rows()]


def test_an_empty_array_keeps_its_shape_in_a_save(tmp_path):
    code = """
        import numpy as np
        from tidelife import Prey
        class Cod(Prey):
            def on_birth(self, parent):
                self.path = np.empty((0, 2))
            def live(self):
                self.path = np.vstack([self.path, [self.cell.x, self.cell.y]])
    """
    run = run_of(written(tmp_path, code))
    twin = Simulation.from_bytes(run.to_bytes())
    run.advance(2), twin.advance(2)
    assert everything(twin) == everything(run)
