"""Programs with habits of their own that use Cradle: host.py HABIT CASE."""

import ctypes
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import cradle
from cradle import ttnn
from probe import MOVE, VALUES, probe, tile


def run(number=0):
    """Each number needs a compile of its own."""
    assert cradle.run(sys.argv[2], define=[f"UNUSED={number}"]).status == "pass"


def move(device, number=0, target=None):
    """Returns the tensor that a launch filled with values of that number."""
    source, target = tile(device, VALUES[:32] + number), target or tile(device)
    ttnn.generic_op(*probe(MOVE, source, target))
    assert holds(target, number)
    return target


def holds(tensor, number):
    return np.array_equal(tensor.to_numpy(), VALUES[:32] + number)


def ignores_sigchld():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    run()
    move(ttnn.open_device())
    try:
        cradle.run(sys.argv[2], define=["kernel_main=1"])
    except cradle.CradleError as error:
        assert "error:" in str(error) and "killed" not in str(error)
    else:
        raise AssertionError("the compiler's failure was lost")
    assert signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN


def waits_for_every_child():
    def wait():
        while True:
            try:
                os.wait()
            except ChildProcessError:
                time.sleep(0.001)

    threading.Thread(target=wait, daemon=True).start()
    run()


def blocks_signals():
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    run()


def has_a_fast_timer():
    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    run()
    signal.setitimer(signal.ITIMER_REAL, 0)


def closes_its_streams():
    os.closerange(0, 3)
    run()


def forks():
    run()
    child = os.fork()
    if child == 0:
        signal.alarm(100)
        run(1)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
    run(1)


def uses_four_threads():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, [0, 0, 1, 1] * 3))


def shares_a_device_among_threads():
    device = ttnn.open_device()
    with ThreadPoolExecutor(4) as pool:
        tensors = list(pool.map(lambda number: move(device, number), range(16)))
    assert all(map(holds, tensors, range(16)))


def forks_with_a_device():
    device = ttnn.open_device()
    tensor, kept = move(device, 1), move(device, 2)
    read_end, write_end = os.pipe()
    child = os.fork()
    if child == 0:
        signal.alarm(100)
        os.read(read_end, 1)
        was_kept = holds(kept, 2)
        move(device, 3, tensor)
        os._exit(not was_kept)
    move(device, 4, kept)
    os.write(write_end, b"!")
    assert os.waitpid(child, 0)[1] == 0 and holds(tensor, 1) and holds(kept, 4)


def forks_during_a_launch():
    device = ttnn.open_device()
    tensor = move(device, 1)
    with ThreadPoolExecutor(1) as pool:
        launches = pool.submit(lambda: [move(device, number) for number in range(8)])
        for _ in range(4):
            if (child := os.fork()) == 0:
                signal.alarm(100)
                os._exit(not holds(tensor, 1) or not move(device, 9))
            assert os.waitpid(child, 0)[1] == 0
        launches.result()


def is_killed():
    move(ttnn.open_device())
    os.kill(os.getpid(), signal.SIGKILL)


def fork_an_idler(fork=os.fork):
    """The child holds every file that was open, until standard input ends."""
    if fork() == 0:
        os.read(0, 1)
        os._exit(0)


def forks_during_a_run():
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(run), pool.submit(run)]
        for _ in range(40):
            fork_an_idler()
            time.sleep(0.01)
        for running in runs:
            running.result()


def forks_when_told():
    threading.Thread(target=run).start()
    os.read(0, 1)
    fork_an_idler()
    print("forked", flush=True)


def forks_with_an_idle_device():
    signal.signal(signal.SIGUSR1, lambda *_: sys.exit())
    tensor = move(ttnn.open_device())
    fork_an_idler(ctypes.PyDLL(None).fork)  # as C code would, unseen by the package
    print("forked", tensor.shape, flush=True)
    time.sleep(100)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
