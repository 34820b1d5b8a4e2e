import random
import threading

import pytest

from tests.serving import os_pipe
from webapp.runs.pipe import PIECE_BYTES, Pipe, Reply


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
