"""The part of ttnn that launches kernels by generic_op, under ttnn's names."""

import functools as _functools
import typing as _typing

from . import submodules as _submodules
from .config import Config, manage_config
from .cores import CoreCoord, CoreGrid, CoreRange, CoreRangeSet, corerange_to_cores
from .creation import (allocate_tensor_on_device, copy_host_to_device_tensor, deallocate, empty,
                       empty_like, from_device, from_torch, full, is_tensor_storage_on_device, ones,
                       to_device, to_layout, to_memory_config, to_torch, zeros)
from .descriptors import (CBDescriptor, CBFormatDescriptor, ComputeConfigDescriptor,
                          DataMovementConfigDescriptor, KernelDescriptor, ProgramDescriptor,
                          ReaderConfigDescriptor, SemaphoreDescriptor, WriterConfigDescriptor,
                          cb_descriptor_from_sharded_tensor, get_cb_address,
                          merge_program_descriptors)
from .device import (CreateDevice, Device, close_device, get_dram_alignment, get_l1_alignment,
                     manage_device, open_device, synchronize_device)
from .enums import (NOC, NOC_MODE, Arch, BufferType, CoreType, DataMovementProcessor, DataType,
                    Layout, MathFidelity, ShardDistributionStrategy, ShardOrientation,
                    ShardStrategy, StorageType, TensorMemoryLayout, UnpackToDestMode)
from .global_semaphore import (create_global_semaphore, get_global_semaphore_address,
                               reset_global_semaphore_value)
from .launch import generic_op
from .memory_config import MemoryConfig, NdShardSpec, ShardSpec, create_sharded_memory_config
from .mesh import (ConcatMesh2dToTensor, ConcatMeshToTensor, MeshComposerConfig, MeshMapperConfig,
                   MeshProgramDescriptor, MeshToTensor, PlacementReplicate, PlacementShard,
                   ReplicateTensorToMesh, ShardTensor2dMesh, ShardTensorToMesh, TensorToMesh,
                   close_mesh_device, create_mesh_composer, create_mesh_device, create_mesh_mapper,
                   get_device_tensors, open_mesh_device)
from .mesh_shapes import MeshCoordinate, MeshCoordinateRange, MeshCoreCoord, MeshShape
from .parameters import (DispatchCoreAxis, DispatchCoreConfig, DispatchCoreType, DumpTensorMode,
                         FabricConfig, FabricManagerMode, FabricReliabilityMode, FabricRouterConfig,
                         FabricTensixConfig, FabricUDMMode, H2DMode, SocketEndpoint, Topology,
                         WormholeComputeKernelConfig)
from .program_spec import (AdvancedKernelRunArgs, ArrayArgDecl, CompilerOptions, Compute1XXConfig,
                           ComputeHardwareConfig, DataflowBufferSpec, DataMovement1XXConfig,
                           DataMovementHardwareConfig, DedicatedNocSharing, DFBAdvancedOptions,
                           DFBBinding, DFBEndpointType, DFBRunOverrides, KernelAdvancedOptions,
                           KernelRunArgs, KernelSpec, MeshProgramRunArgs, MeshProgramSpec,
                           Precision, ProgramRunArgs, ProgramSpec, RuntimeArgSchema,
                           ScratchpadBinding, ScratchpadSpec, SemaphoreBinding, SemaphoreSpec,
                           SourceCode, TensorBinding, TensorBindingSequence, TensorParameter,
                           TensorSpecRelaxations, UnpackMode, WorkUnitSpec, consumer_of,
                           create_reader_datamovement_config, create_writer_datamovement_config,
                           producer_of)
from .runtime_args import RuntimeArgs
from .shape import Shape
from .system import (GetDefaultDevice, GetPCIeDeviceID, SetDefaultDevice, get_arch_name,
                     get_device_ids, get_fabric_config, get_num_devices, set_fabric_config,
                     using_distributed_env)
from .tensor import Tensor, TensorAccessorArgs
from .tensor_spec import TensorSpec
from .tiles import TILE_SIZE, FaceGeometry, Tile, TileDescriptor, element_size, tile_size
from .work import (grid_to_cores, num_cores_to_corerangeset,
                   num_cores_to_corerangeset_in_subcoregrids, split_work_to_cores)

__all__ = [
    "AdvancedKernelRunArgs", "Arch", "ArrayArgDecl", "BufferType", "CBDescriptor",
    "CBFormatDescriptor", "CONFIG", "CONFIG_OVERRIDES", "CONFIG_PATH", "CloseDevice",
    "CompilerOptions", "Compute1XXConfig", "ComputeConfigDescriptor", "ComputeGen1Config",
    "ComputeHardwareConfig", "ConcatMesh2dToTensor", "ConcatMeshToTensor", "Config", "CoreCoord",
    "CoreGrid", "CoreRange", "CoreRangeSet", "CoreType", "CppMeshToTensor", "CppTensorToMesh",
    "CreateDevice", "DFBAdvancedOptions", "DFBBinding", "DFBEndpointType", "DFBRunOverrides",
    "DRAM_MEMORY_CONFIG", "DataMovement1XXConfig", "DataMovementConfigDescriptor",
    "DataMovementHardwareConfig", "DataMovementProcessor", "DataType", "DataflowBufferSpec",
    "DedicatedNocSharing", "Device", "DispatchCoreAxis", "DispatchCoreConfig", "DispatchCoreType",
    "DumpTensorMode", "FabricConfig", "FabricManagerMode", "FabricReliabilityMode",
    "FabricRouterConfig", "FabricTensixConfig", "FabricUDMMode", "FaceGeometry", "GetDefaultDevice",
    "GetNumAvailableDevices", "GetNumPCIeDevices", "GetPCIeDeviceID", "H2DMode",
    "KernelAdvancedOptions", "KernelDescriptor", "KernelRunArgs", "KernelSpec",
    "L1_BLOCK_SHARDED_MEMORY_CONFIG", "L1_HEIGHT_SHARDED_MEMORY_CONFIG", "L1_MEMORY_CONFIG",
    "L1_WIDTH_SHARDED_MEMORY_CONFIG", "Layout", "MathFidelity", "MemoryConfig",
    "MeshComposerConfig", "MeshCoordinate", "MeshCoordinateRange", "MeshCoreCoord", "MeshDevice",
    "MeshMapperConfig", "MeshProgramDescriptor", "MeshProgramRunArgs", "MeshProgramSpec",
    "MeshShape", "MeshToTensor", "NOC", "NOC_MODE", "NdShardSpec", "PlacementReplicate",
    "PlacementShard", "Precision", "ProgramDescriptor", "ProgramRunArgs", "ProgramSpec",
    "ROW_MAJOR_LAYOUT", "ReaderConfigDescriptor", "ReplicateTensorToMesh", "RuntimeArgSchema",
    "RuntimeArgs", "ScratchpadBinding", "ScratchpadSpec", "SemaphoreBinding", "SemaphoreDescriptor",
    "SemaphoreSpec", "SetDefaultDevice", "Shape", "ShardDistributionStrategy", "ShardOrientation",
    "ShardSpec", "ShardStrategy", "ShardTensor2dMesh", "ShardTensorToMesh", "SocketEndpoint",
    "SourceCode", "StorageType", "TILE_LAYOUT", "TILE_SIZE", "Tensor", "TensorAccessorArgs",
    "TensorBinding", "TensorBindingSequence", "TensorMemoryLayout", "TensorParameter", "TensorSpec",
    "TensorSpecRelaxations", "TensorToMesh", "Tile", "TileDescriptor", "Topology", "UnpackMode",
    "UnpackToDestMode", "WorkUnitSpec", "WormholeComputeKernelConfig", "WriterConfigDescriptor",
    "allocate_tensor_on_device", "bfloat16", "bfloat4_b", "bfloat8_b",
    "cb_descriptor_from_sharded_tensor", "close_device", "close_mesh_device", "consumer_of",
    "copy_host_to_device_tensor", "corerange_to_cores", "create_global_semaphore",
    "create_mesh_composer", "create_mesh_device", "create_mesh_mapper",
    "create_reader_datamovement_config", "create_reader_dm_config", "create_sharded_memory_config",
    "create_writer_datamovement_config", "create_writer_dm_config", "deallocate", "element_size",
    "empty", "empty_like", "float32", "fp8_e4m3", "from_device", "from_torch", "full", "generic_op",
    "get_arch_name", "get_cb_address", "get_device_ids", "get_device_tensors", "get_dram_alignment",
    "get_fabric_config", "get_global_semaphore_address", "get_l1_alignment", "get_num_devices",
    "get_num_pcie_devices", "get_pcie_device_ids", "grid_to_cores", "int32",
    "is_tensor_storage_on_device", "manage_config", "manage_device", "merge_program_descriptors",
    "num_cores_to_corerangeset", "num_cores_to_corerangeset_in_subcoregrids", "ones", "open_device",
    "open_mesh_device", "producer_of", "reset_global_semaphore_value", "set_fabric_config",
    "split_work_to_cores", "synchronize_device", "tile_size", "to_device", "to_layout",
    "to_memory_config", "to_torch", "uint16", "uint32", "uint8", "using_distributed_env", "zeros",
]

MeshDevice = Device
CppTensorToMesh = TensorToMesh
CppMeshToTensor = MeshToTensor
CloseDevice = close_device
GetNumAvailableDevices = GetNumPCIeDevices = get_num_pcie_devices = get_num_devices
get_pcie_device_ids = get_device_ids
ComputeGen1Config = ComputeHardwareConfig
create_reader_dm_config = create_reader_datamovement_config
create_writer_dm_config = create_writer_datamovement_config

CONFIG = Config()
CONFIG_PATH = CONFIG_OVERRIDES = None

bfloat16 = DataType.BFLOAT16
bfloat8_b = DataType.BFLOAT8_B
bfloat4_b = DataType.BFLOAT4_B
fp8_e4m3 = DataType.FP8_E4M3
float32 = DataType.FLOAT32
int32 = DataType.INT32
uint32 = DataType.UINT32
uint16 = DataType.UINT16
uint8 = DataType.UINT8

ROW_MAJOR_LAYOUT = Layout.ROW_MAJOR
TILE_LAYOUT = Layout.TILE

DRAM_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.INTERLEAVED, BufferType.DRAM)
L1_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.INTERLEAVED, BufferType.L1)
L1_BLOCK_SHARDED_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.BLOCK_SHARDED, BufferType.L1)
L1_HEIGHT_SHARDED_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.HEIGHT_SHARDED, BufferType.L1)
L1_WIDTH_SHARDED_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.WIDTH_SHARDED, BufferType.L1)

if not _typing.TYPE_CHECKING:  # so that a type checker, too, refuses every other name
    __getattr__ = _functools.partial(_submodules.attribute, "")
    __path__ = []  # so that its submodules are looked for
