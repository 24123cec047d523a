"""ttnn's submodules, such as ttnn.device. They can be imported wherever ttnn is Cradle's.

Nearly all that they hold is in ttnn itself too, so each has ttnn's names and a few of its own.
"""

from __future__ import annotations

import difflib
import functools
import sys
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import launch, parameters, placeholders, system, topology
from .errors import NotModelledError
from .global_semaphore import GlobalSemaphore

TTNN = f"{__package__}.ttnn"

CLUSTER = {"ClusterType": parameters.ClusterType, "get_cluster_type": system.get_cluster_type}
OWN_NAMES: dict[str, dict[str, object]] = {
    "cluster": CLUSTER,
    "core": {},
    "database": {"SQLITE_CONNECTION": None},
    "device": {"is_blackhole": system.is_blackhole, "is_wormhole_b0": system.is_wormhole_b0},
    "distributed": {},
    "experimental": {"generic_op": launch.experimental_generic_op,
                     "prepare_generic_op": launch.prepare_generic_op},
    "tracer": {"disable_tracing": lambda: None},  # it cannot have been enabled
    "types": {"BlackholeComputeKernelConfig": parameters.WormholeComputeKernelConfig},
    "_ttnn": {},
    "_ttnn.bfp_utils": {name: placeholders.placeholder(name)
                        for name in placeholders.OF_BFP_UTILS},
    "_ttnn.cluster": CLUSTER,
    "_ttnn.device": {},
    "_ttnn.fabric": {},
    "_ttnn.global_semaphore": {"global_semaphore": GlobalSemaphore},
    "_ttnn.multi_device": {"SystemMeshDescriptor": system.SystemMeshDescriptor},
    "_ttnn.multi_device.experimental": {
        "get_worker_noc_hop_distance": topology.get_worker_noc_hop_distance},
    "_ttnn.operations": {},
    "_ttnn.operations.ccl": {},
    "_ttnn.operations.experimental": {},
    "_ttnn.operations.experimental.ccl_experimental": {},
    "_ttnn.program_descriptor": {},
    "_ttnn.tensor": {},
    "_ttnn.types": {},
}


def not_modelled(path: str) -> str:
    alike = difflib.get_close_matches(path, sys.modules[TTNN].__all__, n=1, cutoff=0.85)
    hint = f" (did you mean ttnn.{alike[0]}?)" if alike else ""
    return (f"Cradle does not model ttnn.{path}{hint}. It has the part of ttnn that launches "
            "kernels by generic_op; work out expected values with torch or NumPy.")


def attribute(prefix: str, name: str) -> Any:
    """The __getattr__ of ttnn and of its submodules. `prefix` is "" or such as "device."."""
    __tracebackhide__ = True
    if prefix + name in OWN_NAMES:
        return submodule(prefix + name)
    if name in sys.modules[TTNN].__all__:
        return vars(sys.modules[TTNN])[name]
    if name in placeholders.NAMES:
        return placeholders.placeholder(name)
    raise NotModelledError(not_modelled(prefix + name))


@functools.cache
def submodule(path: str) -> ModuleType:
    module = ModuleType(f"ttnn.{path}")
    vars(module).update(OWN_NAMES[path], __path__=[],
                        __getattr__=functools.partial(attribute, f"{path}."))
    return module


class Importer(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_where: object) -> ModuleSpec | None:
        for package in (TTNN, "ttnn"):
            path = fullname.removeprefix(f"{package}.")
            if path != fullname and sys.modules.get(package) is sys.modules[TTNN]:
                if path not in OWN_NAMES:
                    raise ImportError(not_modelled(path), name=fullname)
                return ModuleSpec(fullname, self, loader_state=path, is_package=True)
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return submodule(spec.loader_state)

    def exec_module(self, module: ModuleType) -> None:
        pass


sys.meta_path.insert(0, Importer())
