// Copies each of PLACES tensors to the next, through a tuple of accessors.
// lint: -DPLACES=2 -DPAGES=45
#include "copy_page.h"

void kernel_main() {
    constexpr auto args = make_tensor_accessor_args_tuple<PLACES, 0>();
    const auto accessors = make_tensor_accessor_tuple(args, 1);
    const auto any = make_abstract_tensor_accessor_wrappers(accessors);
    for (uint32_t i = 1; i < any.size(); i++)
        for (uint32_t page = 0; page < PAGES; page++)
            copy_page(any[i - 1].get_noc_addr(page), any[i].get_noc_addr(page));
}
