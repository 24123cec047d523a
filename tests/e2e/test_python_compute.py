"""generic_op runs compute kernels, under their configuration."""

import json

import numpy as np
import pytest

import cradle
import harness
from cradle import ttnn
from probe import INLINE, ONE_CORE

pytestmark = pytest.mark.quick

ADD = harness.ROOT / "kernels" / "add"
A, B = np.arange(2048).reshape(64, 32) % 61, np.arange(2048).reshape(64, 32) // 17
TO_DEST, DEFAULT = ttnn.UnpackToDestMode.UnpackToDestFp32, ttnn.UnpackToDestMode.Default


def addition(device, source=None, a=A, **config):
    """kernels/add on one core, in float32."""
    tensors = [ttnn.from_torch(values, ttnn.float32, layout=ttnn.TILE_LAYOUT, device=device)
               for values in (a, B, 0 * B)]

    def mover(name, own, config):
        words = [word for tensor in own
                 for word in ttnn.TensorAccessorArgs(tensor).get_compile_time_args()]
        args = [*(tensor.buffer_address() for tensor in own), 0, 2]
        return ttnn.KernelDescriptor(ADD / name, core_ranges=ONE_CORE, compile_time_args=words,
                                     runtime_args=[(ttnn.CoreCoord(0, 0), args)], config=config)

    compute = ttnn.KernelDescriptor(
        *([source, INLINE] if source else [ADD / "compute.cpp"]), core_ranges=ONE_CORE,
        runtime_args=[(ttnn.CoreCoord(0, 0), [2])], config=ttnn.ComputeConfigDescriptor(**config))
    kernels = [mover("reader.cpp", tensors[:2], ttnn.ReaderConfigDescriptor()), compute,
               mover("writer.cpp", tensors[2:], ttnn.WriterConfigDescriptor())]
    cbs = [ttnn.CBDescriptor(8192, ONE_CORE, [ttnn.CBFormatDescriptor(index, ttnn.float32, 4096)])
           for index in (0, 1, 16)]
    return tensors, ttnn.ProgramDescriptor(kernels, cbs=cbs)


def compute_with(*replacements):
    text = (ADD / "compute.cpp").read_text()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text


def test_the_kernel_runs_unless_a_stand_in_names_it(device):
    device.stand_in("other.cpp", cradle.Drain(0))
    assert np.array_equal(ttnn.generic_op(*addition(device)).to_numpy(), A + B)
    device.stand_in("compute.cpp", cradle.Drain(0), cradle.Forward(1, to=16))
    assert np.array_equal(ttnn.generic_op(*addition(device)).to_numpy(), B)


def test_fidelity_and_the_width_of_dst_change_the_result(device):
    source = compute_with(("add_tiles", "mul_tiles"))

    def is_exact(**config):
        product = ttnn.generic_op(*addition(device, source, **config))
        return np.array_equal(product.to_numpy(), A * B)

    assert is_exact(fp32_dest_acc_en=True)
    assert not is_exact(fp32_dest_acc_en=True, math_fidelity=ttnn.MathFidelity.LoFi)
    assert not is_exact()


def test_unpacking_to_dst_keeps_every_bit(device):
    source = compute_with(("eltwise_binary", "tile_move_copy"),
                          ("add_tiles_init(0, 1)", "copy_tile_init(0)"),
                          ("add_tiles(0, 1, 0, 0, 0)", "copy_tile(0, 0, 0)"))
    thirds = (A / 3).astype(np.float32)
    for mode in TO_DEST, DEFAULT:
        launch = addition(device, source, thirds, fp32_dest_acc_en=True,
                          unpack_to_dest_mode=[mode, *[DEFAULT] * 63])
        assert np.array_equal(ttnn.generic_op(*launch).to_numpy(), thirds) == (mode == TO_DEST)


FLAGS = ["fp32_dest_acc_en", "dst_full_sync_en", "math_approx_mode", "bfp8_pack_precise"]


@pytest.mark.parametrize("flag", FLAGS)
def test_a_saved_launch_has_the_whole_configuration(device, tmp_path, flag):
    launch = addition(device, math_fidelity=ttnn.MathFidelity.HiFi3, **{flag: True},
                      unpack_to_dest_mode=[DEFAULT, TO_DEST, *[DEFAULT] * 62])
    with open(cradle.save_case(*launch, tmp_path)) as case:
        _, compute, _ = json.load(case)["kernels"]
    assert compute["config"]["compute"] == {
        "math_fidelity": "HiFi3", "unpack_to_dest_mode": ["Default", "UnpackToDestFp32"],
        **{name: name == flag for name in FLAGS}}


def test_a_finding_that_depends_on_the_configuration_repeats_from_the_saved_case(device):
    source = compute_with(("0, 0, 0)", "0, 0, 4)"), ("pack_tile(0", "pack_tile(4"))
    assert np.array_equal(ttnn.generic_op(*addition(device, source)).to_numpy(), A + B)
    with pytest.raises(cradle.KernelError, match="dst-protocol") as raised:
        ttnn.generic_op(*addition(device, source, fp32_dest_acc_en=True))
    finding = raised.value.report.findings[0]
    assert finding.places[0].risc.startswith("trisc")
    done = harness.cradle("run", raised.value.report.json["saved"])
    assert done.returncode == 1 and finding.message in done.stdout + done.stderr


@pytest.mark.parametrize("config, message", [
    ({"fp32_dest_acc_en": "False"}, r"^kernels\[1\]: fp32_dest_acc_en: expected True or False"),
    ({"unpack_to_dest_mode": [0] * 64}, r"^kernels\[1\]: .* must be a UnpackToDestMode, not 0"),
    ({"unpack_to_dest_mode": [TO_DEST] * 32}, r"^kernels\[1\]: .* p150's 64 .*, but has 32"),
])
def test_a_bad_configuration_is_refused(device, config, message):
    with pytest.raises(cradle.InputError, match=message):
        ttnn.generic_op(*addition(device, **config))
