"""The HTTP server that `tidelife serve` starts."""

import errno
import logging
import socket

from flask import Flask
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from domain.errors import TidelifeError
from webapp.http.lan_addresses import network_addresses

PORTS_TO_TRY = 20
FIRST_UNPRIVILEGED_PORT = 1024
FORBIDDEN = (errno.EACCES, 10013)  # the second is how Windows tells of a port that Hyper-V keeps
EVERY_ADDRESS = {"0.0.0.0", "::", ""}


class Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True  # or a small frame waits 40 ms for company

    def connection_dropped(self, error: BaseException, environ: object = None) -> None:
        """Close the connection when a WebSocket ends, since no HTTP request follows one."""
        self.close_connection = True


def listen(app: Flask, host: str, port: int) -> BaseWSGIServer:
    """Make a server on the first free port from `port` on. With 0, the system chooses."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    with _bound_socket(host, port) as bound:
        return make_server(host, port, app, True, request_handler=Handler, fd=bound.fileno())


def _bound_socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [*range(port, min(port + PORTS_TO_TRY, 2**16)), 0]:
        try:
            return socket.create_server((host, candidate), family=family, backlog=256)
        except OSError as error:
            is_reserved = error.errno in FORBIDDEN and candidate >= FIRST_UNPRIVILEGED_PORT
            if error.errno != errno.EADDRINUSE and not is_reserved:
                raise TidelifeError(f"cannot listen on {host}: {error.strerror}") from None
    raise TidelifeError(f"no port is free on {host}")


def own_url(host: str, port: int) -> str:
    return _url({"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host), port)


def network_url(host: str, port: int) -> str:
    """Give the address that other machines should open."""
    return network_urls(host, port)[0]


def network_urls(host: str, port: int) -> list[str]:
    """List all the addresses that other machines might open, the likeliest first."""
    return [_url(each, port) for each in (network_addresses() if host in EVERY_ADDRESS else [host])]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
