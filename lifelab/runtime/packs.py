"""Packs files for Pyodide, which itself compiles them and makes the snapshot, under Deno.

Without Deno, as on Windows on ARM, there is neither bytecode nor a snapshot: Python starts slower.
"""

import gzip
import hashlib
import io
import json
import os
import re
import subprocess
import tarfile
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.runtime.contents import Files, unzipped, zipped
from lifelab.runtime.downloads import PINS, cache_folder, download

LOADER, PREPARE = (Path(__file__).with_name(name) for name in ("loader.mjs", "prepare.mjs"))
SITE_PACKAGES, STANDARD_LIBRARY = "/lib/python3.14/site-packages", "/lib/python314.zip"
LOCK, STDLIB = "pyodide-lock.json", "python_stdlib.zip"
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", STDLIB, LOCK)
DENO_ALONE = ("--no-config", "--no-lock", "--no-remote", "--no-npm", "--no-prompt")
KEPT_SECONDS = 7 * 24 * 3600


def has_deno() -> bool:
    return find_spec("deno") is not None


def deno_command(*arguments: str) -> list[str]:
    from deno import find_deno_bin

    return [find_deno_bin(), "run", *DENO_ALONE, *arguments]


def deno_environment(folder: Path) -> dict[str, str]:
    """None of the user's variables, and for all that Deno would store a place below a file."""
    nowhere = str(folder / "pyodide.mjs" / "nowhere")
    places = dict.fromkeys(("DENO_DIR", "TMPDIR", "TEMP", "TMP"), nowhere) | {"HOME": str(folder)}
    system = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    frugal = {"MALLOC_MMAP_THRESHOLD_": "1000000"}  # or glibc keeps the memory of past workers
    return system | places | frugal | {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}


def interpreter() -> Files:
    """Pyodide with a compiled standard library and no package list, and loader.mjs."""

    def make() -> bytes:
        files = _pyodide()
        stdlib = zipped(_compiled(unzipped(files[STDLIB]), STANDARD_LIBRARY, keep_sources=False))
        lock = json.dumps(json.loads(files[LOCK]) | {"packages": {}}).encode()
        return zipped(files | {STDLIB: stdlib, LOCK: lock})

    return unzipped(cached("interpreter", {}, make)) | {LOADER.name: LOADER.read_bytes()}


def pack(files: Files, keep_sources: bool = False) -> bytes:
    """A .tar.gz for site-packages. lifelab keeps its sources: they tell its frames from others."""

    def make() -> bytes:
        buffer = io.BytesIO()
        with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
            for name, content in _compiled(files, SITE_PACKAGES, keep_sources).items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return gzip.compress(buffer.getvalue(), 6, mtime=0)

    return cached("sources" if keep_sources else "pack", files, make)


def part(whole: bytes, is_kept: Callable[[str], bool]) -> bytes:
    with (
        tarfile.open(fileobj=io.BytesIO(whole)) as source,
        tarfile.open(fileobj=(tar := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as kept,
    ):
        for member in source:
            if is_kept(member.name):
                kept.addfile(member, source.extractfile(member))
    return gzip.compress(tar.getvalue(), 6, mtime=0)


def not_imported(whole: bytes, memory: bytes) -> bytes:
    """A pack without the bytecode that a snapshot holds already."""

    def make() -> bytes:
        listed = re.search(rb"<imported>([\w/. -]+)</", gzip.decompress(memory))
        imported = set(listed[1].decode().split() if listed else ())
        return part(whole, lambda name: name not in imported)

    return cached("rest", {"pack": whole, "memory": memory}, make)


def snapshot(packs: Sequence[bytes], warm_up: str) -> bytes:
    """The gzipped memory of a Python with these packs after `warm_up`. Empty without Deno."""
    files = {f"{number}.tar.gz": content for number, content in enumerate(packs)}

    def make() -> bytes:
        memory = _run_pyodide(interpreter() | files, "snapshot", warm_up, *files)
        return gzip.compress(memory, 4, mtime=0)

    inputs = files | {"warm-up": warm_up.encode(), "loader": LOADER.read_bytes()}
    return cached("snapshot", inputs, make) if has_deno() else b""


def cached(kind: str, inputs: Files, make: Callable[[], bytes]) -> bytes:
    """What `make` makes of these inputs. Making one clears away old ones of its kind."""
    digest = hashlib.sha256(repr((has_deno(), list(inputs))).encode())
    for content in (*map(Path.read_bytes, (PINS, PREPARE)), *inputs.values()):
        digest.update(hashlib.sha256(content).digest())
    path = cache_folder() / f"{kind}-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        return path.read_bytes()
    content = make()
    with suppress(OSError):  # a cache that cannot be written only costs time
        for old in cache_folder().glob(f"{kind}-*"):
            if old.stat().st_mtime < time.time() - KEPT_SECONDS:
                old.unlink()
        whole = path.with_suffix(f".{os.getpid()}")
        whole.write_bytes(content)
        whole.replace(path)
    return content


def _pyodide() -> Files:
    with tarfile.open(download("pyodide")["pyodide"]) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in PYODIDE_FILES}
        return {name: member.read() for name, member in members.items() if member}


def _compiled(files: Files, folder: str, keep_sources: bool) -> Files:
    """The files with their bytecode, for when they are installed in `folder`."""
    if not has_deno():
        return files
    sources = zipped({name: code for name, code in files.items() if name.endswith(".py")})
    bytecode = unzipped(_run_pyodide(_pyodide() | {"sources.zip": sources}, "compile", folder))
    if keep_sources:
        beside = "{0.parent}/__pycache__/{0.stem}.cpython-314.pyc".format
        return files | {beside(PurePosixPath(name)): code for name, code in bytecode.items()}
    others = {name: content for name, content in files.items() if name not in bytecode}
    return others | {f"{name}c": code for name, code in bytecode.items()}


def _run_pyodide(files: Files, *arguments: str) -> bytes:
    scripts = {script.name: script.read_bytes() for script in (LOADER, PREPARE)}
    with tempfile.TemporaryDirectory(prefix="lifelab-", ignore_cleanup_errors=True) as scratch:
        for name, content in (files | scripts).items():
            Path(scratch, name).write_bytes(content)
        rights = ("--allow-read", "--allow-write=.", "--allow-env")
        command = deno_command(*rights, PREPARE.name, *arguments)
        env = deno_environment(Path(scratch))
        done = subprocess.run(command, cwd=scratch, env=env, capture_output=True)
        if done.returncode:
            message = _("Python for the browser could not be prepared. Its last words were:\n{log}")
            raise LifeError(message.format(log=done.stderr.decode(errors="replace")[-2000:]))
        return Path(scratch, "result").read_bytes()
