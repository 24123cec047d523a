"""The small headers that kernels include, and those that Cradle refuses by name."""

import pytest

from harness import kernel, kernel_text


def run(bench, source, *flags):
    bench.source("k.cpp", source)
    return bench.run(bench.case(kernels=[kernel("k.cpp", runtime_args=[0])]), *flags)


def test_names_have_upstream_s_values(bench):
    run(bench, kernel_text("common_headers/names.cpp")).assert_clean()


@pytest.mark.parametrize("header, feature", [
    ("eth_l1_address_map.h", "Ethernet"),
    ("hostdevcommon/fabric_common.h", "fabric"),
    ("fabric/fabric_edm_packet_header.hpp", "fabric"),
    ("tt_metal/fabric/hw/inc/linear/api.h", "fabric"),
    ("api/socket_api.h", "sockets")])
def test_a_header_that_is_not_modelled_is_refused_by_name(bench, header, feature):
    result = run(bench, f'#include "{header}"\nvoid kernel_main() {{}}\n')
    assert result.status == 2
    assert f"Cradle does not model {feature}" in result.output and "k.cpp:1" in result.output


@pytest.mark.parametrize("header", ["api/compute/bcast.h", "compute_kernel_api/matmul.h"])
def test_the_compute_api_needs_a_compute_kernel(bench, header):
    result = run(bench, f'#include "{header}"\nvoid kernel_main() {{}}\n')
    assert result.status == 2
    assert "whose config is compute" in result.output and "k.cpp:1" in result.output


def test_a_user_s_missing_header_is_not_taken_for_one(bench):
    result = run(bench, '#include "precompute_tables.h"\nvoid kernel_main() {}\n')
    assert result.status == 2
    assert "precompute_tables.h" in result.output and "does not model" not in result.output


@pytest.mark.parametrize("call, feature", [
    ("ckernel::mailbox_write(ckernel::MathThreadId, 1)", "mailboxes on NCRISC"),
    ("experimental::remote_cb_wait_front(0, 1)", "remote buffers"),
    ("experimental::resize_remote_sender_cb_interface<true>(0, 64, noc_index)", "remote buffers")])
def test_some_headers_refuse_only_when_used(bench, call, feature):
    source = kernel_text("common_headers/refused_call.cpp")
    run(bench, source, "-DUSED=false", f"-DCALL={call}").assert_clean()
    result = run(bench, source, "-DUSED=true", f"-DCALL={call}")
    assert result.status == 2 and f"Cradle does not model {feature}" in result.output
