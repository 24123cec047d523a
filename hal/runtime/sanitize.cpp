// The hooks that GCC's -fsanitize=thread calls. Each posts what its caller is about to do, and the
// host does the rest (host/sanitize). They use the stack only when the ring is full.
#include "cradle/engine.h"

// The call to the running hook.
#define SITE (address_of(__builtin_return_address(0)) - 4)

namespace {

CRADLE_INLINE uint32_t address_of(const volatile void *pointer) {
    return reinterpret_cast<uintptr_t>(pointer);
}

// The engine puts ra back, so the hooks need no frame to be traced to their callers.
[[noreturn]] CRADLE_INLINE void stop_at(uint32_t address, bool is_store) {
    asm volatile("mv a0, %[address]\n\t"
                 "li a1, %[is_store]\n\t"
                 "mv a2, ra\n\t" CRADLE_ASM_CALL
                 :
                 : [address] "r"(address), [is_store] "i"(is_store),
                   CRADLE_CALL_OPERANDS(CRADLE_CALL_STRAY));
    __builtin_trap();
}

// Local RAM and the port are the RISC's alone, and the registers between them trap. The firmware's
// memory is mapped, and a stray store there could leave nobody to report it, so the RISC stops
// first.
CRADLE_INLINE bool is_private(const volatile void *pointer, cradle_request_kind kind) {
    const uint32_t address = address_of(pointer);
    if (__builtin_expect(address < CRADLE_DEVICE_BASE, 1))
        return false;
    if (address < CRADLE_ARENA_END)
        stop_at(address, kind == CRADLE_STORE);
    return true;
}

// Unlike cradle::post_from(), this leaves ra alone while there is room, and so needs no frame.
CRADLE_INLINE void announce(uint32_t site, cradle_request_kind kind, uint32_t local = 0,
                            uint32_t detail = 0, uint32_t size = 0) {
    auto *port = reinterpret_cast<volatile cradle_port *>(CRADLE_PORT_BASE);
    auto *request = reinterpret_cast<volatile cradle_request *>(port->head);
    request->op = kind;
    request->site = site;
    request->local = local;
    request->remote_low = detail;
    request->size = size;
    port->head = address_of(request + 1);
    if (__builtin_expect(address_of(request + 1) >= port->limit, 0))
        cradle::call<CRADLE_CALL_DRAIN>();
}

CRADLE_INLINE void watch(uint32_t site, cradle_request_kind kind, const volatile void *pointer,
                         uint32_t size, uint32_t flags) {
    uint32_t alignment = flags & CRADLE_ACCESS_RANGE ? 1 : size < 4 ? size : 4;
    if (!is_private(pointer, kind) || address_of(pointer) % alignment != 0)
        announce(site, kind, address_of(pointer), flags, size);
}

CRADLE_INLINE void watch_copy(uint32_t site, const void *to, const void *from, uint32_t size) {
    if (size == 0)
        return;
    const bool from_private = is_private(from, CRADLE_LOAD);
    if (!is_private(to, CRADLE_STORE) || !from_private)
        announce(site, CRADLE_COPY, address_of(to), address_of(from), size);
}

// The store goes first, or what the load saw would hide a race with a plain store.
CRADLE_INLINE void watch_exchange(uint32_t site, const volatile uint32_t *word) {
    watch(site, CRADLE_STORE, word, sizeof *word, CRADLE_ACCESS_ATOMIC);
    watch(site, CRADLE_LOAD, word, sizeof *word, CRADLE_ACCESS_ATOMIC);
}

} // namespace

#define ACCESS_HOOK(name, kind, size, flags)                                                       \
    void __tsan_##name##size(void *pointer) {                                                      \
        watch(SITE, kind, pointer, size, flags);                                                   \
    }

#define ACCESS_HOOKS(size)                                                                         \
    ACCESS_HOOK(read, CRADLE_LOAD, size, 0)                                                        \
    ACCESS_HOOK(write, CRADLE_STORE, size, 0)                                                      \
    ACCESS_HOOK(volatile_read, CRADLE_LOAD, size, CRADLE_ACCESS_VOLATILE)                          \
    ACCESS_HOOK(volatile_write, CRADLE_STORE, size, CRADLE_ACCESS_VOLATILE)

#define ATOMIC_ACCESS_HOOKS(bits)                                                                  \
    uint##bits##_t __tsan_atomic##bits##_load(const volatile uint##bits##_t *pointer, int) {       \
        watch(SITE, CRADLE_LOAD, pointer, sizeof *pointer, CRADLE_ACCESS_ATOMIC);                  \
        return *pointer;                                                                           \
    }                                                                                              \
    void __tsan_atomic##bits##_store(volatile uint##bits##_t *pointer, uint##bits##_t value,       \
                                     int) {                                                        \
        watch(SITE, CRADLE_STORE, pointer, sizeof *pointer, CRADLE_ACCESS_ATOMIC);                 \
        *pointer = value;                                                                          \
    }

// The instruction is the one that a plain image has, so a board that lacks it is still told so.
#define EXCHANGE_HOOK(name, instruction, operand)                                                  \
    uint32_t __tsan_atomic32_##name(volatile uint32_t *word, uint32_t value, int) {                \
        watch_exchange(SITE, word);                                                                \
        asm volatile(instruction " %0, %2, %1" : "=r"(value), "+A"(*word) : "r"(operand));         \
        return value;                                                                              \
    }

extern "C" {

ACCESS_HOOKS(1)
ACCESS_HOOKS(2)
ACCESS_HOOKS(4)
ACCESS_HOOKS(8)
ACCESS_HOOKS(16)

ATOMIC_ACCESS_HOOKS(8)
ATOMIC_ACCESS_HOOKS(16)
ATOMIC_ACCESS_HOOKS(32)

EXCHANGE_HOOK(exchange, "amoswap.w", value)
EXCHANGE_HOOK(fetch_add, "amoadd.w", value)
EXCHANGE_HOOK(fetch_sub, "amoadd.w", -value)
EXCHANGE_HOOK(fetch_and, "amoand.w", value)
EXCHANGE_HOOK(fetch_or, "amoor.w", value)
EXCHANGE_HOOK(fetch_xor, "amoxor.w", value)

// Only one RISC runs at a time, and a fence orders nothing between two of them by itself. It does
// empty the data cache, so the engine must see it.
void __tsan_atomic_thread_fence(int) {
    asm volatile("fence");
}
void __tsan_atomic_signal_fence(int) {}
void __tsan_init() {}

void __tsan_read_range(void *pointer, size_t size) {
    watch(SITE, CRADLE_LOAD, pointer, size, CRADLE_ACCESS_RANGE);
}

void __tsan_write_range(void *pointer, size_t size) {
    watch(SITE, CRADLE_STORE, pointer, size, CRADLE_ACCESS_RANGE);
}

void __tsan_vptr_update(void *pointer, void *) {
    watch(SITE, CRADLE_STORE, pointer, sizeof pointer, 0);
}

void __tsan_func_entry(void *return_address) {
    announce(address_of(return_address) - 4, CRADLE_ENTER);
}

void __tsan_func_exit() {
    announce(SITE, CRADLE_LEAVE);
}

// The linker's --wrap leads here.
void *__real_memcpy(void *to, const void *from, size_t size);
void *__real_memmove(void *to, const void *from, size_t size);
void *__real_memset(void *to, int value, size_t size);

void *__wrap_memcpy(void *to, const void *from, size_t size) {
    watch_copy(SITE, to, from, size);
    return __real_memcpy(to, from, size);
}

void *__wrap_memmove(void *to, const void *from, size_t size) {
    watch_copy(SITE, to, from, size);
    return __real_memmove(to, from, size);
}

void *__wrap_memset(void *to, int value, size_t size) {
    if (size != 0)
        watch(SITE, CRADLE_STORE, to, size, CRADLE_ACCESS_RANGE);
    return __real_memset(to, value, size);
}

} // extern "C"
