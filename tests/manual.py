"""Runs the commands that a page of the manual shows, and compares what they print.

In a `console` block, a line that starts with `$ ` is a command, and the lines after it are its
output. A page's commands share one shell, in a copy of the repository's examples. Lines that start
with `(gdb) ` are typed into the gdb that the command opens. In the output, `...` stands for any
text, or alone on a line for any lines, and addresses of code may differ. A comment before a block
says more:

    <!-- figures vary -->   its numbers depend on the compiler or the machine
    <!-- file: NAME -->     it is part of that file or, if there is none, is written to it
    <!-- not run: WHY -->

As a script, it rewrites the outputs that no longer hold in the pages that it is given.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = ["kernels", "docs/examples", "tests/field_bugs"]

BLOCK = re.compile(r"^(?:<!-- (?P<note>[^\n]*) -->\n)?```(?P<language>\w*)\n(?P<text>.*?)^```$",
                   re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (?P<line>(?:.*\\\n)*.*)\n(?P<shown>(?:(?!\$ ).*\n)*)", re.MULTILINE)
TYPED = re.compile(r"^\(gdb\) (.*)\n", re.MULTILINE)
FIGURE = r"0x[0-9a-f]+|\d+(?:[,.]\d+)*[█▓▒░]?"
CODE_ADDRESS = r"\b0x[1-7][0-9a-f]{7}\b( in )?"  # gdb shows one only in the middle of a line
NEXT_COMMAND = "status=$?; printf '\\0'; (exit $status)"


@dataclass
class Step:
    line: str
    shown: str
    span: tuple  # of `shown`, in the page
    figures_vary: bool
    printed: str = ""

    def script(self):
        """gdb echoes each of its commands, so that its output reads like a session."""
        words = [word for typed in TYPED.findall(self.shown)
                 for word in ("-ex", "echo (gdb) " + typed.replace('"', '\\"') + "\\n",
                              "-ex", typed)]
        return f"{self.line} -- -batch {shlex.join(words)}" if words else self.line

    def tidy(self, text):
        text = re.sub(CODE_ADDRESS, "", text)
        text = re.sub(FIGURE, "0", text) if self.figures_vary else text
        return [" ".join(line.split()) for line in text.splitlines() if line.strip()]

    def holds(self):
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
            for line in self.tidy(self.shown))
        return re.fullmatch(pattern, "".join(f"{line}\n" for line in self.tidy(self.printed)))


def steps_in(block):
    for command in COMMAND.finditer(block["text"]):
        span = tuple(block.start("text") + offset for offset in command.span("shown"))
        yield Step(command["line"], command["shown"], span, block["note"] == "figures vary")


def provide(folder, name, text):
    if (folder / name).exists():
        assert text in (folder / name).read_text(), f"the page misquotes {name}"
    else:
        (folder / name).write_text(text)


def run_page(page, folder):
    """Returns the page's steps, each with what it printed."""
    for name in EXAMPLES:
        shutil.copytree(ROOT / name, folder / name)
    (folder / "build").symlink_to(BUILD)
    steps = []
    for block in BLOCK.finditer(page.read_text()):
        note = block["note"] or ""
        if note.startswith("file: "):
            provide(folder, note.removeprefix("file: "), block["text"])
        elif block["language"] == "console" and not note.startswith("not run: "):
            steps += steps_in(block)
    script = "".join(f"{step.script()}\n{NEXT_COMMAND}\n" for step in steps)
    environment = {**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], cwd=folder, env=environment, timeout=900,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", check=False)
    for step, printed in zip(steps, done.stdout.split("\0")[:-1], strict=True):
        step.printed = printed
    return steps


def rewrite(page):
    with tempfile.TemporaryDirectory() as folder:
        steps = run_page(page, Path(folder))
    text = page.read_text()
    for step in reversed(steps):
        if not step.holds():
            text = text[:step.span[0]] + step.printed + text[step.span[1]:]
    page.write_text(text)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        rewrite(Path(argument))
