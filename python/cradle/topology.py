"""Where cores lie on a Blackhole whose fused-off columns are its last.

A Wormhole is refused: its answers depend on which of its rows is fused off.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .cores import Core, CoreCoord
from .enums import NOC, Arch
from .errors import NotModelledError, require
from .mesh_shapes import MeshCoordinate, require_first_chip

if TYPE_CHECKING:
    from .device import Device

NOC_WIDTH, NOC_HEIGHT = 17, 12

# The logical core to the right of each DRAM bank's endpoint.
BANK_COLUMNS = (0, 0, 0, 0, 7, 7, 7, 7)
BANK_ROWS = {NOC.NOC_0: (9, 0, 7, 3, 9, 1, 6, 4), NOC.NOC_1: (0, 8, 2, 5, 0, 8, 2, 5)}


def check(device: Device, noc: NOC) -> None:
    require(NOC, noc, "noc")
    if device.arch() != Arch.BLACKHOLE:
        raise NotModelledError("Cradle does not model where a Wormhole's cores lie, since that "
                               "depends on the row that the card lacks")


def dram_bank_workers(device: Device, noc: NOC) -> list[CoreCoord]:
    check(device, noc)
    return list(map(CoreCoord, BANK_COLUMNS, BANK_ROWS[noc]))[:device.dram_grid_size().x]


def hop_distance(mesh_device: Device, logical_src: Core, logical_dst: Core, noc: NOC) -> int:
    """NOC 0 goes right and down, and NOC 1 left and up. Both wrap round."""
    check(mesh_device, noc)
    source, target = map(mesh_device.worker_core_from_logical_core, (logical_src, logical_dst))
    if noc == NOC.NOC_1:
        source, target = target, source
    return (target.x - source.x) % NOC_WIDTH + (target.y - source.y) % NOC_HEIGHT


def get_worker_noc_hop_distance(mesh_device: Device, *arguments: Any,
                                mesh_coord: MeshCoordinate | None = None, **keywords: Any) -> int:
    """ttnn's second form names the chip before the cores."""
    if arguments and isinstance(arguments[0], MeshCoordinate):
        mesh_coord, arguments = arguments[0], arguments[1:]
    require_first_chip(mesh_coord, "the chip")
    return hop_distance(mesh_device, *arguments, **keywords)
