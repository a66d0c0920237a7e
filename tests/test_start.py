"""start.py and the real pip, on a stand-in project with nothing to download."""

import ast
import os
import shutil
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pip
import pytest
from hatchling.builders.wheel import WheelBuilder

START = Path(__file__).parents[1] / "start.py"
RECIPE = """
build-system = {{requires = [], build-backend = "backend", backend-path = ["."]}}
tool.hatch.build.dev-mode-dirs = ["."]
[project]
name = "lootlens"
version = "1"
dependencies = {needs}
scripts.lootlens = "app:main"
"""
BACKEND = """
import glob, shutil
def build_editable(folder, *_, **__):
    return shutil.copy(*glob.glob("*.whl"), folder).rpartition("/")[2]
"""
APP = """
import sys
def main():
    print("ran", *sys.argv[1:])
    return sys.argv[1] == "download"  # which fails
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it imitates the other systems")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "Zoë’s games"
    venv.create(folder / ".venv", symlinks=True)
    # Lending it our pip saves seconds.
    (folder / ".venv/bin/pip").touch(mode=0o755)
    next(folder.glob(".venv/lib/*/site-packages")).joinpath("pip").symlink_to(pip.__path__[0])
    shutil.copy(START, folder)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "app.py").write_text(APP)
    return folder


def start(project, needs=(), **environment):
    (project / "pyproject.toml").write_text(RECIPE.format(needs=list(needs)))
    list(WheelBuilder(str(project)).build(directory=str(project), versions=["editable"]))
    offline = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"}
    return subprocess.run(
        [sys.executable, project / "start.py", "scan"],
        env={"PATH": os.defpath, "PIP_DISABLE_PIP_VERSION_CHECK": "1"} | offline | environment,
        capture_output=True,
        encoding="utf-8",
    )


def test_it_installs_once_even_in_a_folder_with_an_accent(project):
    first = start(project)
    assert (first.returncode, first.stdout) == (0, "ran scan\n"), first.stderr
    assert all(line in first.stderr for line in ("Successfully installed", "ran download"))

    # Python 3.11 reads a .pth file in the locale's encoding, which on Windows is not UTF-8.
    second = start(project, LC_ALL="C", PYTHONCOERCECLOCALE="0")
    assert (second.returncode, second.stdout, second.stderr) == (0, "ran scan\n", "")


def test_a_package_with_no_wheel_is_named_and_not_compiled(project, tmp_path):
    (tmp_path / "sourceonly-1.tar.gz").touch()
    result = start(project, ["sourceonly"], PIP_FIND_LINKS=str(tmp_path))
    assert result.returncode == 1
    assert "sourceonly" in result.stderr
    assert "not made for Python" in result.stderr.splitlines()[-1]
    assert not list(project.glob(".venv/installed-*"))


def test_no_internet_is_named(project):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}"
        result = start(project, ["far"], PIP_NO_INDEX="0", PIP_INDEX_URL=index, PIP_RETRIES="1")
    assert result.returncode == 1
    assert "internet could not be reached" in result.stderr.splitlines()[-1]


def test_an_old_python_is_told_so(monkeypatch):
    program = compile(ast.parse(START.read_bytes(), feature_version=(3, 6)), START, "exec")
    # Before 3.9, `list[str]` is a TypeError.
    old = {"__file__": START, "__name__": "__main__", "list": None, "dict": None, "tuple": None}
    monkeypatch.setattr(sys, "version_info", (3, 8, 18))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        exec(program, old)
