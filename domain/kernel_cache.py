"""Where kernels' machine code is kept from one start to the next.

Left to itself, Numba notices changes to a kernel's own file only, and would go on running the old
code of a helper or a constant from another. So a folder's name holds a hash of every source that
went into it, and changed sources simply find no code:

    ~/.cache/tidelife/kernels/      or the first of `_possible_roots` that is private and writable
        3f9c…/                      one install: a copy of this package, in one environment
            install.txt             where those two are, so that it can go when they have gone
            domain.ocean.model.kernel-71d2…/      the kernels of one module
            notes-08be…/            which groups of kernels are compiled, for the present sources
"""

import hashlib
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
import platformdirs
from llvmlite.binding import get_host_cpu_name

PACKAGE = Path(__file__).resolve().parent
INSTALL = f"{PACKAGE}\n{Path(sys.prefix).resolve()}"
INSTALL_NOTE = "install.txt"
# Parsing the sources would add a tenth of a second to every start.
IMPORT = re.compile(r"\n *(?:import (domain[\w.]*)|from (domain[\w.]*) import (\([^)]*|.*))")


@cache
def folder_for(module: str, file: Path) -> Path | None:
    """Return the folder for a module's present sources, or None if no place is writable."""
    if (install := _install_folder()) is None:
        return None
    return _only_folder(install, module, [_text(source) for source in sorted(sources_of(file))])


@cache
def folder_of_notes() -> Path | None:
    """Return a folder for notes on what is compiled, which any change of code or machine voids."""
    if (install := _install_folder()) is None:
        return None
    sources = [(name, file.stat().st_mtime_ns) for name, file in sorted(_files().items())]
    machine = sys.version, get_host_cpu_name(), numba.config.CPU_NAME, numba.config.CPU_FEATURES
    return _only_folder(install, "notes", (sources, machine))


def _only_folder(install: Path, name: str, made_from: object) -> Path:
    """Return the folder of this name for what it is made from, and delete any earlier one."""
    settings = numba.__version__, np.__version__, numba.config.BOUNDSCHECK
    folder = install / f"{name}-{_digest((settings, made_from))}"
    for earlier in set(install.glob(f"{name}-*")) - {folder}:
        shutil.rmtree(earlier, ignore_errors=True)
    return folder


def forget() -> None:
    """Delete the machine code of this install."""
    if install := _install_folder():
        shutil.rmtree(install)


def sources_of(file: Path) -> set[Path]:
    """Return a file and all the files of this package that it imports, however indirectly."""
    found = {file}
    unread = [file]
    while unread:
        new = _imported_by(unread.pop()) - found
        found |= new
        unread += new
    return found


@cache
def _imported_by(file: Path) -> set[Path]:
    modules = []
    for whole, parent, names in IMPORT.findall("\n" + _text(file)):
        modules += [whole or parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    return {_files()[module] for module in modules if module in _files()}


@cache
def _files() -> dict[str, Path]:
    """Map the name of each module of this package to its file."""
    return {
        ".".join(file.relative_to(PACKAGE.parent).parts)[:-3].removesuffix(".__init__"): file
        for file in PACKAGE.rglob("*.py")
    }


@cache
def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


@cache
def _install_folder() -> Path | None:
    with suppress(OSError):  # the system may not even have a temporary folder
        for root in _possible_roots():
            with suppress(OSError):
                return _claim_folder_in(root)
    return None


def _possible_roots() -> Iterator[Path]:
    if chosen := numba.config.CACHE_DIR:
        yield Path(chosen, "tidelife").absolute()
    with suppress(RuntimeError):  # the user may have no home folder
        yield platformdirs.user_cache_path("tidelife", appauthor=False).expanduser() / "kernels"
    user = "" if sys.platform == "win32" else f"-{os.geteuid()}"
    yield Path(tempfile.gettempdir(), f"tidelife-kernels{user}")


def _claim_folder_in(root: Path) -> Path:
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    _check_private(root)
    folder = root / _digest(INSTALL)
    folder.mkdir(exist_ok=True)
    (folder / INSTALL_NOTE).write_bytes(os.fsencode(INSTALL))
    _delete_uninstalled(root)
    return folder


def _check_private(root: Path) -> None:
    """Refuse a folder that others can write to, since they could make us run their code.

    Windows needs no check: it gives each user private folders.
    """
    if sys.platform != "win32":
        found = root.lstat()
        is_open = stat.S_ISLNK(found.st_mode) or found.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
        if is_open or found.st_uid != os.geteuid():
            raise PermissionError(f"{root} is not this user's alone")


def _delete_uninstalled(root: Path) -> None:
    for note in list(root.glob(f"*/{INSTALL_NOTE}")):
        with suppress(OSError):
            places = os.fsdecode(note.read_bytes()).splitlines()
            if not all(Path(place).exists() for place in places):
                shutil.rmtree(note.parent)
