"""States, genes, fields, measures and causes of death, in scripts, runs and sweeps."""

import csv
import io
import pickle
from textwrap import dedent

import numpy as np
import pytest

from domain.ocean.analysis.step_csv import writing_to
from domain.ocean.run.table import step_table
from domain.ocean.scripting import python_species
from domain.ocean.scripting.species_code import SpeciesCode
from tests.domain.ocean.bay import BAY, POND
from tests.domain.ocean.example_claims import CLAIMS
from tests.species_files import forget_species, written
from tidelife import (
    EditOcean,
    EditSpecies,
    Field,
    Gene,
    InputError,
    Ocean,
    Paint,
    PaintField,
    Predator,
    Prey,
    Recording,
    Scenario,
    SetParameter,
    Simulation,
    SpeciesError,
    State,
    Stone,
    Sweep,
    Trait,
    load_model,
    load_species,
    measure,
)

IMPORTS = "from tidelife import *\n"


def scenario_of(path, text=POND):
    code = SpeciesCode.load([path])
    return Recording.from_toml(text, code.classes).fitted_to(code)[0].scenario


@pytest.fixture
def pond(tmp_path):
    return scenario_of(written(tmp_path, BAY))


def everything(run):
    fields = [run.field_map(name).tolist() for name in run.scenario.fields]
    return run.step, run.creature_table(), run.measures, fields, run.scenario, run.verdict


def table_of(history):
    return {column: history.values(column) for column in history.columns}


# ----- What the numbers are -----


def test_every_column_agrees_with_the_fish_themselves(tmp_path):
    classes = load_species(written(tmp_path, BAY))
    bay = classes["bay"](16, 12, seed=1, effort=8)
    bay.add(classes["cod"], 40)
    for _ in range(30):
        before, last = len(bay.objects), bay.run(1, keep_going=True)
        cod = [fish for fish in bay.objects if fish.species == "cod"]
        now = {name: values[0] for name, values in last.measures.items()}
        for value in "well", "ill", "immune":
            assert now[f"cod_health_{value}"] == sum(fish.health == value for fish in cod)
        assert now["cod_shade_mean"] == pytest.approx(np.mean([it.shade for it in cod]), abs=1e-4)
        assert now["catch"] == now.get("cod.net", 0) + now.get("cod.long_line", 0) == bay.catch
        born = sum(each[0] for each in last.births.values()) + (bay.steps % 7 == 0)
        died = sum(each[0] for cause in last.deaths.values() for each in cause.values())
        assert len(bay.objects) == before + born - died
    assert bay.populations["elder"]
    assert {*last.deaths} == {"eaten", "hunger", "age", "disease", "net", "long_line"}


def test_a_script_a_run_and_a_sweep_give_the_same_history(tmp_path, pond):
    classes = load_species(tmp_path / "fish.py")
    bay = classes["bay"](16, 12, seed=1)
    bay.add(classes["cod"], 40)
    bay.add(classes["elder"], 0)
    sweep = Sweep(bay.to_scenario(), runs=1, steps=6)
    [row] = sweep.rows(every_step=True)
    of_script, of_run = bay.run(40, keep_going=True), Simulation(pond).run(40, keep_going=True)
    assert table_of(of_script) == table_of(of_run)
    assert row.history.measures["catch"][1:].tolist() == of_run.measures["catch"][:6].tolist()


def test_an_own_gene_is_inherited_exactly_as_dodge_is():
    class Shaded(Prey):
        shade = Gene(0.5, 0, 1)

    class Dodger(Prey):
        dodge, evolves = 0.5, ("dodge",)

    def genes(kind, gene):
        ocean = Ocean(20, 20, seed=3)
        ocean.add(kind, 30, mutation=0.3)
        ocean.run(60)
        return [getattr(fish, gene) for fish in ocean.objects]

    assert genes(Shaded, "shade") == genes(Dodger, "dodge")
    assert len({*genes(Shaded, "shade")}) > 50


def test_declaring_a_state_changes_no_history_and_the_young_are_born_in_the_first():
    class Marked(Prey):
        mark = State(none="#000000", tagged="#ffffff")

    class Plain(Prey):
        pass

    oceans = [Ocean(20, 20, seed=3) for _ in range(2)]
    for ocean, kind in zip(oceans, (Marked, Plain), strict=True):
        ocean.add(kind, 30)
    for fish in oceans[0].objects:
        fish.mark = "tagged"
    assert str(oceans[0].run(9).populations["marked"]) == str(oceans[1].run(9).populations["plain"])
    assert all((fish.mark == "tagged") == (fish.id < 30) for fish in oceans[0].objects)


def test_becoming_keeps_what_both_species_have_and_is_no_death(tmp_path):
    classes = load_species(written(tmp_path, BAY))
    ocean = Ocean(5, 5, seed=1)
    ill, well = (ocean.place(classes["cod"], x, 0) for x in range(2))
    ill.health, ill.shade, ill.age, ill.name = "ill", 0.9, 3, "Ann"
    for fish in ill, well:
        fish.become(classes["elder"])
    assert (ill.health, ill.shade, ill.age, ill.name, ill.id) == ("ill", 0.6, 3, "Ann", 0)
    assert (well.health, well.species, ocean[1, 0].object) == ("immune", "elder", well)
    well.become(Stone)
    history = ocean.run(1)
    assert ocean.populations == {"cod": 0, "elder": 1}
    assert not any(each.any() for cause in history.deaths.values() for each in cause.values())


def test_a_cause_goes_through_die_and_a_stock_cause_is_not_a_second_column():
    class Tough(Prey):
        def die(self):
            if self.id:
                super().die()

    class Storms(Ocean):
        def on_step(self):
            for fish, cause in zip(self.objects, ("storm", "storm", "Old age"), strict=True):
                fish.die_of(cause)

    ocean = Storms(9, 9, seed=1)
    for x in range(3):
        fish = ocean.place(Tough, 3 * x, 0)
        fish.age = fish.since_breeding = 0
    deaths = {cause: each["tough"][0] for cause, each in ocean.run(1).deaths.items()}
    assert sum(deaths.values()) == 2
    assert deaths.keys() == {"eaten", "hunger", "age", "storm"}


def test_a_field_is_read_and_set_by_cell_or_whole_and_survives_a_copy():
    ocean = Warm(4, 3, seed=1)
    ocean[1, 2].heat = 7.25
    assert (ocean.heat[2, 1], ocean[0, 0].heat) == (7.25, 5)
    ocean.heat = ocean.heat + 1
    assert pickle.loads(pickle.dumps(ocean))[1, 2].heat == 8.25
    assert Simulation(ocean.to_scenario()).field_map("heat").tolist() == ocean.heat.tolist()
    with pytest.raises(InputError, match="heat must be a number from 0 to 10, not 11"):
        ocean.heat = 11
    with pytest.raises(ValueError, match="read-only"):
        ocean.heat[0, 0] = 1


class Warm(Ocean):
    heat = Field(5, 0, 10)


def test_the_creatures_are_a_table(pond):
    run = Simulation(pond)
    run.advance(25, keep_going=True)
    frame = run.to_frame()
    assert frame.species.value_counts().to_dict() == {k: n for k, n in run.populations.items() if n}
    for id, row in frame[frame.species == "cod"].iterrows():
        seen = run.find(id)
        assert (row.x, row.y, row.age, row.shade) == (seen.x, seen.y, seen.age, seen.traits[0][1])
        assert ([("health", row.health)], row["cell.reserve"]) == ([*seen.states], row.x < 4)
    assert frame.equals(run.to_ocean().to_frame())


# ----- Rewinding, saving and restarting -----


def test_all_of_it_is_rewound_saved_and_replayed_exactly(pond):
    run, seen = Simulation(pond), {}
    changes = {
        3: PaintField(field="reserve", value=0.5, cells=((9, 9), (10, 9))),
        12: SetParameter(key="bay.effort", value=20),
        16: EditSpecies(name="cod", rename="haddock"),
        30: Paint(species="haddock", cells=((0, 0),)),
    }
    for step in range(1, 61):
        run.advance(1, keep_going=True)
        if step in changes:
            run.apply(changes[step])
        seen[step] = everything(run)
    replay = Simulation.from_toml(run.to_toml())
    replay.advance(60, keep_going=True)
    assert everything(replay) == seen[60]
    for step in 55, 7, 26, 14:
        run.rewind(step)
        assert everything(run) == seen[step]
        (copy := Simulation.from_bytes(run.to_bytes())).advance(5, keep_going=True)
        assert everything(copy) == seen[step + 5]


def test_a_saved_run_shows_its_quantities_without_its_file(pond):
    run = Simulation(pond)
    run.advance(9)
    saved, measures = run.to_bytes(), run.measures
    forget_species()
    opened = Simulation.from_bytes(saved)
    assert (opened.measures, opened.field_map("reserve").sum()) == (measures, 48)
    with pytest.raises(SpeciesError, match="not loaded"):
        opened.advance()


def test_a_restart_keeps_the_users_settings_and_painting_and_not_the_codes(pond):
    run = Simulation(pond)
    run.apply(PaintField(field="reserve", value=0, cells=((0, 0),)))
    first = table_of(run.advance(8))
    assert run.scenario.value_of("cod.breed_every") == 4
    run.advance(7, keep_going=True)
    assert run.scenario.value_of("cod.breed_every") == 3
    again = Simulation(Scenario.from_toml(run.restart_scenario().to_toml()))
    assert again.field_map("reserve")[0, :2].tolist() == [0, 1]
    assert table_of(again.advance(8)).items() >= first.items()
    run.apply(SetParameter(key="cod.breed_every", value=9))
    assert run.restart_scenario({"width": 20}).value_of("cod.breed_every") == 9


def test_newer_code_keeps_values_by_their_names(tmp_path, pond):
    run = Simulation(pond)
    run.advance(10)
    before = run.creature_table()
    newer = BAY.replace('well="#2e9e44", ill="#d62728"', 'ill="#d62728", well="#2e9e44"')
    newer = newer.replace(
        "    shade = Gene(0.5, 0, 1,", "    size = Gene(2, 1, 3)\n    shade = Gene(0.5, 0, 1,"
    )
    cod, _, bay = SpeciesCode.load(
        [written(tmp_path, newer.replace("def catch", "def haul"))]
    ).classes
    run.apply(EditSpecies(name="cod", python=cod))
    run.apply(EditOcean(python=bay))
    assert run.creature_table().items() >= before.items()
    assert (run.measures["cod_size_mean"], run.measures["haul"]) == (2, None)
    assert run.field_map("reserve").sum() == 48


# ----- Tables -----


def test_a_cause_or_a_species_that_comes_late_has_its_column_from_the_first_row(pond):
    run, file = Simulation(pond, rewindable=False), io.StringIO()
    with step_table(writing_to(file), run) as add:
        for _ in range(10):
            add(run.advance(1))
    rows = [*csv.DictReader(io.StringIO(file.getvalue()))]
    assert [row["predator"] for row in rows[5:8]] == ["0", "0", "1"]
    assert [*rows[0]][-1] == "catch"
    for row in rows:
        assert int(row["catch"]) == int(row["cod.net"]) + int(row["cod.long_line"])


def test_a_sweep_has_every_number_and_zero_for_a_cause_that_a_run_never_had(pond):
    sweep = Sweep(pond, {"bay.effort": [0, 30]}, runs=1, steps=6)
    (idle, busy), steps = sweep.to_frame().to_dict("records"), sweep.to_frame(every_step=True)
    own = steps[steps["bay.effort"] == 30]
    assert (idle["cod_net_total"], busy["cod_net_total"]) == (0, own["cod.net"].sum())
    assert busy["cod_net_total"] > 0
    assert busy["cod_disease_total"] == own["cod.disease"].sum()
    assert busy["catch_mean"] == own.catch[3:].mean()
    assert busy["cod_health_ill_max"] == own.cod_health_ill[3:].max()
    assert busy["cod_shade_mean"] == own.cod_shade_mean.iloc[-1]
    sweep.write_csv(sweep.rows(), file := io.StringIO())
    assert next(csv.reader(io.StringIO(file.getvalue()))) == [*busy]


# ----- Mistakes -----


def many(line, count):
    return "; ".join(line.format(nth) for nth in range(count))


STATE = "State(a='#000000')"
MEASURES = "class B(Ocean):\n @measure\n def {}(self): return 1"


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("class A(Prey):\n s = State(well='green')", 3, "must look like #ff8800"),
        ("class A(Prey):\n s = State('well', 'ill')", 3, "gives each value a colour"),
        (f"class A(Prey):\n age = {STATE}", 3, "the name age is taken"),
        ("class A(Prey):\n lifespan = Gene(5, 1, 9)", 3, "the name lifespan is taken"),
        ("class A(Prey):\n x = Gene(0, 0, 1)", 3, "the name x is taken"),
        ("class A(Prey):\n dodge = Gene(0, 0, 1)", 3, r'write evolves = \["dodge"\]'),
        ("class A(Prey):\n g = Gene(2, 0, 1)", 3, "a Gene's default"),
        ("class A(Prey):\n g = Gene(0, 0, 1e9)", 3, "stays between"),
        ("class A(Stone):\n g = Gene(0, 0, 1)", 3, "needs a species that breeds"),
        ("class A(Prey):\n f = Field(0, 0, 1)", 3, "belongs in a subclass of Ocean"),
        (f"class B(Ocean):\n s = {STATE}", 3, "belongs in a species"),
        ("class B(Ocean):\n x = Field(0, 0, 1)", 3, "the name x is taken"),
        ("class B(Ocean):\n width = Trait(1, 0, 2)", 3, "the name width is taken"),
        (MEASURES.format("populations"), 3, "the name populations is taken"),
        (MEASURES.format("prey"), 3, "would both be called prey"),
        (f"class A(Prey): s = {STATE}\n" + MEASURES.format("a_s_a"), 4, "both be called a_s_a"),
        ("class A(Prey): g = Gene(0, 0, 1)\n" + MEASURES.format("a_g"), 4, "both be called a_g"),
        (f"class A(Prey): s = {STATE}\nclass C(A): s = 'a'", 3, "would hide the State"),
        ("class B(Ocean):\n def on_step(self, n): pass", 3, r"`def on_step\(self\)`"),
        ("class B(Ocean):\n f = Field(0, 0, 1)\n def __init__(s): pass", 4, "use on_start"),
        ("class B(Ocean): settings = {}\nclass C(B): pass", 3, "are both oceans"),
        ("class B(Ocean): settings = {'pray.count': 1}", 2, "did you mean prey"),
        ("class A(Prey):\n " + many(f"s{{}} = {STATE}", 5), 3, "at most 4 States"),
        ("class A(Prey):\n " + many("g{} = Gene(0, 0, 1)", 9), 3, "at most 8 Genes"),
        ("class B(Ocean):\n " + many("f{} = Field(0, 0, 1)", 9), 3, "at most 8 Fields"),
    ],
)
def test_a_wrong_declaration_is_refused_with_its_line(tmp_path, code, line, words):
    with pytest.raises(SpeciesError, match=rf"^fish\.py, line {line}: .*{words}"):
        load_model(written(tmp_path, IMPORTS + code))


MISTAKEN = f"""{IMPORTS}
class Cod(Prey):
    health, shade = State(well="#000000"), Gene(0, 0, 1)

class Bay(Ocean):
    settings = {{"prey.count": 20, "cod.count": 1, "predator.count": 0}}
    depth = Field(0, 0, 1)

    def on_start(self):
        self.log, self.cod = [], next(it for it in self.objects if isinstance(it, Cod))
        self.cod.age = 0

    def on_step(self):
        IN_A_STEP

    @measure
    def size(self):
        if self.steps:
            IN_A_MEASURE
"""


@pytest.mark.parametrize(
    ("in_a_step", "in_a_measure", "line", "words"),
    [
        ("self.cod.health = 'sick'", "", 15, "health must be 'well', not 'sick'"),
        ("self.cod.shade = 2", "", 15, "shade must be a number from 0 to 1, not 2"),
        ("self[0, 0].depth = '1'", "", 15, "depth must be a number"),
        ("self[0, 0].deep = 1", "", 15, "only depth can be set"),
        ("self.depth *= 0.9", "", 15, "To change a field, assign all of it"),
        ("self.depth[0, 0] = 1", "", 15, "To change a field, assign all of it"),
        ("self.cod.die_of('=1+1')", "", 15, "a cause of death is a word or two"),
        ("self.cod.die_of('born')", "", 15, "born is taken"),
        ("[it.die_of(f'c{it.id}') for it in self.objects]", "", 15, "at most 12 causes"),
        ("self.cod.become('prey')", "", 15, "given as its class"),
        ("self.size = 1", "", 15, "size is a measure"),
        ("self.step()", "", 15, "on_step cannot call"),
        ("while True: pass", "", 15, "stopped here"),
        ("", "while True: pass", 20, "stopped here"),
        ("", "return 'many'", 17, "must return a number or None, not 'many'"),
        ("", "return 1 / 0", 20, "ZeroDivisionError"),
        ("", "self.log = []", 20, "may look, but not change"),
        ("", "self.log.append(1)", 17, "may look, but not change"),
        ("", "self.cod.seen = True", 17, "may look, but not change"),
        ("", "self.random.random()", 20, "or draw a random number"),
        ("", "self.cod.die()", 20, "may look, but not change"),
        ("", "self.cod.age = 1", 20, "may look, but not change"),
        ("", "self.cod.health = 'well'", 20, "may look, but not change"),
        ("", "self.cod.become(Prey)", 20, "may look, but not change"),
        ("", "self[0, 0].depth = 1", 20, "may look, but not change"),
        ("", "self.add(Prey)", 20, "may look, but not change"),
        ("", "self.set_traits(Prey, lifespan=3)", 20, "may look, but not change"),
    ],
)
def test_a_mistake_in_a_step_is_refused_with_its_line_and_loses_nothing(
    tmp_path, monkeypatch, in_a_step, in_a_measure, line, words
):
    monkeypatch.setattr(
        python_species, "SECONDS_FOR_A_TURN", 0.3 if "True:" in in_a_step + in_a_measure else 5
    )
    code = MISTAKEN.replace("IN_A_STEP", in_a_step or "pass")
    run = Simulation(
        load_model(written(tmp_path, code.replace("IN_A_MEASURE", in_a_measure or "pass"))), 1
    )
    before = everything(run)
    with pytest.raises(SpeciesError, match=rf"^fish\.py, line {line}: .*{words}"):
        run.advance()
    assert everything(run) == before


def test_a_measure_has_no_value_at_step_0_if_it_needs_what_a_step_sets():
    class Late(Ocean):
        boost = Trait(1, 0, 9)

        def on_step(self):
            self.seen = self.steps * self.boost
            self.boost = 2

        @measure
        def step_seen(self):
            return self.seen

    ocean = Late(3, 3)
    assert Simulation(ocean.to_scenario()).measures == {"step_seen": None}
    assert ocean.run(3).measures["step_seen"].tolist() == [1, 4, 6]


def test_traits_that_the_code_sets_do_not_keep_the_verdict_from_coming():
    class Flicker(Ocean):
        def on_step(self):
            self.set_traits(Prey, lifespan=25 + self.steps % 2)

    ocean = Flicker(60, 40, seed=2)
    ocean.add(Prey, 600)
    ocean.add(Predator, 100)
    run = Simulation(ocean.to_scenario())
    for each in ocean, run:
        each.run(40)
        assert len(each._running.recent) == 40


def test_an_ocean_that_a_run_would_ignore_is_pointed_out(tmp_path):
    ignored = IMPORTS + "class Bay(Ocean):\n def step(self): pass\n"
    written(tmp_path, ignored, "a.py")
    written(tmp_path, ignored + "class Cod(Prey): pass", "b.py")
    alone, with_fish = SpeciesCode.load([tmp_path]).files
    assert str(alone.problem).startswith("a.py, line 2: Bay is not used, as it has no on_start")
    assert with_fish.warnings[0].startswith("Bay is not used")


def test_one_files_error_stops_no_other_and_a_folder_is_its_files(tmp_path):
    for name, code in {
        "a.py": BAY,
        "b.py": BAY + "\n",
        "c.py": "1 +",
        "d.py": "",
        "_e.py": "?",
    }.items():
        written(tmp_path, dedent(code), name)
    code = SpeciesCode.load([tmp_path])
    assert [(file.name, bool(file.scenario)) for file in code.files] == [
        ("a.py", True),
        ("b.py", True),
        ("c.py", False),
    ]
    assert "c.py, line 1: SyntaxError" in str(code.problems[0])
    with pytest.raises(InputError, match=r"a\.py and b\.py both define Cod"):
        Recording.from_toml(POND, code.classes)


@pytest.mark.parametrize("table", ["[bay]", "[species.Bay]"])
def test_a_scenario_sets_the_oceans_traits_by_its_name(tmp_path, table):
    scenario = scenario_of(written(tmp_path, BAY), f"{POND}{table}\neffort = 9")
    assert Scenario.from_toml(scenario.to_toml()).value_of("bay.effort") == 9


@pytest.mark.parametrize(("prey", "has_it"), [(0, True), (5, False)])
def test_a_class_has_the_colour_of_a_stock_species_that_is_left_out(tmp_path, prey, has_it):
    code = "class Cod(Prey): colour = Prey.colour\n"
    code += f"class Bay(Ocean): settings = {{'prey.count': {prey}}}"
    scenario = load_model(written(tmp_path, IMPORTS + code))
    assert (scenario.species["cod"].colour == Prey.colour) == has_it


@pytest.mark.parametrize("name", CLAIMS)
def test_an_example_does_what_it_says(name):
    assert CLAIMS[name](seed=1)
