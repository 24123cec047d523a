"""libcradle's device, made safe for threads, forks and the garbage collector."""

from __future__ import annotations

import collections
import os
import threading
import weakref
from contextlib import contextmanager
from typing import Iterator, Sequence

from . import structures
from .errors import InputError
from .library import call
from .worker import await_workers


class ForkGate:
    """Delays a fork until no other thread is using a device, so the child's are consistent."""

    def __init__(self) -> None:
        self.forks = 0
        self.devices: weakref.WeakSet[NativeDevice] = weakref.WeakSet()
        self._changed = threading.Condition()
        self._users: collections.Counter[int] = collections.Counter()  # by thread
        self._forking = 0
        os.register_at_fork(before=self._close, after_in_parent=self._open,
                            after_in_child=self._open_in_child)

    @contextmanager
    def held(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            self._changed.wait_for(lambda: thread in self._users or not self._forking)
            self._users[thread] += 1
        try:
            yield
        finally:
            with self._changed:
                self._users -= collections.Counter([thread])
                self._changed.notify_all()

    def _close(self) -> None:
        with self._changed:
            self._forking += 1
            self._changed.wait_for(lambda: self._users.keys() <= {threading.get_ident()})
            self.forks += 1
            for device in () if self._users else list(self.devices):
                device.end_qemus()
        await_workers()

    def _open(self) -> None:
        with self._changed:
            self._forking -= 1
            self._changed.notify_all()

    def _open_in_child(self) -> None:
        self._changed, self._forking = threading.Condition(), 0


gate = ForkGate()


class NativeDevice:
    def __init__(self, board: str | None = None, grid: Sequence[int] | None = None) -> None:
        with gate.held():
            self._handle: int = call("device_open", board and structures.text(board, "board"),
                                     structures.words(grid or (), "grid"))
            self._forks = gate.forks
        self.chip: structures.Chip = call("device_chip", self._handle)
        self._lock = threading.RLock()
        self._dropped: collections.deque[int] = collections.deque()
        self._close = weakref.finalize(self, call, "device_close", self._handle)
        self._close.atexit = False  # another thread may still be using it
        with gate.held():
            gate.devices.add(self)

    @property
    def is_open(self) -> bool:
        return bool(self._close.alive)

    def end_qemus(self) -> None:
        """They are of no use after a fork, and the parent may go on to wait for all children."""
        if self.is_open:
            call("device_end_qemus", self._handle)

    def drop(self, tensor: int) -> None:
        """Frees it at the next use: the garbage collector calls this anywhere, so it can't lock."""
        self._dropped.append(tensor)

    @contextmanager
    def use(self) -> Iterator[int]:
        """The handle, for this thread alone."""
        with gate.held(), self._lock:
            if not self.is_open:
                raise InputError("the device is closed")
            if self._forks != gate.forks:
                call("device_unshare", self._handle)
                self._forks = gate.forks
            while self._dropped:
                call("tensor_free", self._handle, self._dropped.popleft())
            yield self._handle

    def close(self) -> None:
        with gate.held(), self._lock:
            self._close()
