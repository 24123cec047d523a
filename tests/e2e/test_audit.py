"""The audit of an image's instructions blames the lines that hold what the board lacks."""

import pytest

from harness import kernel, kernel_text, marked_lines


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_each_kind_of_instruction_is_found_at_its_line_and_no_other(bench, device):
    source = kernel_text("audit/instructions.cpp")
    illegal = bench.source("k.cpp", source)
    if device == "n150":
        illegal |= marked_lines(source, "// <- n150")
    result = bench.run(bench.case(device=device, kernels=[kernel("k.cpp")]))
    assert result.status == 1 and result.kinds == {"illegal-instruction"}
    assert result.lines("illegal-instruction") == illegal
