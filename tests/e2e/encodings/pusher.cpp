#include "pages.h"

#include "api/dataflow/dataflow_api.h"

#define PUSH(buffer, pages)                                                                        \
    cb_reserve_back(buffer, pages);                                                                \
    cb_push_back(buffer, pages)

// Pushes as many pages as it is told to, and one more.
void kernel_main() {
    const uint32_t count = get_arg_val<uint32_t>(COUNT_INDEX);
    PUSH(0, count + 1);
}
