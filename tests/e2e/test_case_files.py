"""Case files as people save them give the same run; bad ones get their line and exit status 2."""

import json
import os
import subprocess

import numpy as np
import pytest
import yaml

from harness import cradle

# Writes each core's arguments to a row of the output, so that a misread number shows.
KERNEL = """
void kernel_main() {
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
    noc_async_write(get_arg_addr(0), out.get_noc_addr(get_arg_val<uint32_t>(0)), 16);
    noc_async_write_barrier();
}
"""
CASE = """\
# Größe: 4 words
tensors:
  out:
    dtype: uint32
    shape: [2, 4]
    layout: row_major
  half: {dtype: float32, shape: [4], data: {fill: 0.5}}
kernels:
  - kernel_source: echo.cpp
    config: writer
    core_ranges: [[0, 0, 1, 0]]
    compile_time_args: [{accessor: out}]
    common_runtime_args: [{address: out}]
    runtime_args:
      - {core_ranges: all, args: [i, 255, -2, {float: 1.5}]}
"""
WANTED = [[core, 255, 0xFFFFFFFE, 0x3FC00000] for core in range(2)]
AS_DATA = {"description": "é 😀", **yaml.safe_load(CASE)}
MERGED = "anchors: [&base {config: reader, kernel_source: echo.cpp}]\n" + CASE.replace(
    "kernel_source: echo.cpp", "<<: *base")
SHOUTED = (CASE.replace("uint32", "ttnn.UINT32").replace("row_major", "ROW_MAJOR_LAYOUT")
           .replace("writer", "Writer").replace("all", "ALL"))

SAVED = {
    "plain": CASE.encode(),
    "notepad": CASE.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16le": ("\ufeff" + CASE.replace("\n", "\r\n")).encode("utf-16le"),
    "utf-16be": ("\ufeff" + CASE).encode("utf-16be"),
    "windows-1252": CASE.encode("cp1252"),
    "document-marks": f"%YAML 1.2\n---\n{CASE}...\n".encode(),
    "json": json.dumps(AS_DATA, separators=(",", ":")).encode(),
    "json-with-tabs": json.dumps(AS_DATA, indent="\t", ensure_ascii=False).encode(),
    "block-style-sorted": yaml.safe_dump(AS_DATA).encode(),
    "merge-key": MERGED.encode(),
    "numbers": CASE.replace("255, -2", "0xFF, '-2'").replace("1.5", "15e-1").encode(),
    "capitals": SHOUTED.encode(),
}


def assert_read_right(out):
    assert np.load(out / "out.npy").tolist() == WANTED
    assert np.load(out / "half.npy").tolist() == [0.5] * 4


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    """One folder for all tests, so that they share an image."""
    folder = tmp_path_factory.mktemp("kernels")
    (folder / "echo.cpp").write_text(KERNEL)
    return folder


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_same_run(bench, kernels, form):
    (bench.folder / "case.yaml").write_bytes(SAVED[form])
    result = bench.run(bench.folder / "case.yaml", "--kernel-path", kernels)
    result.assert_clean()
    assert_read_right(result.out)


def comma_locale(folder):
    """An environment in which C's own functions read "0,5". The system may have no such locale."""
    (folder / "commas.def").write_text(
        'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n')
    characters = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))
    (folder / "ascii.map").write_text(f"CHARMAP\n{characters}END CHARMAP\n")
    # The categories that are left out draw warnings, and exit status 1.
    subprocess.run(["localedef", "-c", "-f", folder / "ascii.map", "-i", folder / "commas.def",
                    folder / "commas"], capture_output=True, check=False)
    environment = {"LOCPATH": str(folder), "LC_NUMERIC": "commas"}
    environment |= {name: value for name, value in os.environ.items()
                    if not name.startswith(("LANG", "LC_", "LOCPATH"))}
    assert subprocess.check_output(["locale", "decimal_point"], env=environment) == b",\n"
    return environment


def test_awkward_paths_and_a_locale_with_decimal_commas(tmp_path):
    folder = tmp_path / "mes données, v2"
    (folder / "noyaux é").mkdir(parents=True)
    (folder / "noyaux é" / "echo.cpp").write_text(KERNEL)
    np.save(folder / "moitié 1.npy", np.full(4, 0.5, np.float32))
    text = CASE.replace("{fill: 0.5}", "moitié 1.npy") + "kernel_paths: [noyaux é]\n"
    (folder / "un cas.yaml").write_text(text, encoding="utf-8")

    environment = comma_locale(tmp_path)
    done = cradle("run", folder.name + "/un cas.yaml", "--out", "out", cwd=tmp_path,
                  env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    assert_read_right(tmp_path / "out")


@pytest.mark.parametrize("old, new, line, words", [
    ("layout", "layuot", 6, "did you mean 'layout'"),
    ("layout: row_major", "dtype: uint32", 6, "repeated key 'dtype'"),
    ("    shape: [2", "\tshape: [2", 5, "tab"),
    ("0.5", "0,5", 7, "comma"),
    ("255", "0255", 15, "leading zero"),
    ("255", "4294967296", 15, "outside the range"),
    ("255", "255 / i", 15, "on core (0,0): division by zero"),
    ("  half:", "  ../half:", 7, "cannot name a tensor"),
    ("echo.cpp", "eco.cpp", 9, "looked for"),
    ("kernels:", "---\nkernels:", 8, "second document"),
    ("config: writer", "config: ethernet", 10, "Cradle does not model Ethernet"),
])
def test_mistakes_are_refused_at_their_line(bench, kernels, old, new, line, words):
    path = bench.folder / "case.yaml"
    path.write_bytes(CASE.replace(old, new).replace("\n", "\r\n").encode("utf-16"))
    result = bench.run(path, "--kernel-path", kernels)
    assert (result.status, result.report["status"]) == (2, "error")
    assert f"case.yaml:{line}: " in result.output and words in result.output
    assert not result.out.exists()
