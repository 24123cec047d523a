"""generic_op: stand-ins, findings, saved cases and the plugin."""

import os
import re
import subprocess
import sys

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn
from probe import (INLINE, MOVE, NO_BARRIER, LEFT_OPEN, ONE_CORE, PROBE, SEMAPHORE, VALUES, buffer,
                   interrupt_a_launch, probe, tile)

pytestmark = pytest.mark.quick

COPY = harness.ROOT / "kernels" / "copy"


def pipeline(device, compute_source="compute/unary.cpp"):
    """A reader, a compute kernel for each group of ttnn's work split, and a writer."""
    source, target = tile(device, VALUES), ttnn.empty(VALUES.shape, ttnn.uint32, ttnn.TILE_LAYOUT,
                                                      device)
    _, cores, *groups, most, least = ttnn.split_work_to_cores(ttnn.CoreCoord(2, 2), 7)
    counts = [most if groups[0].contains(core) else least
              for core in ttnn.corerange_to_cores(cores)]
    work = list(zip(ttnn.corerange_to_cores(cores), np.cumsum([0, *counts]), counts))
    writer = (COPY / "writer.cpp").read_text().replace("(0, 1)", "(16, 1)").replace("r(0)", "r(16)")
    kernels = [ttnn.KernelDescriptor(
        *text, core_ranges=cores, config=config,
        compile_time_args=ttnn.TensorAccessorArgs(tensor).get_compile_time_args(),
        runtime_args=[(core, [tensor.buffer_address(), *share]) for core, *share in work])
        for text, tensor, config in [([COPY / "reader.cpp"], source, ttnn.ReaderConfigDescriptor()),
                                     ([writer, INLINE], target, ttnn.WriterConfigDescriptor())]]
    for group, count in zip([*groups, ttnn.CoreRangeSet()], [most, least, 0]):
        kernels.append(ttnn.KernelDescriptor(compute_source, core_ranges=group,
                                             common_runtime_args=[count],
                                             config=ttnn.ComputeConfigDescriptor()))
    return [source, target], ttnn.ProgramDescriptor(kernels, [], [buffer(0, cores),
                                                                  buffer(16, cores)])


def test_arguments_reach_the_kernel(device, capsys):
    tensor = tile(device)
    assert ttnn.generic_op(*probe(SEMAPHORE, tensor, tensor)) is tensor
    assert capsys.readouterr().out == "[0,0 ncrisc] 9 5 3\n"
    assert device.last_report.printed == ["[0,0 ncrisc] 9 5 3"]


def test_a_finding_raises_and_its_saved_case_repeats_it(device, tmp_path):
    source, target = tile(device, VALUES[:32]), tile(device)
    ttnn.generic_op(*probe(MOVE, source, target))
    with pytest.raises(cradle.KernelError, match="pending-at-exit") as raised:
        ttnn.generic_op(*probe(NO_BARRIER, target, target))
    place = raised.value.report.findings[0].places[0]
    assert (place.core, place.risc) == ((0, 0), "ncrisc")
    assert "noc_async_read(" in PROBE.split("\n")[place.line - 1]
    ttnn.close_device(device)

    assert f"cradle debug {tmp_path}/launch1/case.json" in str(raised.value)
    moved = (tmp_path / "launch1").rename(tmp_path / "moved")
    done = harness.cradle("run", moved / "case.json", "--out", tmp_path)
    assert done.returncode == 1 and "pending-at-exit" in done.stdout + done.stderr
    assert np.array_equal(np.load(tmp_path / "io_tensors[0].npy"), VALUES[:32])

    (moved / "io_tensors[0].snapshot").write_bytes(b"short")
    with pytest.raises(cradle.InputError, match=r"case.json:\d+: snapshot: .* has 5 bytes"):
        cradle.run(moved / "case.json")


def test_a_warning_warns_unless_it_is_waived(device):
    source, target = tile(device, VALUES[:32]), tile(device)
    with pytest.warns(cradle.KernelWarning, match="pending-at-exit") as caught:
        ttnn.generic_op(*probe(LEFT_OPEN, source, target))
    assert caught[0].filename == __file__
    place = device.last_report.findings[0].places[0]
    device.settings.waivers.append({"kind": "pending-at-exit", "at": f"{place.file}:{place.line}"})
    ttnn.generic_op(*probe(LEFT_OPEN, source, target))
    assert (device.last_report.findings, device.last_report.json["waived"]) == ([], 1)


def test_stand_ins_replace_the_compute_kernels(device, tmp_path):
    launch = pipeline(device)
    device.stand_in("nary.cpp", cradle.Drain(0))
    with pytest.raises(cradle.InputError, match=r"kernels\[2\].*compute/unary.cpp"):
        ttnn.generic_op(*launch)

    device.stand_in("*", cradle.Forward(0, to=16))
    assert np.array_equal(ttnn.generic_op(*launch).to_numpy(), VALUES)

    seen = cradle.Drain(0, shape=VALUES.shape, row_wise=False)
    device.stand_in("unary.cpp", seen, cradle.Feed(
        16, VALUES * 2, row_wise=False, pages=lambda kernel, core: kernel.common_runtime_args[0]))
    assert np.array_equal(ttnn.generic_op(*launch).to_numpy(), VALUES * 2)
    assert np.array_equal(seen.tensor.to_numpy(), VALUES)

    add_one = harness.kernel_text("python/add_one.cpp")
    device.stand_in("compute/unary.cpp", cradle.StandInKernel(add_one, INLINE))
    assert np.array_equal(ttnn.generic_op(*launch).to_numpy(), VALUES + 1)

    device.stand_in("*", cradle.Drain(0), cradle.Feed(16, VALUES + 5, row_wise=False))
    report = cradle.run(cradle.save_case(*launch, tmp_path / "é x"), out=tmp_path, seed=3)
    assert report.status == "pass"
    assert np.array_equal(np.load(tmp_path / "io_tensors[1].npy"), VALUES + 5)


def test_a_shard_backs_a_buffer(device):
    config = ttnn.create_sharded_memory_config([64, 32], ttnn.CoreGrid(x=1, y=1),
                                               ttnn.ShardStrategy.HEIGHT)
    shard = ttnn.empty([64, 32], ttnn.uint32, ttnn.TILE_LAYOUT, device, config)
    cb = ttnn.cb_descriptor_from_sharded_tensor(16, shard, address_offset=4096, total_size=4096)
    compute = ttnn.KernelDescriptor("fill.cpp", core_ranges=ONE_CORE,
                                    config=ttnn.ComputeConfigDescriptor())
    device.stand_in(compute, cradle.Feed(16, tile(None, VALUES[:32])))
    idle = ttnn.KernelDescriptor("void kernel_main() {}", INLINE, ONE_CORE,
                                 config=ttnn.ReaderConfigDescriptor())
    ttnn.generic_op([shard, shard], ttnn.ProgramDescriptor([idle, compute], cbs=[cb]))
    assert np.array_equal(shard.to_numpy(), np.vstack([np.full([32, 32], 0xFFA5FFA5), VALUES[:32]]))


@pytest.mark.parametrize("change, message", [
    (lambda p: p.cbs.append(buffer(0)), r"^cbs\[1\]: .* already has CB 0, from cbs\[0\]"),
    (lambda p: setattr(p.semaphores[0], "id", 16), r"^semaphores\[0\]: id"),
    (lambda p: p.kernels[0].common_runtime_args.append(0.5), r"^kernels\[0\]: .*0\.5"),
    (lambda p: p.kernels[0].common_runtime_args.append(p), "found ProgramDesc.{,40}$"),
    (lambda p: setattr(p.kernels[0], "config", None), r"^kernels\[0\]: config is None"),
    (lambda p: setattr(p.kernels[0], "kernel_source", "void kernel_main() { oops; }"), "oops"),
])
def test_a_bad_program_is_refused_in_its_own_terms(device, change, message):
    tensor = tile(device, VALUES[:32])
    io_tensors, program = probe(MOVE, tensor, tensor)
    change(program)
    with pytest.raises(cradle.InputError, match=message):
        ttnn.generic_op(io_tensors, program)
    assert np.array_equal(tensor.to_numpy(), VALUES[:32])


def test_ctrl_c_stops_a_launch(device):
    assert "ended" not in interrupt_a_launch(device)


def test_io_tensors_must_be_on_the_device(device):
    tensor = tile(device)
    _, program = probe(MOVE, tensor, tensor)
    for other in tile(None), tile(ttnn.open_device()), VALUES:
        with pytest.raises(cradle.InputError, match=r"io_tensors\[1\] is not a tensor on"):
            ttnn.generic_op([tensor, other], program)
    tensor.deallocate()
    with pytest.raises(cradle.InputError, match="deallocated"):
        ttnn.generic_op([tensor, tensor], program)


def test_the_manuals_example_runs_with_the_plugins_options(tmp_path):
    example = re.search(r"```python\n(.*?)```", (harness.ROOT / "docs/python.md").read_text(), re.S)
    (tmp_path / "test_example.py").write_text(example[1] + """
def test_options():
    settings = ttnn.open_device().settings
    assert (settings.board, settings.sanitize, settings.seed) == ("n150", False, 7)
""")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "cradle.pytest_plugin", "--cradle-device=n150",
         "--cradle-no-sanitize", "--cradle-seed=7", f"--cradle-kernel-path={harness.ROOT}",
         "--cradle-save=saved", "--basetemp=base"], cwd=tmp_path, capture_output=True, text=True,
        env={**os.environ, "PYTHONPATH": str(harness.ROOT / "python"), "TMPDIR": str(scratch)})
    assert "2 passed" in done.stdout, done.stdout + done.stderr
    assert '"n150"' in next(tmp_path.glob("saved/*/launch1/case.json")).read_text()
    assert list(scratch.glob("cradle*")) == []
