/*
 * A plugin for QEMU that counts each execution of each instruction in the kernels' images.
 *
 * A call before every instruction is exact even where a timer cuts a block short. All harts share
 * one host thread, so nothing here needs a lock. Distributions ship QEMU without the header of its
 * plugin interface; the few functions that are used are declared here.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "abi/launch.h"
#include "qemu/plugin/counters.h"

#define EXPORTED __attribute__((visibility("default")))

struct qemu_plugin_tb;
struct qemu_plugin_insn;
enum { READS_NO_REGISTERS };

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin,
                                           void (*)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *instruction,
                                            void (*)(unsigned, void *), int flags, void *context);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *instruction);
EXPORTED int qemu_plugin_install(uint64_t plugin, const void *machine, int argc, char **argv);

EXPORTED int qemu_plugin_version = 1;

/* QEMU 9 refuses version 1, for changes to other functions. Scoreboards came with version 2. */
__attribute__((constructor)) static void choose_version(void) {
    if (dlsym(RTLD_DEFAULT, "qemu_plugin_scoreboard_new"))
        qemu_plugin_version = 2;
}

static struct counter_file *file;

struct attribution {
    struct counter *last_of_user;
    bool in_library;
};

/* Threads that share a hart never share an image, so the two together tell a thread. */
static struct attribution threads[CRADLE_CODE_SLOTS][MAX_HARTS];

static uint32_t slot_of(uint32_t address) {
    return (address - CRADLE_CODE_BASE) / CRADLE_CODE_SLOT_BYTES;
}

static struct counter *counter_at(uint32_t address) {
    uint32_t slot = slot_of(address);
    uint32_t index = address % CRADLE_CODE_SLOT_BYTES / INSTRUCTION_BYTES;
    if (slot >= CRADLE_CODE_SLOTS || index >= file->slots[slot].count)
        return NULL;
    return &file->counters[file->slots[slot].first + index];
}

static void count_in_user_code(unsigned hart, void *context) {
    uint32_t address = (uint32_t)(uintptr_t)context;
    struct counter *counter = counter_at(address);
    counter->times++;
    threads[slot_of(address)][hart] = (struct attribution){counter, false};
}

static void count_in_library(unsigned hart, void *context) {
    uint32_t address = (uint32_t)(uintptr_t)context;
    struct attribution *thread = &threads[slot_of(address)][hart];
    struct counter *caller = thread->last_of_user;
    counter_at(address)->times++;
    if (!caller)
        return;
    caller->in_library++;
    if (!thread->in_library)
        caller->callee = address;
    thread->in_library = true;
}

static void instrument(uint64_t plugin, struct qemu_plugin_tb *block) {
    (void)plugin;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(block, i);
        uint32_t address = (uint32_t)qemu_plugin_insn_vaddr(instruction);
        const struct counter *counter = counter_at(address);
        if (counter && counter->role != CODE_UNCOUNTED)
            qemu_plugin_register_vcpu_insn_exec_cb(
                instruction, counter->role == CODE_OF_USER ? count_in_user_code : count_in_library,
                READS_NO_REGISTERS, (void *)(uintptr_t)address);
    }
}

static void *map_whole(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0)
        return MAP_FAILED;
    void *bytes = mmap(NULL, (size_t)lseek(descriptor, 0, SEEK_END), PROT_READ | PROT_WRITE,
                       MAP_SHARED, descriptor, 0);
    close(descriptor);
    return bytes;
}

int qemu_plugin_install(uint64_t plugin, const void *machine, int argc, char **argv) {
    (void)machine;
    if (argc != 1 || strncmp(argv[0], COUNTERS_ARGUMENT, strlen(COUNTERS_ARGUMENT)) != 0)
        return -1;
    file = map_whole(argv[0] + strlen(COUNTERS_ARGUMENT));
    if (file == MAP_FAILED) {
        perror(argv[0]);
        return -1;
    }
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, instrument);
    return 0;
}
