"""The sea from close by: its first sight, fish that glide, and what lies over it."""

import re
from itertools import combinations

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.serving import until

# The fish can only cross the edge, and the shark can only eat.
TUNNELS = """
seed = 1
edges = "wrap"
map = '''
########
f######.
########
##Sh####
'''
[species.stone]
[species.prey]
lifespan = 10000
breed_every = 10000
[species.herring]
based_on = "prey"
lifespan = 10000
[species.predator]
eats = ["herring"]
lifespan = 10000
breed_every = 10000
"""
STOP_THE_CLOCK = "() => { window.clock = 0; performance.now = () => window.clock; }"
DRAWN = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame); }"
PIXELS = "(it) => [...it.getContext('2d').getImageData(0, it.height / 2 + 96, it.width, 1).data]"
TIME = "document.getElementById('time').value"
HALF_A_GLIDE = 225  # milliseconds


def tunnels(page, server):
    ocean = OceanPage(page, server)
    ocean.click("Pause")
    ocean.open(TUNNELS)
    expect(ocean.field("Width")).to_have_value("8")
    page.evaluate(DRAWN)
    page.evaluate(STOP_THE_CLOCK)
    return ocean


def is_swum_in(ocean, x, y):
    """Tell whether a point is redder than water and stones are."""
    ocean.page.evaluate(DRAWN)
    red, _, blue = bytes.fromhex(ocean.colour_at(x, y))
    return red > blue + 20


def step_to(ocean, button, time):
    ocean.click(button)
    until(lambda: ocean.page.evaluate(TIME) == str(time))


def test_fish_glide_from_their_own_cells_and_settle_as_the_world_is(page, server):
    ocean = tunnels(page, server)
    step_to(ocean, "Step", 1)
    assert [is_swum_in(ocean, x, 1) for x in (0, 7)] == [True, False]
    page.evaluate(f"clock += {HALF_A_GLIDE}")
    assert [is_swum_in(ocean, x, 1) for x in (-0.4, 0.2, 6.8, 7.4)] == [True, False, False, True]
    ocean.click("File")
    picture = np.asarray(Image.open(ocean.download("Picture as PNG").path()).convert("RGBA"))
    page.evaluate(f"clock += {HALF_A_GLIDE}")
    assert [is_swum_in(ocean, x, 1) for x in (0, 7)] == [False, True]
    assert picture[len(picture) // 2 + 96].ravel().tolist() == ocean.canvas.evaluate(PIXELS)

    step_to(ocean, "Back", 0)
    assert [is_swum_in(ocean, x, 1) for x in (0, 7)] == [True, False]
    page.emulate_media(reduced_motion="reduce")
    step_to(ocean, "Step", 1)
    assert [is_swum_in(ocean, x, 1) for x in (0, 7)] == [False, True]


def test_a_new_ocean_opens_close_and_slow_with_the_whole_sea_a_click_away(page, server):
    ocean = OceanPage(page, server)
    expect(page.locator("#speed-text")).to_have_text(re.compile(r"^2\b"))
    ocean.click("Pause")
    expect(page.get_by_text("Whole sea")).to_be_visible()
    page.reload()
    page.get_by_text("Whole sea").click()
    expect(page.get_by_text("Whole sea")).to_be_hidden()
    ocean.click("Presets")
    page.locator("[data-preset=classroom]").click()
    expect(page.locator("#speed-text")).to_contain_text("20")


def test_a_sparse_ocean_does_not_open_on_empty_water(page, server):
    page.set_viewport_size({"width": 390, "height": 780})
    ocean = OceanPage(page, server)
    ocean.click("Pause")
    rows = "\n".join(["." * 120] * 79 + ["." * 119 + "f"])
    ocean.open(f"map = '''\n{rows}\n'''\n[species.prey]")
    has_fish = """(it) => it.getContext('2d').getImageData(0, 0, it.width, it.height).data
        .filter((red, at, all) => at % 4 === 0 && red > all[at + 2] + 100).length"""
    until(lambda: 0 < ocean.canvas.evaluate(has_fish) < 100)


def test_keys_bars_and_notices_cover_neither_each_other_nor_the_middle(page, server):
    ocean = OceanPage(page, server)
    ocean.click("Pause")
    ocean.open(
        'map = "fS#"\n[species.stone]\n[species.prey]\nevolves = "sight"\n[species.predator]'
    )
    expect(ocean.field("Width")).to_have_value("3")
    ocean.click("Step")
    expect(page.locator("#stopped")).to_be_visible()
    page.mouse.click(*ocean.off_centre(64, 0))
    ocean.click("Paint")
    expect(page.locator("#inspector")).to_be_visible()
    expect(page.locator("#shade-key")).to_be_visible()
    for width, height in (1366, 657), (390, 780), (844, 390):
        page.set_viewport_size({"width": width, "height": height})
        x, y = ocean.off_centre(0, 0)
        boxes = [each.bounding_box() for each in page.locator(".stage .float:visible").all()]
        for one, other in combinations([*boxes, {"x": x, "y": y, "width": 1, "height": 1}], 2):
            assert not overlap(one, other), (width, one, other)


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in [("x", "width"), ("y", "height")]
    )
