// Fills this core's shard of tensor::seen with what each kind of name gives.
// lint: -include tests/lint/bindings.h
#include "api/dataflow/dataflow_buffer.h"
#include "api/scratchpad.h"
#include "api/semaphore.h"
#include "api/tensor/local_tensor_accessor.h"

void kernel_main() {
    LocalTensorAccessor<uint32_t> seen(tensor::seen);
    uint32_t next = 0;
    const auto note = [&](uint32_t word) { seen[next++] = word; };

    constexpr auto primes = get_arg(args::primes);
    note(primes[2] + get_arg(args::own) + get_arg(args::shared));
    for (const uint32_t word : get_arg(args::own_pair))
        note(word);
    note(get_arg(args::shared_pair)[1]);
    note(get_vararg(0));
    note(get_common_vararg(1));
    note(get_compile_time_vararg<0>() + get_compile_time_vararg(get_arg(args::own) % 2));
    note(get_num_compile_time_varargs());
    Semaphore sem(sem::ready);
    note(sem.value());

    Scratchpad<uint32_t> pad(scratch::pad);
    note(pad.size());
    note(static_cast<uint32_t>(pad.get_dataformat()));
    Noc noc;
    const auto fetch = [&](const auto &table) {
        noc.async_read(table, pad, pad.size_in_bytes(), {.page_id = 1}, {});
        noc.async_read_barrier();
        note(pad[3]);
    };
    std::apply([&](const auto &...each) { (fetch(each), ...); },
               make_tensor_accessors(tensor::tables));

    constexpr const auto *absent = tensor::get_token_if_present<"absent">();
    if constexpr (absent != nullptr)
        fetch(TensorAccessor(*absent));
    constexpr const auto *buffer = dfb::get_token_if_present<"buffer">();
    if constexpr (buffer != nullptr)
        note(DataflowBuffer(*buffer).get_id());
    note(scratch::get_token_if_present<"pad">() != nullptr);
    note(get_num_threads() + get_my_thread_id());
}
