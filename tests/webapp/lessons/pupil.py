"""Someone who reads a lesson from top to bottom, and does as it says on a real server."""

import re

from webapp.lessons.built_in import built_in

NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|^#.*?$", re.DOTALL | re.MULTILINE)


class Pupil:
    """`reads` goes on through the text, and lets no number go by that it was not given."""

    def __init__(self, server, slug):
        self.server, self.source = server, built_in(slug).source
        self.unread = " ".join(NOT_PROSE.sub("", self.source).split())
        self.visitor = server.visitor()
        self.go_to_page(f"/lessons/{slug}")

    def reads(self, *phrases):
        for phrase in phrases:
            skipped, found, self.unread = self.unread.partition(phrase)
            assert found, f"{phrase!r} does not come next"
            assert not re.search(r"\d", skipped), f"nothing holds the numbers in {skipped!r}"

    def answers(self, number, *phrases):
        self.reads(f"**{number if isinstance(number, str) else f'{number:,}'}.**", *phrases)

    def has_finished(self):
        return not re.search(r"\d", self.unread)

    def blocks(self, language):
        return re.findall(rf"```(?:{language})\n(.*?)```", self.source, re.DOTALL)

    def go_to_page(self, path):
        self.kind = self.visitor.get(path).url.split("/")[-2]
        self.tab = self.visitor.open(path)
        assert not self.tab.wait()["playing"]

    def opens(self, name):
        [text] = (it for it in self.blocks("rle|toml") if name in it.splitlines()[0])
        self.tab.do("pause")
        self.visitor.post(f"/api/{self.kind}/{self.tab.id}/open", text).raise_for_status()
        self.tab.do("pause")

    def runs(self, code, **fields):
        self.visitor.post(f"/api/ocean/{self.tab.id}/code", code, params=fields).raise_for_status()

    def goes_to(self, time):
        return self.tab.do("go_to" if self.kind == "ocean" else "seek", time=time)["status"]

    def sets(self, key, value):
        self.tab.do("alter", change={"type": "set", "key": key, "value": value})

    def restarts(self, settings=None, seed=None):
        self.tab.do("restart", settings=settings or {}, seed=seed or self.tab.setup["seed"])

    def plays_until_it_stops(self):
        self.tab.do("speed", speed=None)
        self.tab.send("play")
        frame = self.tab.wait(lambda frame: frame["status"]["stopped"] and not frame["playing"])
        return self.tab.time, frame["status"]["populations"]

    def asks(self, question):
        return self.visitor.get(f"/api/life/{self.tab.id}/{question}").json()

    def sees(self, question):
        return self.server.read(self.tab.id, question)
