"""The audit of an image's instructions blames the lines that hold what the board lacks."""

import pytest

from harness import MARK, kernel


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_each_kind_of_instruction_is_found_at_its_line_and_no_other(bench, device):
    on_n150 = MARK if device == "n150" else ""
    guilty = bench.source("k.cpp", rf"""
        __attribute__((noinline)) void pause() {{ asm volatile("nop"); }}
        void kernel_main() {{
            pause();
            asm volatile(".option push\n.option rvc\nc.nop\nc.nop\n.option pop"); {MARK}
            asm volatile("fadd.s ft0, ft0, ft0"); {MARK}
            asm volatile("lr.w zero, (sp)"); {MARK}
            asm volatile("ecall"); {MARK}
            asm volatile("clmul zero, zero, zero"); {MARK}
            asm volatile("amoadd.w zero, zero, (%0)" : : "r"(0x30000)); {on_n150}
            asm volatile("sh1add zero, zero, zero"); {on_n150}
            pause();
        }}
        """)
    result = bench.run(bench.case(device=device, kernels=[kernel("k.cpp")]))
    assert result.status == 1 and result.kinds == {"illegal-instruction"}
    assert result.lines("illegal-instruction") == guilty
