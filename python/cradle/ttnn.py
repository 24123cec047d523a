"""The part of ttnn that launches kernels by generic_op, under ttnn's names."""

import difflib as _difflib
import typing as _typing

from . import errors as _errors
from .cores import CoreCoord, CoreGrid, CoreRange, CoreRangeSet, corerange_to_cores
from .creation import (allocate_tensor_on_device, deallocate, empty, empty_like, from_device,
                       from_torch, full, ones, to_device, to_layout, to_memory_config, to_torch,
                       zeros)
from .descriptors import (CBDescriptor, CBFormatDescriptor, ComputeConfigDescriptor,
                          DataMovementConfigDescriptor, KernelDescriptor, ProgramDescriptor,
                          ReaderConfigDescriptor, SemaphoreDescriptor, TileDescriptor,
                          WriterConfigDescriptor, cb_descriptor_from_sharded_tensor, get_cb_address,
                          merge_program_descriptors)
from .device import (Device, close_device, get_dram_alignment, get_l1_alignment, manage_device,
                     open_device, synchronize_device)
from .enums import (NOC, NOC_MODE, Arch, BufferType, CoreType, DataMovementProcessor, DataType,
                    Layout, MathFidelity, ShardOrientation, ShardStrategy, StorageType,
                    TensorMemoryLayout, UnpackToDestMode)
from .launch import generic_op
from .runtime_args import RuntimeArgs
from .specs import (TILE_SIZE, MemoryConfig, NdShardSpec, Shape, ShardSpec, TensorSpec, Tile,
                    create_sharded_memory_config, element_size, tile_size)
from .tensor import Tensor, TensorAccessorArgs
from .work import (grid_to_cores, num_cores_to_corerangeset,
                   num_cores_to_corerangeset_in_subcoregrids, split_work_to_cores)

__all__ = [
    "Arch", "BufferType", "CBDescriptor", "CBFormatDescriptor", "ComputeConfigDescriptor",
    "CoreCoord", "CoreGrid", "CoreRange", "CoreRangeSet", "CoreType", "DRAM_MEMORY_CONFIG",
    "DataMovementConfigDescriptor", "DataMovementProcessor", "DataType", "Device",
    "KernelDescriptor", "L1_MEMORY_CONFIG", "Layout", "MathFidelity", "MemoryConfig", "MeshDevice",
    "NOC", "NOC_MODE", "NdShardSpec", "ProgramDescriptor", "ROW_MAJOR_LAYOUT",
    "ReaderConfigDescriptor", "RuntimeArgs", "SemaphoreDescriptor", "Shape", "ShardOrientation",
    "ShardSpec", "ShardStrategy", "StorageType", "TILE_LAYOUT", "TILE_SIZE", "Tensor",
    "TensorAccessorArgs", "TensorMemoryLayout", "TensorSpec", "Tile", "TileDescriptor",
    "UnpackToDestMode", "WriterConfigDescriptor", "allocate_tensor_on_device", "bfloat16",
    "bfloat4_b", "bfloat8_b", "cb_descriptor_from_sharded_tensor", "close_device",
    "corerange_to_cores", "create_sharded_memory_config", "deallocate", "element_size", "empty",
    "empty_like", "float32", "from_device", "from_torch", "full", "generic_op", "get_cb_address",
    "get_dram_alignment", "get_l1_alignment", "grid_to_cores", "int32", "manage_device",
    "merge_program_descriptors", "num_cores_to_corerangeset",
    "num_cores_to_corerangeset_in_subcoregrids", "ones", "open_device", "split_work_to_cores",
    "synchronize_device", "tile_size", "to_device", "to_layout", "to_memory_config", "to_torch",
    "uint16", "uint32", "uint8", "zeros",
]

MeshDevice = Device

bfloat16 = DataType.BFLOAT16
bfloat8_b = DataType.BFLOAT8_B
bfloat4_b = DataType.BFLOAT4_B
float32 = DataType.FLOAT32
int32 = DataType.INT32
uint32 = DataType.UINT32
uint16 = DataType.UINT16
uint8 = DataType.UINT8

ROW_MAJOR_LAYOUT = Layout.ROW_MAJOR
TILE_LAYOUT = Layout.TILE

DRAM_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.INTERLEAVED, BufferType.DRAM)
L1_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.INTERLEAVED, BufferType.L1)

if not _typing.TYPE_CHECKING:  # so that a type checker, too, refuses every other name
    def __getattr__(name):
        __tracebackhide__ = True
        alike = _difflib.get_close_matches(name, __all__, n=1, cutoff=0.85)
        hint = f" (did you mean ttnn.{alike[0]}?)" if alike else ""
        raise _errors.NotModelledError(
            f"Cradle does not model ttnn.{name}{hint}. It has the part of ttnn that launches "
            "kernels by generic_op; work out expected values with torch or NumPy.")
