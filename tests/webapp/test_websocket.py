"""The WebSocket itself, with a client that speaks no more than the protocol."""

import json
from contextlib import closing

import pytest
import websocket

from tests.serving import PATIENCE, VIEW
from webapp.limits import Limits

WIDE = {"x": -800, "y": -800, "width": 1600, "height": 1600, "fates": True}


@pytest.fixture
def socket(serve):
    visitor = serve(limits=Limits(message_kb=1)).visitor()
    world_id = visitor.get("/life").url.rpartition("/")[2]
    cookie = "; ".join(map("=".join, visitor.http.cookies.items()))
    address = f"{visitor.url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket"
    with closing(websocket.create_connection(address, PATIENCE, cookie=cookie)) as socket:
        socket.recv(), socket.send("40"), socket.recv()
        socket.visitor = visitor
        emit(socket, "join", {"id": world_id})
        yield socket


def emit(socket, *event):
    socket.send(f"42{json.dumps(event)}")


def next_frame(socket):
    assert socket.recv().startswith('451-["frame"')
    data = socket.recv()
    end = 4 + int.from_bytes(data[:4], "little")
    return json.loads(data[4:end]), data[end:]


def test_a_message_in_fragments_is_one_and_a_ping_between_them_is_answered(socket):
    text = f"42{json.dumps(['look', VIEW])}"
    socket.send_frame(websocket.ABNF.create_frame(text[:9], websocket.ABNF.OPCODE_TEXT, fin=0))
    socket.ping("there?")
    assert socket.recv_frame().data == b"there?"
    socket.send_frame(websocket.ABNF.create_frame(text[9:], websocket.ABNF.OPCODE_CONT))
    assert next_frame(socket)[0]["picture"]["window"]


def test_a_message_far_past_the_limit_closes_the_socket(socket):
    emit(socket, "command", "x" * 5000)
    assert socket.recv_frame().opcode == websocket.ABNF.OPCODE_CLOSE


def test_frames_that_are_not_read_hold_up_nobody_and_then_arrive_whole(socket):
    area = {key: WIDE[key] for key in ("x", "y", "width", "height")}
    emit(socket, "command", {"type": "fill", "area": area, "density": 0.4, "seed": 1})
    emit(socket, "look", WIDE)
    for _ in range(40):  # a page that acknowledges what it has not read
        assert socket.visitor.get("/").ok
        emit(socket, "ack")
    assert socket.visitor.open().do("step")
    for _ in range(2):
        header, pixels = next_frame(socket)
        window = header["picture"]["window"]
        assert len(pixels) == 2 * int(window["height"]) * -(-int(window["width"]) // 8)
