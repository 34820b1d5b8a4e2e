"""Taking a run away: as a GIF, a video, a web page, and pictures of its charts."""

import re
import threading

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.serving import until
from tests.webapp.clips.reading import frames_of

CLIPS = "GIF, video or web page…"
VIDEO = """async (bytes) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
    await new Promise((done, fail) => Object.assign(video, { onloadeddata: done, onerror: fail }));
    return [video.videoWidth, video.videoHeight];
}"""
PIXELS = "(it) => [...it.getContext('2d').getImageData(0, 0, it.width, it.height).data]"


def has_colour(download, colour):
    pixels = np.asarray(Image.open(download.path()).convert("RGB"))
    return (pixels == ImageColor.getrgb(colour)).all(axis=2).any()


def test_a_glider_is_a_loop_and_a_video(life, context, axe):
    life.tap((1, 0), (2, 1), (0, 2), (1, 2), (2, 2))
    life.click("File", CLIPS)
    assert axe(life.page) == []
    assert Image.open(life.download("Download a GIF").path()).n_frames == 4
    life.says("a loop of period 4, following the ship")
    life.page.get_by_label("If it repeats").uncheck()
    life.field("To generation").fill("2^3")
    life.field("Frames a second").select_option("20")
    video = life.download("Record a video")
    life.says("generations 0 to 8.")
    assert re.fullmatch(r"Life-1\.(mp4|webm)", video.suggested_filename)
    assert context.new_page().evaluate(VIDEO, list(video.path().read_bytes())) == [216, 216]
    life.field("From generation").fill("soon")
    life.click("Download a GIF")
    life.says("Give a whole number")


def test_a_long_clip_tells_how_far_it_is_and_is_cancelled(life, monkeypatch):
    ended = threading.Event()

    def endless(clip, with_chart, fps, on_progress):
        try:
            until(lambda: on_progress(0.5))
        finally:
            ended.set()

    monkeypatch.setattr("webapp.clips.files.gif", endless)
    life.click("File", CLIPS, "Download a GIF")
    life.says("Making the clip… 65%")
    life.click("Cancel")
    until(ended.is_set)
    expect(life.page.locator(".toast")).to_have_count(0)


def test_the_stretch_follows_the_run_and_its_web_page_plays_offline(page, server, tmp_path, axe):
    ocean = OceanPage(page, server).pond()
    ocean.go_to(30)
    ocean.click("File", CLIPS)
    expect(ocean.field("To step")).to_have_value("30")
    ocean.click("Back")
    expect(ocean.field("To step")).to_have_value("29")
    ocean.click("Take all of the run")
    page.get_by_label("With the chart").uncheck()
    frames = frames_of(ocean.download("Download a GIF").path().read_bytes())
    ocean.download("Download as a web page").save_as(file := tmp_path / "run.html")
    counts = {row[0]: row[1] for row in ocean.read(lambda world: world.series.rows)}
    page.context.set_offline(True)
    page.goto(file.as_uri())
    for step in 30, 12:
        ocean.field("Time").fill(str(step))
        expect(ocean.field("Step")).to_have_text(str(step))
        shown = np.reshape(page.locator("canvas").evaluate(PIXELS), (*frames[0].shape[:2], 4))
        assert np.array_equal(shown[..., :3], frames[step])
        expect(page.get_by_role("listitem").first).to_have_text(f"Prey {counts[step]}")
    ocean.click("Play")
    expect(ocean.field("Step")).to_have_text("30")
    expect(ocean.button("Play")).to_be_visible()
    assert axe(page) == []


def test_lifes_chart_and_an_experiments_map_are_pictures(life, page, server):
    life.tap((0, 0), (1, 0), (2, 0))
    life.click("Step", "Step", "File")
    until(lambda: page.locator("#chart canvas").count() and life.generation.inner_text() == "2")
    assert has_colour(life.download_chart(), "#0b6e6b")
    page.goto(f"{server.url}/experiments")
    for name, value in ("Runs each", "1"), ("Steps a run", "2"):
        life.field(name).fill(value)
    life.click("Run the experiment")
    life.says("of 70 settings")
    picture = life.download_chart()
    assert has_colour(picture, "#c3d8e6")  # every tile is undecided
    assert has_colour(picture, "#a8324a")  # and the legend has the other outcomes
