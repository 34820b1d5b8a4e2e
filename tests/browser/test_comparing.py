"""What is laid under the Ocean's charts, as the page shows it and as the downloads have it."""

import re

from playwright.sync_api import expect

from tests.browser.ocean_page import OceanPage
from tests.browser.slow_server import SlowServer
from tests.domain.charts.reading import words_in
from tests.serving import until

PELTS = "Year;Hare;Рысь\n1900;30;4\n1901;47,2;6,1\n1902;70,2;NA\n1904;36,3;59,4\n"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def svg_of(ocean, name="Chart"):
    return ocean.download_chart(name, "SVG").path().read_bytes()


def tip_says(page, pattern):
    """Point at the right end of the chart, until it has been redrawn to say that."""
    plot, tip = page.locator("#chart .u-over"), page.locator("#chart .chart-tip")

    def says_it():
        if not (box := plot.bounding_box()):  # the plot is being replaced
            return False
        for inset in 3, 2:
            page.mouse.move(box["x"] + box["width"] - inset, box["y"] + 20)
        return re.fullmatch(pattern, " ".join(tip.locator("> *").all_text_contents()))

    until(says_it)


def test_a_kept_run_stays_under_whatever_comes_next(page, server):
    page.emulate_media(color_scheme="dark")
    ocean = OceanPage(page, server).seeded()
    ocean.click("Keep for comparison")
    ocean.says("nothing to keep yet")
    ocean.go_to(40)
    prey = f"{ocean.read(lambda world: world.simulation.populations['prey']):,}"
    ocean.button("Keep for comparison").dblclick()
    ocean.says("Faint: kept run, 40 steps")
    ocean.click("Edit prey")
    ocean.field("Name").fill("Щука")
    ocean.click("Save", "Restart, same seed")
    tip_says(page, f"Step 40 Щука, kept run {prey} Predator, kept run .*")
    page.reload()
    ocean.legend.get_by_role("button", name="Predator").click()
    tip_says(page, f"Step 40 Щука, kept run {prey}")
    ocean.go_to(20)
    ocean.click("Back", "File")
    words = words_in(svg_of(ocean))
    assert {"Щука", "Щука, kept run", "Step", "Population", "40", "Now"} <= set(words)
    assert not any("Predator" in each for each in words)
    ocean.click("Undo", "Charts")
    ocean.field("Whose births and deaths").select_option(label="Predator")
    births = svg_of(ocean, "Births and deaths")
    assert "Starved, kept run" in words_in(births)
    assert b"#2b8cff" in births  # the light theme's colour for births
    assert "The kept run" in words_in(svg_of(ocean, "Phase plot"))
    ocean.click("Presets", "Open Natural selection", "Pause", "Charts")
    assert "Prey dodge" in words_in(svg_of(ocean, "Histogram"))
    assert "Prey mean dodge" in words_in(svg_of(ocean, "Mean of the trait"))
    ocean.says("Faint: kept run, 40 steps")
    ocean.click("Keep for comparison", "File")
    assert not any("kept" in each for each in words_in(svg_of(ocean)))


def test_observed_numbers_come_and_go_on_a_slow_server(page, server, axe):
    slow, downloads = SlowServer(page), []
    page.on("download", lambda download: downloads.append(download))
    ocean = OceanPage(page, server).seeded()
    page.evaluate(DROP, ["wrong.CSV", PELTS.replace("47,2", "lots")])
    ocean.says("wrong.CSV: in line 3, 'lots' is not a number")
    with slow.waiting():
        page.evaluate(DROP, ["first.tsv", "Day\tCod\n1\t2\n2\t3\n"])
        file = {"name": "pelts.csv", "mimeType": "text/csv", "buffer": PELTS.encode()}
        ocean.field("File of observed numbers").set_input_files(file)
    tip_says(page, ".*Year 1904 Hare 36.3 Рысь 59.4")
    ocean.click("Hare", "Step", "Keep for comparison")
    page.reload()
    tip_says(page, ".*Year 1904 Рысь 59.4")
    ocean.click("File")
    ocean.button("Download chart…").dblclick()
    assert axe(page) == []
    with page.expect_download() as download, slow.waiting():
        ocean.button("Chart as SVG").dblclick()
        ocean.says("Drawing the chart…")
    words = set(words_in(download.value.path().read_bytes()))
    assert {"Рысь, observed", "Year (observed)", "1904", "Observed number"} <= words
    assert "Hare, observed" not in words
    ocean.click("Charts")
    ocean.says("pelts.csv: 4 rows of Hare, Рысь, by Year.")
    ocean.click("Remove the observed numbers")
    expect(ocean.button("Рысь")).to_be_hidden()
    assert len(downloads) == 1
