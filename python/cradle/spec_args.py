"""One kernel's KernelRunArgs, held to its schema: each name on each core, and nothing else."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Iterator, Mapping

from .cores import Core, CoreCoord, as_core
from .errors import InputError, require, require_list
from .program_spec import KernelRunArgs, KernelSpec
from .spec_names import NamedWords


@dataclass
class KernelArguments:
    kernel: KernelSpec
    values: KernelRunArgs
    cores: list[CoreCoord]  # in libcradle's order

    def error(self, problem: str) -> InputError:
        return InputError(f"kernel '{self.kernel.unique_id}': {problem}")

    def sized(self, given: Any, size: int | None, what: str) -> list[int]:
        """With no size, it is one word."""
        words = [given] if size is None else require_list(given, what)
        if size is not None and len(words) != size:
            raise self.error(f"{what} has {len(words)} values, but {size} are declared")
        return words

    def on_cores(self, given: Mapping[Core, Any], size: int | None, what: str) -> list[list[int]]:
        require(dict, given, what)
        by_core = {as_core(core): value for core, value in given.items()}
        if len(by_core) < len(given):
            raise self.error(f"{what} has a node twice")
        for core in sorted(by_core.keys() - set(self.cores)):
            raise self.error(f"{what} has a value for {core}, where the kernel does not run")
        if size != 0 and (missing := set(self.cores) - by_core.keys()):
            raise self.error(f"{what} has no value for {min(missing)}")
        return [self.sized(by_core.get(core, []), size, what) for core in self.cores]

    def table(self, field: str, declared: list[tuple[str, Any]]) -> Iterator[NamedWords]:
        given, is_common = getattr(self.values, field), field.startswith("common")
        for name in sorted(given.keys() - dict(declared).keys()):
            raise self.error(f"{field} has '{name}', which runtime_arg_schema does not declare")
        for name, size in declared:
            if name not in given:
                raise self.error(f"{field} lacks '{name}', which runtime_arg_schema declares")
            what = f"{field}['{name}']"
            rows = ([self.sized(given[name], size, what)] if is_common
                    else self.on_cores(given[name], size, what))
            yield NamedWords(name, f"named_{'common_' * is_common}runtime_args", size is not None,
                             [word for row in rows for word in row])

    def named(self) -> Iterator[NamedWords]:
        """But for the compile-time scalars, which any kernel may have."""
        schema = self.kernel.runtime_arg_schema
        for name, values in self.kernel.compile_time_array_args.items():
            yield NamedWords(name, "named_compile_time_args", True, require_list(values, name))
        for prefix in ("", "common_"):
            names, arrays = (require_list(getattr(schema, prefix + key), prefix + key)
                             for key in ("runtime_arg_names", "runtime_array_args"))
            yield from self.table(f"{prefix}runtime_arg_values", [(name, None) for name in names])
            yield from self.table(f"{prefix}runtime_array_arg_values",
                                  [(array.name, array.size) for array in arrays])

    def varargs(self) -> list[tuple[CoreCoord, list[int]]]:
        return list(zip(self.cores, self.on_cores(
            self.values.advanced_options.runtime_varargs,
            self.kernel.advanced_options.num_runtime_varargs, "runtime_varargs")))

    def common_varargs(self) -> list[int]:
        return self.sized(self.values.advanced_options.common_runtime_varargs,
                          self.kernel.advanced_options.num_common_runtime_varargs,
                          "common_runtime_varargs")
