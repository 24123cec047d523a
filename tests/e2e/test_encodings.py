"""Kernels and headers as editors save them: they work, or the message names the cause."""

from pathlib import Path

import pytest

from harness import cb, cradle, kernel

SOURCES = Path(__file__).parent / "encodings"
COMMANDS = [["run", "case.yaml"], ["compile", "pusher.cpp"], ["compile", "."],
            ["new", "pusher.cpp", "-o", "-"]]


def outcomes(bench, names=(), mark="", **how):
    for source in SOURCES.iterdir():
        changed = source.name in names
        (bench.folder / source.name).write_text(mark * changed + source.read_text(),
                                                **(how if changed else {}))
    bench.case(cbs=[cb(0, 64, 1)], kernels=[kernel("pusher.cpp", runtime_args=[0, 0])])
    runs = [cradle(*command, cwd=bench.folder) for command in COMMANDS]
    return [(done.returncode, done.stdout + done.stderr) for done in runs]


@pytest.mark.parametrize("name", ["pusher.cpp", "pages.h"])
@pytest.mark.parametrize("encoding, mark", [
    ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"), ("utf-16-le", ""), ("utf-16-be", ""),
    ("utf-32-le", "\ufeff"), ("utf-32-be", "\ufeff")])
def test_wide_text_is_refused_by_name(bench, name, encoding, mark):
    for status, output in outcomes(bench, [name], mark, encoding=encoding):
        assert status == 2 and f"{name}:1:1: error: this file is in UTF-16" in output, output
        assert "stray" not in output


def test_a_byte_order_mark_and_crlf_change_nothing(bench):
    clean = outcomes(bench)
    assert [status for status, _ in clean] == [0] * len(COMMANDS), clean
    assert outcomes(bench, ["pusher.cpp", "pages.h"], encoding="utf-8-sig", newline="\r\n") == clean
