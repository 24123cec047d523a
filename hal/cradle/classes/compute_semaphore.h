// A compute kernel's Semaphore, between its unpack and pack threads. Whatever its id, it is the
// one Tensix semaphore that Blackhole leaves free. Its waits hold up the thread's commands, and not
// the RISC; those that would have the RISC poll it are refused.
#pragma once

#include "api/compute/common.h"
#include "core_config.h"
#include "cradle/classes/semaphore_scope.h"
#include "cradle/compute/sync.h"

#ifndef COMPUTE_SEMAPHORE_MAX
#define COMPUTE_SEMAPHORE_MAX 15
#endif

namespace cradle::classes {

template <ProgrammableCoreType core_type = ProgrammableCoreType::TENSIX,
          SemScope scope = SemScope::COMPUTE_ATOMIC>
class Semaphore {
public:
    CRADLE_INLINE explicit Semaphore(uint32_t /*semaphore_id*/) {
#ifndef ARCH_BLACKHOLE
        static_assert(!sizeof(Semaphore), "only on Blackhole has a compute kernel a Semaphore");
#endif
    }

    CRADLE_INLINE void set(uint32_t value) const {
        ASSERT(value <= COMPUTE_SEMAPHORE_MAX);
        ckernel::t6_semaphore_init(index(), value, COMPUTE_SEMAPHORE_MAX);
    }

    CRADLE_INLINE void up(uint32_t count) const {
        for (uint32_t i = 0; i < count; i++)
            ckernel::t6_semaphore_post(index());
    }

    CRADLE_INLINE void down(uint32_t count) const {
        for (uint32_t i = 0; i < count; i++)
            ckernel::t6_semaphore_get(index());
    }

    CRADLE_INLINE void wait_min(uint32_t least) const {
        if (least == 1)
            ckernel::t6_semaphore_wait_on_zero(index());
        while (least > 1 && value() < least) {
        }
    }

    CRADLE_INLINE void wait_not_full(uint32_t room = 1) const {
        if (room == 1)
            ckernel::t6_semaphore_wait_on_max(index());
        while (room > 1 && value() + room > COMPUTE_SEMAPHORE_MAX) {
        }
    }

    CRADLE_INLINE void wait(uint32_t wanted) const {
        while (value() != wanted) {
        }
    }

    CRADLE_INLINE uint32_t value() const {
        ckernel::tensix_sync();
        return ckernel::semaphore_read(index());
    }

private:
    CRADLE_INLINE static uint8_t index() {
#if !defined(TRISC_UNPACK) && !defined(TRISC_PACK)
        static_assert(!sizeof(Semaphore), "only the unpack and pack threads can use a Semaphore");
#endif
        return ckernel::semaphore::UNPACK_OPERAND_SYNC;
    }
};

} // namespace cradle::classes
