"""Makes an ordinary program of a ProgramSpec and the arguments of one run, as tt-metal does."""

from __future__ import annotations

import dataclasses
import itertools
from numbers import Integral
from typing import Iterator, Mapping, Sequence

from . import spec_checks as checks
from .cores import CoreCoord, corerange_to_cores, cover
from .descriptors import (CBDescriptor, CBFormatDescriptor, ComputeConfigDescriptor, Config,
                          DataMovementConfigDescriptor, KernelDescriptor, ProgramDescriptor,
                          SemaphoreDescriptor)
from .enums import DataType, SourceType, UnpackToDestMode
from .errors import InputError, require
from .program_spec import (ComputeHardwareConfig, DataflowBufferSpec, DataMovementHardwareConfig,
                           KernelRunArgs, KernelSpec, Precision, ProgramRunArgs, ProgramSpec,
                           SourceCode, UnpackMode)
from .spec_args import KernelArguments
from .spec_checks import by_name, check_known
from .spec_names import Binding, KernelNames
from .tensor import Tensor

MOST_BUFFERS = 64  # of any board; libcradle knows how many each has


def tensors_of(io_tensors: Sequence[Tensor], spec: ProgramSpec,
               given: Mapping[str, Tensor | int]) -> dict[str, Tensor]:
    """Each is given as one of io_tensors, or as its position there."""
    parameters, tensors = by_name(spec.tensor_parameters), {}
    check_known(given, parameters, "tensor_args", "tensor parameter")
    for name, parameter in parameters.items():
        chosen = given.get(name)
        found = [tensor for position, tensor in enumerate(io_tensors)
                 if chosen is tensor or isinstance(chosen, Integral) and chosen == position]
        if not found:
            raise InputError(f"tensor_args must give '{name}' one of io_tensors")
        checks.check_tensor(parameter, found[0])
        tensors[name] = found[0]
    return tensors


def buffers_of(spec: ProgramSpec, run_args: ProgramRunArgs) -> dict[str, DataflowBufferSpec]:
    buffers = by_name(spec.dataflow_buffers)
    overrides = by_name(run_args.dfb_run_overrides, "dfb")
    check_known(overrides, buffers, "dfb_run_overrides", "buffer")
    for name, override in overrides.items():
        sizes = {key: size for key in ("entry_size", "num_entries")
                 if (size := getattr(override, key)) is not None}
        buffers[name] = dataclasses.replace(buffers[name], **sizes)
    return buffers


def semaphores_of(spec: ProgramSpec) -> dict[str, SemaphoreDescriptor]:
    """Each gets the lowest id that is free on all its cores."""
    taken: set[tuple[int, CoreCoord]] = set()
    semaphores = {}
    for semaphore in spec.semaphores:
        cores = checks.nodes_of(semaphore.target_nodes)
        free = next(id for id in itertools.count() if all((id, at) not in taken for at in cores))
        taken |= {(free, core) for core in cores}
        semaphores[semaphore.unique_id] = SemaphoreDescriptor(
            id=free, core_ranges=cover(cores), initial_value=0)
    return semaphores


def movement_config(who: str, config: DataMovementHardwareConfig) -> Config:
    require(DataMovementHardwareConfig, config, f"{who}: hw_config")
    if not (own := config.config_1xx):
        raise InputError(f"{who}: on Wormhole and Blackhole its hw_config needs a config_1xx")
    return DataMovementConfigDescriptor(own.processor, own.noc, own.noc_mode)


class SpecProgram:
    def __init__(self, io_tensors: Sequence[Tensor], spec: ProgramSpec, run_args: ProgramRunArgs,
                 tensor_args: Mapping[str, Tensor | int]) -> None:
        checks.check_types(spec, ProgramSpec, "spec")
        checks.check_types(run_args, ProgramRunArgs, "run_args")
        self.spec, self.cores = spec, checks.cores_of_kernels(spec)
        checks.check_bindings(spec)
        checks.check_scratchpads(spec, self.cores)
        checks.check_noc_sharing(spec, self.cores)
        self.values = by_name(run_args.kernel_run_args, "kernel")
        check_known(self.values, self.cores, "kernel_run_args", "kernel")
        self.tensors = tensors_of(io_tensors, spec, {**run_args.tensor_args, **tensor_args})
        self.buffers, self.semaphores = buffers_of(spec, run_args), semaphores_of(spec)
        self.indices = {name: index for index, name in enumerate(self.buffers)}

    def descriptor(self) -> ProgramDescriptor:
        return ProgramDescriptor(kernels=list(map(self.kernel, self.spec.kernels)),
                                 semaphores=list(self.semaphores.values()), cbs=list(self.cbs()),
                                 custom_program_hash=hash(repr(self.spec)))

    def page(self, buffer: DataflowBufferSpec) -> CBFormatDescriptor:
        page = CBFormatDescriptor(self.indices[buffer.unique_id], buffer.format or DataType.UINT8,
                                  buffer.entry_size, buffer.tile_format_metadata)
        page.face_geometry = buffer.unpack_face_geometry_metadata
        return page

    def cbs(self) -> Iterator[CBDescriptor]:
        """Aliases make one."""
        cores = {name: checks.cores_of_buffer(self.spec, buffer, self.cores)
                 for name, buffer in self.buffers.items()}
        for name, buffer in self.buffers.items():
            checks.check_buffer(buffer, self.buffers, cores)
            group = [alias for alias in self.buffers
                     if alias == name or alias in buffer.advanced_options.alias_with]
            if name == group[0]:
                yield CBDescriptor(buffer.entry_size * buffer.num_entries, cover(cores[name]),
                                   [self.page(self.buffers[alias]) for alias in group],
                                   tensor=self.tensors.get(buffer.borrowed_from or ""))

    def compute_config(self, config: ComputeHardwareConfig) -> Config:
        modes = [UnpackToDestMode.Default] * max(MOST_BUFFERS, len(self.indices))
        for name, mode in config.unpack_modes.items():
            if mode == UnpackMode.UnpackToDest:
                modes[self.indices[name]] = UnpackToDestMode.UnpackToDestFp32
        return ComputeConfigDescriptor(
            math_fidelity=config.fpu_math_fidelity, unpack_to_dest_mode=modes,
            math_approx_mode=config.sfpu_precision_mode == Precision.Approximate,
            fp32_dest_acc_en=config.enable_32_bit_dest,
            dst_full_sync_en=not config.double_buffer_dest,
            bfp8_pack_precise=(config.config_1xx or config).bfp_pack_precision_mode
            == Precision.Precise)

    def config(self, kernel: KernelSpec) -> Config:
        who = f"kernel '{kernel.unique_id}'"
        if kernel.num_threads != 1:
            raise InputError(f"{who}: on Wormhole and Blackhole num_threads is 1")
        if not isinstance(kernel.hw_config, ComputeHardwareConfig):
            return movement_config(who, kernel.hw_config)
        checks.check_compute_kernel(kernel, kernel.hw_config, self.buffers)
        return self.compute_config(kernel.hw_config)

    def bindings(self, kernel: KernelSpec) -> Iterator[Binding]:
        """A kernel that is both ends of a buffer may give them one name."""
        scratchpads = by_name(self.spec.scratchpads)
        parameters = by_name(self.spec.tensor_parameters)
        for name, buffer in dict.fromkeys((binding.accessor_name, binding.dfb_spec_name)
                                          for binding in kernel.dfb_bindings):
            yield Binding("dfb", name, self.indices[buffer])
        for semaphore in kernel.semaphore_bindings:
            yield Binding("sem", semaphore.accessor_name,
                          self.semaphores[semaphore.semaphore_spec_name].id)
        for scratch in kernel.scratchpad_bindings:
            pad = scratchpads[scratch.scratchpad_spec_name]
            yield Binding("scratch", scratch.accessor_name, pad.size_per_node,
                          pad.data_format_metadata)
        for tensor in kernel.tensor_bindings:
            name = tensor.tensor_parameter_name
            yield Binding("tensor", tensor.accessor_name, tensor=self.tensors[name],
                          dynamic_tensor_shape=parameters[name].relaxations.dynamic_tensor_shape)
        for sequence in kernel.advanced_options.tensor_binding_sequences:
            yield Binding("tensor", sequence.sequence_name, members=sequence.members)

    def kernel(self, kernel: KernelSpec) -> KernelDescriptor:
        name, options, source = kernel.unique_id, kernel.compiler_options, kernel.source
        cores = cover(self.cores[name])
        args = KernelArguments(kernel, self.values.get(name, KernelRunArgs(name)),
                               corerange_to_cores(cores, row_wise=True))
        return KernelDescriptor(
            kernel_source=source.code if isinstance(source, SourceCode) else source,
            source_type=SourceType(isinstance(source, SourceCode)), core_ranges=cores,
            config=self.config(kernel), defines=options.defines, opt_level=options.opt_level,
            compiler_include_paths=options.include_paths,
            named_compile_time_args=kernel.compile_time_args,
            compile_time_args=kernel.advanced_options.compile_time_varargs,
            runtime_args=args.varargs(), common_runtime_args=args.common_varargs(),
            names=KernelNames(list(args.named()), list(self.bindings(kernel))))
