"""What `make` does before it installs anything."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.serving import ROOT

OLD_PYTHON = f"""#!/bin/sh
exec '{sys.executable}' -c "import sys; sys.version_info = (3, 9, 18); exec(sys.argv[2])" "$@"
"""


@pytest.fixture
def checkout(tmp_path):
    for name in "Makefile", "pyproject.toml", "package-lock.json", "hatch_build.py":
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OLD_PYTHON)
    path.chmod(0o755)
    return path


def make(checkout, target, python):
    command, alone = ["make", target, f"PYTHON={python}"], os.environ | {"MAKEFLAGS": ""}
    return subprocess.run(command, cwd=checkout, env=alone, capture_output=True, text=True)


def test_an_old_python_is_named_and_leaves_nothing(checkout):
    made = make(checkout, "run", old_python(checkout / "python"))
    assert made.returncode
    assert "needs Python 3.11 or later, and this is Python 3.9." in made.stderr
    assert not (checkout / ".venv").exists()


def test_what_an_old_python_left_is_made_afresh(checkout):
    python = old_python(checkout / ".venv" / "bin" / "python")
    old_python(python.with_name("pip"))
    assert make(checkout, ".venv/made", sys.executable).returncode == 0
    assert subprocess.check_output([python, "-V"], text=True).split()[1] == sys.version.split()[0]
