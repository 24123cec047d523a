// What the C and C++ libraries expect of the system under them. A kernel ends through the engine,
// and whatever would abort or throw is a failed assertion. There is no heap: see host/image/link.c.
#include <cstddef>
#include <cstring>

#include "abi/noc_registers.h"
#include "cradle/text.h"

namespace {

[[noreturn]] void fail(const char *why) {
    cradle::note(CRADLE_NOTE_ASSERT, why, strlen(why));
    __builtin_trap();
}

template <cradle::Literal Why>
[[noreturn]] void fail() {
    cradle::note_text<Why>(CRADLE_NOTE_ASSERT);
    __builtin_trap();
}

#define PLACE(name, address) asm(".globl " #name "\n.set " #name ", %0" : : "i"(address))
#define IN_PORT(field) (CRADLE_PORT_BASE + offsetof(cradle_port, field))

// The variables of a card's firmware, which kernels declare for themselves. This emits no code.
[[gnu::used]] void place_variables() {
    PLACE(my_logical_x_, IN_PORT(logical_x));
    PLACE(my_logical_y_, IN_PORT(logical_y));
    PLACE(my_relative_x_, IN_PORT(logical_x));
    PLACE(my_relative_y_, IN_PORT(logical_y));
    PLACE(worker_logical_col_to_virtual_col, IN_PORT(column_tiles));
    PLACE(worker_logical_row_to_virtual_row, IN_PORT(row_tiles));
    PLACE(noc_reads_num_issued, CRADLE_NOC_COUNTER(0, CRADLE_READS_ISSUED, 0));
    PLACE(noc_nonposted_writes_num_issued, CRADLE_NOC_COUNTER(0, CRADLE_WRITES_ISSUED, 0));
    PLACE(noc_nonposted_writes_acked, CRADLE_NOC_COUNTER(0, CRADLE_WRITES_ACKED, 0));
    PLACE(noc_nonposted_atomics_acked, CRADLE_NOC_COUNTER(0, CRADLE_ATOMICS_ACKED, 0));
    PLACE(noc_posted_writes_num_issued, CRADLE_NOC_COUNTER(0, CRADLE_POSTED_ISSUED, 0));
}

} // namespace

extern "C" {

[[noreturn]] void cradle_exit() {
    cradle::call<CRADLE_CALL_EXIT>();
    __builtin_unreachable();
}

void abort() {
    fail<"abort()">();
}

// On a card it loops for ever.
void exit(int) {
    fail<"exit(): a kernel ends by returning from kernel_main">();
}

void _exit(int status) {
    exit(status);
}

void __assert_func(const char *, int, const char *, const char *condition) {
    fail(condition);
}

void __cxa_pure_virtual() {
    fail<"a call of a pure virtual function">();
}

} // extern "C"

// A virtual destructor refers to these, though nothing can have come from `new`.
void operator delete(void *pointer) noexcept {
    if (pointer)
        fail<"delete, of what new did not give">();
}

void operator delete(void *pointer, size_t) noexcept {
    operator delete(pointer);
}

// What the headers of libstdc++ leave to its library.
namespace std {

void terminate() noexcept {
    fail<"std::terminate()">();
}

void __throw_bad_alloc() {
    fail<"std::bad_alloc">();
}

void __throw_bad_array_new_length() {
    fail<"std::bad_array_new_length">();
}

void __throw_bad_function_call() {
    fail<"std::bad_function_call">();
}

void __throw_invalid_argument(const char *why) {
    fail(why);
}

void __throw_length_error(const char *why) {
    fail(why);
}

void __throw_logic_error(const char *why) {
    fail(why);
}

void __throw_out_of_range(const char *why) {
    fail(why);
}

void __throw_out_of_range_fmt(const char *, ...) {
    fail<"std::out_of_range">();
}

} // namespace std
