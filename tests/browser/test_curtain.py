import json

from playwright.sync_api import expect

OPENING = {"sid": "a", "upgrades": [], "pingInterval": 600_000, "pingTimeout": 600_000}


def test_the_curtain_tells_of_compiling_only_while_the_server_does(page, server):
    """The test plays the server's end of the socket, and so sends no frame to lift the curtain."""
    sockets = []

    def accept(socket):
        sockets.append(socket)
        socket.on_message(lambda text: text.startswith("40") and socket.send('40{"sid":"a"}'))
        socket.send(f"0{json.dumps(OPENING)}")

    page.route_web_socket("**/socket.io/**", accept)
    page.goto(f"{server.url}/life")
    bar, words = page.get_by_label("Starting", exact=True), page.get_by_text("first start compiles")
    expect(bar).to_be_visible()
    expect(words).to_be_hidden()
    for share in 0, 0.4:
        sockets[0].send(f"42{json.dumps(['compiling', {'share': share}])}")
        expect(bar).to_have_js_property("position", share)
        expect(words).to_be_visible()
