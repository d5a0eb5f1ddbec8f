"""The two places in which host.mjs runs. Each exchanges lines with it, and gets "" at its end."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from lifelab.classroom.run.kit import NAMES, site_files
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.runtime.contents import Files
from lifelab.runtime.packs import deno_command, deno_environment, has_deno

POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:"
FRAME = '<meta http-equiv="Content-Security-Policy" content="{}"><script type="module">{}</script>'
LONGEST_LINE = 2**25


def cores() -> int:
    if sys.platform == "emscripten":
        return int(import_module("js").navigator.hardwareConcurrency)
    return getattr(os, "process_cpu_count", os.cpu_count)() or 1


async def hosting() -> Callable[[str], "Host"]:
    """What makes a host on this system, from its limits as JSON."""
    if sys.platform == "emscripten":
        return partial(Frame, {name: await _from_the_site(name) for name in NAMES})
    if not has_deno():
        message = _(
            "Hand-ins run only confined, and for that this computer lacks the package deno. "
            "Grade in the browser instead: add teacher/ to the address of the course's site."
        )
        raise LifeError(message)
    return partial(Deno, await asyncio.to_thread(site_files))


async def _from_the_site(name: str) -> object:
    url = f"{os.environ['LIFELAB_RUNNER'].rstrip('/')}/{name}"
    with suppress(OSError):
        response = await import_module("pyodide.http").pyfetch(url)
        if response.ok:
            return import_module("js").Uint8Array.new(await response.buffer())
    raise LifeError(_("Python for grading could not be loaded. Check the internet connection."))


class Deno:
    """A process with no permission, once it has read its files, and no place to store anything."""

    def __init__(self, files: Files, limits: str) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="lifelab-", ignore_cleanup_errors=True)
        for name, content in files.items():
            Path(self._folder.name, name).write_bytes(content)
        self._process = subprocess.Popen(
            deno_command("--allow-read=.", "host.mjs", limits, *NAMES),
            cwd=self._folder.name,
            env=deno_environment(Path(self._folder.name)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._input: Any = self._process.stdin
        self._output: Any = self._process.stdout

    def send(self, line: str) -> None:
        with suppress(OSError):  # `receive` tells
            self._input.write(f"{line}\n".encode())
            self._input.flush()

    async def receive(self) -> str:
        """In a thread, since a kernel's event loop on Windows cannot wait for a pipe."""
        line = await asyncio.to_thread(self._output.readline, LONGEST_LINE)
        return str(line, "utf-8", "replace")

    def close(self) -> None:
        with self._folder, suppress(OSError), self._process:
            self._process.kill()


class Frame:
    """A sandboxed frame that may make no request. frame.js makes it for this kernel's worker."""

    def __init__(self, files: dict[str, Any], limits: str) -> None:
        js, ffi = import_module("js"), import_module("pyodide.ffi")
        to_js = partial(ffi.to_js, dict_converter=js.Object.fromEntries)
        self._talk, self._done = js.MessageChannel.new(), js.MessageChannel.new()
        self._lines: asyncio.Queue[str] = asyncio.Queue()
        self._talk.port1.onmessage = lambda event: self._lines.put_nowait(event.data)
        page = FRAME.format(POLICY, js.TextDecoder.new().decode(files["host.mjs"]))
        js.postMessage(to_js({"lifelabFrame": page}), to_js([self._talk.port2, self._done.port2]))
        self._talk.port1.postMessage(to_js({"files": files, "limits": limits}))

    def send(self, line: str) -> None:
        self._talk.port1.postMessage(line)

    async def receive(self) -> str:
        return await self._lines.get()

    def close(self) -> None:
        self._done.port1.postMessage("done")
        self._talk.port1.close()


Host = Deno | Frame
