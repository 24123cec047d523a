"""What ttnn says of the machine: it has one card, of the default board, and no fabric."""

from __future__ import annotations

from .device import Device
from .enums import Arch
from .errors import MultiChipError, require
from .mesh_shapes import MeshShape
from .native import NativeDevice
from .parameters import ClusterType, FabricConfig
from .settings import defaults

default_device: Device | None = None


def GetDefaultDevice() -> Device | None:
    return default_device


def SetDefaultDevice(device: Device | None = None) -> None:
    global default_device
    default_device = device


def get_arch_name() -> str:
    return Device.arch_of(NativeDevice(defaults.board).chip).name.lower()


def get_cluster_type() -> ClusterType:
    return ClusterType[NativeDevice(defaults.board).chip.board.decode().upper()]


def is_blackhole(device: Device | None = None) -> bool:
    return device.arch() == Arch.BLACKHOLE if device else get_arch_name() == "blackhole"


def is_wormhole_b0(device: Device | None = None) -> bool:
    return not is_blackhole(device)


def get_num_devices() -> int:
    return 1


def get_device_ids() -> list[int]:
    return [0]


def GetPCIeDeviceID(device_id: int) -> int:
    return device_id


def using_distributed_env() -> bool:
    return False


class SystemMeshDescriptor:
    def shape(self) -> MeshShape:
        return MeshShape(1, 1)

    local_shape = shape


def get_fabric_config() -> FabricConfig:
    return FabricConfig.DISABLED


def set_fabric_config(config: FabricConfig | None, *modes: object, **named_modes: object) -> None:
    if config not in (None, FabricConfig.DISABLED):
        require(FabricConfig, config, "fabric_config")
        raise MultiChipError(f"fabric ({config})")
