"""generic_op runs a ProgramSpec, in both spellings, and refuses what tt-metal's host refuses."""

import json

import numpy as np
import pytest

import cradle
from cradle import ttnn
from harness import ROOT

m2 = ttnn.experimental
KERNELS = ROOT / "tests" / "e2e" / "metal2"
LEFT, RIGHT = ttnn.CoreCoord(0, 0), ttnn.CoreCoord(1, 0)
BOTH = ttnn.CoreRangeSet([ttnn.CoreRange(LEFT, RIGHT)])
VALUES = np.arange(64 * 128).reshape(64, 128) % 101


def doubling(device, dtype=ttnn.bfloat16):
    """The tensors, the spec and the arguments of a program that doubles eight tiles."""
    a, b = (ttnn.from_torch(values, dtype, layout=ttnn.TILE_LAYOUT, device=device)
            for values in (VALUES, 0 * VALUES))
    page = a.buffer_page_size()
    schema = m2.KernelSpec.RuntimeArgSchema(runtime_arg_names=["first", "count"])
    spec = m2.ProgramSpec(
        name="doubling",
        kernels=[
            m2.KernelSpec(unique_id="reader", source=KERNELS / "reader.cpp",
                          hw_config=m2.create_reader_datamovement_config(),
                          dfb_bindings=[m2.producer_of("raw", "pages")],
                          tensor_bindings=[m2.TensorBinding("a", "source")],
                          compile_time_args={"block": 2}, runtime_arg_schema=schema),
            m2.KernelSpec(unique_id="compute", source=KERNELS / "double.cpp",
                          hw_config=m2.ComputeHardwareConfig(),
                          dfb_bindings=[m2.consumer_of("raw", "in"), m2.producer_of("sum", "out")],
                          runtime_arg_schema=m2.RuntimeArgSchema(["count"])),
            ttnn.KernelSpec("writer", str(KERNELS / "writer.cpp"), ttnn.create_writer_dm_config(),
                            dfb_bindings=[ttnn.consumer_of("sum", "pages")],
                            tensor_bindings=[ttnn.TensorBinding("b", "target")],
                            compile_time_args={"bytes": page}, runtime_arg_schema=schema)],
        dataflow_buffers=[
            m2.DataflowBufferSpec(unique_id="sum", entry_size=page, num_entries=2,
                                  data_format_metadata=dtype),
            ttnn.DataflowBufferSpec("raw", entry_size=page, num_entries=2, data_format=dtype)],
        tensor_parameters=[m2.TensorParameter(unique_id=name, spec=a.spec) for name in "ab"],
        work_units=[m2.WorkUnitSpec(name="all", kernels=["reader", "compute", "writer"],
                                    target_nodes=BOTH)])
    count = {"count": {RIGHT: 2, (0, 0): 6}}
    share = {"first": {LEFT: 0, RIGHT: 6}, **count}
    return [a, b], spec, m2.ProgramRunArgs(
        kernel_run_args=[m2.KernelRunArgs("reader", share), m2.KernelRunArgs("compute", count),
                         m2.KernelRunArgs("writer", share)],
        tensor_args={"a": a, "b": b})


@pytest.mark.quick
def test_the_experimental_spelling(device):
    assert np.array_equal(m2.generic_op(*doubling(device)).to_numpy(), 2 * VALUES)


def test_tensors_by_position(device):
    (a, b), spec, run_args = doubling(device)
    run_args.tensor_args = {}
    ttnn.generic_op([b, a], spec, run_args, {"a": 1, "b": 0})
    assert np.array_equal(b.to_numpy(), 2 * VALUES)


def on_mesh(device, spec, run_args):
    chips = ttnn.MeshCoordinateRange(device.shape)
    return (m2.MeshProgramSpec(programs=[(chips, spec)]),
            m2.MeshProgramRunArgs(programs=[(chips, run_args)]))


def test_a_spec_for_the_mesh(device):
    tensors, spec, run_args = doubling(device)
    mesh_spec, mesh_args = on_mesh(device, spec, run_args)
    for wrong in ((mesh_spec, run_args), (spec, mesh_args), (m2.MeshProgramSpec(), mesh_args),
                  (m2.MeshProgramSpec([spec]), mesh_args)):
        with pytest.raises(cradle.InputError, match="MeshProgramSpec"):
            m2.generic_op(tensors, *wrong)
    second = ttnn.MeshCoordinateRange(ttnn.MeshCoordinate(0, 1), ttnn.MeshCoordinate(0, 1))
    with pytest.raises(cradle.MultiChipError):
        m2.generic_op(tensors, m2.MeshProgramSpec([(second, spec)]), mesh_args)
    assert np.array_equal(m2.generic_op(tensors, mesh_spec, mesh_args).to_numpy(), 2 * VALUES)


def test_preparing_builds_and_runs_nothing(device):
    tensors, spec, run_args = doubling(device)
    m2.prepare_generic_op(tensors, spec, run_args)
    assert device.num_program_cache_entries() == 1 and not tensors[1].to_numpy().any()
    m2.generic_op(tensors, spec, run_args)
    broken = ttnn.ProgramDescriptor([ttnn.KernelDescriptor(
        "void kernel_main() { nothing(); }", ttnn.KernelDescriptor.SourceType.SOURCE_CODE, BOTH,
        config=ttnn.ReaderConfigDescriptor())])
    with pytest.raises(cradle.InputError, match="'nothing' was not declared"):
        m2.prepare_generic_op(tensors, broken)
    assert device.num_program_cache_entries() == 1


def test_leave_to_share_a_noc_is_refused_only_where_it_is_used(device):
    tensors, spec, run_args = doubling(device)
    reader, writer = (spec.kernels[index].hw_config.config_1xx for index in (0, 2))
    for config in (reader, writer):
        config.dedicated_noc_sharing = m2.DedicatedNocSharing.SHARED_DISJOINT_TRAFFIC
    assert np.array_equal(m2.generic_op(tensors, spec, run_args).to_numpy(), 2 * VALUES)
    writer.noc = reader.noc
    with pytest.raises(cradle.NotModelledError, match="SHARED_DISJOINT_TRAFFIC, by which 'reader'"):
        m2.generic_op(tensors, spec, run_args)


@pytest.mark.parametrize("kind, name", [
    (ttnn.KernelDescriptor, "blaze_named_common_runtime_args"),
    (ttnn.KernelDescriptor, "blaze_named_per_core_runtime_args"),
    (m2.KernelAdvancedOptions, "global_semaphore_bindings"),
    (m2.ProgramRunArgs, "global_semaphore_args")])
def test_a_field_that_is_not_modelled_is_named(kind, name):
    for use in (lambda: kind(**{name: []}), lambda: getattr(kind(), name),
                lambda: setattr(kind(), name, [])):
        with pytest.raises(cradle.NotModelledError, match=f"ttnn.{kind.__name__}.{name}$"):
            use()


def naming(device):
    """names.cpp on two cores."""
    def sharded(values):
        config = ttnn.create_sharded_memory_config(
            values.shape, ttnn.CoreGrid(x=2, y=1), ttnn.ShardStrategy.HEIGHT)
        return ttnn.from_torch(values, ttnn.uint32, device=device, memory_config=config)
    tensors = {"far": ttnn.from_torch(np.arange(100, 132).reshape(2, 16), ttnn.uint32,
                                      device=device),
               "near": sharded(np.arange(500, 564).reshape(4, 16)),
               "seen": sharded(np.zeros((2, 16), int))}
    kernel = m2.KernelSpec(
        "names", m2.KernelSpec.SourceCode(code=(KERNELS / "names.cpp").read_text()),
        m2.create_reader_dm_config(),
        dfb_bindings=[m2.producer_of("loop", "buffer"), m2.consumer_of("loop", "buffer")],
        semaphore_bindings=[m2.SemaphoreBinding("second", "ready")],
        scratchpad_bindings=[m2.ScratchpadBinding("room", "pad")],
        tensor_bindings=[m2.TensorBinding(name, name) for name in tensors],
        compile_time_array_args={"primes": [2, 3, 5]},
        runtime_arg_schema=m2.RuntimeArgSchema(
            ["own"], ["shared"], [m2.ArrayArgDecl("own_pair", 2)],
            [m2.ArrayArgDecl("shared_pair", 2)]),
        advanced_options=m2.KernelAdvancedOptions(
            num_runtime_varargs=1, num_common_runtime_varargs=2, compile_time_varargs=[1000, 30, 0],
            tensor_binding_sequences=[m2.TensorBindingSequence("tables", ["far", "near"])]))
    dynamic = m2.TensorSpecRelaxations(dynamic_tensor_shape=True)
    spec = m2.ProgramSpec(
        "names", [kernel], [m2.DataflowBufferSpec("loop", 32, 2, borrowed_from="near")],
        [m2.SemaphoreSpec(name, BOTH) for name in ("first", "second")],
        [m2.ScratchpadSpec("room", 64, ttnn.uint32)],
        [m2.TensorParameter(name, tensor.spec, dynamic) for name, tensor in tensors.items()],
        [m2.WorkUnitSpec(name=str(core), kernels=["names"], target_nodes=core)
         for core in (RIGHT, (0, 0))])
    values = m2.KernelRunArgs(
        "names", {"own": {LEFT: 10, RIGHT: 11}}, {"shared": 200},
        {"own_pair": {RIGHT: [40, 42], LEFT: [40, 41]}}, {"shared_pair": [50, 51]},
        m2.AdvancedKernelRunArgs({LEFT: [60], RIGHT: [61]}, [70, 71]))
    return list(tensors.values()), spec, m2.ProgramRunArgs([values], tensors)


def test_every_kind_of_name_and_its_saved_case(device, bench):
    tensors, spec, run_args = naming(device)
    case = cradle.save_case(tensors, spec, bench.folder / "saved", run_args)
    rest = [3, 0, 16, 24, 119, 519, 0, 1, 1]
    wanted = [[215, 40, 41, 51, 60, 71, 2000, *rest], [216, 40, 42, 51, 61, 71, 1030, *rest]]
    assert m2.generic_op(tensors, spec, run_args).to_numpy().tolist() == wanted
    result = bench.run(case)
    result.assert_clean()
    assert result.tensor("io_tensors[2]").tolist() == wanted


def alias(spec, first, second):
    spec.dataflow_buffers[0].advanced_options.alias_with = first
    spec.dataflow_buffers[1].advanced_options.alias_with = second


def test_buffers_get_their_aliases_and_overrides(device, tmp_path):
    tensors, spec, run_args = doubling(device)
    alias(spec, ["raw"], ["sum"])
    run_args.dfb_run_overrides = [m2.DFBRunOverrides(name, num_entries=6)
                                  for name in ("raw", "sum")]
    [buffer] = json.loads(cradle.save_case(tensors, spec, tmp_path, run_args).read_text())["cbs"]
    assert buffer["total_size"] == 6 * 2048
    assert [page["buffer_index"] for page in buffer["format_descriptors"]] == [0, 1]


def test_the_compute_configuration_is_translated(device, tmp_path):
    tensors, spec, run_args = doubling(device, ttnn.float32)
    spec.kernels[1].hw_config = ttnn.ComputeGen1Config(enable_32_bit_dest=True)
    with pytest.raises(cradle.InputError, match="consumes float32 'raw', so unpack_modes must"):
        m2.generic_op(tensors, spec, run_args)
    spec.kernels[1].hw_config = m2.ComputeHardwareConfig(
        fpu_math_fidelity=ttnn.MathFidelity.LoFi, sfpu_precision_mode=m2.Precision.Approximate,
        enable_32_bit_dest=True, double_buffer_dest=False,
        unpack_modes={"raw": m2.UnpackMode.UnpackToDest},
        config_1xx=m2.ComputeHardwareConfig.Compute1XXConfig(m2.Precision.Precise))
    case = json.loads(cradle.save_case(tensors, spec, tmp_path, run_args).read_text())
    assert case["kernels"][1]["config"]["compute"] == {
        "math_fidelity": "LoFi", "math_approx_mode": True, "fp32_dest_acc_en": True,
        "dst_full_sync_en": True, "bfp8_pack_precise": True,
        "unpack_to_dest_mode": ["Default", "UnpackToDestFp32"]}


def more(spec, **keywords):
    spec.work_units.append(m2.WorkUnitSpec(name="more", **keywords))


REFUSED = {
    "KernelSpec 'reader' is given twice": lambda spec, _: spec.kernels.append(spec.kernels[0]),
    "'all' and 'more' overlap": lambda spec, _: more(spec, kernels=["reader"], target_nodes=LEFT),
    "kernel 'writer' is in no work unit": lambda spec, _: spec.work_units[0].kernels.pop(),
    "names kernel 'x', but": lambda spec, _: spec.work_units[0].kernels.append("x"),
    "names buffer 'x', but":
        lambda spec, _: spec.kernels[0].dfb_bindings.append(m2.producer_of("x", "x")),
    "tensor parameter 'a' is bound by no": lambda spec, _: spec.kernels[0].tensor_bindings.clear(),
    "buffer 'raw' has no producer": lambda spec, _: spec.kernels[0].dfb_bindings.clear(),
    "buffer 'sum' has more than one consumer":
        lambda spec, _: spec.kernels[0].dfb_bindings.append(m2.consumer_of("sum", "sums")),
    "binds 'raw', which has no data format":
        lambda spec, _: setattr(spec.dataflow_buffers[1], "data_format", None),
    "since it is not in L1":
        lambda spec, _: setattr(spec.dataflow_buffers[1], "borrowed_from", "a"),
    "do not list the same aliases": lambda spec, _: alias(spec, ["raw"], []),
    "differ in total size": lambda spec, args: (
        alias(spec, ["raw"], ["sum"]),
        args.dfb_run_overrides.append(m2.DFBRunOverrides("raw", 64))),
    "args::first: the kernel is given that name twice":
        lambda spec, _: spec.kernels[0].compile_time_args.update(first=1),
    "tensor::a b: that name is no C++":
        lambda spec, _: setattr(spec.kernels[0].tensor_bindings[0], "accessor_name", "a b"),
    "uses tensor::source, which it is not given: add it to the KernelSpec's tensor_bindings":
        lambda spec, _: setattr(spec.kernels[0].tensor_bindings[0], "accessor_name", "other"),
    "runtime_arg_values lacks 'first'": lambda _, args: args.kernel_run_args.pop(),
    "has 'x', which runtime_arg_schema does not":
        lambda _, args: args.kernel_run_args[0].common_runtime_arg_values.update(x=1),
    "['first'] has no value for (x=1,y=0)":
        lambda _, args: args.kernel_run_args[0].runtime_arg_values["first"].pop(RIGHT),
    "(x=5,y=5), where the kernel does not run":
        lambda _, args: args.kernel_run_args[0].runtime_arg_values["first"].update({(5, 5): 0}),
    "common_runtime_varargs has 1 values, but 0":
        lambda _, args: args.kernel_run_args[0].advanced_options.common_runtime_varargs.append(1),
    "must give 'b' one of io_tensors": lambda _, args: args.tensor_args.pop("b"),
    "must give 'a' one of": lambda _, args: args.tensor_args.update(a=VALUES),
    "spec.work_units[0].kernels must be a list":
        lambda spec, _: setattr(spec.work_units[0], "kernels", "reader"),
    "spec.kernels[0].dfb_bindings[1] must be a DFBBinding":
        lambda spec, _: spec.kernels[0].dfb_bindings.append(m2.TensorBinding("a", "a")),
    "spec.kernels[0].compile_time_args must be a dict":
        lambda spec, _: setattr(spec.kernels[0], "compile_time_args", [2]),
    "spec.kernels[1].hw_config.double_buffer_dest must be a bool":
        lambda spec, _: setattr(spec.kernels[1].hw_config, "double_buffer_dest", "false"),
    "spec.tensor_parameters[0].spec must be a TensorSpec":
        lambda spec, args: setattr(spec.tensor_parameters[0], "spec", args.tensor_args["a"]),
    "expected a CoreRangeSet":
        lambda spec, _: setattr(spec.work_units[0], "target_nodes", [LEFT, RIGHT]),
    "a data_format and a different data_format_metadata":
        lambda spec, _: setattr(spec.dataflow_buffers[0], "data_format", ttnn.float32),
    "and its config_1xx another": lambda spec, _: setattr(
        spec.kernels[1], "hw_config", m2.ComputeHardwareConfig(
            bfp_pack_precision_mode=m2.Precision.Precise, config_1xx=m2.Compute1XXConfig())),
    "'a' has the shape": lambda spec, _: setattr(
        spec.tensor_parameters[0], "spec", spec.tensor_parameters[0].spec.replace(shape=[64, 127])),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_the_host_refuses(device, words):
    tensors, spec, run_args = doubling(device)
    REFUSED[words](spec, run_args)
    with pytest.raises(cradle.InputError) as raised:
        m2.generic_op(tensors, spec, run_args)
    assert words in str(raised.value)


@pytest.mark.parametrize("name, words", [("writer.cpp", "only a kernel of a ProgramSpec"),
                                         ("reader.cpp", "launch it by a ProgramSpec")])
def test_a_descriptors_kernel_has_no_such_names(device, name, words):
    kernel = ttnn.KernelDescriptor(kernel_source=KERNELS / name, core_ranges=BOTH,
                                   config=ttnn.ReaderConfigDescriptor())
    with pytest.raises(cradle.InputError, match=words):
        ttnn.generic_op(doubling(device)[0], ttnn.ProgramDescriptor(kernels=[kernel]))


def test_each_kernel_has_its_own_include_paths(device, bench):
    bench.source("k.cpp", '#include "who.h"\nvoid kernel_main() { DPRINT << WHO << ENDL(); }')
    kernels = []
    for who, config in enumerate([ttnn.ReaderConfigDescriptor(), ttnn.WriterConfigDescriptor()]):
        (bench.folder / str(who)).mkdir()
        bench.source(f"{who}/who.h", f"#define WHO {who}")
        kernels.append(ttnn.KernelDescriptor(
            kernel_source=bench.folder / "k.cpp", core_ranges=LEFT, config=config,
            compiler_include_paths=[bench.folder / str(who)]))
    case = cradle.save_case(doubling(device)[0], ttnn.ProgramDescriptor(kernels=kernels),
                            bench.folder / "saved")
    assert sorted(bench.run(case).printed()) == ["0", "1"]
