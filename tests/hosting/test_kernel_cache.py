"""Real processes compile a small kernel, in a copy of the package that holds nothing else."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from domain import kernel_cache

SOURCES = {
    "constants.py": "FACTOR = 2",
    "unrelated.py": "",
    "helper.py": """
from domain import constants
from domain.compiled import inlined
FACTOR = constants.FACTOR
@inlined
def scaled(number): return FACTOR * number
""",
    "entry.py": """
from domain.compiled import kernel
from domain.helper import (
    scaled,
)
@kernel
def answer(number): return scaled(number)
""",
}
ASK = """
from domain.entry import answer
print(answer(10), "loaded" if answer.stats.cache_hits else "compiled")
"""
LISTENING = """
from domain.numba_internals import COMPILES, WAITS, event
class Listener(event.Listener):
    def on_start(self, it):
        if it.data["dispatcher"].__name__ == "answer": {action}
    def on_end(self, it): pass
event.register({kind}, Listener())
"""
HELD_UNTIL_INPUT = LISTENING.format(kind="COMPILES", action="input('compiling\\n')")
TELLS_OF_WAITING = LISTENING.format(kind="WAITS", action="print('waiting', flush=True)")
OWN_PROGRAM = """
import numba
import domain.entry
print(numba.njit(cache=True)(lambda: 1).stats.cache_path)
"""


class Install:
    def __init__(self, folder):
        self.folder, self.package = folder, folder / "domain"
        self.package.mkdir(parents=True)
        for name in "__init__", "compiled", "numba_internals", "kernel_cache", "kernel_claims":
            shutil.copy(kernel_cache.PACKAGE / f"{name}.py", self.package)
        for name, text in SOURCES.items():
            self.write(name, text)

    def write(self, name, text):
        (self.package / name).write_text(text)

    def run(self, program=ASK):
        (self.folder / "program.py").write_text(program)
        command = [sys.executable, "-B", self.folder / "program.py"]
        return subprocess.check_output(command, text=True).strip()


@pytest.fixture
def install(tmp_path, monkeypatch):
    for variable, name in ("HOME", "home"), ("TMPDIR", "temporary"):
        (tmp_path / name).mkdir()
        monkeypatch.setenv(variable, str(tmp_path / name))
    for variable in "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "NUMBA_BOUNDSCHECK":
        monkeypatch.delenv(variable, raising=False)
    return Install(tmp_path / "install")


@pytest.fixture
def homeless(install, tmp_path):
    """Files stand where folders would go, which stops even root from writing."""
    (tmp_path / "home").rmdir()
    (tmp_path / "home").touch()
    (install.package / "__pycache__").touch()
    return install


def machine_code(folder):
    return list(folder.rglob("*.nbc"))


def test_only_a_change_to_what_a_kernel_imports_compiles_it_again(install, tmp_path):
    assert install.run() == "20 compiled"
    install.write("unrelated.py", "EDITED = True")
    assert install.run() == "20 loaded"
    install.write("helper.py", SOURCES["helper.py"].replace("*", "+"))
    assert install.run() == "12 compiled"
    install.write("constants.py", "FACTOR = 3")
    assert install.run() == "13 compiled"
    assert len(machine_code(tmp_path)) == len(machine_code(tmp_path / "home")) == 1


def test_a_kernel_that_another_process_is_compiling_is_waited_for_and_loaded(install, tmp_path):
    (install.folder / "first.py").write_text(HELD_UNTIL_INPUT + ASK)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-B", install.folder / "first.py"], **pipes) as first:
        assert first.stdout.readline() == "compiling\n"
        (install.folder / "second.py").write_text(TELLS_OF_WAITING + ASK)
        with subprocess.Popen([sys.executable, "-B", install.folder / "second.py"], **pipes) as it:
            assert it.stdout.readline() == "waiting\n"
            assert first.communicate("\n")[0] == "20 compiled\n"
            assert it.communicate()[0] == "20 loaded\n"
    assert not [*tmp_path.rglob("*.claim")]


def test_the_notes_on_what_is_compiled_go_when_any_source_changes(install):
    ask = "from domain.kernel_cache import folder_of_notes; print(folder_of_notes())"
    (notes := Path(install.run(ask))).mkdir()
    install.write("another.py", "")
    assert install.run(ask) != str(notes)
    assert not notes.exists()


def test_two_installs_keep_their_code_until_one_is_removed(install, tmp_path):
    other = Install(tmp_path / "other")
    other.write("constants.py", "FACTOR = 3")
    assert [install.run(), other.run(), install.run()] == [
        "20 compiled",
        "30 compiled",
        "20 loaded",
    ]
    assert len(machine_code(tmp_path)) == 2
    shutil.rmtree(other.folder)
    assert install.run() == "20 loaded"
    assert len(machine_code(tmp_path)) == 1
    install.run("from domain.kernel_cache import forget; forget()")
    assert not machine_code(tmp_path)


def test_a_read_only_install_with_no_home_runs_and_keeps_its_code(homeless, tmp_path):
    assert [homeless.run(), homeless.run()] == ["20 compiled", "20 loaded"]
    assert machine_code(tmp_path / "temporary")


@pytest.mark.parametrize("fault", ["open to all", "a link"])
def test_a_folder_that_another_could_have_prepared_is_not_used(homeless, tmp_path, fault):
    homeless.run()
    [root] = (tmp_path / "temporary").iterdir()
    if fault == "open to all":
        root.chmod(0o777)
    else:
        root.symlink_to(root.rename(tmp_path / "elsewhere"))
    assert homeless.run() == "20 compiled"


def test_another_users_folder_is_not_used(install, tmp_path):
    install.run()
    assert install.run(f"import os; os.geteuid = lambda: {os.geteuid() + 1}{ASK}") == "20 compiled"


def test_numbas_own_settings_hold(install, tmp_path, monkeypatch):
    assert install.run(OWN_PROGRAM) == str(install.folder / "__pycache__")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    assert install.run() == "20 compiled"
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert install.run() == "20 compiled"
    assert machine_code(tmp_path) == machine_code(tmp_path / "chosen") != []


def test_the_search_for_imports_misses_none_that_the_parser_finds():
    for file in kernel_cache.PACKAGE.rglob("*.py"):
        assert set(parsed_imports(file)) <= kernel_cache.sources_of(file), file


def parsed_imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level, module = getattr(node, "level", 0), getattr(node, "module", None) or ""
            start = file.parents[level - 1] if level else kernel_cache.PACKAGE.parent
            for name in "", *(alias.name for alias in node.names):
                path = start.joinpath(*f"{module}.{name}".split("."))
                yield from filter(Path.is_file, [path.with_suffix(".py"), path / "__init__.py"])


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
def test_a_file_that_cannot_be_read_is_a_miss(install, tmp_path, suffix):
    assert install.run() == "20 compiled"
    [file] = tmp_path.rglob(f"*{suffix}")
    for damaged in b"", file.read_bytes()[:40]:
        file.write_bytes(damaged)
        assert [install.run(), install.run()] == ["20 compiled", "20 loaded"]
