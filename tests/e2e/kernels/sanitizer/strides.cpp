// A loop of five accesses, each of which goes through CB 0 from its own start at its own stride.
// Arguments: the count, then a start and a stride for each access, in elements.
#include "api/dataflow/dataflow_api.h"

namespace {

using Element = volatile uint16_t;

struct Walker {
    explicit Walker(uint32_t number)
        : at(reinterpret_cast<Element *>(get_write_ptr(0)) + get_arg_val<int32_t>(1 + 2 * number)),
          stride(get_arg_val<int32_t>(2 + 2 * number)) {}

    Element *next() { return (at += stride) - stride; }

    Element *at;
    int32_t stride;
};

} // namespace

void kernel_main() {
    Walker store(0), load(1), source(2), destination(3), last_load(4);
    uint32_t sum = 0;
    for (uint32_t left = get_arg_val<uint32_t>(0); left > 0; left--) {
        *store.next() = 1;
        sum += *load.next(); // <-
        *destination.next() = *source.next();
        sum += *last_load.next(); // <-
    }
    get_local_cb_interface(0).fifo_rd_ptr = sum;
}
