"""An ocean's own code: running it, its errors and its prints, and how it travels with the world."""

import csv
import threading

import pytest
from click.testing import CliRunner

from domain.errors import InputError
from domain.ocean import CodeError, Recording, run_code
from domain.ocean.sandbox import module
from tests.serving import until
from tests.species_files import SPRINTER, written
from tests.webapp.experiments.test_routes import begun, rows_at_the_end
from tests.webapp.ocean.worlds import classroom, do, everything, ignore, paint, slide
from tests.webapp.test_embedding import reader_of
from webapp.cli.ocean import ocean
from webapp.processes.spawn import Spawner
from webapp.worlds.ocean import jobs
from webapp.worlds.ocean.code_commands import RunCode
from webapp.worlds.ocean.examples import EXAMPLES, examples
from webapp.worlds.ocean.own_code import FIRST_CODE, checked
from webapp.worlds.ocean.pictures import OceanView
from webapp.worlds.ocean.printout import LONGEST_LINE, MOST_LINES, Printout

COD = "from tidelife import Ocean, Prey\nclass Cod(Prey):\n    lifespan = 50\n"
EEL = "class Eel(Prey):\n    pass\n"
CLOCK = COD + "class Bay(Ocean):\n    def on_step(self):\n        print('step', self.steps)\n"
FAILS_AT_3 = CLOCK + "        1 / (3 - self.steps)\n"


def run(world, code, restarts=False):
    RunCode(check=checked(code), restarts=restarts).apply(world, ignore)
    return world


def printed(world):
    view = OceanView(x=0, y=0, width=1, height=1, printed=True)
    return world.picture(view).about["printed"]


def notices(world):
    return [notice["text"] for notice in world.status()["notices"]]


def test_running_code_is_one_step_of_undo():
    world = classroom()
    before = everything(world)
    run(world, CLOCK + EEL)
    assert {"cod", "eel"} <= world.status()["populations"].keys()
    run(world, CLOCK + EEL)
    do(world, "undo")
    assert (everything(world), world.setup()["code"]) == (before, None)
    assert world.status()["undoes"] is None
    do(world, "redo")
    assert world.setup()["code"] == CLOCK + EEL


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("class Eel(Prey)\n    pass", 4),
        ("while True: pass", 4),
        ("class Eel(Prey):\n    def on_birth(self, parent):\n        parent.age", 6),
    ],
)
def test_code_that_cannot_start_changes_nothing_and_names_its_line(more, line, restarts):
    world = run(classroom(), COD)
    before = everything(world), world.setup(), world.status()
    with pytest.raises(InputError, match=f"^Line {line}: ") as refusal:
        run(world, COD + more, restarts)
    world.note_failure(refusal.value)
    assert world.code_error.startswith(f"Line {line}:")
    assert (everything(world), world.setup() | {"refusedCode": None}, world.status()) == before


def test_a_failing_step_is_not_taken_and_shows_what_it_printed():
    world = run(classroom(), FAILS_AT_3)
    for _ in range(2):
        with pytest.raises(CodeError) as failure:
            world.advance(10, ignore)
        world.note_failure(failure.value)
    assert (world.time, printed(world)) == (2, ["step 1", "step 2", "step 3"])
    assert world.setup()["codeError"].startswith("Line 7: ")
    assert run(world, CLOCK).setup()["codeError"] is None


def test_an_error_of_later_code_marks_no_line_of_the_present_code():
    world = run(classroom(), COD)
    world.advance(1, ignore)
    run(world, FAILS_AT_3)
    do(world, "back")
    with pytest.raises(CodeError) as failure:
        do(world, "go_to", time=9)
    world.note_failure(failure.value)
    assert (world.setup()["code"], world.setup()["codeError"]) == (COD, None)


def test_no_line_is_shown_twice_or_ahead_of_its_step():
    world = run(classroom(), CLOCK + "print('hello')")
    do(world, "go_to", time=3)
    whole = ["hello", "step 1", "step 2", "step 3"]
    assert printed(world) == whole
    do(world, "seek", time=1)
    assert printed(world) == whole[:2]
    world.advance(2, ignore)
    slide(world, "cod.lifespan", 40)
    do(world, "undo")
    assert printed(world) == whole
    do(world, "preset", name="classroom")
    assert printed(world) == []


def test_a_text_without_a_species_still_prints():
    with pytest.raises(InputError, match="needs a species"):
        run(world := classroom(), "print(6 * 7)")
    assert printed(world) == ["42"]


def test_a_printout_is_limited():
    printout = Printout()
    for text in "a", "b\nc\n":
        printout.add(0, text)
    assert printout.lines() == ["ab", "c"]
    for nth in range(1000):
        printout.add(1, "x" * 500 + "\n" * (nth % 2))
    assert printout.lines() == ["x" * LONGEST_LINE + "…"] * MOST_LINES


def test_a_restart_with_code_keeps_the_ocean_unless_its_settings_are_new():
    world = run(classroom(), COD)
    slide(world, "prey.lifespan", 40)
    paint(world, "stone", (0, 0))
    world.advance(5, ignore)
    run(world, CLOCK, restarts=True)
    scenario = world.simulation.scenario
    assert (world.time, world.simulation.seed, notices(world)) == (0, 1, [])
    assert (scenario.width, scenario.value_of("prey.lifespan"), scenario.code) == (50, 40, CLOCK)
    do(world, "undo")
    assert (world.time, world.setup()["code"]) == (5, COD)

    model = CLOCK + "    settings = {'cod.count': 7}\n"
    assert run(world, model, restarts=True).status()["populations"]["cod"] == 7
    slide(world, "prey.lifespan", 41)
    run(world, model + "# again", restarts=True)
    assert world.simulation.scenario.value_of("prey.lifespan") == 41


def test_a_removed_class_is_on_offer_and_what_is_lost_is_told():
    world = run(classroom(), COD + EEL)
    do(world, "alter", change={"type": "remove_species", "name": "cod"})
    [cod] = world.setup()["absentClasses"]
    change = {"type": "add_species", "name": "cod", "settings": {"count": 3}}
    do(world, "alter", change=change | {"python": cod["python"]})
    assert world.status()["populations"]["cod"] == 3
    assert notices(run(world, COD))[-1] == "Removed eel. The code no longer has its class."
    do(world, "preset", name="epidemic")
    assert notices(world)[-1] == "The new ocean is without your code."
    do(world, "preset", name="classroom")
    assert "your code" not in str(notices(world))


def test_the_notice_of_a_lost_class_brings_the_old_code_back_after_later_changes():
    world = run(run(classroom(), COD + EEL), COD)
    slide(world, "prey.lifespan", 30)
    do(world, "undo", entry=world.status()["notices"][0]["entry"])
    assert (world.setup()["code"], "eel" in world.status()["populations"]) == (COD + EEL, True)


def test_the_first_example_keeps_the_default_ocean_alive():
    world = classroom()
    do(world, "preset", name="oscillation")
    do(world, "restart", seed=1)
    do(run(world, FIRST_CODE), "go_to", time=150)
    assert all(world.status()["populations"].values())


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_a_preset(name):
    do(world := classroom(), "preset", name=name)
    world.advance(2, ignore)
    assert (world.time, world.setup()["code"]) == (2, examples()[name].code)
    assert CliRunner().invoke(ocean, ["run", name, "--steps", "1"]).exit_code == 0


# ----- Through a server -----


def with_code(visitor, code=COD):
    tab = visitor.open("/ocean")
    tab.do("preset", name="classroom")
    tab.do("pause")
    tab.do("restart", seed=1)
    visitor.post(f"/api/ocean/{tab.id}/code", code).raise_for_status()
    tab.do("pause")
    return tab


def test_only_the_owner_runs_code_and_only_by_way_of_a_job(serve):
    server = serve(shared=True)
    tab = with_code(owner := server.visitor())
    for route in "code", "sandbox":
        assert server.visitor().post(f"/api/ocean/{tab.id}/{route}", CLOCK).status_code == 403
    for text, words in (b"\xff", "UTF-8"), ("#" * 20_001, "20,000"), ("#" * 10**6, "20,000"):
        assert words in owner.post(f"/api/ocean/{tab.id}/code", text).json()["message"]
    tab.try_to("alter", change={"type": "set_code", "code": CLOCK})
    assert (tab.problem(), tab.setup["code"]) == ("Code comes in through the Code panel.", COD)


def test_a_job_is_the_first_to_parse_a_files_code(server, monkeypatch):
    run_code(simulation := classroom().simulation, COD + "# only here")
    file = simulation.to_toml().replace("# only here", "(")
    tab, threads, parse = with_code(visitor := server.visitor()), [], module.checked_tree

    def noting(source):
        threads.append(threading.current_thread().name)
        return parse(source)

    monkeypatch.setattr(module, "checked_tree", noting)
    for text in file, "code = '('", r'"\u0063ode" = "("':
        answer = visitor.post(f"/api/ocean/{tab.id}/open", text).json()["message"]
        assert answer.startswith("The code in that file has an error. Line ")
    assert ["_answer" in name for name in threads] == [True] * 3


def test_worlds_play_and_pages_open_while_the_sandbox_compiles(server, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(jobs, "warm_up_sandbox", lambda: (began.set(), may_end.wait(60)))
    tab = (visitor := server.visitor()).open("/ocean")
    asking = threading.Thread(target=visitor.post, args=[f"/api/ocean/{tab.id}/sandbox"])
    asking.start()
    until(began.is_set)
    time = int(tab.do("pause")["time"])
    assert int(tab.do("step")["time"]) == time + 1
    assert "Open Epidemic" in server.visitor().get("/ocean").text
    may_end.set()
    asking.join()


def test_an_endless_loop_pauses_its_own_world_alone(server):
    loop = COD + "    def live(self):\n        while True:\n            pass\n"
    tab, other = with_code(visitor := server.visitor(), loop), visitor.open("/ocean")
    tab.send("play")
    assert "never ends" in tab.problem()
    assert not tab.wait(lambda _: tab.setup["codeError"])["playing"]
    assert tab.time == 0
    assert other.wait(lambda frame: int(frame["time"]) > 2)["playing"]


def test_the_code_goes_wherever_the_world_goes(serve):
    server = serve(spawner=Spawner(), shared=True)
    tab = with_code(owner := server.visitor())
    populations = tab.do("go_to", time=5)["status"]["populations"]
    assert not server.services.runs.workers.private

    def is_the_same(other):
        return other.wait()["status"]["populations"] == populations and other.setup["code"] == COD

    for way in "copy", "handout":
        address = owner.post(f"/api/items/{tab.id}/{way}").json()["address"]
        assert is_the_same(server.visitor().open(address))
    assert is_the_same(server.visitor().open(f"/watch/{tab.id}"))
    assert is_the_same(reader_of(server, tab.id))
    assert owner.get(f"/api/worlds/{tab.id}/clip.gif?first=0&last=5").ok

    file = owner.get(f"/api/ocean/{tab.id}/run.toml").text
    assert Recording.from_toml(file).codes == [COD]
    other = owner.open("/ocean")
    other.do("pause")
    owner.post(f"/api/ocean/{other.id}/open", file).raise_for_status()
    assert other.do("go_to", time=5)["status"]["populations"] == populations

    plan = {"across": "cod.lifespan", "across_values": "1,50", "down": "", "runs": 1, "steps": 5}
    for base in f"ocean:{tab.id}", "preset:epidemic":
        rows = rows_at_the_end(owner, experiment := begun(owner, base=base, **plan))
        table = owner.get(f"/api/experiments/{experiment}/runs.csv").text.splitlines()
        assert [row["cod.lifespan"] for row in csv.DictReader(table)] == ["1", "50"]
        assert rows[0]["numbers"] != rows[1]["numbers"]
    watched = owner.open(f"/experiments/{experiment}/runs/1")
    watched.wait()
    assert watched.setup["code"] == examples()["epidemic"].code

    server.close()
    again = serve(shared=True)
    assert is_the_same(again.visitor().open(f"/watch/{tab.id}"))
    assert again.read(tab.id, lambda world: world.advance(1, ignore))


def test_code_takes_the_place_of_a_files_species(serve, tmp_path):
    server = serve(species=[written(tmp_path, SPRINTER)])
    tab = with_code(server.visitor())
    [notice] = tab.frame["status"]["notices"]
    assert notice["text"].startswith("Removed sprinter. An ocean with code of its own")
    assert tab.setup["absentClasses"] == []
    tab.do("preset", name="epidemic")
    assert "sprinter" not in tab.do("step")["status"]["populations"]


def test_a_class_with_another_parent_is_scattered_anew_with_a_notice():
    world = run(run(classroom(), COD), COD.replace("Prey", "Predator"))
    assert world.simulation.scenario.species["cod"].based_on == "predator"
    assert "Scattered cod anew, since a fish cannot change its kind." in notices(world)
