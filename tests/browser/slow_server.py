"""A page whose server can be made to keep it waiting, for as long as a test likes."""

from contextlib import contextmanager

# Requests do not leave, and frames do not arrive, until the gate opens. Commands still go out.
GATE = """
    window.gate = Promise.resolve();
    const { fetch } = window;
    window.fetch = async (...request) => (await window.gate, fetch(...request));
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(receive) {
            set.call(this, receive && (async (event) => (await window.gate, receive(event))));
        },
    });
"""


class SlowServer:
    """Make this before the page is opened."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(GATE)

    @contextmanager
    def waiting(self):
        self.page.evaluate("void (window.gate = new Promise((open) => (window.answer = open)))")
        yield
        self.page.evaluate("window.answer()")
