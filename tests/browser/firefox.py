"""Firefox, driven through Marionette, on a classroom's plain-http name that leads to loopback."""

from contextlib import contextmanager

from marionette_driver.marionette import Marionette

from tests import programs
from tests.serving import PATIENCE, until

NAME = "classroom.example"
NO_BACKGROUND_REQUESTS = {
    "network.dns.localDomains": NAME,
    "network.dns.disabled": True,  # so no other name leads anywhere
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "dom.security.https_first": False,
}
CONTROL = """const [name] = arguments;
    const nameOf = (each) => each.ariaLabel ?? (each.labels?.[0] ?? each).innerText.trim();
    return [...document.querySelectorAll("button, canvas, input, output, select, textarea")]
        .find((each) => nameOf(each) === name && each.checkVisibility() && !each.disabled
            && !each.closest("[inert]"));"""


@contextmanager
def launched(folder):
    downloads = {
        "browser.download.dir": str(folder),
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
    }
    assert programs.firefox(), "Install Firefox, or name it in TIDELIFE_FIREFOX."
    marionette = Marionette(
        bin=programs.firefox(),
        port=0,
        headless=True,
        prefs=NO_BACKGROUND_REQUESTS | downloads,
        gecko_log=str(folder / "gecko.log"),
        workspace=str(folder),
        startup_timeout=PATIENCE,
    )
    try:
        marionette.start_session()
        marionette.set_window_rect(width=1366, height=768)
        yield marionette
    finally:
        marionette.quit(in_app=False, clean=True)


class Firefox:
    """Controls go by their accessible names, as in the tests with Chromium."""

    def __init__(self, marionette, server, downloads):
        self.marionette, self.downloads = marionette, downloads
        self.url = f"http://{NAME}:{server.port}"

    def open(self, path):
        self.marionette.navigate(self.url + path)

    def run(self, script, *arguments):
        return self.marionette.execute_script(script, arguments, sandbox=None)

    def control(self, name):
        return until(lambda: self.run(CONTROL, name))

    def click(self, *names):
        for name in names:
            self.control(name).click()

    def type(self, name, text):
        (field := self.control(name)).clear()
        field.send_keys(text)

    def shows(self, name, text):
        until(lambda: self.control(name).text == text)

    def says(self, words):
        until(lambda: words in (self.run("return document.body?.innerText") or ""))

    def find(self, selector):
        return until(lambda: self.run("return document.querySelector(arguments[0])", selector))

    def download(self, name, pattern):
        def finished():
            files = [*self.downloads.glob(pattern)]
            is_whole = files and files[0].stat().st_size and not any(self.downloads.glob("*.part"))
            return is_whole and files[0]

        self.click(name)
        return until(finished)

    def problems(self):
        """Any failure that a page does not catch becomes one of these."""
        return self.run(
            "return [...document.querySelectorAll('.toast.problem')].map(t => t.innerText)"
        )
