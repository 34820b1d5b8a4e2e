"""Serving behind a reverse proxy, which may add HTTPS and a path prefix."""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.wrappers import Response

from webapp.web.host_origin_guard import is_loopback

PREFIX = re.compile(r"(/[\w~-][\w.~-]*)*/?", re.ASCII)
BAD_PREFIX = "X-Forwarded-Prefix must be a path of letters, digits and . _ ~ -, such as /tidelife."


def follow_proxy(app: Flask) -> None:
    """Make an app's addresses and cookie fit the way by which each request came."""
    app.wsgi_app = ForwardedHeaders(app.wsgi_app)  # type: ignore[method-assign]
    app.session_interface = ScopedCookie()
    app.add_template_global(prefixed)


def prefixed(path: str) -> str:
    """Give the address by which the browser reaches one of the app's paths, such as `/life`."""
    return request.script_root + path


class ForwardedHeaders:
    """Takes the scheme and the prefix from a proxy on this machine, and from nobody else.

    No forwarded host or address is ever believed, so no header widens what a request may do.
    """

    def __init__(self, application: WSGIApplication) -> None:
        self._direct = application
        self._proxied = ProxyFix(application, x_for=0, x_proto=1, x_prefix=1)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        peer = environ.get("REMOTE_ADDR")  # a Unix socket's has none
        if peer and not is_loopback(peer.removeprefix("::ffff:")):
            return self._direct(environ, start_response)
        if not PREFIX.fullmatch(environ.get("HTTP_X_FORWARDED_PREFIX", "")):
            return Response(BAD_PREFIX, 400, mimetype="text/plain")(environ, start_response)
        return self._proxied(environ, start_response)


class ScopedCookie(SecureCookieSessionInterface):
    """Keeps a visitor's cookie from the site's other apps, and under HTTPS from plain HTTP."""

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure
