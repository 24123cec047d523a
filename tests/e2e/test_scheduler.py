"""Kernels that poll by hand get on, and those that can never end are ended."""

import pytest

from harness import cb, kernel

ROW = [[0, 0, 3, 0]]

# A token goes round the cores against the scheduler's order. The first waits for it in a call, with
# its own signal still in flight, and the others by hand.
RELAY = """
    void kernel_main() {
        const uint32_t style = get_common_arg_val<uint32_t>(0), x = get_absolute_logical_x();
        auto *token = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
        auto *copy = reinterpret_cast<volatile uint32_t *>(get_write_ptr(0));
        const uint64_t next = get_noc_addr(get_arg_val<uint32_t>(0), my_y[0], get_semaphore(0));
        uint32_t tries = 0;
        for (uint32_t round = 1; round <= 100; ++round) {
            if (x == 0) noc_semaphore_inc(next, 1);
            switch (x == 0 ? -1 : style) {
            case 0: while (*token < round) {} break;
            case 1: while (*token < round) invalidate_l1_cache(); break;
            case 2: while (*token < round) ++tries; break;
            case 3: while (*token < round) { invalidate_l1_cache(); ++tries; } break;
            case 4: while (*token < round) for (volatile int i = 0; i < 20; i = i + 1) {} break;
            case 5:
                do {
                    noc_async_read(get_noc_addr(get_semaphore(0)), get_write_ptr(0), 4);
                    noc_async_read_barrier();
                } while (*copy < round);
            }
            noc_semaphore_wait_min(token, round);
            if (x != 0) noc_semaphore_inc(next, 1);
        }
        noc_async_atomic_barrier();
        ASSERT(*token == 100);
        *copy = tries;
    }
"""

ENDLESS = """
    #define half(n) reinterpret_cast<volatile uint16_t *>(get_semaphore(0))[n]
    #define byte(n) reinterpret_cast<volatile int8_t *>(get_semaphore(0))[n]
    void kernel_main() {
        auto *word = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
        const uint64_t zeros = get_noc_addr(MEM_ZEROS_BASE);
        switch (get_common_arg_val<uint32_t>(0)) {
        case 0: while (*word == 0) {} break;  // <-
        case 1: while (*word == 0) { invalidate_l1_cache(); } break;  // <-
        case 2: while (!cb_pages_available_at_front(0, 1)) {} break;  // <-
        case 3: for (;;) { *word = *word + 1; }  // <-
        case 4: for (;;) { noc_async_read(zeros, get_write_ptr(0), 32); }  // <-
        case 5: for (;;) { cb_reserve_back(0, 1); cb_push_back(0, 1); cb_pop_front(0, 1); }  // <-
        case 6: while ((*word >> 3 & 5) + half(1) * 3 < 7 || byte(2) < -1) {} break;  // <-
        }
    }
"""


def row_case(bench, source, choice, **more):
    entry = kernel(source, cores=ROW, common_runtime_args=[choice], **more)
    return bench.case(cbs=[cb(0, 64, 1, ROW)], kernels=[entry],
                      semaphores=[{"id": 0, "core_ranges": ROW, "initial_value": 0}])


@pytest.mark.parametrize("flags", [[], ["--sanitize"], ["--seed", 3]])
@pytest.mark.parametrize("style", range(6))
def test_polling_by_hand_gets_on_and_wastes_little(bench, style, flags):
    bench.source("relay.cpp", RELAY)
    args = [{"core_ranges": ROW, "args": [{"noc_x": ["(x + 3) % 4", 0]}]}]
    case = row_case(bench, "relay.cpp", style, runtime_args=args)
    bench.run(case, "--instruction-limit", 300_000_000, *flags).assert_clean()


def test_a_plain_store_wakes_the_other_risc(bench):
    bench.source("pair.cpp", """
        void kernel_main() {
            auto *ping = reinterpret_cast<volatile uint32_t *>(get_semaphore(0));
            auto *pong = reinterpret_cast<volatile uint32_t *>(get_semaphore(1));
            for (uint32_t round = 1; round <= 200; ++round) {
        #ifdef COMPILE_FOR_BRISC
                noc_semaphore_wait(ping, round);
                *pong = round;
        #else
                *ping = round;
                while (*pong != round) {}
        #endif
            }
        }
    """)
    semaphores = [{"id": n, "core_ranges": "all", "initial_value": 0} for n in (0, 1)]
    case = bench.case(semaphores=semaphores,
                      kernels=[kernel("pair.cpp", config) for config in ("reader", "writer")])
    bench.run(case).assert_clean()


@pytest.mark.parametrize("flags", [[], ["--sanitize"]])
@pytest.mark.parametrize("loop", [0, 1, 2, 6])
def test_a_spin_that_nothing_can_end_is_found_without_a_budget(bench, loop, flags):
    lines = sorted(bench.source("endless.cpp", ENDLESS))
    result = bench.run(row_case(bench, "endless.cpp", loop), "--instruction-limit", 10**15, *flags)
    assert (result.status, result.kinds) == (1, {"instruction-limit"})
    assert result.lines("instruction-limit") == {lines[loop]}
    assert len(result.findings[0]["places"]) == 4


@pytest.mark.parametrize("loop", [3, 4, 5])
def test_a_busy_loop_runs_out_of_instructions(bench, loop):
    lines = sorted(bench.source("endless.cpp", ENDLESS))
    result = bench.run(row_case(bench, "endless.cpp", loop), "--instruction-limit", 10**7)
    assert (result.status, result.kinds) == (1, {"instruction-limit"})
    assert result.lines("instruction-limit") == {lines[loop]}


def test_long_work_is_preempted_but_not_mistaken_for_a_spin(bench):
    bench.source("long.cpp", """
        void kernel_main() {
            uint32_t sum = 0;
            for (uint32_t i = 0; i < 40'000'000; ++i)
                asm volatile("add %0, %0, %1" : "+r"(sum) : "r"(i));
            ASSERT(sum == static_cast<uint32_t>(40'000'000ULL * 39'999'999 / 2));
            for (volatile uint32_t i = 0; i < 1000; i = i + 1) invalidate_l1_cache();
        }
    """)
    bench.run(bench.case(kernels=[kernel("long.cpp", cores=[[0, 0, 1, 0]])])).assert_clean()
