"""Someone who follows a lesson in the browser, by the controls that it names in bold."""

import re

from playwright.sync_api import expect

from webapp.lessons.built_in import built_in

CODE = re.compile(r"```.*?```", re.DOTALL)
SHOWS = """pattern => {
    const lesson = document.querySelector(".lesson").innerText;
    return new RegExp(pattern).test(document.body.innerText.replace(lesson, ""));
}"""


class Reader:
    """Each act uses up the next bold words of the lesson, so none can be skipped or invented."""

    def __init__(self, page, server, slug):
        self.page = page
        prose = " ".join(CODE.sub("", built_in(slug).source).split())
        self.unread = re.findall(r"\*\*(.+?)\*\*", prose)
        page.goto(f"{server.url}/lessons/{slug}")

    def _reads(self, name):
        assert self.unread[:1] == [name], f"the lesson goes on with {self.unread[:3]}"
        del self.unread[0]

    def control(self, name):
        """Find what has these words on it or beside it, outside the lesson's own text."""
        page = self.page
        named = page.get_by_label(name, exact=True).or_(page.get_by_text(name, exact=True))
        return named.filter(visible=True).and_(page.locator(":not(.lesson *)")).first

    def sees(self, *names):
        for name in names:
            self._reads(name)
            expect(self.control(name)).to_be_visible()

    def presses(self, *names):
        for name in names:
            self._reads(name)
            self.control(name).click()

    def opens_panel(self, name):
        self._reads(name)
        self._show(name)

    def _show(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        if button.get_attribute("aria-expanded") != "true":
            button.click()

    def unfolds(self, name):
        self._reads(name)
        summary = self.page.locator("summary", has_text=name).first
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()

    def chooses(self, name, option):
        self._reads(name)
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=option)

    def types(self, name, label, value):
        """The lesson calls it `name`, and `label` also says whose it is."""
        self.sees(name)
        box = self.page.get_by_label(label, exact=True)
        box.fill(str(value))
        box.blur()

    def opens(self, title):
        self.page.get_by_role("button", name=f"Open “{title}”").first.click()
        expect(self.page.get_by_role("button", name=f"Open “{title}”").first).to_be_enabled()
        expect(self.clock).to_have_text("0")

    @property
    def clock(self):
        return self.page.get_by_label(re.compile("^(Steps|Generation)$"))

    def goes_to(self, time):
        self._show("Jump")
        field = self.page.get_by_label(re.compile("^Go to"))
        field.fill(str(time))
        field.press("Enter")
        expect(self.clock).to_have_text(f"{time:,}")

    def finds_on_screen(self, pattern):
        """The next answer stands outside the lesson, in these words, and is accepted as right."""
        answer = self.unread[0].removesuffix(".")
        words = re.compile(pattern.format(re.escape(answer)))
        self.page.wait_for_function(SHOWS, arg=words.pattern)
        self.answers(answer)

    def answers(self, number):
        self._reads(f"{number}.")
        questions = self.page.locator(".question:has(input)")
        unanswered = questions.filter(has_not_text="Right.").first
        unanswered.get_by_role("textbox").fill(str(number))
        before = self.page.get_by_text("Right.", exact=True).count()
        unanswered.get_by_role("button", name="Check").click()
        expect(self.page.get_by_text("Right.", exact=True)).to_have_count(before + 1)

    def has_finished(self):
        return not self.unread
