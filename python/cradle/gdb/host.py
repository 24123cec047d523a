"""Questions to the `cradle` process, gdb's remote target: see host/tools/debug/queries.h."""

import functools
import json
from dataclasses import dataclass
from typing import Any, Dict, List, Tuple

import gdb


@dataclass(frozen=True)
class Risc:
    thread: int
    core: Tuple[int, int]
    name: str
    code: range

    def __str__(self) -> str:
        return f"{self.core[0]},{self.core[1]} {self.name}"


@dataclass(frozen=True)
class Launch:
    riscs: List[Risc]
    program: str  # the file with the chosen RISC's symbols
    library_folders: List[str]
    show_hal: bool


def is_connected() -> bool:
    return gdb.selected_thread() is not None


def _selected_thread() -> int:
    if not is_connected():
        raise gdb.GdbError("The kernels are not running.")
    return int(gdb.selected_thread().num)


def _send(**request: object) -> Dict[str, Any]:
    request["thread"] = _selected_thread()
    packet = "qcradle:" + json.dumps(request).encode().hex()
    answer = gdb.selected_inferior().connection.send_packet(packet)
    reply: Dict[str, Any] = json.loads(bytes.fromhex(answer.decode()))
    if "error" in reply:
        raise gdb.GdbError(reply["error"])
    return reply


def tell(verb: str, **details: object) -> None:
    """Makes a request, and prints the answer."""
    gdb.write(_send(verb=verb, **details)["text"])


@functools.lru_cache(maxsize=None)
def launch() -> Launch:
    reply = _send(verb="describe")
    riscs = [Risc(risc["thread"], (risc["core"][0], risc["core"][1]), risc["name"],
                  range(*risc["code"])) for risc in reply["riscs"]]
    return Launch(riscs, reply["program"], reply["library_folders"], reply["show_hal"])


def callers(function: str) -> List[Tuple[str, int]]:
    """The files and lines at which a function of the HAL is inlined."""
    reply = _send(verb="callers", function=function)
    return sorted({(file, line) for file, line in reply["callers"]})


def risc_of(thread: int) -> Risc:
    return next(risc for risc in launch().riscs if risc.thread == thread)


def selected_risc() -> Risc:
    return risc_of(_selected_thread())
