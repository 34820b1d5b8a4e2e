"""Someone who follows a lesson in the browser, by the controls that it names in bold."""

import re
from collections import Counter

from playwright.sync_api import expect

from webapp.lessons.built_in import built_in

CODE = re.compile(r"```.*?```", re.DOTALL)
SHOWS = """pattern => {
    const lesson = document.querySelector(".lesson").innerText;
    return new RegExp(pattern).test(document.body.innerText.replace(lesson, ""));
}"""


class Reader:
    """Each act uses up the next bold words of the lesson, so none can be skipped or invented."""

    def __init__(self, page, server, slug, by_touch=False):
        self.page, self.by_touch = page, by_touch
        self.times_read = Counter()
        prose = " ".join(CODE.sub("", built_in(slug).source).split())
        self.unread = re.findall(r"\*\*(.+?)\*\*", prose)
        page.goto(f"{server.url}/lessons/{slug}")

    def press(self, control, **options):
        (control.tap if self.by_touch else control.click)(**options)

    def _reads(self, name):
        assert self.unread[:1] == [name], f"the lesson goes on with {self.unread[:3]}"
        del self.unread[0]

    def control(self, name):
        """Find what has these words on it or beside it, outside the lesson's own text."""
        page = self.page
        button = page.get_by_role("button", name=name, exact=True)
        named = page.get_by_label(name, exact=True).or_(page.get_by_text(name, exact=True))
        outside = named.or_(button).and_(page.locator(":not(.lesson *)"))
        return outside.filter(visible=True).first

    def sees(self, *names):
        for name in names:
            self._reads(name)
            expect(self.control(name)).to_be_visible()

    def presses(self, *names):
        for name in names:
            self._reads(name)
            self.press(self.control(name))

    def opens_panel(self, name):
        self._reads(name)
        self.shows(name)

    def shows(self, name):
        button = self.page.locator(f'.bar [data-name="{name}"]')
        if button.get_attribute("aria-expanded") != "true":
            self.press(button)

    def chooses(self, name, option):
        self._reads(name)
        self.page.get_by_role("combobox", name=name, exact=True).select_option(label=option)

    def beside(self, name):
        """Find the controls under the passage that has these bold words."""
        self._reads(name)
        self.shows("Lesson")
        passages = self.page.locator(f'.steps > :has(strong[data-name="{name}"]) + .spoken-of')
        self.times_read[name] += 1
        return passages.nth(self.times_read[name] - 1)

    def sets(self, name, value):
        box = self.beside(name).get_by_role("spinbutton")
        self.press(box)
        box.fill(str(value))
        box.blur()

    def opens(self, title):
        self.shows("Lesson")
        self._open(self.page.get_by_role("button", name=f"Open “{title}”").first)

    def opens_again(self, title):
        self._open(self.beside(title).get_by_role("button", name=f"Open “{title}”"))

    def _open(self, button):
        self.press(button)
        expect(button).not_to_contain_class("working")
        expect(self.clock).to_have_text("0")

    @property
    def clock(self):
        return self.page.get_by_label(re.compile("^(Steps|Generation)$"))

    def goes_to(self, time):
        self.press(self.clock)
        self.page.keyboard.type(f"{time}\n")
        expect(self.clock).to_have_text(f"{time:,}")

    def finds_on_screen(self, pattern):
        """The next answer stands outside the lesson, in these words, and is accepted as right."""
        answer = self.unread[0].removesuffix(".")
        words = re.compile(pattern.format(re.escape(answer)))
        self.page.wait_for_function(SHOWS, arg=words.pattern)
        self.answers(answer)

    def answers(self, number):
        self._reads(f"{number}.")
        self.shows("Lesson")
        questions = self.page.locator(".question:has(input)")
        unanswered = questions.filter(has_not_text="Right.").first
        unanswered.get_by_role("textbox").fill(str(number))
        before = self.page.get_by_text("Right.", exact=True).count()
        self.press(unanswered.get_by_role("button", name="Check"))
        expect(self.page.get_by_text("Right.", exact=True)).to_have_count(before + 1)

    def has_finished(self):
        return not self.unread
