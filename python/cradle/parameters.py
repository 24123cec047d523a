"""ttnn's enumerations and records that only describe a test's system. No launch depends on them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from .enums import MathFidelity

FabricConfig = Enum("FabricConfig", "DISABLED FABRIC_1D_NEIGHBOR_EXCHANGE FABRIC_1D FABRIC_1D_RING "
                                    "FABRIC_2D FABRIC_2D_TORUS_X FABRIC_2D_TORUS_Y "
                                    "FABRIC_2D_TORUS_XY", start=0)
FabricManagerMode = Enum("FabricManagerMode", "INIT_FABRIC TERMINATE_FABRIC ENABLED DEFAULT")
FabricReliabilityMode = Enum("FabricReliabilityMode", "STRICT_INIT RELAXED_INIT DYNAMIC_RECONFIG",
                             start=0)
FabricTensixConfig = Enum("FabricTensixConfig", "DISABLED MUX", start=0)
FabricUDMMode = Enum("FabricUDMMode", "DISABLED ENABLED", start=0)
Topology = Enum("Topology", "Linear Ring Mesh Torus")
ClusterType = Enum("ClusterType", "INVALID N150 N300 T3K GALAXY TG P100 P150 P150_X2 P150_X4 "
                                  "SIMULATOR_WORMHOLE_B0 SIMULATOR_BLACKHOLE N300_2x2 P150_X8 P300 "
                                  "SIMULATOR_QUASAR BLACKHOLE_GALAXY P300_X2 CUSTOM", start=0)
DispatchCoreAxis = Enum("DispatchCoreAxis", "ROW COL", start=0)
DispatchCoreType = Enum("DispatchCoreType", "WORKER ETH", start=0)
DumpTensorMode = Enum("DumpTensorMode", "DISTRIBUTED_GATHER LOCAL", start=0)
H2DMode = Enum("H2DMode", "HOST_PUSH DEVICE_PULL", start=0)
SocketEndpoint = Enum("SocketEndpoint", "SENDER RECEIVER", start=0)


@dataclass
class DispatchCoreConfig:
    type: DispatchCoreType | None = None
    axis: DispatchCoreAxis | None = None
    fabric_tensix_config: FabricTensixConfig | None = None


@dataclass
class FabricRouterConfig:
    max_packet_payload_size_bytes: int | None = None


@dataclass(kw_only=True)
class WormholeComputeKernelConfig:
    """For built-in operations. A kernel of generic_op takes a ComputeConfigDescriptor."""

    math_fidelity: MathFidelity | None = None
    math_approx_mode: bool = True
    fp32_dest_acc_en: bool = False
    packer_l1_acc: bool = False
    dst_full_sync_en: bool = False
    throttle_level: object = None
