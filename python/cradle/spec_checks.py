"""What tt-metal's host refuses of a whole ProgramSpec. libcradle checks each kernel's names."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from numbers import Integral
from typing import Any, Iterable, Mapping, TypeVar, get_args, get_origin, get_type_hints

from .cores import CoreCoord, as_core, members
from .descriptors import Descriptor
from .enums import NOC_MODE, DataType
from .errors import InputError, NotModelledError, require, require_list
from .program_spec import (ComputeHardwareConfig, DataflowBufferSpec, DataMovementHardwareConfig,
                           DedicatedNocSharing, DFBEndpointType, KernelSpec, Precision, ProgramSpec,
                           TensorParameter, UnpackMode)
from .tensor import Tensor
from .tensor_spec import TensorSpec

Part = TypeVar("Part")


@functools.cache
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def check_types(value: Any, hint: Any, where: str) -> None:
    """As the classes' annotations say. Numbers and cores are checked where they are used."""
    kind = get_origin(hint) or hint
    if kind in (dict, bool, str, TensorSpec) or dataclasses.is_dataclass(kind):
        require(kind, value, where)
    if kind is list:
        for index, item in enumerate(require_list(value, where)):
            check_types(item, get_args(hint)[0], f"{where}[{index}]")
    if isinstance(value, Descriptor):
        own_class: type = type(value)
        for name, own in field_types(own_class).items():
            check_types(getattr(value, name), own, f"{where}.{name}")


def by_name(parts: Iterable[Part], key: str = "unique_id") -> dict[str, Part]:
    named: dict[str, Part] = {}
    for part in parts:
        name = getattr(part, key)
        if name in named:
            raise InputError(f"{type(part).__name__} '{name}' is given twice")
        named[name] = part
    return named


def check_known(names: Iterable[str], known: Iterable[str], who: str, what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{who} names {what} '{name}', but there is none")


def nodes_of(target: Any) -> set[CoreCoord]:
    is_pair = isinstance(target, list) and all(isinstance(part, Integral) for part in target)
    return {as_core(target)} if is_pair else members(target)


def cores_of_kernels(spec: ProgramSpec) -> dict[str, set[CoreCoord]]:
    """Each kernel's are those of its work units."""
    cores: dict[str, set[CoreCoord]] = {name: set() for name in by_name(spec.kernels)}
    for one, other in itertools.combinations(spec.work_units, 2):
        if shared := nodes_of(one.target_nodes) & nodes_of(other.target_nodes):
            raise InputError(f"work units '{one.name}' and '{other.name}' overlap at {min(shared)}")
    for unit in spec.work_units:
        if not unit.kernels:
            raise InputError(f"work unit '{unit.name}' has no kernels")
        check_known(unit.kernels, cores, f"work unit '{unit.name}'", "kernel")
        for name in unit.kernels:
            cores[name] |= nodes_of(unit.target_nodes)
    for name in cores.keys() - {name for unit in spec.work_units for name in unit.kernels}:
        raise InputError(f"kernel '{name}' is in no work unit")
    return cores


def check_bindings(spec: ProgramSpec) -> None:
    """Each names a resource. Each resource but a semaphore is bound, or else borrowed from."""
    borrowed = [buffer.borrowed_from for buffer in spec.dataflow_buffers if buffer.borrowed_from]
    tensors = [parameter.unique_id for parameter in spec.tensor_parameters]
    check_known(borrowed, tensors, "borrowed_from", "tensor parameter")
    for what, parts, bindings, key in (
            ("buffer", "dataflow_buffers", "dfb_bindings", "dfb_spec_name"),
            ("semaphore", "semaphores", "semaphore_bindings", "semaphore_spec_name"),
            ("scratchpad", "scratchpads", "scratchpad_bindings", "scratchpad_spec_name"),
            ("tensor parameter", "tensor_parameters", "tensor_bindings", "tensor_parameter_name")):
        declared = by_name(getattr(spec, parts))
        unbound = set(declared) - set(borrowed if parts == "tensor_parameters" else ())
        for kernel in spec.kernels:
            names = [getattr(binding, key) for binding in getattr(kernel, bindings)]
            check_known(names, declared, f"kernel '{kernel.unique_id}'", what)
            unbound -= set(names)
        if unbound and parts != "semaphores":
            raise InputError(f"{what} '{min(unbound)}' is bound by no kernel")


def check_scratchpads(spec: ProgramSpec, cores: Mapping[str, set[CoreCoord]]) -> None:
    users = [(binding.scratchpad_spec_name, kernel.unique_id) for kernel in spec.kernels
             for binding in kernel.scratchpad_bindings]
    for (name, one), (other_name, other) in itertools.combinations(users, 2):
        if name == other_name and cores[one] & cores[other]:
            raise InputError(f"scratchpad '{name}' is private, but '{one}' and '{other}' both bind "
                             f"it on {min(cores[one] & cores[other])}")


def check_noc_sharing(spec: ProgramSpec, cores: Mapping[str, set[CoreCoord]]) -> None:
    """SHARED_DISJOINT_TRAFFIC means nothing unless two dedicated kernels of a core name one NOC."""
    sharers = [(kernel.unique_id, own.noc.value) for kernel in spec.kernels
               if isinstance(kernel.hw_config, DataMovementHardwareConfig)
               and (own := kernel.hw_config.config_1xx)
               and own.noc_mode == NOC_MODE.DM_DEDICATED_NOC
               and own.dedicated_noc_sharing == DedicatedNocSharing.SHARED_DISJOINT_TRAFFIC]
    for (one, noc), (other, other_noc) in itertools.combinations(sharers, 2):
        if noc == other_noc and cores[one] & cores[other]:
            raise NotModelledError(f"Cradle does not model SHARED_DISJOINT_TRAFFIC, by which "
                                   f"'{one}' and '{other}' share NOC {noc}")


def binders(spec: ProgramSpec, buffer: str, end: DFBEndpointType) -> list[KernelSpec]:
    return [kernel for kernel in spec.kernels for binding in kernel.dfb_bindings
            if (binding.dfb_spec_name, binding.endpoint_type) == (buffer, end)]


def cores_of_buffer(spec: ProgramSpec, buffer: DataflowBufferSpec,
                    cores: Mapping[str, set[CoreCoord]]) -> set[CoreCoord]:
    """Those of the kernels that bind it. Each needs one producer and one consumer."""
    name = buffer.unique_id
    ends = {end.name.lower(): binders(spec, name, end) for end in DFBEndpointType}
    own = {core for kernels in ends.values() for kernel in kernels
           for core in cores[kernel.unique_id]}
    for (end, kernels), core in itertools.product(ends.items(), sorted(own)):
        there = [kernel.unique_id for kernel in kernels if core in cores[kernel.unique_id]]
        if not there:
            raise InputError(f"buffer '{name}' has no {end} on {core}")
        if len(there) > 1 and not buffer.advanced_options.allow_instance_multi_binding:
            raise InputError(f"buffer '{name}' has more than one {end} on {core}: {there}")
    return own


def check_buffer(buffer: DataflowBufferSpec, buffers: Mapping[str, DataflowBufferSpec],
                 cores: Mapping[str, set[CoreCoord]]) -> None:
    """`cores` has those of each buffer."""
    name, aliases = buffer.unique_id, buffer.advanced_options.alias_with
    if not buffer.entry_size or not buffer.num_entries:
        raise InputError(f"buffer '{name}' needs an entry_size and a num_entries above 0")
    if buffer.data_format not in (None, buffer.format):
        raise InputError(f"buffer '{name}' has a data_format and a different data_format_metadata")
    check_known(aliases, buffers.keys() - {name}, f"alias_with of '{name}'", "another buffer")
    for other in (buffers[alias] for alias in aliases):
        differences = {
            "do not list the same aliases":
                {name, *aliases} != {other.unique_id, *other.advanced_options.alias_with},
            "differ in total size":
                buffer.entry_size * buffer.num_entries != other.entry_size * other.num_entries,
            "differ in their cores": cores[name] != cores[other.unique_id],
            "differ in borrowed_from": buffer.borrowed_from != other.borrowed_from}
        for difference in filter(differences.get, differences):
            raise InputError(f"the aliases '{name}' and '{other.unique_id}' {difference}")


def check_compute_kernel(kernel: KernelSpec, config: ComputeHardwareConfig,
                         buffers: Mapping[str, DataflowBufferSpec]) -> None:
    who = f"compute kernel '{kernel.unique_id}'"
    own_mode = config.config_1xx and config.config_1xx.bfp_pack_precision_mode
    if config.bfp_pack_precision_mode == Precision.Precise and own_mode == Precision.Approximate:
        raise InputError(f"{who} has one bfp_pack_precision_mode, and its config_1xx another")
    for name, mode in config.unpack_modes.items():
        require(UnpackMode, mode, f"{who}: each of unpack_modes")
        if all(binding.dfb_spec_name != name for binding in kernel.dfb_bindings):
            raise InputError(f"{who} has an unpack mode for '{name}', which it does not bind")
        if (mode == UnpackMode.UnpackToDest and buffers[name].format == DataType.FLOAT32
                and not config.enable_32_bit_dest):
            raise InputError(f"{who} unpacks float32 '{name}' to Dest: set enable_32_bit_dest")
    for binding in kernel.dfb_bindings:
        buffer = buffers[binding.dfb_spec_name]
        if not buffer.format:
            raise InputError(f"{who} binds '{buffer.unique_id}', which has no data format")
        if (config.enable_32_bit_dest and buffer.format == DataType.FLOAT32
                and binding.endpoint_type == DFBEndpointType.CONSUMER
                and buffer.unique_id not in config.unpack_modes):
            raise InputError(f"{who} has a 32-bit Dest and consumes float32 '{buffer.unique_id}', "
                             "so unpack_modes must say whether that goes to Src or to Dest")


def check_tensor(parameter: TensorParameter, tensor: Tensor) -> None:
    wanted, given, relaxed = parameter.spec, tensor.spec, parameter.relaxations
    keys = ["dtype", "layout", "tile", "memory_config"]
    if not relaxed.dynamic_tensor_shape:
        keys.append("padded_shape" if relaxed.match_padded_shape_only else "shape")
    elif not relaxed.relax_logical_rank and len(wanted.shape) != len(given.shape):
        keys.append("shape")
    for key in keys:
        if getattr(wanted, key) != getattr(given, key):
            raise InputError(f"tensor parameter '{parameter.unique_id}' has the {key} "
                             f"{getattr(wanted, key)}, but its tensor has {getattr(given, key)}")
