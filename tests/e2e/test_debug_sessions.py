"""`cradle debug` as processes: a terminal, an editor, and every way of ending."""

import json
import os
import pty
import re
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

from debugging import CHOSEN, FIRST_PAGE, copy_case, line
from harness import BUILD, CRADLE, ROOT
from processes import is_alive, programs

SHARE = BUILD / "share" / "cradle"
SOME_CORES = [[0, 0, 3, 2]]


def wait_until(condition):
    deadline = time.monotonic() + 45
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Dialogue:
    """A process that is typed at, and listened to."""

    def __init__(self, command, terminal=False):
        self.near, far = pty.openpty() if terminal else (s.detach() for s in socket.socketpair())
        prefix = ["setsid", "--ctty"] if terminal else []
        self.process = subprocess.Popen([*prefix, *map(str, command)], stdin=far, stdout=far,
                                        stderr=far, env={**os.environ, "TERM": "dumb"})
        os.close(far)
        os.set_blocking(self.near, False)
        self.unread = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        print(self.unread)
        self.process.kill()
        self.process.wait()
        os.close(self.near)

    def has_said(self, pattern):
        try:
            self.unread += os.read(self.near, 1 << 16).decode(errors="replace")
        except OSError:
            pass
        return re.search(pattern, self.unread, re.DOTALL)

    def say(self, text, answer=""):
        """Returns all up to the end of the answer."""
        os.write(self.near, text.encode())
        wait_until(lambda: self.has_said(answer))
        end = self.has_said(answer).end()
        said, self.unread = self.unread[:end], self.unread[end:]
        return said


def on_a_terminal(case, *flags):
    return Dialogue([CRADLE, "debug", case, *CHOSEN, *flags, "--", "-nx"], terminal=True)


def test_ctrl_c_interrupts_the_kernels_and_quit_ends_all(bench):
    case = copy_case(bench, "endless", SOME_CORES)
    with on_a_terminal(case, "--instruction-limit", 10**15) as user:
        user.say("", r"\(gdb\) ")
        started = programs(user.process.pid)
        user.say(f"tbreak {line('misbehave')}\ncontinue\n", r"hit Temporary.*\(gdb\) ")
        for _ in range(3):
            user.say("continue\n", "Continuing")
            time.sleep(0.2)
            assert "reader.cpp" in user.say("\x03", r"SIGINT.*\(gdb\) ")
        user.say("quit\n", r"\(y or n\)")
        user.say("y\n")
        assert user.process.wait(60) == 0
    assert len(started) == 2 and not any(map(is_alive, started))


@pytest.mark.parametrize("victim, how, status", [
    ("cradle", signal.SIGKILL, -signal.SIGKILL),
    ("cradle", signal.SIGINT, -signal.SIGINT),
    ("gdb-multiarch", signal.SIGKILL, 2),
    ("qemu-system-ris", signal.SIGKILL, 3),
])
def test_nothing_is_left_whoever_is_killed(bench, victim, how, status):
    with on_a_terminal(copy_case(bench, cores=SOME_CORES)) as user:
        user.say("", r"\(gdb\) ")
        family = {Path(f"/proc/{pid}/comm").read_text().strip(): pid
                  for pid in [user.process.pid, *programs(user.process.pid)]}
        os.kill(family[victim], how)
        if victim.startswith("qemu"):
            user.say("", "QEMU died")
            user.say("set confirm off\nquit\n")
        assert user.process.wait(60) == status
        wait_until(lambda: not any(map(is_alive, family.values())))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening_addresses(port):
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [row[1].split(":") for row in rows if row[3] == "0A"]
    return [address for address, number in listening if int(number, 16) == port]


def test_an_editor_connects_as_the_manual_says(bench):
    """Sends the commands of gdb's machine interface that the manual's launch.json stands for."""
    manual = (ROOT / "docs" / "debugging.md").read_text()
    manual = manual.replace("/usr/local/share/cradle", str(SHARE))
    launch, = json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1])["configurations"]
    port = free_port()
    with Dialogue([CRADLE, "debug", copy_case(bench), *CHOSEN, "--port", port]) as cradle, \
            Dialogue([launch["miDebuggerPath"], "-nx", "--interpreter=mi"]) as editor:
        cradle.say("", f"target remote 127.0.0.1:{port}\n")
        assert listening_addresses(port) == ["0100007F"]
        editor.say("-gdb-set mi-async on\n", r"\^done")
        for command in launch["setupCommands"]:
            editor.say(f'-interpreter-exec console "{command["text"]}"\n', r"\^done")
        editor.say(f"-file-exec-and-symbols {launch['program']}\n", r"\^done")
        editor.say(f"-break-insert -f reader.cpp:{line('barrier')}\n", r"\^done")
        stop = editor.say(f"-target-select remote 127.0.0.1:{port}\n", r"\*stopped.*?\n")
        assert 'func="kernel_main"' in stop
        stop = editor.say("-exec-continue\n", r"\*stopped.*?\n")
        assert "[3,2 ncrisc] first is 75" in stop
        assert f'line="{line("barrier")}"' in stop and 'thread-id="52"' in stop
        assert f'line="{line("push")}"' in editor.say("-exec-next\n", r"\*stopped.*?\n")
        editor.say("-data-evaluate-expression page\n", f'value="{FIRST_PAGE}"')
        editor.say("-stack-list-frames --thread 1\n", r'\^done,stack=[^\n]*writer.cpp')
        editor.say("-break-delete\n-exec-continue\n", "exited-normally")
        assert cradle.process.wait(60) == 0


def test_listen_offers_a_private_socket(bench):
    report = bench.folder / "report.json"
    with Dialogue([CRADLE, "debug", copy_case(bench), "--listen", "--json", report]) as cradle:
        commands = re.findall(r"  (.*)\n", cradle.say("", r"target remote /proc/\S+\n"))
        script = [word for command in [*commands, "next", "detach"] for word in ("-ex", command)]
        said = subprocess.check_output(["gdb-multiarch", "-nx", "-batch", *script], text=True)
        assert f"\n{line('source')}\t" in said
        assert cradle.process.wait(60) == 0
    assert json.loads(report.read_text())["status"] == "pass"


def test_ctrl_c_ends_the_wait_for_an_editor(bench):
    with Dialogue([CRADLE, "debug", copy_case(bench), "--listen"], terminal=True) as user:
        user.say("", "target remote")
        qemu, = programs(user.process.pid)
        user.say("\x03")
        assert user.process.wait(60) == -signal.SIGINT
        wait_until(lambda: not is_alive(qemu))
