"""ttnn's enumerations, with ttnn's numbers, since tests pass those to kernels."""

from enum import Enum, auto


class KeywordEnum(Enum):
    @property
    def keyword(self) -> str:
        """As a case and libcradle spell it."""
        return self.name.lower().removesuffix("_sharded")


class DataType(KeywordEnum):
    BFLOAT16 = 0
    FLOAT32 = 1
    UINT32 = 2
    BFLOAT8_B = 3
    BFLOAT4_B = 4
    UINT8 = 5
    UINT16 = 6
    INT32 = 7
    FP8_E4M3 = 8


class Layout(KeywordEnum):
    ROW_MAJOR = 0
    TILE = 1


class BufferType(KeywordEnum):
    DRAM = 0
    L1 = 1
    L1_SMALL = 3
    TRACE = 4


class StorageType(Enum):
    HOST = 0
    DEVICE = 1


class TensorMemoryLayout(KeywordEnum):
    INTERLEAVED = 0
    HEIGHT_SHARDED = 2
    WIDTH_SHARDED = 3
    BLOCK_SHARDED = 4
    ND_SHARDED = 5


class ShardStrategy(Enum):
    HEIGHT = 1
    WIDTH = 2
    BLOCK = 3


class ShardOrientation(Enum):
    ROW_MAJOR = 0
    COL_MAJOR = 1


class ShardDistributionStrategy(Enum):
    ROUND_ROBIN_1D = 0
    GRID_2D = 1


class DataMovementProcessor(Enum):
    RISCV_0 = 0
    RISCV_1 = 1

    @property
    def keyword(self) -> str:
        return ("brisc", "ncrisc")[self.value]


class NOC(Enum):
    RISCV_0_default = 0
    RISCV_1_default = 1
    NOC_0 = 0
    NOC_1 = 1


class NOC_MODE(Enum):
    DM_DEDICATED_NOC = 0
    DM_DYNAMIC_NOC = 1


class Arch(Enum):
    WORMHOLE_B0 = 2
    BLACKHOLE = 3


class CoreType(Enum):
    WORKER = auto()  # its number changes with the driver's version


class SourceType(Enum):
    FILE_PATH = 0
    SOURCE_CODE = 1


class MathFidelity(Enum):
    LoFi = 0
    HiFi2 = 2
    HiFi3 = 3
    HiFi4 = 4


class UnpackToDestMode(Enum):
    UnpackToDestFp32 = 0
    Default = 1
