// What needs no NOC: arguments, coordinates, buffers and their formats, the clock. It runs on core
// (2, 1), with the arguments that test_api.py gives it.
#include "api/dataflow/circular_buffer.h"
#include "api/dataflow/dataflow_buffer.h"
#include "dataflow_api.h"
#include "experimental/kernel_args.h"

#include "checks.h"

constexpr uint32_t RING = 16; // three pages of MOVED bytes, in bfloat16 tiles of 16 by 32
constexpr uint32_t UNDECLARED = 17;

void arguments() {
    static_assert(get_compile_time_arg_val(1) == ROW && kernel_compile_time_args[3] == ROW);
    static_assert(get_named_compile_time_arg_val("answer") == 42);
    ASSERT(get_arg_val<int32_t>(0) == -7 && get_arg_val<float>(1) == 0.5F);
    ASSERT(words(get_arg_addr(0))[2] == my_x[NOC] && get_arg_val<uint32_t>(3) == my_y[NOC]);
    ASSERT(*words(get_common_arg_addr(1)) == result_address());

    using namespace experimental;
    static_assert(get_arg(CtaVal<uint32_t>{3}) == 3);
    ASSERT(get_arg(RtaArg<float>{WORD}) == 0.5F);
    ASSERT(get_arg(CrtaArg<uint32_t>{WORD}) == result_address());
}

void coordinates() {
    ASSERT(get_absolute_logical_x() == 2 && get_absolute_logical_y() == 1);
    ASSERT(get_relative_logical_x() == 2 && get_relative_logical_y() == 1);
    ASSERT(my_x[NOC] == VIRTUAL_TENSIX_START_X + 2 && my_y[NOC] == VIRTUAL_TENSIX_START_Y + 1);
    ASSERT(get_noc_addr(3, 5, 0x1234) == 0x1430'0000'1234);

    const uint64_t rectangle = get_noc_multicast_addr(1, 2, 3, 5, 0x1234);
    ASSERT(rectangle == 0x0081'1430'0000'1234 && NOC_LOCAL_ADDR_OFFSET(rectangle) == 0x1234);
    ASSERT(NOC_MCAST_ADDR_START_X(rectangle) == 1 && NOC_MCAST_ADDR_START_Y(rectangle) == 2);
    ASSERT(NOC_MCAST_ADDR_END_X(rectangle) == 3 && NOC_MCAST_ADDR_END_Y(rectangle) == 5);
    ASSERT(is_l1_address(rectangle) && !is_l1_address(RISCV_DEBUG_REG_WALL_CLOCK_L));
    ASSERT(get_semaphore(1) - get_semaphore(0) == 16 && *words(get_semaphore(1)) == 0);
}

void formats() {
    static_assert(get_tile_size(RING) == 1024 && get_dataformat(RING) == DataFormat::Float16_b);
    static_assert(get_tile_hw(RING) == 512 && get_tile_num_faces(RING) == 2);
    static_assert(get_tile_size(INBOX) == 4096 && get_tile_num_faces(INBOX) == 4);
    static_assert(get_tile_size(UNDECLARED) == 1088);

    constexpr DataflowBuffer ring(RING);
    static_assert(ring.get_id() == RING && ring.get_dataformat() == DataFormat::Float16_b);
    static_assert(ring.get_tile_size() == 1024 && ring.get_tile_hw() == 512);
    static_assert(ring.get_tile_r_dim() == 16 && ring.get_tile_c_dim() == 32);
    static_assert(ring.get_face_r_dim() == 16 && ring.get_tile_num_faces() == 2);
    ASSERT(ring.get_entry_size() == MOVED && ring.get_stride_size() == MOVED);
    ASSERT(ring.get_local_num_entries() == 3 && ring.get_ring_span_num_entries() == 3);
    ASSERT(ring.get_local_size_bytes() == 3 * MOVED && ring.get_ring_span_bytes() == 3 * MOVED);
}

// Four pages go round a ring of three.
void buffer_functions() {
    const uint32_t base = get_read_ptr(RING);
    ASSERT(get_local_cb_interface(RING).fifo_limit == base + 3 * MOVED);
    for (uint32_t page = 0; page < 4; page++)
        check_arrival([&](uint32_t from, uint64_t to) {
            ASSERT(cb_pages_reservable_at_back(RING, 3) && !cb_pages_available_at_front(RING, 1));
            cb_reserve_back(RING, 1);
            ASSERT(get_write_ptr(RING) == base + page % 3 * MOVED);
            copy(from, get_write_ptr(RING), MOVED);
            cb_push_back(RING, 1);
            ASSERT(!cb_pages_reservable_at_back(RING, 3) && cb_pages_available_at_front(RING, 1));
            cb_wait_front(RING, 1);
            copy(get_read_ptr(RING), to, MOVED);
            cb_pop_front(RING, 1);
        });
}

void buffer_classes() {
    check_arrival([](uint32_t from, uint64_t to) {
        CircularBuffer producer(RING);
        DataflowBuffer consumer(producer.get_cb_id());
        const auto lock = producer.scoped_lock();
        producer.reserve_back(1);
        copy(from, consumer.scoped_write_lock().get_ptr().get_address(), MOVED);
        producer.push_back(1);
        ASSERT(!producer.pages_reservable_at_back(3) && consumer.pages_available_at_front(1));

        using enum CircularBuffer::AddrSelector;
        const Noc noc(NOC);
        const auto back =
            noc_traits_t<CircularBufferView<WRITE_PTR>>::src_addr<Noc::AddressType::LOCAL_L1>(
                use<WRITE_PTR>(producer), noc, {});
        ASSERT(back == use<READ_PTR>(producer).get_write_ptr() + MOVED);

        consumer.wait_front(1);
        copy(consumer.scoped_read_lock().get_ptr().get_address(), to, MOVED);
        consumer.pop_front(1);
        consumer.finish();
    });
}

void moved_pointers() {
    DataflowBuffer ring(RING);
    const uint32_t base = get_local_cb_interface(RING).fifo_limit - ring.get_total_size_bytes();
    ring.evil_set_write_ptr(base);
    ring.evil_set_read_ptr(base);
    ring.push_back(2);
    ring.pop_front(1);
    ASSERT(ring.get_write_ptr() == base + 2 * MOVED && ring.get_read_ptr() == base + MOVED);
}

void the_core_itself() {
    const uint32_t inbox = empty_inbox();
    zero_l1_buf(reinterpret_cast<uint32_t *>(inbox), MOVED);
    WRITE_REG(inbox, udivsi3_const_divisor<7>(100) + umodsi3_const_divisor<7>(mulsi3(10, 10)));
    set_l1_data_cache<true>();
    ASSERT(READ_REG(inbox) == 16 && reg_read(inbox + MOVED - WORD) == 0);
    ASSERT(reg_read(inbox + MOVED) == FILLER);

    const uint64_t before = get_timestamp();
    riscv_wait(10000);
    ASSERT(get_timestamp_32b() - uint32_t(before) >= 10000);
}

// A kernel that polls L1 by hand sees the increment in the end.
void polling() {
    noc_semaphore_inc(get_noc_addr(get_semaphore(0), NOC), 1, NOC);
    while (*words(get_semaphore(0)) == 0)
        invalidate_l1_cache();
    noc_async_atomic_barrier(NOC);

    uint32_t beats = 0;
    RISC_POST_HEARTBEAT(beats);
#ifdef ARCH_WORMHOLE
    ASSERT(beats == 1);
#endif
}

void kernel_main() {
    arguments();
    coordinates();
    formats();
    buffer_functions();
    buffer_classes();
    moved_pointers();
    the_core_itself();
    polling();
}
