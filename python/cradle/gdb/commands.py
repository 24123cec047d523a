"""The `cradle` commands. A function's docstring is its help."""

import inspect
import re
from typing import Callable, Dict, List

import gdb

from . import frames, host, scope

Action = Callable[[str], None]

MEMORY_HELP = """
WHAT is one of these. A number may be any expression; quote one that has spaces.
  cb INDEX [PAGE]     a circular buffer of the selected core
  semaphore ID        a semaphore of the selected core
  tensor NAME [PAGE]  a page of a tensor, wherever it lies
  ADDRESS [BYTES]     the selected core's L1"""

FIELDS = {"cb": ["cb", "page"], "semaphore": ["semaphore"], "tensor": ["tensor", "page"]}


def _read_memory_words(text: str) -> Dict[str, object]:
    words: List[str] = gdb.string_to_argv(text)
    fields = FIELDS[words.pop(0)] if len(words) > 1 and words[0] in FIELDS else ["address", "bytes"]
    if not 1 <= len(words) <= len(fields):
        raise gdb.GdbError("This command needs to be told WHAT." + MEMORY_HELP)
    return {field: word if field == "tensor" else int(gdb.parse_and_eval(word))
            for field, word in zip(fields, words)}


def _require_no_arguments(text: str) -> None:
    if text:
        raise gdb.GdbError("This command takes no arguments. 'cradle core' selects another core.")


def cores(text: str) -> None:
    """List every RISC, with its line and what it waits for."""
    _require_no_arguments(text)
    host.tell("cores")


def core(text: str) -> None:
    """Select a RISC: cradle core X,Y [RISC], or cradle core RISC.
    What is left out stays as it is."""
    match = re.fullmatch(r"(?:(\d+) *, *(\d+))? *([a-z_]\w*|)", text.lower())
    if not match or not text:
        raise gdb.GdbError("Usage: cradle core X,Y [RISC], or cradle core RISC")
    now = host.selected_risc()
    place = (int(match[1]), int(match[2])) if match[1] else now.core
    found = [risc for risc in host.launch().riscs
             if risc.core == place and match[3] in ("", risc.name)]
    if not found:
        raise gdb.GdbError("No kernel runs there. 'cradle cores' lists the RISCs in use.")
    risc = min(found, key=lambda risc: risc.name != now.name)
    next(thread for thread in gdb.selected_inferior().threads()
         if thread.num == risc.thread).switch()
    gdb.write(f'[Switching to thread {risc.thread} "{risc}"]\n')
    frames.select_users_frame()
    gdb.execute("frame")


def cbs(text: str) -> None:
    """Show the circular buffers of the selected core."""
    _require_no_arguments(text)
    host.tell("cbs")


def semaphores(text: str) -> None:
    """Show the semaphores of the selected core."""
    _require_no_arguments(text)
    host.tell("semaphores")


def transfers(text: str) -> None:
    """Show what is in flight to or from the selected core: cradle transfers [all]."""
    if text not in ("", "all"):
        raise gdb.GdbError("Usage: cradle transfers [all]")
    host.tell("transfers", all=int(text == "all"))


def page(text: str) -> None:
    """Show a tile or another page as numbers: cradle page WHAT.
    Without PAGE, a buffer shows the one at its read pointer, or on trisc2 at its write pointer.
    A dot is poison: never written."""
    host.tell("page", **_read_memory_words(text))


def _read_slice(word: str) -> Dict[str, int]:
    """As in Python: 3, 0:4 or ::8."""
    parts = word.split(":", 2)
    numbers = {key: int(gdb.parse_and_eval(part))
               for key, part in zip(("from", "to", "step"), parts) if part}
    return numbers if len(parts) > 1 else {**numbers, "to": numbers.get("from", 0) + 1}


def dst(text: str) -> None:
    """Show a tile of DST: cradle dst [/FORMAT] [TILE [ROWS [COLUMNS]]].
    TILE counts as the kernel does: in the pack thread's section on trisc2, and else in the maths
    thread's. ROWS and COLUMNS are a number or a slice, such as 0:4 or ::8. A number may be any
    expression. /f, /d, /u and /x show the values as floats, signed, unsigned or bits."""
    words: List[str] = gdb.string_to_argv(text)
    letter = words.pop(0)[1:] if words and words[0].startswith("/") else None
    if len(words) > 3 or letter not in (None, "f", "d", "u", "x"):
        raise gdb.GdbError("Usage: cradle dst [/f|/d|/u|/x] [TILE [ROWS [COLUMNS]]]")
    host.tell("dst", letter=ord(letter) if letter else 0,
              tile=int(gdb.parse_and_eval(words[0])) if words else 0,
              **dict(zip(("rows", "columns"), map(_read_slice, words[1:]))))


def queues(text: str) -> None:
    """Show what the selected core's three TRISCs have posted that has yet to run."""
    _require_no_arguments(text)
    host.tell("queues")


def watch(text: str) -> None:
    """Stop when a NOC transfer or the packer has written there: cradle watch WHAT.
    Without PAGE, all of a buffer is watched."""
    host.tell("watch", **_read_memory_words(text))


def unwatch(text: str) -> None:
    """Remove all that 'cradle watch' has set."""
    _require_no_arguments(text)
    host.tell("unwatch")


def break_all(text: str) -> None:
    """Set a breakpoint that stops every RISC: cradle break-all LOCATION [if CONDITION]."""
    scope.break_on_all(text)


class Command(gdb.Command):
    def __init__(self, action: Action, more_help: str = "") -> None:
        self.action = action
        self.__doc__ = f"{inspect.getdoc(action)}{more_help}"
        name = "cradle " + action.__name__.replace("_", "-")
        super().__init__(name, gdb.COMMAND_USER, gdb.COMPLETE_EXPRESSION)

    def invoke(self, text: str, from_tty: bool) -> None:
        self.dont_repeat()
        try:
            self.action(text.strip())
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


class Prefix(gdb.Command):
    """Look at the simulated chip: its cores, buffers, semaphores, transfers, tensors and DST."""

    def __init__(self) -> None:
        super().__init__("cradle", gdb.COMMAND_USER, gdb.COMPLETE_COMMAND, prefix=True)


def register() -> None:
    Prefix()
    for action in (cores, core, cbs, semaphores, transfers, dst, queues, unwatch, break_all):
        Command(action)
    for action in (page, watch):
        Command(action, MEMORY_HELP)
