"""Metal 2.0's description of a program, in both of ttnn's spellings. These hold, and check nothing.

spec_checks.py has the host's refusals, and spec_program.py makes a ProgramDescriptor of it.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, ClassVar, Sequence

from .cores import Core
from .descriptors import Descriptor
from .enums import NOC, NOC_MODE, DataMovementProcessor, DataType, MathFidelity
from .errors import Unmodelled
from .mesh_shapes import MeshCoordinateRange
from .settings import FilePath
from .tensor import Tensor
from .tensor_spec import TensorSpec
from .tiles import FaceGeometry, Tile

Precision = Enum("Precision", "Approximate Precise", start=0)
UnpackMode = Enum("UnpackMode", "UnpackToSrc UnpackToDest", start=0)
DedicatedNocSharing = Enum("DedicatedNocSharing", "EXCLUSIVE SHARED_DISJOINT_TRAFFIC", start=0)
DFBEndpointType = Enum("DFBEndpointType", "PRODUCER CONSUMER", start=0)


@dataclass(slots=True)
class TensorSpecRelaxations(Descriptor):
    match_padded_shape_only: bool = False
    dynamic_tensor_shape: bool = False
    relax_logical_rank: bool = False


@dataclass(slots=True)
class TensorParameter(Descriptor):
    unique_id: str
    spec: TensorSpec
    relaxations: TensorSpecRelaxations = field(default_factory=TensorSpecRelaxations)


@dataclass(slots=True)
class DFBAdvancedOptions(Descriptor):
    alias_with: list[str] = field(default_factory=list)
    allow_instance_multi_binding: bool = False


@dataclass(slots=True)
class DataflowBufferSpec(Descriptor):
    unique_id: str
    entry_size: int = 0
    num_entries: int = 0
    data_format_metadata: DataType | None = None
    tile_format_metadata: Tile | None = None
    borrowed_from: str | None = None
    advanced_options: DFBAdvancedOptions = field(default_factory=DFBAdvancedOptions)
    unpack_face_geometry_metadata: FaceGeometry | None = None
    data_format: DataType | None = None  # the other spelling of data_format_metadata

    @property
    def format(self) -> DataType | None:
        return self.data_format_metadata or self.data_format


@dataclass(slots=True)
class SemaphoreSpec(Descriptor):
    advanced_options = Unmodelled()

    unique_id: str
    target_nodes: Any  # a core, a CoreRange or a CoreRangeSet


@dataclass(slots=True)
class ScratchpadSpec(Descriptor):
    unique_id: str
    size_per_node: int = 0
    data_format_metadata: DataType | None = None
    tile_format_metadata: Tile | None = None


@dataclass(slots=True)
class DataMovement1XXConfig(Descriptor):
    processor: DataMovementProcessor = DataMovementProcessor.RISCV_0
    noc: NOC = NOC.NOC_0
    noc_mode: NOC_MODE = NOC_MODE.DM_DEDICATED_NOC
    dedicated_noc_sharing: DedicatedNocSharing = DedicatedNocSharing.EXCLUSIVE


@dataclass(slots=True)
class DataMovementHardwareConfig(Descriptor):
    config_1xx: DataMovement1XXConfig | None = None
    config_2xx: object = None  # Quasar's


def create_reader_datamovement_config(
        *, disable_dfb_implicit_sync_for_all: bool = False) -> DataMovementHardwareConfig:
    """The keyword is for Quasar."""
    return DataMovementHardwareConfig(DataMovement1XXConfig(DataMovementProcessor.RISCV_1))


def create_writer_datamovement_config(
        *, disable_dfb_implicit_sync_for_all: bool = False) -> DataMovementHardwareConfig:
    return DataMovementHardwareConfig(DataMovement1XXConfig(noc=NOC.NOC_1))


@dataclass(slots=True)
class Compute1XXConfig(Descriptor):
    bfp_pack_precision_mode: Precision = Precision.Approximate


@dataclass(slots=True, kw_only=True)
class ComputeHardwareConfig(Descriptor):
    fpu_math_fidelity: MathFidelity = MathFidelity.HiFi4
    sfpu_precision_mode: Precision = Precision.Precise
    enable_32_bit_dest: bool = False
    double_buffer_dest: bool = True
    unpack_modes: dict[str, UnpackMode] = field(default_factory=dict)
    bfp_pack_precision_mode: Precision = Precision.Approximate  # or else in config_1xx
    config_1xx: Compute1XXConfig | None = None
    config_2xx: object = None  # Quasar's


@dataclass(slots=True)
class DFBBinding(Descriptor):
    EndpointType: ClassVar[Any] = DFBEndpointType
    access_pattern = Unmodelled()
    block_size = Unmodelled()

    dfb_spec_name: str
    accessor_name: str
    endpoint_type: DFBEndpointType = DFBEndpointType.PRODUCER


def producer_of(dfb_spec_name: str, accessor_name: str) -> DFBBinding:
    return DFBBinding(dfb_spec_name, accessor_name, DFBEndpointType.PRODUCER)


def consumer_of(dfb_spec_name: str, accessor_name: str) -> DFBBinding:
    return DFBBinding(dfb_spec_name, accessor_name, DFBEndpointType.CONSUMER)


@dataclass(slots=True)
class SemaphoreBinding(Descriptor):
    semaphore_spec_name: str
    accessor_name: str


@dataclass(slots=True)
class ScratchpadBinding(Descriptor):
    scratchpad_spec_name: str
    accessor_name: str


@dataclass(slots=True)
class TensorBinding(Descriptor):
    tensor_parameter_name: str
    accessor_name: str


@dataclass(slots=True)
class TensorBindingSequence(Descriptor):
    sequence_name: str
    members: list[str] = field(default_factory=list)


@dataclass(slots=True)
class SourceCode(Descriptor):
    code: str


@dataclass(slots=True)
class CompilerOptions(Descriptor):
    include_paths: list[FilePath] = field(default_factory=list)
    defines: dict[str, str] = field(default_factory=dict)
    opt_level: None = None


@dataclass(slots=True)
class ArrayArgDecl(Descriptor):
    name: str
    size: int


@dataclass(slots=True)
class RuntimeArgSchema(Descriptor):
    runtime_arg_names: list[str] = field(default_factory=list)
    common_runtime_arg_names: list[str] = field(default_factory=list)
    runtime_array_args: list[ArrayArgDecl] = field(default_factory=list)
    common_runtime_array_args: list[ArrayArgDecl] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class KernelAdvancedOptions(Descriptor):
    global_semaphore_bindings = Unmodelled()

    num_runtime_varargs: int = 0
    num_common_runtime_varargs: int = 0
    compile_time_varargs: list[int] = field(default_factory=list)
    tensor_binding_sequences: list[TensorBindingSequence] = field(default_factory=list)


@dataclass(slots=True)
class KernelSpec(Descriptor):
    global_semaphore_bindings = Unmodelled()

    unique_id: str
    source: FilePath | SourceCode
    hw_config: DataMovementHardwareConfig | ComputeHardwareConfig
    num_threads: int = 1
    compiler_options: CompilerOptions = field(default_factory=CompilerOptions)
    dfb_bindings: list[DFBBinding] = field(default_factory=list)
    semaphore_bindings: list[SemaphoreBinding] = field(default_factory=list)
    scratchpad_bindings: list[ScratchpadBinding] = field(default_factory=list)
    tensor_bindings: list[TensorBinding] = field(default_factory=list)
    compile_time_args: dict[str, int] = field(default_factory=dict)
    compile_time_array_args: dict[str, Sequence[int]] = field(default_factory=dict)
    runtime_arg_schema: RuntimeArgSchema = field(default_factory=RuntimeArgSchema)
    advanced_options: KernelAdvancedOptions = field(default_factory=KernelAdvancedOptions)

    def is_compute_kernel(self) -> bool:
        return isinstance(self.hw_config, ComputeHardwareConfig)

    def is_data_movement_kernel(self) -> bool:
        return isinstance(self.hw_config, DataMovementHardwareConfig)


@dataclass(slots=True, kw_only=True)
class WorkUnitSpec(Descriptor):
    name: str
    kernels: list[str] = field(default_factory=list)
    target_nodes: Any


@dataclass(slots=True)
class ProgramSpec(Descriptor):
    global_semaphore_parameters = Unmodelled()

    name: str
    kernels: list[KernelSpec] = field(default_factory=list)
    dataflow_buffers: list[DataflowBufferSpec] = field(default_factory=list)
    semaphores: list[SemaphoreSpec] = field(default_factory=list)
    scratchpads: list[ScratchpadSpec] = field(default_factory=list)
    tensor_parameters: list[TensorParameter] = field(default_factory=list)
    work_units: list[WorkUnitSpec] = field(default_factory=list)


@dataclass(slots=True)
class AdvancedKernelRunArgs(Descriptor):
    runtime_varargs: dict[Core, Sequence[int]] = field(default_factory=dict)
    common_runtime_varargs: list[int] = field(default_factory=list)


@dataclass(slots=True)
class KernelRunArgs(Descriptor):
    kernel: str
    runtime_arg_values: dict[str, dict[Core, int]] = field(default_factory=dict)
    common_runtime_arg_values: dict[str, int] = field(default_factory=dict)
    runtime_array_arg_values: dict[str, dict[Core, Sequence[int]]] = field(default_factory=dict)
    common_runtime_array_arg_values: dict[str, Sequence[int]] = field(default_factory=dict)
    advanced_options: AdvancedKernelRunArgs = field(default_factory=AdvancedKernelRunArgs)


@dataclass(slots=True)
class DFBRunOverrides(Descriptor):
    dfb: str
    entry_size: int | None = None
    num_entries: int | None = None


@dataclass(slots=True)
class ProgramRunArgs(Descriptor):
    global_semaphore_args = Unmodelled()

    kernel_run_args: list[KernelRunArgs] = field(default_factory=list)
    tensor_args: dict[str, Tensor] = field(default_factory=dict)
    dfb_run_overrides: list[DFBRunOverrides] = field(default_factory=list)


@dataclass(slots=True)
class MeshProgramSpec(Descriptor):
    programs: list[tuple[MeshCoordinateRange, ProgramSpec]] = field(default_factory=list)
    custom_program_hash: int | None = None


@dataclass(slots=True)
class MeshProgramRunArgs(Descriptor):
    programs: list[tuple[MeshCoordinateRange, ProgramRunArgs]] = field(default_factory=list)


def nest(outer: type, *inner: type) -> None:
    """ttnn has these classes inside the one that uses them, too."""
    for kind in inner:
        setattr(outer, kind.__name__, kind)


nest(DataMovementHardwareConfig, DataMovement1XXConfig)
nest(ComputeHardwareConfig, Compute1XXConfig)
nest(RuntimeArgSchema, ArrayArgDecl)
nest(KernelSpec, SourceCode, CompilerOptions, RuntimeArgSchema, DFBBinding, SemaphoreBinding,
     ScratchpadBinding, TensorBinding)
nest(ProgramRunArgs, KernelRunArgs, DFBRunOverrides)
