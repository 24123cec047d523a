"""Habits of kernels in which one source serves every core and RISC."""

import pytest

from harness import ONE_CORE, TEST_KERNELS, cb, kernel, marked_lines

ARGUMENTS = TEST_KERNELS / "roles/arguments.cpp"


def run_arguments(bench, used):
    return bench.run(bench.case(kernels=[kernel(str(ARGUMENTS), defines={"USED": used},
                                                named_compile_time_args={"own": 7})]))


def test_the_arguments_of_another_role_may_be_missing(bench):
    result = run_arguments(bench, 0)
    result.assert_clean()
    assert "7" in "".join(result.printed())


@pytest.mark.parametrize("used", [1, 2, 3, 4])
def test_but_not_if_they_are_used(bench, used):
    result = run_arguments(bench, used)
    assert result.status == 1 and len(result.findings) == 1, result.output
    line = sorted(marked_lines(ARGUMENTS.read_text()))[used - 1]
    assert line in result.lines(result.findings[0]["kind"]), result.output


def test_names_take_no_local_ram(bench):
    names = {f"a name that another role of the kernel has {n}": n for n in range(200)}
    entry = kernel(str(ARGUMENTS), defines={"USED": 0}, named_compile_time_args={**names, "own": 7})
    bench.run(bench.case(kernels=[entry])).assert_clean()


@pytest.mark.parametrize("size, errors", [(64, []), (128, ["multicast"])])
def test_a_multicast_may_reach_idle_cores_where_every_core_keeps_room(bench, size, errors):
    def shard():
        return {"dtype": "uint8", "shape": [1, 64], "memory": "l1",
                "shard": {"strategy": "height", "shape": [1, 64], "core_ranges": ONE_CORE}}

    result = bench.run(bench.case(
        tensors={"above": shard(), "target": shard()},
        semaphores=[{"id": 0, "core_ranges": ONE_CORE}],
        kernels=[kernel(str(TEST_KERNELS / "roles/wide_multicast.cpp"), defines={"BYTES": size},
                        common_runtime_args=[{"address": "target"}])]))
    assert [each["kind"] for each in result.findings if each["severity"] == "error"] == errors


@pytest.mark.parametrize("reconfigures, errors", [(1, []), (0, ["data-format"])])
def test_the_format_of_an_absent_buffer_is_an_error_only_in_use(bench, reconfigures, errors):
    result = bench.run(bench.case(
        cbs=[cb(16, 2048, 1, data_format="bfloat16")],
        kernels=[kernel(str(TEST_KERNELS / "roles/any_start_up.cpp"), "compute",
                        defines={"RECONFIGURES": reconfigures})]))
    found = [each["kind"] for each in result.findings if each["severity"] == "error"]
    assert found == errors and "CB 0, which is not declared" in result.output, result.output
