"""ttnn's enumerations. A value is ttnn's number if kernels are given it, else libcradle's word."""

from enum import Enum, auto


class DataType(Enum):
    BFLOAT16 = 0
    FLOAT32 = 1
    UINT32 = 2
    BFLOAT8_B = 3
    BFLOAT4_B = 4
    UINT8 = 5
    UINT16 = 6
    INT32 = 7
    FP8_E4M3 = 8  # for tables of all types: no tensor or buffer can have it

    @property
    def word(self) -> str:
        return self.name.lower()


class Layout(Enum):
    ROW_MAJOR = "row_major"
    TILE = "tile"


class BufferType(Enum):
    DRAM = "dram"
    L1 = "l1"


class StorageType(Enum):
    HOST = auto()
    DEVICE = auto()


class TensorMemoryLayout(Enum):
    INTERLEAVED = "interleaved"
    HEIGHT_SHARDED = "height"
    WIDTH_SHARDED = "width"
    BLOCK_SHARDED = "block"
    ND_SHARDED = "nd"


class ShardStrategy(Enum):
    HEIGHT = "height"
    WIDTH = "width"
    BLOCK = "block"


class ShardOrientation(Enum):
    ROW_MAJOR = "row_major"
    COL_MAJOR = "col_major"


class DataMovementProcessor(Enum):
    RISCV_0 = "brisc"
    RISCV_1 = "ncrisc"


class NOC(Enum):
    RISCV_0_default = 0
    RISCV_1_default = 1
    NOC_0 = 0
    NOC_1 = 1


class NOC_MODE(Enum):
    DM_DEDICATED_NOC = "dedicated"
    DM_DYNAMIC_NOC = "dynamic"


class Arch(Enum):
    WORMHOLE_B0 = auto()
    BLACKHOLE = auto()


class CoreType(Enum):
    WORKER = auto()


class SourceType(Enum):
    FILE_PATH = auto()
    SOURCE_CODE = auto()


class MathFidelity(Enum):
    LoFi = 0
    HiFi2 = 2
    HiFi3 = 3
    HiFi4 = 4


class UnpackToDestMode(Enum):
    UnpackToDestFp32 = 0
    Default = 1
