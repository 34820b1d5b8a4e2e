import json

import pytest

from domain.errors import InputError
from domain.ocean import MAX_SPECIES, PRESETS, Scenario, Simulation
from tests.domain.ocean.mutations import mutated_texts, mutated_values

TEXT = '''title = "Bay"
seed = 4
edges = "wrap"
map = """
#f..
.So.
....
"""
[species.stone]
[species.prey]
count = 2
lifespan = 30
[species.predator]
starve_after = 9
[species.orca]
based_on = "predator"
eats = ["predator"]
'''
BAY = Scenario.from_toml(TEXT)
DEFAULT = PRESETS["oscillation"].scenario


def test_what_is_left_out_comes_from_the_map_the_ancestor_or_the_default():
    orca = BAY.species["orca"]
    assert (BAY.width, BAY.height, BAY.neighbours) == (4, 3, 8)
    assert (orca.starve_after, orca.lifespan, orca.count, orca.symbol) == (9, 40, 0, "o")
    assert Simulation(BAY).populations == {"prey": 3, "predator": 1, "orca": 1}
    assert [each.count for each in DEFAULT.species.values()] == [400, 80, 2400, 400]


@pytest.mark.parametrize("scenario", [BAY, *(preset.scenario for preset in PRESETS.values())])
def test_round_trips(scenario):
    assert Scenario.from_toml(scenario.to_toml()) == scenario
    resorted = Scenario.from_dict(json.loads(json.dumps(scenario.to_dict(), sort_keys=True)))
    assert list(resorted.species.items()) == list(scenario.species.items())


@pytest.mark.parametrize(
    "variant",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("species.prey", "Species.Prey").replace('"wrap"', '"Wrap"'),
        TEXT.replace("starve_after = 9", 'Starve-After = "9"').replace("= 30", "= 30.0"),
        TEXT.replace("#f..\n", "\n   # f . .  \n\n").replace('["predator"]', '"Predator"'),
        TEXT.replace("\n", "\r"),
        "neighbors = 8\n" + TEXT,
    ],
)
def test_a_file_as_people_type_it_reads_the_same(variant):
    assert Scenario.from_toml(variant) == BAY


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lifespan", "lifspan", "prey.lifspan: did you mean lifespan?"),
        ("= 30", "= 0", "prey.lifespan: must be from 1 to 10,000, not 0"),
        ("= 30", "= 2.5", "prey.lifespan: must be a whole number, not 2.5"),
        ("lifespan", "fed_for", "prey.fed_for: a kind of prey has no such trait"),
        ("edges", "edge", "edge: did you mean edges?"),
        ('"wrap"', '"open"', "edges: must be walls or wrap, not 'open'"),
        ("species.prey", "prey", "prey: did you mean [species.prey]"),
        ("species.prey", "species.pray", "pray: did you mean prey? (a new species needs based_on)"),
        ('["predator"]', '["predater"]', "orca.eats: did you mean predator?"),
        ('["predator"]', '["stone"]', "orca.eats: stone is not a creature"),
        ('on = "predator"', 'on = "orca"', "orca.based_on: "),
        ("count = 2", 'symbol = "S"', "predator.symbol: 'S' already stands for prey"),
        ("count = 2", 'symbol = "🐟"', "prey.symbol: must be one narrow character"),
        ("count = 2", 'colour = "red"', "prey.colour: must look like #ff8800"),
        ("count = 2", "count = 9", "count: 9 objects do not fit in the 8 free cells"),
        ("seed = 4", "width = 5", "width: is 5, but the painted map's is 4"),
        (".So.", ".Sx.", "map: 'x' in row 2, column 3 is no species' symbol"),
        (".So.", ".So", "map: row 2 has 3 cells and row 1 has 4"),
        ("seed = 4", "seed 4", "not valid TOML: "),
    ],
)
def test_a_mistake_gets_its_key_and_cause(old, new, message):
    with pytest.raises(InputError) as refusal:
        Scenario.from_toml(TEXT.replace(old, new))
    assert str(refusal.value).startswith(message)


def test_settings_change_together_and_keep_the_map():
    assert BAY.with_setting("prey.symbol", "p").map == "#p..\n.So.\n...."
    assert DEFAULT.with_setting("super_predator.count", "5").species["super_predator"].count == 5
    assert DEFAULT.with_settings({"width": 20, "prey.count": 100}).width == 20
    with pytest.raises(InputError, match=r"pray\.count: did you mean prey"):
        DEFAULT.with_setting("pray.count", 5)
    with pytest.raises(InputError, match="species: name one"):
        DEFAULT.with_settings({"species": "x", "prey.count": 5})


def test_the_most_species_have_their_own_symbols_and_colours():
    species = {f"fish_{n}": {"based_on": "prey", "count": 9} for n in range(MAX_SPECIES)}
    scenario = Scenario(species=species)
    assert len({each.colour for each in scenario.species.values()}) == MAX_SPECIES
    assert len(Simulation(scenario, 1).advance(3).populations) == MAX_SPECIES
    with pytest.raises(InputError, match="at most 16"):
        scenario.with_setting("prey.count", 1)


def test_parameters_are_plain_json_for_sliders():
    parameters = {each["key"]: each for each in json.loads(json.dumps(BAY.parameters()))}
    starve = parameters["predator.starve_after"]
    assert (starve["label"], starve["species"]) == ("Predator starve after", "predator")
    assert (starve["default"], starve["value"], starve["slider"]) == (5, 9, [1, 40])
    assert [parameters[key]["live"] for key in ("width", "prey.count", "edges")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("read", "inputs"),
    [
        (Scenario.from_toml, lambda: mutated_texts(TEXT, 1500)),
        (Scenario.from_dict, lambda: mutated_values(BAY.to_dict())),
    ],
)
def test_a_mutated_scenario_runs_or_is_refused_in_one_line(read, inputs):
    refusals = []
    for given in inputs():
        try:
            scenario = read(given)
        except InputError as error:
            refusals.append(str(error))
        else:
            assert Scenario.from_toml(scenario.to_toml()) == scenario
            assert Simulation(scenario, 1).advance(2, keep_going=True).steps.tolist() == [1, 2]
    assert refusals
    assert all(message.isprintable() for message in refusals)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("width = 9\r\nedges = wrap\r\n", "in 'edges = wrap': put text in quotes"),
        ("[species.predator]\neats = [prey]", "in 'eats = [prey]': put text in quotes"),
        ("[species.prey]\ncolour = #ff8800", "put text in quotes"),
        ("[species.prey]\ncount = 2,400", "in 'count = 2,400': write a number in digits only"),
        ("```toml\nwidth = 9\n```", "leave out the lines of backticks"),
        ("width =\xa09", "it has a non-breaking space; use a plain one"),
        ("[species.prey]\ncount = 1.000.000", "write a number in digits only"),
        ("[species.prey]\ncount: 5", "write key = value"),
        ("[species.prey]\nbreed every = 5", "join the words of a name with _"),
        ("[species.super predator]", "join the words of a name with _"),
        ("title = \u201cCod\u201d", 'use straight quotes (")'),
        ("[species.prey]\nmap = 'f.'", "map belongs at the top, above every [species] table"),
        ("map = 'f.S'\n[species.prey]", "(is [species.predator] missing?)"),
    ],
)
def test_a_slip_of_typing_is_told_with_its_cure(text, cause):
    with pytest.raises(InputError) as refusal:
        Scenario.from_toml(text)
    assert str(refusal.value).endswith(cause)


@pytest.mark.parametrize("typed", ["1.000", "1,000", "1 000", "1'000", "1\u202f000"])
def test_what_may_be_a_thousands_separator_is_refused(typed):
    cause = r"prey\.count: .* thousands separator: if so, write 1000$"
    with pytest.raises(InputError, match=cause):
        DEFAULT.with_setting("prey.count", typed)
    with pytest.raises(InputError, match="digits only"):
        Scenario.from_toml(f"[species.prey]\ncount = {typed}")


@pytest.mark.parametrize("typed", ["1000.0", "1000.000", "1_000", "1e3", "1.000e3"])
def test_a_number_that_can_only_be_a_thousand_is_one(typed):
    assert Scenario.from_toml(f"[species.prey]\ncount = {typed}").species["prey"].count == 1000
