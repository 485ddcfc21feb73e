"""Feed a notebook's steps to a worker, and enforce the limits from outside it."""

import os
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from coursetools.errors import CourseError
from coursetools.limits import MB, MOST_FILES, MOST_PROCESSES, Limits
from coursetools.running import launcher, sandbox
from coursetools.running.channel import Broken, Channel

Json = dict[str, Any]
WATCH_SECONDS = 0.25
GRACE_SECONDS = 2
START_SECONDS = 120
interrupted = threading.Event()
"""Set this to make every session give up."""


@dataclass(frozen=True)
class Setting:
    """Where steps run: the files at hand, the modules to have ready and the folders to hide.

    In a `keyed` notebook, set-up cells must make the same data as they do in the marking process.
    """

    files: Mapping[str, bytes]
    modules: launcher.Modules
    limits: Limits
    secret: tuple[Path, ...] = ()
    marking: bool = False
    keyed: bool = False


@dataclass(frozen=True)
class Outcome:
    """What a step produced. `stopped` says which limit it broke. None of `reply` is trusted."""

    reply: Json = field(default_factory=dict)
    stopped: str = ""

    @property
    def errors(self) -> list[str]:
        return [self.stopped] if self.stopped else [str(each)[:600] for each in self.list("errors")]

    def list(self, name: str) -> list[Any]:
        return value if isinstance(value := self.reply.get(name), list) else []


class Session(ExitStack):
    """A step that kills its process is left out, and the earlier ones are replayed in a new one."""

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting, self.limits = setting, setting.limits
        self._process: Process | None = None
        self.begin_again()

    def begin_again(self) -> None:
        """Start the limits afresh, with no earlier step to replay."""
        self._survived: list[Json] = []
        self._spent, self._room = 0.0, self.limits.output_mb * MB

    def run(self, kind: str, code: str = "", **details: Any) -> Outcome:
        if (left := self.limits.notebook_seconds - self._spent) <= 0:
            return Outcome(stopped="was not run, as the notebook had used up its time")
        seconds = min(self.limits.cell_seconds, round(left / 2, 1) + 0.1)  # some for later cells
        step = {"kind": kind, "code": code, "seconds": seconds, "room": self._room, **details}
        try:
            reply = self._timed(self._process or self._restart(), step)
        except Broken as cause:
            self.close()
            self._process = None
            return Outcome(stopped=str(cause))
        if reply.get("late"):
            return Outcome(reply, f"ran for more than {seconds:g} seconds")
        self._survived.append(step | {"room": 0})
        return Outcome(reply)

    def _timed(self, process: "Process", step: Json) -> Json:
        began, received = time.monotonic(), process.channel.received
        try:
            return process.perform(step)
        finally:
            self._spent += time.monotonic() - began
            self._room = max(0, self._room - (process.channel.received - received))

    def _restart(self) -> "Process":
        self._process = self.enter_context(_process(self.setting))
        for step in self._survived:
            self._timed(self._process, step)
        return self._process


class Process:
    """One worker and its scratch folder."""

    def __init__(self, running: launcher.Running, folder: Path, setting: Setting) -> None:
        self.channel, self.ancestor = Channel(running.connection), running.ancestor
        self.folder, self.limits, self.steps = folder, setting.limits, 0
        self.given = sum(map(len, setting.files.values()))

    def perform(self, step: Json) -> Json:
        self.steps += 1
        self.channel.send(step | {"id": self.steps}, step["seconds"] + GRACE_SECONDS)
        reply = self.await_reply(self.steps, step["seconds"], 6 * step["room"] + MB)
        if reply.get("full"):
            raise Broken(f"needed more than {self.limits.memory_mb:g} MB of memory")
        return reply

    def await_reply(self, expected: object, seconds: float, most: float) -> Json:
        deadline = time.monotonic() + seconds + GRACE_SECONDS
        while (reply := self.channel.receive(WATCH_SECONDS, most)) is None:
            if time.monotonic() > deadline:
                raise Broken(f"ran for more than {seconds:g} seconds and would not stop")
            self._watch()
        if not isinstance(reply, dict) or reply.get("done") != expected:
            raise Broken("interfered with the grader")
        return reply

    def _watch(self) -> None:
        """The limits that the kernel cannot set for a whole tree of processes or files."""
        if interrupted.is_set():
            raise CourseError("Interrupted.")
        with suppress(psutil.Error, OSError):
            ancestor = psutil.Process(self.ancestor)
            family = ancestor.children(recursive=True)
            if len(family) > MOST_PROCESSES:
                raise Broken(f"started more than {MOST_PROCESSES} processes")
            base = ancestor.memory_info().rss if launcher.FORKS else 0
            used = [each.memory_info().rss - base for each in family or [ancestor]]
            if sum(max(0, size) for size in used) > self.limits.memory_mb * MB:
                raise Broken(f"needed more than {self.limits.memory_mb:g} MB of memory")
        sizes = list(_file_sizes(self.folder))
        if len(sizes) > 10 * MOST_FILES or sum(sizes) - self.given > self.limits.file_mb * MB:
            raise Broken(f"wrote more than {self.limits.file_mb:g} MB, or too many files")


@contextmanager
def _process(setting: Setting) -> Iterator[Process]:
    if interrupted.is_set():
        raise CourseError("Interrupted.")
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        for name, content in setting.files.items():
            with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        with launcher.worker(setting.modules, folder) as running:
            process = Process(running, folder, setting)
            try:
                process.channel.send(_sandbox(setting, folder))
                process.await_reply("ready", START_SECONDS, MB)
            except Broken as error:
                raise CourseError("A process to run notebooks in could not be started.") from error
            yield process


def _sandbox(setting: Setting, folder: Path) -> Json:
    return {
        "folder": str(folder),
        "environment": launcher.ENVIRONMENT,
        "readable": sandbox.readable_paths(folder.parent, *setting.secret),
        "memory": int(setting.limits.memory_mb * MB),
        "file_size": int(setting.limits.file_mb * MB),
        "marking": setting.marking,
        "keyed": setting.keyed,
    }


def _file_sizes(folder: Path) -> Iterator[int]:
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                yield Path(parent, name).lstat().st_size
