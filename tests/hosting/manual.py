"""The hosting manual's own commands and nginx block, run on loopback."""

import getpass
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

from tests import programs
from tests.serving import ROOT, until

MANUAL = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
NAME = "tidelife.school.example"
BY_ITSELF = re.search("^tidelife .*--allow-host.*", MANUAL, re.MULTILINE)[0]
CONFIGURED, PLAIN = re.findall("^gunicorn .*", MANUAL, re.MULTILINE)
BLOCK = re.search("```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
MODULES = {"tidelife": "webapp", "gunicorn": "gunicorn"}
NGINX_SETTINGS = """
daemon off; master_process off; user {user}; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    {block}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(command, port, **options):
    """A process that listens on this port, in a group of its own, as in a terminal."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            until(lambda: process.poll() is not None or is_listening(port))
            assert process.poll() is None
            process.port, process.url = port, f"http://127.0.0.1:{port}"
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def app_server(line, folder, *arguments):
    """A command of the manual, with its data in `folder / "data"`."""
    port, (program, *written) = free_port(), shlex.split(line)
    place = ["--bind", f"127.0.0.1:{port}"] if program == "gunicorn" else ["--port", str(port)]
    command = [sys.executable, "-m", MODULES[program], *written, *place, *arguments]
    own = {"PYTHONPATH": ROOT, "TIDELIFE_DATA_DIR": folder / "data", "XDG_RUNTIME_DIR": folder}
    return serving(command, port, cwd=folder, env=os.environ | own)


def proxy(block, folder, app_port):
    """nginx with this block, in which only the ports and the certificate's folder are changed."""
    port = free_port()
    make_certificate(folder)
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace(":8000", f":{app_port}").replace("/etc/ssl/tidelife", str(folder))
    (folder / "nginx.conf").write_text(NGINX_SETTINGS.format(block=block, user=getpass.getuser()))
    return serving([programs.nginx(), "-e", "stderr", "-p", folder, "-c", "nginx.conf"], port)


def make_certificate(folder):
    command = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME}"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
