"""The command line and environment of a process for pupils' code, confined by bubblewrap."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import lifelab
from lifelab.classroom.run import worker
from lifelab.errors import LifeError
from lifelab.exercises.mistakes import COURSE
from lifelab.language import _

PACKAGE = Path(lifelab.__file__).parent
SOLUTIONS = COURSE
SYSTEM = ("/usr", "/lib", "/lib64", "/lib32", "/bin", "/etc/ld.so.cache", "/etc/alternatives",
          "/nix/store")  # fmt: skip
INHERITED = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "WINDIR", "COMSPEC")


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    parent = os.path.realpath(tempfile.gettempdir())
    return tempfile.TemporaryDirectory(prefix="lifelab-", dir=parent, ignore_cleanup_errors=True)


def environment(folder: Path) -> dict[str, str]:
    """None of the teacher's variables, and nothing that varies between two gradings."""
    homes = ("HOME", "USERPROFILE", "APPDATA", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR")
    return {
        **{name: os.environ[name] for name in INHERITED if name in os.environ},
        **dict.fromkeys(homes, str(folder)),
        "PYTHONPATH": os.pathsep.join(map(str, [*_libraries(), PACKAGE.parent])),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",  # no window, should a pupil plot with matplotlib
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }


def confine(command: list[str], folder: Path) -> list[str]:
    """`command` with no network, able to read only Python itself and to write only in `folder`."""
    if not any(SOLUTIONS.glob("*/*.toml")):
        message = _("The solutions to hide are not in {folder}. Reinstall lifelab.")
        raise LifeError(message.format(folder=SOLUTIONS))
    options = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    for path in dict.fromkeys(map(str, [*SYSTEM, *_python_files()])):
        options += ["--ro-bind-try", path, path]
    options += ["--tmpfs", str(SOLUTIONS), "--remount-ro", str(SOLUTIONS)]
    options += ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
    options += ["--bind", str(folder), str(folder), "--chdir", str(folder), "--remount-ro", "/"]
    return [shutil.which("bwrap") or "bwrap", *options, "--", *command]


@cache
def confinement_works() -> bool:
    """Whether the worker loads under bubblewrap here. Many systems install but forbid it."""
    if not shutil.which("bwrap"):
        return False
    with scratch_folder() as name:
        folder, probe = Path(name), [sys.executable, "-c", f"import {worker.__name__}"]
        # Once outside first: no confined process could save the modules that it compiles.
        return _succeeds(probe, folder) and _succeeds(confine(probe, folder), folder)


def confinement_notice() -> str:
    """What the teacher is told before any pupil's code runs."""
    if confinement_works():
        return _("Pupils' code runs confined: it can reach neither your files nor the network.")
    return _(
        "Warning: pupils' code runs unconfined on this computer. It has limits on time and memory, "
        "but it could read or change your files and use the network. Confinement needs Linux with "
        "a working bubblewrap."
    )


def _succeeds(command: list[str], folder: Path) -> bool:
    try:
        env = environment(folder)
        subprocess.run(command, env=env, cwd=folder, capture_output=True, timeout=300, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return True


def _libraries() -> list[Path]:
    """The import path without working folders and checkouts, which may hold a teacher's files."""
    prefixes = [Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)]
    return [
        path
        for path in map(Path, sys.path)
        if path.is_absolute() and path.exists()
        if path.name in ("site-packages", "dist-packages")
        or any(map(path.is_relative_to, prefixes))
    ]


def _python_files() -> list[Path]:
    """Python, its libraries and lifelab, wherever they and the links to them are."""
    prefixes = {Path(sys.prefix), Path(sys.base_prefix)}
    executable = Path(sys.executable)
    links = []
    while executable.is_symlink():
        executable = Path(os.path.normpath(executable.parent / executable.readlink()))
        links.append(executable)
    prefixes |= {executable.parents[1], executable.resolve().parents[1]}
    parts = [prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths = sorted({*parts, *links, *_libraries(), PACKAGE})
    outer = [*map(Path, SYSTEM), *paths]
    return [path for path in paths if not any(folder in path.parents for folder in outer)]
