"""What an image brings along: start-up, the C library, the user's lines, and the audit."""

import numpy as np
import pytest

from harness import MARK, kernel


def run(bench, *flags, args=(), device="p150", source="k.cpp", **keys):
    entry = kernel(source, tensors=keys.get("tensors", ()), common_runtime_args=list(args))
    return bench.run(bench.case(device=device, kernels=[entry], **keys), *flags)


def test_globals_are_laid_out_and_constructed(bench):
    bench.source("k.cpp", """
        volatile uint32_t given = 11, zero;
        thread_local volatile uint32_t own_given = 22, own_zero;
        alignas(64) volatile uint8_t aligned[3];
        struct Early {
            uint32_t value = given + 1;
            ~Early() { ASSERT(false); }
        } early;
        struct Shape {
            virtual ~Shape() = default;
            virtual uint32_t sides() const = 0;
        };
        struct Square : Shape {
            uint32_t sides() const override { return 4; }
        };

        void kernel_main() {
            static Square square;
            static Early late;
            Shape *volatile shape = &square;
            volatile uint32_t *volatile first_word = nullptr;
            *first_word = 5;
            own_zero = own_zero + 7;
            const uint32_t words[] = {given, zero, own_given, own_zero, early.value + late.value,
                                      uint32_t(aligned) % 64, shape->sides(), *first_word};
            memcpy(reinterpret_cast<void *>(get_common_arg_val<uint32_t>(0)), words, sizeof words);
        }
    """)
    shard = {"strategy": "height", "shape": [1, 8], "core_ranges": [[0, 0, 0, 0]]}
    result = run(bench, tensors={"out": {"dtype": "uint32", "shape": [1, 8], "memory": "l1",
                                         "shard": shard}})
    result.assert_clean()
    np.testing.assert_array_equal(result.tensor("out"), [[11, 0, 22, 7, 24, 0, 4, 5]])


FAULTS = """
    #include <cassert>
    #include <cstdlib>
    #include <optional>

    [[gnu::noinline]] void fail(uint32_t how) {
        std::array<uint32_t, 2> pair{};
        std::optional<uint32_t> nothing;
        auto copy = [&](uint32_t bytes) __attribute__((noinline)) {
            memcpy(reinterpret_cast<void *>(0x40000000), pair.data(), bytes); // copy
        };
        if (how == 0)
            abort(); // abort
        if (how == 1)
            cb_push_back(0, pair.at(how + 1)); // at
        if (how == 2)
            cb_push_back(0, nothing.value()); // value
        assert(how != 3); // assert
        if (how == 4)
            copy(how); // copy
        if (how == 5)
            __builtin_trap(); // trap
        if (how == 6)
            exit(0); // exit
        if (how == 7)
            reinterpret_cast<void (*)()>(0x80000010)(); // jump
    }

    void kernel_main() {
        fail(get_common_arg_val<uint32_t>(0)); // always
    }
"""


@pytest.mark.parametrize("how, mark, kind", [
    (0, "abort", "assert"), (1, "at", "assert"), (2, "value", "assert"), (3, "assert", "assert"),
    (4, "copy", "bad-access"), (5, "trap", "illegal-instruction"), (6, "exit", "assert"),
    (7, "jump", "bad-access"),
])
def test_a_fault_in_a_library_is_placed_at_the_users_calls(bench, how, mark, kind):
    marked = FAULTS.replace(f"// {mark}\n", MARK + "\n").replace("// always", MARK)
    lines = bench.source("k.cpp", marked)
    result = run(bench, args=[how])
    [finding] = result.findings
    assert (result.status, finding["kind"]) == (1, kind)
    assert [place["line"] for place in finding["places"]] == sorted(lines)


def test_a_trap_that_is_never_reached_is_no_finding(bench):
    bench.source("k.cpp", FAULTS)
    run(bench, args=[8]).assert_clean()


@pytest.mark.parametrize("statement, feature", [
    ('printf("%d", 1)', "standard input and output"),
    ("cb_push_back(0, time(nullptr))", "the time of day"),
    ("cb_push_back(0, uintptr_t(malloc(4)))", "the heap"),
])
def test_what_needs_a_system_is_refused_at_its_line(bench, statement, feature):
    [line] = bench.source("k.cpp", f"""
        #include <cstdio>
        #include <cstdlib>
        #include <ctime>
        void kernel_main() {{
            {statement}; // <-
        }}
    """)
    result = run(bench)
    assert result.status == 2 and "__wrap_" not in result.output
    assert f"Cradle does not model {feature}" in result.output and f"k.cpp:{line}:" in result.output


@pytest.mark.parametrize("how", range(3))
def test_the_sanitizer_stops_a_store_before_it_wrecks_the_firmware(bench, how):
    lines = bench.source("k.cpp", """
        void kernel_main() {
            const uint32_t how = get_common_arg_val<uint32_t>(0);
            auto *wild = reinterpret_cast<uint32_t *>(0x80040000);
            for (uint32_t i = 0; how == 0 && i < 0x100000; i++) wild[i] = i; // <-
            if (how == 1) memset(wild, 1, 0x100000); // <-
            if (how == 2) memcpy(wild, reinterpret_cast<void *>(0x20000), 0x100000); // <-
        }
    """)
    result = run(bench, "--sanitize", args=[how])
    assert (result.status, result.lines("bad-access")) == (1, {sorted(lines)[how]}), result.output


def test_a_caller_is_named_without_its_template_arguments(bench):
    bench.source("k.cpp", """
        void fail() { ASSERT(false); }
        template <typename T> void pass_on(T) { fail(); }
        void kernel_main() { pass_on(std::array<int, 2>{}); }
    """)
    assert "called from pass_on\n" in run(bench).output


def test_twins_in_two_folders_each_report_their_own_path(bench):
    for folder in "left", "right":
        (bench.folder / folder).mkdir()
        bench.source(f"{folder}/k.cpp", "void kernel_main() { ASSERT(false); }")
        [finding] = run(bench, source=f"{folder}/k.cpp").findings
        assert finding["places"][0]["file"].endswith(f"{folder}/k.cpp")


@pytest.mark.parametrize("device", ["p150", "n150"])
def test_the_audit_names_each_line_that_the_board_cannot_run(bench, device):
    wormhole = MARK if device == "n150" else ""
    lines = bench.source("k.cpp", f"""
        void kernel_main() {{
            if (get_common_arg_val<uint32_t>(0) == 0)
                return;
            asm volatile(".2byte 0x0001, 0x0001"); // <-
            asm volatile("fadd.s f0, f1, f2"); // <-
            asm volatile("lr.w zero, (zero)"); // <-
            asm volatile("ecall"); // <-
            asm volatile("csrw satp, zero"); // <-
            asm volatile("bset zero, zero, zero"); // <-
            asm volatile("amoadd.w zero, zero, (zero)"); {wormhole}
            asm volatile("sh1add zero, zero, zero"); {wormhole}
            asm volatile("clz zero, zero"); {wormhole}
            asm volatile("fence; mulhu zero, zero, zero");
        }}
    """)
    result = run(bench, args=[0], device=device)
    assert (result.status, result.lines("illegal-instruction")) == (1, lines), result.output


def test_code_past_the_boards_limit_is_a_warning(bench):
    bench.source("k.cpp", r"""void kernel_main() { asm volatile(".rept 4200; nop; .endr"); }""")
    result = run(bench, device="n150")
    assert (result.status, result.kinds) == (0, {"code-size"}), result.output
