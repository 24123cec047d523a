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

static struct counter *counter_at(uint32_t address) {
    uint32_t slot = (address - CRADLE_CODE_BASE) / CRADLE_CODE_SLOT_BYTES;
    uint32_t index = address % CRADLE_CODE_SLOT_BYTES / INSTRUCTION_BYTES;
    if (slot >= CRADLE_CODE_SLOTS || index >= file->slots[slot].count)
        return NULL;
    return &file->counters[file->slots[slot].first + index];
}

static void count_in_user_code(unsigned hart, void *context) {
    (void)hart;
    struct counter *counter = context;
    counter->times++;
    threads[plugin_running_risc()] = (struct attribution){counter, false};
}

static void count_in_library(unsigned hart, void *context) {
    (void)hart;
    uint32_t address = (uint32_t)(uintptr_t)context;
    struct attribution *thread = &threads[plugin_running_risc()];
    struct counter *caller = thread->last_of_user;
    counter_at(address)->times++;
    if (!caller)
        return;
    caller->in_library++;
    if (!thread->in_library)
        caller->callee = address;
    thread->in_library = true;
}

void profiler_instrument(struct qemu_plugin_insn *instruction, uint32_t pc) {
    struct counter *counter = file ? counter_at(pc) : NULL;
    if (counter && counter->role == CODE_OF_USER)
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, count_in_user_code, READS_NO_REGISTERS,
                                               counter);
    else if (counter && counter->role == CODE_OF_LIBRARY)
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, count_in_library, READS_NO_REGISTERS,
                                               (void *)(uintptr_t)pc);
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
