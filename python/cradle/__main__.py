"""The `cradle` command that pip installs: it runs the native executable."""

import os
import signal
import sys

from .tree import find_tree


def main() -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(find_tree() / "bin" / "cradle", ["cradle", *sys.argv[1:]])


if __name__ == "__main__":
    main()
