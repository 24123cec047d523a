/* Swaps the private memory of the threads that share a hart: see struct launch_window. */
#include <string.h>

#include "qemu/plugin/plugin.h"

static void copy(struct private_memory to, struct private_memory from, uint32_t local_ram_bytes) {
    memcpy(ram_at(to.port), ram_at(from.port), sizeof(struct cradle_port));
    memcpy(ram_at(to.local_ram), ram_at(from.local_ram), local_ram_bytes);
}

void windows_switch(void) {
    const struct launch_risc *riscs = ram_at(launch->riscs);
    const struct launch_risc *next = &riscs[plugin_running_risc()];
    struct launch_window *window = ram_at(next->window);
    if (window->resident < launch->risc_count)
        copy(riscs[window->resident].own, window->memory, riscs[window->resident].local_ram_bytes);
    copy(window->memory, next->own, next->local_ram_bytes);
    window->resident = plugin_running_risc();
}
