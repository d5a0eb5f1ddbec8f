"""A confined Python, which answers requests and is given up when it passes a limit."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from lifelab.classroom.run.hosts import Host
from lifelab.errors import LifeError

Reply = dict[str, Any]
MEGABYTE = 2**20
START_SECONDS = 120  # of a processor
SILENCE_SECONDS = 90  # a host reports each second, but in a hidden tab only each minute
ARRAY_TYPES = ("bool", "int", "uint", "float", "longdouble")


@dataclass(frozen=True)
class Limits:
    """Seconds are those of a processor, so a busy machine does not sway them."""

    statement_seconds: float = 2  # as on the pupil's computer; then it is stopped at its line
    seconds: float = 20  # for code that cannot be stopped at a line
    notebook_seconds: float = 300
    memory: int = 256 * MEGABYTE  # Python's
    host: int = 1024 * MEGABYTE  # Deno's, with all that JavaScript holds
    output: int = 16 * MEGABYTE  # in one reply
    disk: int = 64 * MEGABYTE


class Lost(LifeError):
    """The Python has ended, or had to be ended. The argument is time, memory, output or died."""


class NoPython(Exception):
    """It did not start, which is no pupil's fault."""


class Runner:
    def __init__(self, make_host: Callable[[str], Host] | None, limits: Limits) -> None:
        self._make_host, self.limits = make_host, limits
        self._host: Host | None = None
        self.seconds = 0.0  # that pupils' code has used

    async def start(self) -> None:
        """Begins with a fresh Python, in a fresh host if the last one fails."""
        seconds = self.seconds
        assert self._make_host
        for _try in range(2):
            with suppress(Lost, OSError):
                self._host = self._host or self._make_host(json.dumps(asdict(self.limits)))
                await self._exchange("", START_SECONDS)
                self.seconds = seconds
                return
        raise NoPython

    async def ask(self, request: str, *arguments: object) -> Reply:
        """The reply of `inside.session.Session`. The pupil's code may have written it."""
        reply = await self._exchange(json.dumps([request, arguments]), self.limits.seconds)
        if "fault" in reply:
            raise RuntimeError(reply["fault"])
        return reply

    def close(self) -> None:
        if self._host:
            self._host.close()
        self._host = None

    async def _exchange(self, request: str, seconds: float) -> Reply:
        reply = {"lost": "died"}
        if self._host:
            with suppress(ValueError, TypeError, LookupError, AttributeError, RecursionError):
                text = await self._reply(self._host, request, seconds)
                reply = dict(json.loads(text, object_hook=_without_huge_arrays))
        if "lost" in reply:
            self.close()
            raise Lost(str(reply["lost"]))
        return reply

    async def _reply(self, host: Host, request: str, seconds: float) -> str:
        """No worker learns the request's number, so none can reply in another's place."""
        number, unwatched = secrets.token_hex(8), 0.0
        deadline = self.seconds + self.limits.notebook_seconds
        host.send(f"{number} {request}")
        with suppress(TimeoutError):
            while line := await asyncio.wait_for(host.receive(), SILENCE_SECONDS):
                word, _space, rest = line.strip().partition(" ")
                if word == number:
                    return rest
                used = abs(float(rest)) if word == "used" else 0
                unwatched = 0 if word == "alive" else unwatched + used
                self.seconds += used
                if not (unwatched < seconds and (self.seconds < deadline or not request)):
                    return '{"lost": "time"}'
        return ""


def _without_huge_arrays(data: dict[str, Any]) -> dict[str, Any]:
    if "array" in data and data["dtype"].rstrip("0123456789") not in ARRAY_TYPES:
        raise ValueError  # a type such as "V2000000000" would take the grader's memory
    return data
