"""Real frames have the types that the page's code is checked against, key for key."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.serving import ROOT
from tests.species_files import SPRINTER, written
from webapp.processes.spawn import Spawner

VIEW = {"x": 0, "y": 0, "width": 120, "height": 80}
AREA = {"x": 0, "y": 0, "width": 3, "height": 3}


def complaints_of_tsc(folder, world, frames):
    scripts = (ROOT / "static/js").as_posix()
    payloads = f'import("{scripts}/{world.lower()}/frame.js").{world}'
    frame_type = f'Omit<import("{scripts}/world/frame.js").Frame<{payloads}>, "pixels">'
    headers = [{key: frame[key] for key in frame.keys() - {"pixels"}} for frame in frames]
    source = f"export const frames: {frame_type}[] = {json.dumps(headers, indent=1)};"
    (folder / "frames.ts").write_text(source)
    settings = {"extends": str(ROOT / "tsconfig.json"), "include": [], "files": ["frames.ts"]}
    (folder / "tsconfig.json").write_text(json.dumps(settings))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [shutil.which("npm", path=path), "exec", "--", "tsc", "--project", folder]
    environment = os.environ | {"PATH": path}
    ran = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert bool(ran.returncode) == bool(ran.stdout), ran.stderr
    return ran.stdout


def seen(tab, view, key):
    """Give the first frame whose picture answers a view, with the world's setup."""
    tab.socket.emit("look", VIEW | view)
    return tab.wait(lambda frame: frame["picture"].get(key)) | {"setup": tab.setup}


def test_lifes_frames(server, tmp_path):
    tab = server.visitor().open("/life", VIEW)
    frames = [tab.do("pause") | {"setup": tab.setup}, tab.do("clear")]
    frames.append(tab.do("rule", rule="B2/S/C3:T20,20"))
    frames.append(tab.do("paint", cells=[[1, 1]], alive=True, stroke=1))
    frames.append(tab.do("select", area=AREA))
    frames.append(seen(tab, {"fates": True, "probe": [1, 1]}, "probe"))
    frames += [tab.do("step"), tab.do("step"), tab.do("undo")]
    frames += [tab.do("undo"), tab.do("rule", rule="LifeHistory"), tab.do("step")]
    frames.append(seen(tab, {"shrink": 1, "ages": True}, "tints"))
    assert complaints_of_tsc(tmp_path, "Life", frames) == ""

    frames[0]["status"]["population"] = 5
    assert "'number' is not assignable" in complaints_of_tsc(tmp_path, "Life", frames)


def test_the_oceans_frames(serve, tmp_path):
    server = serve(spawner=Spawner(), species=[written(tmp_path, SPRINTER)])
    tab = server.visitor().open("/ocean", VIEW)
    frames = [tab.do("pause") | {"setup": tab.setup}, tab.do("preset", name="arms-race")]
    frames.append(tab.do("go_to", time=250))
    frames.append(seen(tab, {"trait": ["prey", "dodge"], "shaded": True}, "trait"))
    frames.append(seen(tab, {"probe": [9, 9], "reach": 3}, "found"))
    frames.append(seen(tab, {"equations": True}, "equations"))
    frames.append(seen(tab, {"lively": True, "moves": True}, "lively"))
    frames.append(tab.do("step"))
    assert "movesAt" in frames[-1]["picture"]
    frames.append(tab.do("alter", change={"type": "remove_species", "name": "predator"}))
    frames.append(tab.do("preset", name="schooling"))
    tab.socket.emit("look", VIEW | {"printed": True})
    frames.append(tab.wait(lambda frame: "printed" in frame["picture"]))
    assert complaints_of_tsc(tmp_path, "Ocean", frames) == ""
