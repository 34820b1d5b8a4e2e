"""A worker process: it holds some runs, and ends as soon as the server's end of its pipe closes."""

import math
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from time import perf_counter
from typing import Any

from domain.errors import Cancelled
from webapp.limits import Refused
from webapp.live import protocol
from webapp.live.worker.pace import FRAME_SECONDS
from webapp.live.worker.run import Run
from webapp.live.worker.viewer import Viewer
from webapp.live.worker.warm_up import share_compiled, warm_up
from webapp.problems import picklable_error, user_message
from webapp.processes.pipe import Pipe, Reply
from webapp.storage import Content
from webapp.worlds.playback import Speed
from webapp.worlds.world import Command

Request = protocol.Read | protocol.ReadContent | protocol.Apply

BUSYNESS_SECONDS = 1.0
MOST_THREADS = 4096  # they are made as they are needed; the server's limits bound that


class Worker:
    def __init__(self, pipe: Pipe) -> None:
        self.runs: dict[int, Run] = {}
        self.busy_share = 0.0
        self._pipe = pipe
        self._threads = ThreadPoolExecutor(MOST_THREADS)
        self._woken = threading.Event()
        self._is_closed = False

    def serve(self) -> None:
        """Handle the server's messages until the server has gone."""
        threading.Thread(target=self._give_turns, name="turns", daemon=True).start()
        for batch in self._pipe.batches():
            for message in batch:
                self._receive(message)
        self._is_closed = True
        self._woken.set()
        self._pipe.close(Refused("The server has stopped."))
        self._threads.shutdown(wait=False)

    def wake(self) -> None:
        self._woken.set()

    def tell_of_compiling(self) -> None:
        """Tell the pages of each run that is in the middle of a turn, and so may be waiting."""
        for run in [*self.runs.values()]:
            if run.turn.locked():
                self._pipe.send(protocol.Compiling(run.number, share_compiled(run.kind)))
                run.viewers.note_change()  # its next frame ends the notice
                run.wake()

    # ----- Turns -----

    def _give_turns(self) -> None:
        """Give runs their turns on a common beat, so that they share one waking and one write."""
        while not self._is_closed:
            self._woken.clear()
            began = perf_counter()
            for run in [*self.runs.values()]:
                if (now := perf_counter()) >= run.due_at and run.turn.acquire(blocking=False):
                    if run.is_quick(now):
                        run.take_quick_turn()
                        run.turn.release()
                    else:
                        self._give_a_thread(run)
            self._pipe.flush()
            ended = perf_counter()
            self._woken.wait(self._seconds_to_next_beat())
            self._note_busyness(ended - began, perf_counter() - began)

    def _note_busyness(self, busy: float, lasted: float) -> None:
        weight = min(lasted / BUSYNESS_SECONDS, 1)
        self.busy_share += weight * (busy / max(lasted, 1e-9) - self.busy_share)

    def _seconds_to_next_beat(self) -> float:
        waiting = (run.due_at for run in [*self.runs.values()] if not run.turn.locked())
        if (due_at := min(waiting, default=math.inf)) == math.inf:
            return BUSYNESS_SECONDS
        now = perf_counter()
        return math.ceil(due_at / FRAME_SECONDS) * FRAME_SECONDS - now if due_at > now else 0

    def _give_a_thread(self, run: Run) -> None:
        self._threads.submit(self._take_slow_turns, run)

    def _take_slow_turns(self, run: Run) -> None:
        if not run.has_ended:
            run.take_turns_on_own_thread()
        if run.has_ended:
            self.runs.pop(run.number, None)
        run.turn.release()
        self._woken.set()

    def _take_last_turns(self, run: Run) -> None:
        """Stop a run on its own thread. The loop may be blocked on a run that needs its memory."""
        run.turn.acquire()
        self._take_slow_turns(run)

    # ----- Messages. Nothing here waits. -----

    def _receive(self, message: Any) -> None:
        run = self.runs.get(message.run)
        match message:
            case protocol.Start():
                self.runs[message.run] = Run(message, self._pipe, self)
                self._woken.set()
            case protocol.Prepare(kind):
                self._threads.submit(warm_up, kind)
            case protocol.Read() | protocol.ReadContent() | protocol.Apply():
                self._start_reply(run, message)
            case protocol.CommandMessage() if run and run.turn.acquire(blocking=False):
                _pass_to_run(run, message)
                self._give_a_thread(run)  # someone is waiting, so not by way of the loop
            case protocol.Stop() if run:
                run.stop()
                self._threads.submit(self._take_last_turns, run)
            case _ if run:
                _pass_to_run(run, message)

    def _start_reply(self, run: Run | None, request: Request) -> None:
        """Queue a request with its run, in order, and have a thread wait for it and reply."""
        try:
            outcome = _queued(run, request)
        except Refused as refusal:
            self._pipe.send(Reply(request.ticket, error=refusal))
        else:
            self._threads.submit(self._reply, request, outcome)

    def _reply(self, request: Request, outcome: Future[Any]) -> None:
        try:
            answer = outcome.result()
            if isinstance(request, protocol.Read) and request.finish:
                answer = request.finish(answer)
            self._pipe.send_bulky(Reply(request.ticket, answer))
        except Exception as error:
            self._pipe.send(Reply(request.ticket, error=picklable_error(error)))


def _queued(run: Run | None, request: Request) -> Future[Any]:
    if run is None:
        raise Refused("This world has been put away.")
    if isinstance(request, protocol.Apply):
        return run.command(request.command)
    if isinstance(request, protocol.Read):
        return run.read(request.look)
    return run.read(lambda _: run.content())


def _pass_to_run(run: Run, message: Any) -> None:
    viewers = run.viewers.by_number
    match message:
        case protocol.Credit(_, number, frames):
            viewer = viewers[number]
            viewer.frames_allowed += frames
            if viewer.frames_allowed - viewer.frames_sent <= frames:  # it had none left
                run.wake()
        case protocol.CommandMessage(_, number, command):
            _obey(run, viewers[number], command)
        case protocol.SetView(_, number, view):
            viewers[number].view = view
            run.expect_slow_frame()
        case protocol.Hold(_, is_held):
            run.hold(is_held)
        case protocol.Admit(_, number, handled, is_passive):
            viewers[number] = Viewer(number, handled, is_passive)
        case protocol.Dismiss(_, number):
            del viewers[number]
        case protocol.Load(_, Exception() as error):
            run.saved.set_exception(error)
        case protocol.Load(_, Content() as content):
            run.saved.set_result(content)


def _obey(run: Run, viewer: Viewer, command: Command[Any] | Speed | None) -> None:
    outcome: Future[None] = Future()
    try:
        if command is None:
            outcome.set_result(None)
        elif isinstance(command, Speed):
            outcome = run.set_speed(command.speed)
        else:
            outcome = run.command(command)
    except Refused as refusal:
        outcome.set_exception(refusal)
    outcome.add_done_callback(partial(_answer, run, viewer))


def _answer(run: Run, viewer: Viewer, outcome: Future[None]) -> None:
    if (error := outcome.exception()) and not isinstance(error, Cancelled):
        run.viewers.tell(user_message(error), only=viewer)
    viewer.note_handled()
    run.wake()
