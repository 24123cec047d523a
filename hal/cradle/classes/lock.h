// What scoped_lock() returns. Upstream uses locks to tell its NOC debugger which memory is in use;
// --sanitize needs no telling, so the HAL's own locks do nothing.
#pragma once

#include "cradle/engine.h"

namespace cradle::classes {

template <typename Release>
class Lock {
public:
    CRADLE_INLINE Lock(Release on_release) : release(on_release) {}
    CRADLE_INLINE ~Lock() { release(); }
    Lock(const Lock &) = delete;
    Lock &operator=(const Lock &) = delete;

private:
    Release release;
};

CRADLE_INLINE auto idle_lock() {
    return Lock([] {});
}

} // namespace cradle::classes
