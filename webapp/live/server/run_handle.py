"""The server's side of one run: its pages, its saves, and the worker that it is in."""

import itertools
import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import Any, Protocol

from webapp.jobs.warm_ups import WarmUp, is_pending
from webapp.limits import Refused
from webapp.live import protocol
from webapp.live.server.frame_channel import FrameChannel
from webapp.live.server.workers import WorkerHandle
from webapp.problems import picklable_error
from webapp.processes.pipe import Reply
from webapp.storage import Content, Item, Storage
from webapp.worlds.messages import View
from webapp.worlds.playback import NoteCrash, Speed, TakeCode
from webapp.worlds.world import AnyWorld, Command

RESTORED = "The process that held this world stopped, so it is back at its last save."
KEEPS_CRASHING = "This world keeps stopping the process that holds it. Its last save is kept."
CODE_CRASHED = (
    "Python code got stuck, or ended the process that held this world, so it is back at its last"
    " save. The server's terminal may show where."
)
HELD = "Your teacher has paused the class."
MOST_CRASHES, CRASH_MEMORY_SECONDS = 3, 60

_numbers = itertools.count()


class Host(Protocol):
    """What a run needs from the server that it shares with others."""

    storage: Storage
    memory_cap: int

    def content(self, item: Item, visitor: str) -> Content: ...
    def in_background(self, work: Callable[[], object]) -> Future[Any]: ...
    def reserve(self, run: "RunHandle", least: int, wanted: int) -> int: ...
    def charge(self, run: "RunHandle") -> None: ...
    def note_first_frame(self, run: "RunHandle") -> None: ...
    def compile_now(self, warm_up: WarmUp) -> None: ...
    def forget(self, run: "RunHandle") -> None: ...


@dataclass(eq=False)
class Page:
    """A browser page, from when it joins a run until it leaves."""

    channel: FrameChannel
    visitor: str
    is_passive: bool = False  # a teacher's, for whom a pupil's world does not play
    view: View | None = None
    commands_sent: int = 0
    number: int = field(default_factory=lambda: next(_numbers))


class RunHandle:
    worker: WorkerHandle

    def __init__(
        self, item: Item, kind: type[AnyWorld], host: Host, code: object, payer: str
    ) -> None:
        self.item, self.kind, self.number = item, kind, next(_numbers)
        self.code = code
        self.payer = payer  # whose limits it counts against: its owner's, or else a watcher's
        self.pages: dict[int, Page] = {}
        self.requests_under_way = 0
        self.last_used = self.last_handled = monotonic()  # by anyone, and by its owner
        self.is_held = False
        self.close_reason: str | None = None
        self.ended = threading.Event()
        self._host = host
        self._lock = threading.RLock()  # a move to another worker comes between no two messages
        self._saving: Future[None] | None = None
        self.is_compiling = self._save_failed = self._has_shown_a_frame = False
        self._crashes: list[float] = []

    @property
    def at_rest(self) -> bool:
        """Whether the run could leave memory now, with nobody the worse for it."""
        return not (self.pages or self.requests_under_way or self._save_failed)

    @property
    def is_for_guests(self) -> bool:
        """Whether it is open only for people who do not own it."""
        return self.payer != self.item.owner

    @property
    def attending_pages(self) -> list[Page]:
        """The pages for which it plays."""
        return [page for page in [*self.pages.values()] if not page.is_passive]

    def check_not_held(self) -> None:
        if self.is_held:
            raise Refused(HELD)

    def tell_pages(self, event: str, data: object) -> None:
        for page in [*self.pages.values()]:
            page.channel.send(event, data)

    # ----- To the worker -----

    def ask(self, kind: Callable[..., object], *fields: object) -> Future[Any]:
        """Send the run one of the protocol's requests."""
        return self.worker.ask(lambda ticket: kind(self.number, ticket, *fields))[1]

    def start_in(self, worker: WorkerHandle, *, may_play: bool = True) -> None:
        with self._lock:
            self.worker = worker
            worker.listeners[self.number] = self._receive
            self.is_compiling = False
            cap = self._host.memory_cap
            worker.pipe.send(protocol.Start(self.number, self.kind, cap, self.code))
            if self.is_held:
                self.hold(True)
            for page in self.pages.values():
                self._introduce(page)
        self._host.in_background(lambda: self._load(worker, may_play))

    def admit(self, page: Page) -> None:
        """Add a page. If the run has ended, as a damaged one does at once, tell the page why."""
        with self._lock:
            if self.ended.is_set():
                page.channel.tell(self.close_reason or "", final=True)
                return
            self.pages[page.number] = page
            if not page.is_passive:
                self.last_handled = monotonic()
            self._introduce(page)
            self._choose_payer()
            if self.is_compiling:
                page.channel.send("compiling", {"share": 0})

    def dismiss(self, page: Page) -> None:
        with self._lock:
            self._send_about(page, protocol.Dismiss)
            self.pages.pop(page.number, None)
            self.last_used = monotonic()
            self._choose_payer()

    def _choose_payer(self) -> None:
        if visitors := [page.visitor for page in self.pages.values()]:
            self.payer = self.item.owner if self.item.owner in visitors else visitors[0]
            self._host.charge(self)

    def look(self, page: Page, view: View) -> None:
        page.view = view
        self._send_about(page, protocol.SetView, view)

    def send_command(self, page: Page, command: Command[Any] | Speed | None) -> None:
        with self._lock:
            page.commands_sent += 1
            self.last_handled = monotonic()
            self._send_about(page, protocol.CommandMessage, command)

    def give_credit(self, page: Page, frames: int) -> None:
        self._send_about(page, protocol.Credit, frames)

    def hold(self, is_held: bool) -> None:
        with self._lock:
            self.is_held, self.last_handled = is_held, monotonic()
            self.worker.pipe.send(protocol.Hold(self.number, is_held))

    def give_code(self, code: object) -> None:
        with self._lock:
            self.code = code
            self.ask(protocol.Apply, TakeCode(code=code))

    def close(self, reason: str) -> None:
        """Save and stop, telling any pages why."""
        with self._lock:
            self.close_reason = self.close_reason or reason
            self.worker.pipe.send(protocol.Stop(self.number))

    def _introduce(self, page: Page) -> None:
        self._send_about(page, protocol.Admit, page.commands_sent, page.is_passive)
        self._send_about(page, protocol.Credit, page.channel.restart())
        if page.view:
            self._send_about(page, protocol.SetView, page.view)

    def _send_about(self, page: Page, kind: Callable[..., object], *fields: object) -> None:
        with self._lock:
            if page.number in self.pages:
                self.worker.pipe.send(kind(self.number, page.number, *fields))

    def _load(self, worker: WorkerHandle, may_play: bool) -> None:
        try:
            wait([self._saving] if self._saving else [])
            content = self._content(may_play)
            for warm_up in filter(is_pending, self.kind.warm_ups_for(content.state)):
                self._receive(protocol.Compiling(self.number, 0))
                self._host.compile_now(warm_up)
            worker.pipe.send_bulky(protocol.Load(self.number, content))
        except Exception as error:
            worker.pipe.send(protocol.Load(self.number, picklable_error(error)))

    def _content(self, may_play: bool) -> Content:
        content = self._host.storage.content(self.item)
        return replace(content, playing=content.playing and may_play)

    # ----- From the worker -----

    def _receive(self, message: Any) -> None:
        match message:
            case protocol.Frame(_, viewers, data):
                self._pass_on_frame(viewers, data)
            case protocol.Problem(_, viewers, words):
                for page in self._pages(viewers):
                    page.channel.tell(words)
            case protocol.Compiling(_, share):
                self.is_compiling = not self._has_shown_a_frame
                self.tell_pages("compiling", {"share": share})
            case protocol.Save(_, ticket, _):
                self._saving = self._answer(ticket, lambda: self._save(message))
            case protocol.Reserve(_, ticket, least, wanted):
                self._answer(ticket, lambda: self._host.reserve(self, least, wanted))
            case protocol.Edited() if self.item.draft:
                self._host.in_background(lambda: self._host.storage.keep(self.item))
            case protocol.Ended(_, failure, unsaved):
                self._end(failure, unsaved)

    def _pages(self, numbers: list[int]) -> list[Page]:
        return [page for number in numbers if (page := self.pages.get(number))]

    def _pass_on_frame(self, viewers: list[int], data: bytes) -> None:
        self.is_compiling = False
        if not self._has_shown_a_frame:
            self._has_shown_a_frame = True
            self._host.note_first_frame(self)
        with self._lock:
            pages = self._pages(viewers)
            encoded = pages[0].channel.outlet.encode("frame", data) if pages else b""
            for page in pages:
                if credit := page.channel.send_frame(encoded):
                    self.worker.pipe.post(protocol.Credit(self.number, page.number, credit))

    def _answer(self, ticket: int, work: Callable[[], object]) -> Future[None]:
        pipe = self.worker.pipe

        def reply() -> None:
            try:
                pipe.send(Reply(ticket, work()))
            except Exception as error:
                pipe.send(Reply(ticket, error=picklable_error(error)))

        return self._host.in_background(reply)

    def _save(self, save: protocol.Save) -> None:
        self._save_failed = True
        self.item = self._host.storage.save(self.item, save.content)
        self._save_failed = False

    def recover(self, new_worker: Callable[[], WorkerHandle]) -> None:
        """Restart after the worker died. A world that may be the cause returns paused, or ends."""
        now = monotonic()
        self._crashes = [now, *(at for at in self._crashes if at > now - CRASH_MEMORY_SECONDS)]
        if self.close_reason or not self.pages or len(self._crashes) >= MOST_CRASHES:
            self._end(None if self.close_reason else KEEPS_CRASHING, None)
            return
        for page in [*self.pages.values()]:
            page.channel.tell(CODE_CRASHED if self.code else RESTORED)
        self.start_in(new_worker(), may_play=len(self._crashes) == 1 and not self.code)
        if self.code:
            self.ask(protocol.Apply, NoteCrash(cause=CODE_CRASHED))

    def _end(self, failure: str | None, unsaved: str | None) -> None:
        wait([self._saving] if self._saving else [])
        reason = failure or self.close_reason or ""
        if unsaved:
            loss = f"The latest changes to {self.item.name!r} were not saved. {unsaved}"
            logging.getLogger("tidelife").error(loss)
            reason = f"{reason} {loss}"
        self.close_reason = reason
        self.worker.listeners.pop(self.number, None)
        self._host.forget(self)
        with self._lock:
            for page in self.pages.values():
                page.channel.tell(reason, final=True)
            self.pages.clear()
            self.ended.set()


# ----- A reader's copy of an embedded world, which is never stored -----


@dataclass(frozen=True, kw_only=True)
class Throwaway(Item):
    original: Item

    @staticmethod
    def of(original: Item, reader: str) -> "Throwaway":
        kind, name = original.kind, original.name
        return Throwaway(secrets.token_hex(12), kind, reader, name, False, 0, 0, original=original)


class ThrowawayRun(RunHandle):
    """An embedded reader's run. Each load starts it, paused, from the original as it then is."""

    item: Throwaway

    @property
    def is_for_guests(self) -> bool:
        return True

    def _content(self, may_play: bool) -> Content:
        original = self._host.content(self.item.original, self.payer)
        return Content(False, original.speed, original.thumbnail, original.state)

    def _save(self, save: protocol.Save) -> None:
        """Save nothing, since a throwaway copy is never stored."""
