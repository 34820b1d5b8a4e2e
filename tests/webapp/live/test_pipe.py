import random
import threading
import weakref

import numpy as np
import pytest

from tests.serving import os_pipe
from webapp.processes.pipe import PIECE_BYTES, Pipe, Reply


@pytest.fixture
def ends():
    (a_reads, b_writes), (b_reads, a_writes) = os_pipe(), os_pipe()
    with a_reads, b_reads:
        yield (ends := (Pipe(a_reads, a_writes), Pipe(b_reads, b_writes)))
        for end in ends:
            end.close(EOFError())


def messages(pipe):
    return (message for batch in pipe.batches() for message in batch)


def test_small_messages_overtake_a_bulky_one_and_it_overtakes_none(ends):
    (sender, receiver), state = ends, random.Random(1).randbytes(20 * PIECE_BYTES + 1)
    sender.send("before")
    sender.send_bulky(("state", state))
    sender.send("after")
    arriving = messages(receiver)
    assert [next(arriving) for _ in range(3)] == ["before", "after", ("state", state)]


def test_a_reply_goes_to_whoever_expects_it_and_closing_fails_the_rest(ends):
    asker, answerer = ends
    (ticket, answer), (_, unanswered) = asker.expect_reply(), asker.expect_reply()
    reader = threading.Thread(target=lambda: [*messages(asker)])
    reader.start()
    answerer.send(Reply(ticket, 42))
    assert answer.result() == 42
    answerer.close(EOFError())
    reader.join()
    asker.close(gone := EOFError())
    assert unanswered.exception() is asker.expect_reply()[1].exception() is gone


def test_one_that_turns_out_small_waits_for_no_bulky_one(ends):
    (sender, receiver), state = ends, bytes(20 * PIECE_BYTES)
    sender.send_bulky(state)
    sender.send_bulky("task")
    sender.send("cancel it")
    arriving = messages(receiver)
    assert [next(arriving) for _ in range(3)] == ["task", "cancel it", state]


def test_a_bulky_message_is_not_kept_once_it_is_handed_over(ends):
    sender, receiver = ends
    sender.send_bulky(np.zeros(PIECE_BYTES))
    arriving = receiver.batches()
    state = weakref.ref(next(arriving)[0])
    assert state() is None
