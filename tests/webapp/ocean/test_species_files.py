"""A server with --species, and real worker processes."""

import psutil
import pytest

from domain.ocean import SpeciesError
from tests.serving import until
from tests.species_files import SPRINTER, forget_species, written
from webapp.processes.spawn import Spawner

VIEW = {"x": 0, "y": 0, "width": 120, "height": 80}
ENDLESS = "        while self.ocean.steps >= 2: pass\n"


@pytest.fixture
def start(serve, tmp_path):
    def start(code=SPRINTER):
        species = [written(tmp_path, code)] if code else []
        return serve(spawner=Spawner(), species=species)

    return start


def paused(visitor, path="/ocean"):
    tab = visitor.open(path, VIEW)
    tab.do("pause")
    return tab


def news(tab, words):
    """Wait for the banner to have these words."""

    def is_told(_=None):
        return tab.setup and words in (tab.setup["codeNews"] or {}).get("words", "")

    is_told() or tab.wait(is_told)
    return tab.setup["codeNews"]


def traits(tab, name="sprinter"):
    [species] = (each for each in tab.setup["species"] if each["name"] == name)
    return {key: each["value"] for key, each in species["parameters"].items()}


def test_a_class_is_a_species_like_any_other(start):
    tab = paused(visitor := start().visitor())
    assert traits(tab, "predator")["eats"] == ["prey", "sprinter"]
    assert traits(tab)["colour"] != traits(tab, "prey")["colour"]
    tab.do("restart", seed=1)
    tab.do("alter", change={"type": "set", "key": "sprinter.stamina", "value": 9})
    tab.do("go_to", time=30)
    later = tab.frame["status"]["populations"]
    tab.do("seek", time=28)
    tab.do("step"), tab.do("step")
    assert (tab.frame["status"]["populations"], traits(tab)["stamina"]) == (later, 9)
    tab.do("alter", change={"type": "paint", "species": None, "cells": [[0, 0]]})
    tab.do("alter", change={"type": "paint", "species": "sprinter", "cells": [[0, 0]]})
    tab.socket.emit("look", VIEW | {"probe": [0, 0]})
    assert tab.wait(lambda it: it["picture"]["found"])["picture"]["found"]["attributes"] == [
        ["turns", "0"]
    ]
    run = visitor.get(f"/api/ocean/{tab.id}/run.toml").text
    assert visitor.post(f"/api/ocean/{tab.id}/open", run).json() == {"steps": 30}
    tab.do("preset", name="classroom")
    assert tab.frame["status"]["populations"]["sprinter"] == 0


def test_saving_the_file_reloads_it_and_a_mistake_loses_nothing(start, tmp_path):
    tab = start().visitor().open("/ocean", VIEW)
    tab.wait(lambda frame: int(frame["time"]) > 1)
    written(tmp_path, SPRINTER + "    def oops(:\n")
    assert news(tab, "fish.py, line 11: SyntaxError")["isProblem"]
    tab.frame["playing"] and tab.wait(lambda frame: not frame["playing"])
    step, newer = tab.time, SPRINTER.replace("turns = 0", "turns, nerve = 0, Trait(0.5, 0, 1)")

    written(tmp_path, f"{newer}        self.oops()\n\nclass Cod(Prey): pass\n")
    assert news(tab, f"Reloaded fish.py at step {step}")["offersRestart"]
    assert (traits(tab)["nerve"], tab.frame["status"]["populations"]["cod"] > 99) == (0.5, True)
    tab.send("play")
    assert "self.oops()" in news(tab, "fish.py, line 11: AttributeError")["frames"]
    assert (tab.time, tab.frame["playing"]) == (step, False)

    written(tmp_path, f"{newer}\nclass Cod(Prey): pass\n")
    news(tab, "Reloaded")
    assert int(tab.do("step")["time"]) == step + 1
    tab.do("restart", seed=tab.setup["seed"])
    assert tab.setup["codeNews"] is None


def test_pause_stops_an_endless_loop_and_no_other_world_notices(start):
    visitor = start(SPRINTER + ENDLESS).visitor()
    stuck, other = visitor.open("/ocean", VIEW), paused(visitor, "/life")
    stuck.wait(lambda frame: frame["time"] == "2")
    assert other.do("step")
    stuck.send("step"), stuck.send("pause")
    assert (
        "while self.ocean.steps" in news(stuck, "line 11: it was stopped here on request")["frames"]
    )
    if stuck.frame["handled"] < stuck.sent:
        stuck.wait(lambda frame: frame["handled"] == stuck.sent)
    assert (stuck.time, stuck.frame["playing"]) == (2, False)


@pytest.mark.parametrize("line", ["import os; os._exit(1)", "import time; time.sleep(999)"])
def test_code_that_cannot_be_interrupted_costs_only_its_own_process(start, line):
    server = start(f"{SPRINTER}        if self.stamina == 9: {line}\n")
    tab, other = paused(server.visitor()), paused(server.visitor())
    bystander = server.handle(other.id).worker.process.pid
    tab.do("alter", change={"type": "set", "key": "sprinter.stamina", "value": 9})
    tab.send("step"), tab.send("pause")
    assert "Python code got stuck, or ended the process" in tab.problem()
    assert not tab.do("pause")["playing"]
    assert news(tab, "Python code got stuck")["isProblem"]
    assert other.do("step")
    assert server.handle(other.id).worker.process.pid == bystander
    server.services.runs.stop(server.handle(other.id).item, "Goodbye.")
    assert not psutil.pid_exists(bystander)


def test_a_saved_world_is_whole_after_being_opened_without_its_file_or_with_another(start):
    visitor = (server := start()).visitor()
    tab = paused(visitor)
    tab.do("restart", seed=1)
    tab.do("go_to", time=6)
    expected = tab.frame["pixels"]
    tab.do("seek", time=5)
    tab.do("alter", change={"type": "set", "key": "sprinter.stamina", "value": 4})
    server.close()

    def reopened(code):
        forget_species()
        (again := (server := start(code)).visitor()).http.cookies = visitor.http.cookies
        return server, again.open(f"/ocean/{tab.id}", VIEW)

    server, orphan = reopened(None)
    assert news(orphan, "start Tidelife with --species fish.py")["isProblem"]
    orphan.try_to("step")
    assert (orphan.time, "Sprinter needs fish.py" in orphan.problem()) == (5, True)
    server.close()
    server, changed = reopened(SPRINTER + "        self.die()\n")
    assert news(changed, "fish.py has changed")["offersRestart"]
    server.close()
    server, same = reopened(SPRINTER)
    assert (same.do("step")["pixels"], same.setup["codeNews"]) == (expected, None)


def test_an_experiment_varies_a_trait_and_resumes_only_with_its_own_code(start):
    visitor = (server := start(f"{SPRINTER}        if self.stamina < 1: self.die()\n")).visitor()
    plan = {"across": "sprinter.stamina", "across_values": "0,1", "runs": "1", "steps": "3"}
    address = visitor.post("/api/experiments", params=plan | {"base": "python"}).json()["address"]
    until(lambda: not visitor.get(f"/api{address}").json()["job"]["running"])
    rows = sorted(visitor.get(f"/api{address}").json()["rows"], key=lambda row: row["index"])
    assert [list(row["extinct_at"]) for row in rows] == [["sprinter"], []]
    assert visitor.open(f"{address}/runs/1", VIEW).wait(lambda frame: frame["time"] == "3")
    server.close()
    forget_species()
    (again := start().visitor()).http.cookies = visitor.http.cookies
    assert "fish.py has changed" in again.post(f"/api{address}/resume").text


def test_a_server_does_not_start_with_a_file_that_does_not_load(start):
    with pytest.raises(SpeciesError, match=r"fish\.py, line 1: NameError") as failure:
        start("class Cod(Prey): pass")
    assert "class Cod(Prey)" in failure.value.frames


def test_a_class_arrives_once_its_birth_is_mended_and_a_rewound_world_keeps_its_future(
    start, tmp_path
):
    shark = "\nfrom tidelife import *\nclass Shark(Predator):\n  def on_birth(self, parent): {}\n"
    tab = paused(start(SPRINTER + shark.format("parent.age")).visitor())
    assert "line 14: AttributeError" in news(tab, "fish.py")["words"]
    written(tmp_path, SPRINTER + shark.format("pass"))
    tab.wait(lambda frame: {"shark", "sprinter"} <= frame["status"]["populations"].keys())
    assert traits(tab, "shark")["eats"] == ["prey", "sprinter"]

    tab.do("go_to", time=4)
    tab.do("seek", time=2)
    written(tmp_path, SPRINTER + shark.format("0") + "class Prey(Prey): lifespan = 7\n")
    news(tab, "fish.py has changed")
    assert tab.rows[-1][0] == 4
    for _ in range(3):
        tab.do("step")
    assert (traits(tab, "prey")["lifespan"], news(tab, "Reloaded fish.py at step 4")["frames"]) == (
        7,
        "",
    )


def test_a_file_that_is_put_back_plays_at_once(start, tmp_path):
    visitor = (server := start()).visitor()
    tab = paused(visitor)
    tab.do("go_to", time=3)
    server.close()
    forget_species()
    (again := start(SPRINTER + "        pass\n").visitor()).http.cookies = visitor.http.cookies
    tab = again.open(f"/ocean/{tab.id}", VIEW)
    news(tab, "fish.py has changed")
    written(tmp_path, SPRINTER)
    tab.wait(lambda _: tab.setup["codeNews"] is None)
    step = tab.time
    assert int(tab.do("step")["time"]) == step + 1


def test_a_class_that_cannot_arrive_is_still_reported_after_play(start):
    shark = "\nfrom tidelife import *\nclass Shark(Predator):\n  def on_birth(self, parent): 1/0\n"
    tab = paused(start(SPRINTER + shark).visitor())
    tab.do("step"), tab.do("step")
    assert news(tab, "ZeroDivisionError")["isProblem"]


def test_species_that_do_not_fit_are_named(start):
    classes = "".join(f"class Fish{letter}(Prey): pass\n" for letter in "ABCDEFGHIJKLMN")
    tab = paused(start(f"from tidelife import Prey\n{classes}").visitor())
    assert "without FishM, FishN" in news(tab, "at most 16 species")["words"]
