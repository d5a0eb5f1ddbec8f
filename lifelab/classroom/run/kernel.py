"""A kernel for one pupil's code, driven by nbclient and ended when it passes a limit."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil
import zmq
import zmq.asyncio
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from lifelab.classroom.run import sandbox, worker
from lifelab.classroom.run.limits import Limits, Loss, family, watch

Value = TypeVar("Value")
REPLY_TYPE = "application/vnd.lifelab.reply"
STARTUP = Limits(seconds=120)
OPTIONS = ("--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False")
UNSEEN_PARENT = "--IPKernelApp.parent_handle=0"  # bubblewrap itself ends with the grader


class KernelLost(Exception):
    """The kernel ended or had to be ended."""

    def __init__(self, reason: Loss) -> None:
        super().__init__(reason)
        self.reason = reason


class NoKernel(Exception):
    """A kernel did not start, which is no pupil's fault."""


class Kernel:
    """Starts when it is first called, and anew after it was lost."""

    def __init__(self, limits: Limits, confined: bool) -> None:
        self.limits, self.confined = limits, confined
        self._client: _Client | None = None
        self._process: psutil.Process | None = None

    @property
    def is_running(self) -> bool:
        return self._client is not None

    async def call(self, function: str, *arguments: object) -> str:
        """What `function` in the module `worker` returns for these literals. It is untrusted."""
        if not self.is_running:
            await self._start()
        try:
            return await self._watched(self._execute(function, arguments), self.limits)
        except KernelLost:
            await self.stop()
            raise

    async def stop(self) -> None:
        client, process, self._client, self._process = self._client, self._process, None, None
        if client is None:
            return
        for member in reversed(family(process)) if process else []:
            with suppress(psutil.Error):
                member.kill()
        if client.kc:
            client.kc.stop_channels()
        if self._manager.has_kernel:
            await self._manager.shutdown_kernel(now=True)
        self._manager.context.destroy(linger=0)
        self._scratch.cleanup()

    async def _start(self) -> None:
        self._scratch = sandbox.scratch_folder()
        self._folder = folder = Path(self._scratch.name)
        self._manager = manager = _Manager(folder, self.confined, self.limits)
        self._client = client = _Client(manager, self.limits)
        quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
        try:
            await client.async_start_new_kernel(
                cwd=folder, env=sandbox.environment(folder), **quiet
            )
            self._process = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
            await self._watched(client.async_start_new_kernel_client(), STARTUP)
            await self._watched(self._execute("prepare", (self._system_limits(),)), STARTUP)
        except (KernelLost, OSError, psutil.Error) as error:
            await self.stop()
            raise NoKernel from error

    async def _execute(self, function: str, arguments: tuple[object, ...]) -> str:
        client = self._client
        assert client
        module = f"__import__('importlib').import_module({worker.__name__!r})"
        cell = new_code_cell(f"{module}.reply({REPLY_TYPE!r}, {function!r}, *{arguments!r})")
        client.nb.cells, client.reply, client.received = [cell], None, 0
        await client.async_execute_cell(cell, 0, store_history=False)
        if not isinstance(client.reply, str):
            raise KernelLost("died")
        return client.reply

    async def _watched(self, work: Awaitable[Value], limits: Limits) -> Value:
        assert self._process and self._client
        client = self._client
        task = asyncio.ensure_future(work)
        watchdog = asyncio.ensure_future(watch(self._process, self._folder, limits))
        ends: list[asyncio.Future[Any]] = [task, watchdog, client.flooded]
        try:
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if client.flooded.done():
                raise KernelLost("output")
            if not task.done():
                raise KernelLost(watchdog.result())
            if task.exception():  # whatever nbclient made of a broken kernel's messages
                raise KernelLost("died") from task.exception()
            return task.result()
        finally:
            pending: list[asyncio.Future[Any]] = [task, watchdog, *client.pollers]
            client.pollers.clear()
            for each in pending:
                each.cancel()
            await asyncio.gather(*pending, return_exceptions=True)

    def _system_limits(self) -> dict[str, int]:
        limits = self.limits
        always = {"RLIMIT_CORE": 0, "RLIMIT_DATA": limits.memory, "RLIMIT_FSIZE": limits.disk}
        # Threads count too, and outside a sandbox so do all of the teacher's programs.
        return always | ({"RLIMIT_NPROC": 4 * limits.processes} if self.confined else {})


class _Manager(AsyncKernelManager):
    """Launches this very Python, whichever kernel the notebook or the machine names."""

    def __init__(self, folder: Path, confined: bool, limits: Limits) -> None:
        context = zmq.asyncio.Context()
        context.setsockopt(zmq.MAXMSGSIZE, 2 * limits.output)
        context.setsockopt(zmq.RCVHWM, 16)
        sockets = {"transport": "ipc", "ip": str(folder / "k")} if os.name == "posix" else {}
        super().__init__(connection_file=str(folder / "kernel.json"), context=context, **sockets)
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", self.connection_file, *OPTIONS]
        argv = sandbox.confine([*command, UNSEEN_PARENT], folder) if confined else command
        self._spec = KernelSpec(argv=argv, language="python")

    @property
    def kernel_spec(self) -> KernelSpec:
        return self._spec


class _Client(NotebookClient):
    """Keeps one reply of each cell and drops all other output as it arrives."""

    def __init__(self, manager: _Manager, limits: Limits) -> None:
        super().__init__(new_notebook(), km=manager)
        self.allow_errors, self.record_timing, self.startup_timeout = True, False, 600
        self.iopub_timeout = 600  # the watchdog decides
        self.limits = limits
        self.reply: object = None
        self.received = 0
        self.flooded: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.pollers: list[asyncio.Task[None]] = []

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> None:
        kind, content = msg["msg_type"], msg["content"]
        if kind == "status":
            super().process_message(msg, cell, cell_index)
        elif kind == "display_data" and REPLY_TYPE in content["data"]:
            self.reply = content["data"][REPLY_TYPE]
        elif kind != "execute_input":
            self.received += len(str(content)) + sum(map(len, msg["buffers"]))
            if self.received > self.limits.output and not self.flooded.done():
                self.flooded.set_result(None)

    async def _async_poll_output_msg(self, *arguments: Any) -> None:
        """nbclient leaves this task behind when a cell is cancelled, so it is noted."""
        self.pollers.append(asyncio.current_task())  # type: ignore[arg-type]
        await super()._async_poll_output_msg(*arguments)

    async def _async_poll_kernel_alive(self) -> None:
        """The watchdog does that, and sooner."""
