/* Counts with a call before every instruction, which is exact even where a timer cuts a block. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "qemu/plugin/counters.h"
#include "qemu/plugin/plugin.h"

static struct counter_file *file;

static struct attribution {
    struct counter *last_of_user;
    bool in_library;
} threads[MAX_RISCS];

static struct counter *counter_in(struct counter_range range, uint32_t address) {
    uint32_t index = address % CRADLE_CODE_SLOT_BYTES / INSTRUCTION_BYTES;
    return index < range.count ? &file->counters[range.first + index] : NULL;
}

static void count_in_user_code(unsigned hart, void *context) {
    (void)hart;
    uint32_t risc = plugin_running_risc();
    struct counter *counter = counter_in(file->riscs[risc], (uint32_t)(uintptr_t)context);
    if (counter)
        counter->times++;
    threads[risc] = (struct attribution){counter, false};
}

static void count_in_library(unsigned hart, void *context) {
    (void)hart;
    uint32_t address = (uint32_t)(uintptr_t)context, risc = plugin_running_risc();
    struct attribution *thread = &threads[risc];
    struct counter *caller = thread->last_of_user;
    struct counter *counter = counter_in(file->riscs[risc], address);
    if (counter)
        counter->times++;
    if (!caller)
        return;
    caller->in_library++;
    if (!thread->in_library)
        caller->callee = address;
    thread->in_library = true;
}

void profiler_instrument(struct qemu_plugin_insn *instruction, uint32_t pc) {
    uint32_t slot = (pc - CRADLE_CODE_BASE) / CRADLE_CODE_SLOT_BYTES;
    const struct counter *counter =
        file && slot < CRADLE_CODE_SLOTS ? counter_in(file->slots[slot], pc) : NULL;
    if (counter && counter->role != CODE_UNCOUNTED)
        qemu_plugin_register_vcpu_insn_exec_cb(
            instruction, counter->role == CODE_OF_USER ? count_in_user_code : count_in_library,
            READS_NO_REGISTERS, (void *)(uintptr_t)pc);
}

bool profiler_open(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    file = descriptor < 0 ? MAP_FAILED
                          : mmap(NULL, (size_t)lseek(descriptor, 0, SEEK_END),
                                 PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (file == MAP_FAILED)
        perror(path);
    if (descriptor >= 0)
        close(descriptor);
    return file != MAP_FAILED;
}
