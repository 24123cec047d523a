"""Programs with habits of their own that use Cradle: host.py HABIT CASE."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import cradle


def run(number=0):
    """Each number needs a compile of its own."""
    assert cradle.run(sys.argv[2], define=[f"UNUSED={number}"]).status == "pass"


def ignores_sigchld():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    run()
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


def fork_an_idler():
    """The child holds every file that was open, until standard input ends."""
    if os.fork() == 0:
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


if __name__ == "__main__":
    globals()[sys.argv[1]]()
