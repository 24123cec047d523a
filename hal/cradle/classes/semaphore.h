// Semaphore: a declared semaphore, on this core and at the same address on others. The id is
// checked when it is used, since kernels build semaphores that only some of their cores have.
#pragma once

#include "cradle/classes/noc.h"
#include "cradle/classes/semaphore_scope.h"

namespace cradle::classes {

template <ProgrammableCoreType core_type = ProgrammableCoreType::TENSIX,
          SemScope scope = SemScope::LOCAL_NONATOMIC>
class Semaphore {
public:
    CRADLE_INLINE explicit Semaphore(uint32_t semaphore_id) : id(semaphore_id) {}

    CRADLE_INLINE void wait(uint32_t value) const { noc_semaphore_wait(word(), value); }
    CRADLE_INLINE void wait_min(uint32_t value) const { noc_semaphore_wait_min(word(), value); }
    CRADLE_INLINE void set(uint32_t value) const { noc_semaphore_set(word(), value); }

    CRADLE_INLINE uint32_t value() const {
        invalidate_l1_cache();
        return *word();
    }

    // The local up() and down() are a load and a store, and so not atomic.
    CRADLE_INLINE void up(uint32_t value) const { *word() = *word() + value; }

    CRADLE_INLINE void down(uint32_t value) const {
        wait_min(value);
        up(-value);
    }

    CRADLE_INLINE void up(const Noc &noc, uint32_t noc_x, uint32_t noc_y, uint32_t value,
                          uint8_t vc = NOC_UNICAST_WRITE_VC) const {
        noc_semaphore_inc(::get_noc_addr(noc_x, noc_y, address()), value, noc.get_noc_id(), vc);
    }

    CRADLE_INLINE void inc_multicast(const Noc &noc, uint32_t noc_x_start, uint32_t noc_y_start,
                                     uint32_t noc_x_end, uint32_t noc_y_end, uint32_t value,
                                     uint32_t num_dests) const {
        noc_semaphore_inc_multicast(
            get_noc_multicast_addr(noc_x_start, noc_y_start, noc_x_end, noc_y_end, address()),
            value, num_dests, noc.get_noc_id());
    }

    template <auto... Settings>
    CRADLE_INLINE void set_multicast(const Noc &noc, uint32_t noc_x_start, uint32_t noc_y_start,
                                     uint32_t noc_x_end, uint32_t noc_y_end, uint32_t num_dests,
                                     bool linked = false) const {
        multicast_to<Settings...>(noc, *this, noc_x_start, noc_y_start, noc_x_end, noc_y_end,
                                  num_dests, linked);
    }

    // The relays copy this semaphore's value into `dst_sem`, another one, on other cores.
    CRADLE_INLINE void relay_unicast(const Noc &noc, const Semaphore &dst_sem, uint32_t noc_x,
                                     uint32_t noc_y) const {
        ASSERT(id != dst_sem.id);
        noc_semaphore_set_remote(address(), ::get_noc_addr(noc_x, noc_y, dst_sem.address()),
                                 noc.get_noc_id());
    }

    template <auto... Settings>
    CRADLE_INLINE void relay_multicast(const Noc &noc, const Semaphore &dst_sem,
                                       uint32_t noc_x_start, uint32_t noc_y_start,
                                       uint32_t noc_x_end, uint32_t noc_y_end, uint32_t num_dests,
                                       bool linked = false) const {
        ASSERT(id != dst_sem.id);
        multicast_to<Settings...>(noc, dst_sem, noc_x_start, noc_y_start, noc_x_end, noc_y_end,
                                  num_dests, linked);
    }

private:
    uint32_t id;

    template <auto... Settings>
    CRADLE_INLINE void multicast_to(const Noc &noc, const Semaphore &dst_sem, uint32_t noc_x_start,
                                    uint32_t noc_y_start, uint32_t noc_x_end, uint32_t noc_y_end,
                                    uint32_t num_dests, bool linked) const {
        Signatures::SemaphoreMulticast::check<Settings...>();
        const uint64_t to = get_noc_multicast_addr(noc_x_start, noc_y_start, noc_x_end, noc_y_end,
                                                   dst_sem.address());
        if constexpr (Choices<Settings...>::loopback)
            noc_semaphore_set_multicast_loopback_src(address(), to, num_dests, linked,
                                                     noc.get_noc_id());
        else
            noc_semaphore_set_multicast(address(), to, num_dests, linked, noc.get_noc_id());
    }

    CRADLE_INLINE uint32_t address() const { return get_semaphore<core_type>(id); }
    CRADLE_INLINE volatile uint32_t *word() const {
        return reinterpret_cast<volatile uint32_t *>(address());
    }
};

} // namespace cradle::classes
