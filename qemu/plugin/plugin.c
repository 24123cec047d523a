/* The plugin's entry points: QEMU installs it, and then shows it each block that it translates. */
#include "qemu/plugin/plugin.h"

#include <glib.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

#include "qemu/plugin/counters.h"
#include "qemu/plugin/dma.h"
#include "qemu/plugin/log.h"
#include "qemu/plugin/resident.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED int qemu_plugin_install(uint64_t plugin, const void *machine, int argc, char **argv);

EXPORTED int qemu_plugin_version = 1;

/* Finds what `--version` prints among the constants of the first object, which is the program. */
static int find_release(struct dl_phdr_info *program, size_t size, void *release) {
    static const char BANNER[] = "QEMU emulator version ";
    (void)size;
    for (unsigned i = program->dlpi_phnum; i-- > 0;) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || segment->p_flags & PF_W)
            continue;
        const char *banner = memmem((const void *)(program->dlpi_addr + segment->p_vaddr),
                                    segment->p_filesz, BANNER, strlen(BANNER));
        if (banner) {
            *(const char **)release = banner + strlen(BANNER);
            break;
        }
    }
    return true;
}

/*
 * Each QEMU accepts a range of versions, and says which only to a plugin that it has accepted. No
 * function came or went with version 7, so the symbols do not tell either.
 */
__attribute__((constructor)) static void choose_version(void) {
    const char *release = "";
    dl_iterate_phdr(find_release, &release);
    if (strverscmp(release, "11.1") >= 0)
        qemu_plugin_version = 7;
    else if (strverscmp(release, "9.0") >= 0)
        qemu_plugin_version = 2;
}

uint8_t *guest_ram;
struct launch *launch;
static bool is_resident;

_Noreturn void plugin_refuse_address(void) {
    fputs("the firmware gave an address that is out of range\n", stderr);
    _exit(1);
}

/* QEMU does not promise that an instruction's host address lies in one block of all the RAM. */
static void find_ram(const struct qemu_plugin_insn *first_of_firmware) {
    guest_ram = qemu_plugin_insn_haddr(first_of_firmware);
    launch = guest_ram ? ram_at(CRADLE_ARENA_BASE) : NULL;
    if (launch && launch->mailbox.magic == PLUGIN_MAGIC)
        return;
    fputs("Cradle's plugin cannot find the guest's RAM in this version of QEMU\n", stderr);
    _exit(1);
}

static void start_launch(void) {
    launch->mailbox.started = true;
    launch->qemu_stays &= is_resident;
    coprocessors_start();
    cycles_start();
    if (launch->flags & LAUNCH_WATCH)
        watch_start();
}

typedef void doorbell_answer(void);

static doorbell_answer *const ANSWERS[DOORBELLS] = {
    [DOORBELL_START] = start_launch,    [DOORBELL_IDLE] = resident_await_next_launch,
    [DOORBELL_LOG] = log_hand_over,     [DOORBELL_CYCLES] = cycles_report,
    [DOORBELL_WINDOW] = windows_switch, [DOORBELL_TENSIX] = coprocessors_answer,
    [DOORBELL_COPY] = dma_copy,         [DOORBELL_COPY_ALL] = dma_copy_all,
    [DOORBELL_POISON] = dma_poison,     [DOORBELL_DISCARD] = dma_discard,
    [DOORBELL_BURST] = dma_queue_burst,
};

static void on_doorbell(unsigned hart, void *answer) {
    (void)hart;
    (*(doorbell_answer *const *)answer)();
}

/* The same instruction in a kernel does nothing. */
static void instrument_doorbell(struct qemu_plugin_insn *instruction, uint32_t pc) {
    if (pc < CRADLE_RAM_BASE || pc >= CRADLE_ARENA_BASE)
        return;
    uint32_t word = *(const uint32_t *)ram_at(pc), doorbell = word >> DOORBELL_SHIFT;
    if (doorbell < DOORBELLS && word == (doorbell << DOORBELL_SHIFT | DOORBELL_INSTRUCTION))
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_doorbell, READS_NO_REGISTERS,
                                               (void *)&ANSWERS[doorbell]);
}

/* The first block is QEMU's own reset code, so the guest has not read its RAM yet. */
static void hold_first_block(void) {
    static bool has_begun;
    if (is_resident && !has_begun)
        resident_await_first_launch();
    has_begun = true;
}

static void instrument(struct qemu_plugin_tb *block, void *context) {
    (void)context;
    hold_first_block();
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(block, i);
        uint32_t pc = (uint32_t)qemu_plugin_insn_vaddr(instruction);
        if (!launch && pc == CRADLE_RAM_BASE)
            find_ram(instruction);
        if (!launch)
            return; /* QEMU's own reset code */
        instrument_doorbell(instruction, pc);
        profiler_instrument(instruction, pc);
        if (launch->flags & LAUNCH_WATCH)
            watch_instrument(instruction, pc);
    }
    if (launch->flags & LAUNCH_CYCLES)
        cycles_instrument(block);
}

static void instrument_before_7(uint64_t plugin, struct qemu_plugin_tb *block) {
    (void)plugin;
    instrument(block, NULL);
}

int qemu_plugin_install(uint64_t plugin, const void *machine, int argc, char **argv) {
    (void)machine;
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], RESIDENT_ARGUMENT) == 0)
            is_resident = true;
        else if (!g_str_has_prefix(argv[i], COUNTERS_ARGUMENT) ||
                 !profiler_open(argv[i] + strlen(COUNTERS_ARGUMENT)))
            return -1;
    }
    union translation_callback callback = {.since_7 = instrument};
    if (qemu_plugin_version < 7)
        callback.before_7 = instrument_before_7;
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, callback, NULL);
    return 0;
}
