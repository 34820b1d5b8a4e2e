"""The outermost layer: every request, a socket's too, has its Host and Origin checked here."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

from webapp.web.framing import FRAMED_PATHS


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_address(host) and ipaddress.ip_address(host).is_loopback)


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


class HostOriginGuard:
    """Keeps other sites out, whether they post to this one or point a name of theirs at it."""

    def __init__(
        self,
        application: WSGIApplication,
        shared: bool,
        hosts: Iterable[str],
        may_be_framed: bool = False,
    ) -> None:
        self._application, self._shared, self._may_be_framed = application, shared, may_be_framed
        machine = socket.gethostname()
        self._names = {name.lower() for name in (*hosts, machine, f"{machine}.local")}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            objection = self._objection(environ)
        except ValueError:
            objection = "The Host or Origin header is malformed."
        if objection:
            return Response(objection, 403, mimetype="text/plain")(environ, start_response)
        # Frames are bit-packed already, and deflating them would cost a third of the frame rate.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return self._application(environ, start_response)

    def _objection(self, environ: WSGIEnvironment) -> str | None:
        host = environ.get("HTTP_HOST", "").lower()
        if not self._is_ours(urlsplit(f"//{host}").hostname or ""):
            return "Tidelife does not answer to this host name. Start it with --allow-host NAME."
        foreign = "HTTP_ORIGIN" in environ and not _is_own_origin(environ, host)
        embedded = environ.get("HTTP_SEC_FETCH_DEST", "document") not in self._uses_of(environ)
        if foreign or (embedded and environ.get("HTTP_SEC_FETCH_SITE", "").endswith("-site")):
            return "Tidelife does not take requests from other sites."
        return None

    def _uses_of(self, environ: WSGIEnvironment) -> tuple[str, ...]:
        """List the `Sec-Fetch-Dest` values that other sites may use. The browser checks which."""
        is_for_frames = self._may_be_framed and environ["PATH_INFO"].startswith(FRAMED_PATHS)
        return ("document", "iframe") if is_for_frames else ("document",)

    def _is_ours(self, name: str) -> bool:
        """Whether to answer to a host. An IP address is safe: a stranger can only point a name."""
        return is_loopback(name) or (self._shared and (is_address(name) or name in self._names))


def _is_own_origin(environ: WSGIEnvironment, host: str) -> bool:
    origin = urlsplit(environ["HTTP_ORIGIN"].lower())
    if origin.netloc == host:
        return True
    is_same_but_for_port = origin.netloc == f"{host}:{origin.port}"
    browser_agrees = environ.get("HTTP_SEC_FETCH_SITE", "same-origin") == "same-origin"
    return is_same_but_for_port and browser_agrees and _proxy_dropped_port(environ)


def _proxy_dropped_port(environ: WSGIEnvironment) -> bool:
    """Whether a proxy took the port off `Host`. A browser omits it only for ports 80 and 443."""
    is_unix_socket = not environ.get("REMOTE_ADDR")
    return is_unix_socket or environ["SERVER_PORT"] not in ("80", "443")
