import pytest

from domain.errors import InputError
from domain.ocean import (
    PRESETS,
    AddSpecies,
    EditSpecies,
    Paint,
    RemoveSpecies,
    Scenario,
    SetParameter,
    Simulation,
)

DEFAULT = PRESETS["oscillation"].scenario


def after(*changes):
    run = Simulation(PRESETS["classroom"].scenario, seed=1)
    for change in changes:
        run.apply(change)
    return run


def added(name, based_on="predator"):
    return AddSpecies(name=name, settings={"based_on": based_on, "count": 3})


@pytest.mark.parametrize(
    ("typed", "name", "label"),
    [
        ("McShark", "mcshark", "McShark"),
        ("  Great   White ", "great_white", "Great White"),
        ("x-ray fish", "x_ray_fish", "X-ray fish"),
        ("big_fish", "big_fish", "Big fish"),
        ("मछली", "मछली", "मछली"),
        ("Me\u0301rou", "m\u00e9rou", "M\u00e9rou"),
        ("İstavrit", "i\u0307stavrit", "İstavrit"),
        ("\u0634\u200c\u0645", "\u0634\u200c\u0645", "\u0634\u200c\u0645"),
    ],
)
def test_a_species_keeps_its_spelling_however_it_is_made_and_kept(typed, name, label):
    run = after(added(typed))
    scenarios = [
        run.scenario,
        after(EditSpecies(name="predator", rename=typed)).scenario,
        DEFAULT.with_setting(f"{typed}.based_on", "prey"),
        Scenario.from_toml(f'[species."{typed}"]\nbased_on = "prey"'),
        Scenario.from_toml(run.scenario.to_toml()),
        Simulation.from_toml(run.to_toml()).scenario,
        Simulation.from_bytes(run.to_bytes()).scenario,
    ]
    for scenario in scenarios:
        assert scenario.label(name) == label
        assert scenario.parameter(f"{name}.lifespan").label == f"{label} lifespan"


@pytest.mark.parametrize("typed", ["", "9 lives", "\u093fa", "a.b", "a" * 41, "🐟"])
def test_what_is_no_name_is_refused(typed):
    with pytest.raises(InputError, match="name"):
        after(added(typed))


def test_a_usual_spelling_is_not_written_down():
    assert "label" not in after(added("Big fish"), added("orca"), added("_a__b")).scenario.to_toml()


def test_a_label_is_its_own_species_name_and_no_heirs():
    text = '[species.McShark]\nbased_on = "prey"\n[species.pup]\nbased_on = "mcshark"\n'
    assert Scenario.from_toml(text).label("pup") == "Pup"
    with pytest.raises(InputError, match=r"pup\.label: must be a way to spell pup, not 'Cod'"):
        Scenario.from_toml(text + 'label = "Cod"')


def test_changes_are_described_in_the_species_own_spelling():
    run = after(
        added("McShark"),
        EditSpecies(name="mcshark", settings={"lifespan": 9}),
        SetParameter(key="mcshark.eats", value=("mcshark", "super_predator")),
        Paint(species="mcshark", cells=((0, 0),)),
        RemoveSpecies(name="mcshark"),
    )
    assert [entry.description for entry in run.log] == [
        "Added McShark",
        "Edited McShark",
        "McShark eats: McShark, super predator",
        "Painted McShark in 1 cell",
        "Removed McShark",
    ]


def test_a_change_of_case_is_an_edit_and_the_same_spelling_is_none():
    run = after(added("McShark"))
    edits = [EditSpecies(name="mcshark", rename=new) for new in (None, "McShark", "MCSHARK")]
    assert [run.is_altered_by(edit) for edit in edits] == [False, False, True]
    run.apply(edits[-1])
    assert run.scenario.label("mcshark") == "MCSHARK"


def test_prey_can_be_called_prey_again_but_a_hunter_cannot():
    run = after(EditSpecies(name="prey", rename="McCod"))
    with pytest.raises(InputError, match="stock species"):
        run.apply(EditSpecies(name="predator", rename="Prey"))
    run.apply(EditSpecies(name="mccod", rename="Prey"))
    run.advance(20)
    (untouched := after()).advance(20)
    assert (run.scenario, str(run)) == (untouched.scenario, str(untouched))


def test_stock_prey_joins_its_renamed_self_with_other_looks():
    run = after(EditSpecies(name="prey", rename="Cod"))
    brought_in = run.scenario.with_setting("prey.count", 5)
    run.apply(AddSpecies(name="Prey", settings={"count": 5}))
    cod, prey = (run.scenario.species[name] for name in ("cod", "prey"))
    assert (cod.symbol, prey.symbol) == ("f", "p")
    assert cod.colour != prey.colour
    assert brought_in == run.scenario
