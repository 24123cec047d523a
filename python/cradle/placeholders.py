"""Names of ttnn's that an annotation or an import may use, though Cradle refuses to call them."""

from __future__ import annotations

import functools
from typing import NoReturn

from .errors import MultiChipError, NotModelledError

OF_FABRIC = {
    "FabricNodeId", "MeshId", "MeshSocket", "SocketConfig", "SocketConnection",
    "SocketMemoryConfig", "all_broadcast", "all_gather", "all_reduce", "create_socket_pair",
    "distributed_context_barrier", "distributed_context_get_rank", "distributed_context_get_size",
    "get_tt_fabric_max_payload_size_bytes", "get_tt_fabric_packet_header_size_bytes",
    "init_distributed_context", "point_to_point", "reduce_scatter", "setup_fabric_connection",
    "setup_routing_plane_connection",
}
OF_BFP_UTILS = {"compute_shard_page_mapping", "pack_bfp2", "pack_bfp4", "pack_bfp8", "unpack_bfp2",
                "unpack_bfp4", "unpack_bfp8"}
NAMES = OF_FABRIC | {
    "D2HSocket", "DeviceComputeKernelConfig", "DispatchAlgorithm", "GlobalSemaphoreArg",
    "H2DSocket", "LayerNormDefaultProgramConfig", "LayerNormShardedMultiCoreProgramConfig",
    "MatmulMultiCoreReuseMultiCast1DProgramConfig",
    "MatmulMultiCoreReuseMultiCastDRAMShardedProgramConfig",
    "MatmulMultiCoreReuseMultiCastProgramConfig", "OverlappedTensor", "ReduceType", "SubDevice",
    "SubDeviceId", "TensorTopology", "UnaryOpType", "WorkerMode",
}


@functools.cache
def placeholder(name: str) -> type:
    def refuse(*_arguments: object, **_keywords: object) -> NoReturn:
        __tracebackhide__ = True
        if name in OF_FABRIC:
            raise MultiChipError(f"fabric (ttnn.{name})")
        raise NotModelledError(f"Cradle does not model ttnn.{name}")

    return type(name, (), {"__new__": refuse})
