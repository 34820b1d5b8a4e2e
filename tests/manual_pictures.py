"""Takes the pictures of the manual."""

import io
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.browser.life_page import LifePage
from tests.browser.ocean_page import OceanPage
from tests.browser.phone import TWO_FRAMES
from tests.serving import PATIENCE, ROOT, Server
from tests.species_files import EXAMPLES
from tests.webapp.classes.school import Pupil, Teacher
from tidelife import loads
from webapp.cli import main as tidelife
from webapp.lessons.built_in import built_in

FOLDER = ROOT / "docs" / "pictures"
NAMES = [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMN"]
POND = "--set width=56 --set height=26 --set prey.count=300 --set predator.count=40"
POND += " --set stone.count=40 --set coral.count=14"


def keep(name, png):
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.thumbnail((1200, 800))
    image.quantize(128, Image.Quantize.MAXCOVERAGE, 2, dither=0).save(FOLDER / name, optimize=True)


def shoot(page, name, clip=None):
    page.mouse.move(0, 0)
    page.wait_for_timeout(600)  # charts are drawn now and again
    page.evaluate(TWO_FRAMES)
    keep(name, page.screenshot(clip=clip))


def worlds(page, server):
    life = LifePage(page, server)
    expect(life.generation).to_have_text(re.compile(r"1[5-9]\d"))
    life.click("Pause", "Fit")
    shoot(page, "life.png")
    life.click("File")
    shoot(page, "file.png")
    life.click("File", "Share")
    shoot(page, "share.png")
    ocean = OceanPage(page, server).seeded()
    ocean.go_to(480)
    page.add_init_script("sessionStorage.clear()")  # so that the camera looks for a hunt again
    page.reload()
    expect(ocean.clock).to_have_text("480")
    page.locator("#species-panel").evaluate("panel => panel.scrollTo(0, 0)")
    shoot(page, "ocean.png")
    ocean.click("File")
    keep("chart.png", ocean.download_chart().path().read_bytes())
    ocean.click("GIF, video or web page…")
    shoot(page, "clip.png")
    ocean = OceanPage(page, server, "/lessons/natural-selection")
    ocean.go_to(500)
    ocean.click("Charts")
    shoot(page, "selection.png")


def find(page, server):
    page.set_viewport_size({"width": 900, "height": 600})
    life, row = LifePage(page, server).blank(), [(x, 0) for x in range(-2, 2)]
    life.tap(*row)
    life.shows(*row)
    life.click("Make it stable")
    life.says("proved best")
    shoot(page, "find.png", life.canvas.bounding_box())


def rules(page, server):
    life = LifePage(page, server).blank()
    life.click("Rule", "Try it: Wireworld")
    life.says("The board now runs Wireworld.")
    life.click("Dismiss", *["Step"] * 4)
    expect(life.generation).to_have_text("4")
    shoot(page, "rules.png")


def species(page, server):
    ocean = OceanPage(page, server, "/lessons/writing-a-species")
    ocean.click("Open “Sardines”", "Code")
    expect(ocean.legend).to_contain_text("Sardine")
    code = re.findall(r"```python\n(.*?)```", built_in("writing-a-species").source, re.S)
    ocean.field("Species code").fill(code[-1])
    ocean.click("Run and restart")
    ocean.says("This code is in the ocean.")
    ocean.go_to(12)
    ocean.click("All controls", "Lesson")
    shoot(page, "species.png")


def searches(page, server):
    page.goto(f"{server.url}/still-lifes?cells=10")
    expect(page.locator("a.tile").first).to_be_visible()
    shoot(page, "atlas.png")
    page.goto(f"{server.url}/soups")
    page.get_by_label("Root").fill("k_tide")
    page.get_by_role("spinbutton", name="Soups").fill("20000")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_text("Block").first).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    shoot(page, "soups.png")
    page.goto(f"{server.url}/experiments")
    page.get_by_label("First seed").fill("1")
    page.get_by_role("button", name="Run the experiment").click()
    expect(page.get_by_text("of 70 settings")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    shoot(page, "experiment.png")


def a_class(page, server):
    teacher = Teacher(server.visitor(), lesson="predator-and-prey")
    pond = built_in("predator-and-prey").worlds[1].text
    for nth, name in enumerate(NAMES):
        pupil = Pupil(server.visitor(), teacher.code, name)
        pupil.visitor.post(f"/api/ocean/{pupil.world}/open", pond)
        pupil.open().do("go_to", time=40 + 37 * nth)
        for answer in ("250", "300") if nth == 2 else ("266",):
            pupil.answer(1, answer)
    cookies = teacher.visitor.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in cookies])
    page.set_viewport_size({"width": 1200, "height": 540})
    page.goto(server.url + teacher.address)
    expect(page.locator(".pupil img[src]")).to_have_count(len(NAMES))
    shoot(page, "class.png")


def without_a_browser(folder):
    (glider := folder / "glider.rle").write_text("bo$2bo$3o!")
    tidelife(["life", "run", str(glider), "--output", str(FOLDER / "glider.gif")])
    pond = ["ocean", "run", "--seed", "5", *POND.split()]
    tidelife([*pond, "--steps", "45", "--png", str(FOLDER / "pond.png")])
    keep("board.png", loads("b2o$2o$bo!").board.advance(200)._repr_png_())


def epidemic(page, server):
    ocean = OceanPage(page, server).seeded()
    ocean.go_to(40)
    ocean.click("Zoom out", "Zoom out")
    page.locator("#species-panel").evaluate("panel => panel.scrollTo(0, 0)")
    shoot(page, "epidemic.png")


def main():
    expect.set_options(timeout=PATIENCE * 1000)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        without_a_browser(folder := Path(name))
        browser = playwright.chromium.launch(executable_path=programs.chromium())
        sharing = {"shared": True, "allow_frame": ["https://moodle.school.example"]}
        models = (species, {}), (epidemic, {"species": [EXAMPLES / "epidemic.py"]})
        plain = [(take, {}) for take in (find, rules, searches)]
        for take, options in (worlds, sharing), (a_class, sharing), *plain, *models:
            if take.__name__ not in (sys.argv[1:] or [take.__name__]):
                continue
            page = browser.new_page(viewport={"width": 1200, "height": 720})
            with closing(Server(folder / take.__name__, **options)) as server, page:
                take(page, server)


if __name__ == "__main__":
    main()
