"""A quick stop and a last save under gunicorn, with or without our settings.

Left to itself, gunicorn waits 30 seconds for the sockets to end, and then kills the process.
"""

import signal
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from weakref import WeakSet
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.wrappers import Response

from webapp.web.context import services_of


def stop_with_gunicorn(app: Flask) -> None:
    """Close the app when a signal stops its gunicorn worker. Without gunicorn, do nothing."""
    if not getattr(signal.getsignal(signal.SIGTERM), "__module__", "").startswith("gunicorn."):
        return
    app.wsgi_app = connections = OpenConnections(app.wsgi_app)  # type: ignore[method-assign]

    def stop(gunicorns_handler: Callable[..., object], *arguments: object) -> None:
        if connections.are_cut:  # Ctrl-C brings two signals, and the second must not end the save
            return
        try:
            connections.cut()
            services_of(app).close()
        finally:
            gunicorns_handler(*arguments)

    for number in signal.SIGTERM, signal.SIGINT, signal.SIGQUIT:
        if callable(handler := signal.getsignal(number)):
            signal.signal(number, partial(stop, handler))


class OpenConnections:
    """A WSGI layer that can end every connection, and then lets no request in."""

    def __init__(self, application: WSGIApplication) -> None:
        self.are_cut = False
        self._application = application
        self._sockets: WeakSet[socket.socket] = WeakSet()
        self._lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._lock:
            self._sockets.add(environ["gunicorn.socket"])
        if self.are_cut:
            refusal = Response("The server is stopping.", 503, mimetype="text/plain")
            return refusal(environ, start_response)
        return self._application(environ, start_response)

    def cut(self) -> None:
        self.are_cut = True
        with self._lock:
            for connection in self._sockets:
                with suppress(OSError):  # it has ended already
                    connection.shutdown(socket.SHUT_RDWR)
