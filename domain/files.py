"""Safe writing: a file is written under another name first, so a failure spares the old one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path, keeps_a_part: bool = False) -> Iterator[BinaryIO]:
    """Open a file that replaces `path` when the block ends without an error.

    With `keeps_a_part`, as for the rows of a long run, what was written also replaces `path` after
    any error other than an OSError.
    """
    if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/null
        with path.open("wb") as device:
            yield device
        return
    place = Path(os.path.realpath(path))  # replace a link's target, not the link
    draft = place.with_name(f".{place.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        if place.exists() and not os.access(place, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with draft.open("xb") as file:
            try:
                yield file
            except BaseException as error:
                if keeps_a_part and file.tell() and not isinstance(error, OSError):
                    _move_in(file, draft, place)
                raise
            _move_in(file, draft, place)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _move_in(file: BinaryIO, draft: Path, place: Path) -> None:
    file.flush()
    os.fsync(file.fileno())
    file.close()  # Windows moves no open file
    with suppress(OSError):
        shutil.copymode(place, draft)
    draft.replace(place)
