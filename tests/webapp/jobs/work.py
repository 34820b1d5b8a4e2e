"""Functions for a job process to call."""

import os
import subprocess
import sys
import time

from webapp.limits import MB


def own_pid(context):
    return os.getpid()


def grow(context, megabytes):
    """Take memory a little at a time, and hold it for a moment, as real work would."""
    blocks = []
    for _ in range(megabytes // 8):
        blocks.append(b"x" * (8 * MB))
        time.sleep(0.005)
    time.sleep(0.1)
    return len(blocks) * 8


def grow_in_a_child(context):
    subprocess.run([sys.executable, "-c", "import time; x = b'x' * 2**28; time.sleep(99)"])


def never_listen(context):
    context.on_progress(0.5)
    time.sleep(999)


def crash(context):
    os._exit(1)
