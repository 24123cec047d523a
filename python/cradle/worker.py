"""Long calls of libcradle, which run in a thread so that they can be interrupted."""

from __future__ import annotations

import collections
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from .library import Options, Outcome, call, take_report

ended_workers: collections.deque[int] = collections.deque(maxlen=64)  # the latest, by native id


def await_workers() -> None:
    """A thread that Python has joined still takes a lock of GLib's, which a fork would inherit."""
    deadline = time.monotonic() + 2  # another thread may have been given the id
    for worker in list(ended_workers):
        while os.path.exists(f"/proc/self/task/{worker}") and time.monotonic() < deadline:
            time.sleep(0.001)
    ended_workers.clear()


def call_in_worker(name: str, *arguments: object) -> Any:
    try:
        return call(name, *arguments)
    finally:
        ended_workers.append(threading.get_native_id())


def run_interruptibly(options: Options, name: str, *arguments: object) -> Outcome:
    """Python handles Ctrl-C and timeouts only between its own steps."""
    with ThreadPoolExecutor(1) as worker:
        # An interrupt while the thread starts leaves it unjoined, so it starts with an empty task.
        worker.submit(int)
        running = None
        try:
            running = worker.submit(call_in_worker, name, *arguments)
            handle = running.result()
        except BaseException:
            call("options_cancel", options.handle)
            if running:
                call("report_free", running.result())
            raise
    return take_report(handle, options.printed)
